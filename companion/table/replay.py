"""Applying accepted entries to a table. Nothing here refuses, so stored logs always open."""

from collections.abc import Iterable
from datetime import timedelta
from itertools import takewhile

from msgspec.structs import replace

from companion.games.actions import Action, Move
from companion.table import people
from companion.table.actions import (
    AddPlayer,
    ChooseArms,
    CreateTable,
    End,
    Leave,
    NameTable,
    Rename,
    Return,
    Seat,
    SetRules,
    Start,
    Style,
    Undo,
)
from companion.table.joining import AddPlayers
from companion.table.lines import under_todays_ids
from companion.table.past import Past
from companion.table.revisions import (
    Amend,
    Correction,
    ImportGames,
    MergePlayers,
    Record,
    Relabel,
    RemovePlayer,
    Strike,
)
from companion.table.state import Entry, Player, Table
from companion.table.stored import game_class

# Games that start within this of one another are one night, whatever the clock or zone says.
NIGHT_GAP = timedelta(hours=8)
STATES_KEPT = 256


def apply(table: Table, entry: Entry) -> Table:
    """The table after any entry but an undo, which needs the states before it."""
    if isinstance(entry.action, CreateTable):
        players = tuple(Player(n, name) for n, name in enumerate(entry.action.names, 1))
        return Table(version=entry.version, players=players)
    if isinstance(entry.action, Start):
        after = _started(table, entry, entry.action)
    elif isinstance(entry.action, Record | ImportGames | Correction):
        after = _revised(table, entry.version, entry.action)
    else:
        after = _changed(table, entry.action)
    if after.players is not table.players:
        after = people.with_own_shields(after, table.present)
    after = replace(after, version=entry.version, last_standing=entry)
    after.take_roster_from(table)
    return after


def undo(table: Table, before: Table, version: int) -> Table:
    """The table after an undo, given how it was before the action that is undone."""
    undone, unadded = table.last_standing and table.last_standing.action, table.unadded
    if isinstance(undone, AddPlayer) and undone.player:
        unadded = unadded | {undone.player: undone.name}
    elif isinstance(undone, AddPlayers):
        added = zip(undone.players, undone.names, strict=True)
        unadded = unadded | {player: name for player, name in added if player not in before.by_id}
    elif isinstance(undone, ImportGames):
        unadded = unadded | {each.id: each.name for each in undone.newcomers}
    after = replace(before, version=version, unadded=unadded)
    after.take_roster_from(table)
    return after


class Timeline:
    """A table with the way back that undo needs, down to the state it began from."""

    def __init__(self, base: Table | None = None) -> None:
        self.table = base or Table()
        self._standing: list[Entry] = []
        # The state before a standing entry, by its index. A log of years can't keep them all.
        self._before: dict[int, Table] = {}
        # For `past`: the table as each game left it, and each action by its version.
        self._left_by: dict[int, Table] = {}
        self._actions: dict[int, Action] = {}

    def add(self, entry: Entry) -> None:
        if isinstance(entry.action, Undo):
            self._undo(entry.version)
            return
        index = len(self._standing)
        self._standing.append(entry)
        self._before[index] = self._left_by[self.table.game_number] = self.table
        self._actions[entry.version] = entry.action
        self.table = apply(self.table, entry)
        old = index - STATES_KEPT
        if old > 0 and old % STATES_KEPT and not isinstance(self._standing[old].action, Start):
            self._before.pop(old, None)

    def _undo(self, version: int) -> None:
        self._standing.pop()
        index = len(self._standing)
        kept = next(earlier for earlier in range(index, -1, -1) if earlier in self._before)
        for earlier in range(kept, index):
            self._before[earlier + 1] = apply(self._before[earlier], self._standing[earlier])
        self.table = undo(self.table, self._before.pop(index), version)

    def earlier(self, most: int) -> tuple[Table, ...]:
        """The states that the next few undos would lead back to, the nearest last."""
        indexes = range(len(self._standing) - 1, -1, -1)[:most]
        kept = takewhile(self._before.__contains__, indexes)
        return tuple(self._before[index] for index in kept)[::-1]

    def past(self) -> Past:
        """Of a timeline that holds the whole log."""
        revisions = [self._actions[version] for version in self.table.revisions]
        return Past(self.table, revisions, lambda numbers: [self._left_by[n] for n in numbers])

    def checkpoints(self) -> list[tuple[int, Table]]:
        """The version of each start that stands, with the table as it was just before."""
        return [
            (entry.version, self._before[index])
            for index, entry in enumerate(self._standing)
            if isinstance(entry.action, Start)
        ]


def replay(entries: Iterable[Entry], base: Table | None = None) -> Timeline:
    timeline = Timeline(base)
    for entry in entries:
        timeline.add(entry)
    return timeline


def _started(table: Table, entry: Entry, start: Start) -> Table:
    rules = start.rules or {}
    version = game_class(start.kind, start.rules_version, rules)
    game = version.begin(start.players or table.present, version.with_added_rules(rules))
    game = game.with_queue(start.queue)
    same_night = table.started_at is not None and entry.at - table.started_at < NIGHT_GAP
    return replace(
        table,
        game=game.in_sides(start.sides) if start.sides else game,
        game_unended=None,
        struck=False,
        game_number=table.game_count + 1,
        number_before=table.game_number,
        started=entry.version,
        started_at=entry.at,
        night=table.night if same_night else entry.at,
        crowned_before=table.game.winners if table.game else (),
        placed_before=table.heirs,
        setups_before=table.recent_setups,
        chosen_players=start.players,
        chosen_rules=table.rules_again | {start.kind: rules},
    )


def _changed(table: Table, action: Action) -> Table:
    game = table.game
    match action:
        case AddPlayer(player=int(player)):
            return people.came(people.joined(table, [Player(player, action.name)]), player)
        case AddPlayers():
            return people.several_came(table, dict(zip(action.players, action.names, strict=True)))
        case Return(from_watching=True):
            chosen = (*(table.chosen_players or ()), action.player)
            return people.came(replace(table, chosen_players=chosen), action.player)
        case Return():
            return people.came(
                people.with_player(table, action.player, present=True), action.player
            )
        case Leave():
            return people.left(table, action.player)
        case RemovePlayer():
            return people.removed(table, action.player)
        case MergePlayers():
            return people.merged(table, action)
        case NameTable():
            return replace(table, name=action.name)
        case Rename():
            return people.with_player(table, action.player, name=action.name)
        case Style():
            return people.with_player(table, action.player, queenly=action.queenly)
        case ChooseArms():
            arms = action.applied_to(table.arms[action.player])
            return people.with_player(table, action.player, arms=arms)
        case Seat():
            seated = tuple(table.by_id[player] for player in action.players)
            absent = tuple(player for player in table.players if player.id not in action.players)
            order = [player.id for player in seated + absent + table.former]
            return replace(table, players=seated + absent, game=game and game.reseated(order))
        case SetRules() if game:
            rules = {game.kind(): table.chosen_rules[game.kind()] | action.rules}
            game = game.with_rules(action.rules)
            return replace(table, game=game, chosen_rules=table.chosen_rules | rules)
        case End(round=int()) if game:
            return replace(table, game=game.wound_up(count=action.count).ended())
        case End():
            return replace(table, game=game and game.ended())
        case Move(can_amend=False) if game:
            game = under_todays_ids(game, table).apply(action)
            return replace(table, game=game, game_unended=None)
        case Move():
            return replace(table, game=game and game.apply(action))
    return table


def _revised(table: Table, version: int, action: Record | ImportGames | Correction) -> Table:
    if isinstance(action, Amend) and table.game and action.number == table.game_number:
        game = (table.game_unended or table.game).apply(action.move)
        if game.over:
            return replace(table, game=game, game_unended=None)
        return replace(table, game=game.ended(), game_unended=game)
    if isinstance(action, ImportGames):
        newcomers = [Player(each.id, each.name, each.present) for each in action.newcomers]
        table = replace(people.joined(table, newcomers), recorded_number=action.games[-1].number)
    elif isinstance(action, Record):
        table = replace(table, recorded_number=action.number)
    elif action.number == table.game_number:
        table = _with_latest_corrected(table, action)
    return replace(table, revisions=(*table.revisions, version))


def _with_latest_corrected(table: Table, action: Correction) -> Table:
    """The boards show the latest game without reading the past."""
    if isinstance(action, Strike):
        return replace(table, struck=action.struck)
    if isinstance(action, Relabel) and action.title and table.game:
        unended = table.game_unended and replace(table.game_unended, given_title=action.title)
        game = replace(table.game, given_title=action.title)
        return replace(table, game=game, game_unended=unended)
    return table
