"""Applying accepted entries to a table. Nothing here refuses, so stored logs always open."""

from collections.abc import Iterable
from datetime import timedelta
from itertools import takewhile

from msgspec.structs import replace

from companion.games.actions import Action, Move
from companion.table.actions import (
    AddPlayer,
    ChooseArms,
    CreateTable,
    End,
    Leave,
    Rename,
    Return,
    Seat,
    SetRules,
    Start,
    Style,
    Undo,
)
from companion.table.arms import arms_instead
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
        table = _started(table, entry, entry.action)
    else:
        table = _changed(table, entry.action)
    return replace(table, version=entry.version, last_standing=entry)


def undo(table: Table, before: Table, version: int) -> Table:
    """The table after an undo, given how it was before the action that is undone."""
    undone, unadded = table.last_standing and table.last_standing.action, table.unadded
    if isinstance(undone, AddPlayer) and undone.player:
        unadded = unadded | {undone.player: undone.name}
    return replace(before, version=version, unadded=unadded)


class Timeline:
    """A table with the way back that undo needs, down to the state it began from."""

    def __init__(self, base: Table | None = None) -> None:
        self.table = base or Table()
        self._standing: list[Entry] = []
        # The state before a standing entry, by its index. A log of years can't keep them all.
        self._before: dict[int, Table] = {}

    def add(self, entry: Entry) -> None:
        if isinstance(entry.action, Undo):
            self._undo(entry.version)
            return
        index = len(self._standing)
        self._standing.append(entry)
        self._before[index] = self.table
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
    same_night = table.started_at is not None and entry.at - table.started_at < NIGHT_GAP
    return replace(
        table,
        game=game.in_sides(start.sides) if start.sides else game,
        game_number=table.game_number + 1,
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
            joining = Player(player, action.name, arms=arms_instead(table.arms.values()))
            players = (*table.players, joining)
            return _came(replace(table, players=players), player)
        case Return(from_watching=True):
            chosen = (*(table.chosen_players or ()), action.player)
            return _came(replace(table, chosen_players=chosen), action.player)
        case Return():
            return _came(_with_player(table, action.player, present=True), action.player)
        case Leave():
            if game and table.is_chosen(action.player):
                table = replace(table, game=game.left(action.player))
            return _with_player(table, action.player, present=False)
        case Rename():
            return _with_player(table, action.player, name=action.name)
        case Style():
            return _with_player(table, action.player, queenly=action.queenly)
        case ChooseArms():
            arms = action.applied_to(table.arms[action.player])
            return _with_player(table, action.player, arms=arms)
        case Seat():
            seated = tuple(table.by_id[player] for player in action.players)
            absent = tuple(player for player in table.players if player.id not in action.players)
            seating = [player.id for player in seated + absent]
            return replace(table, players=seated + absent, game=game and game.reseated(seating))
        case SetRules() if game:
            rules = {game.kind(): table.chosen_rules[game.kind()] | action.rules}
            game = game.with_rules(action.rules)
            return replace(table, game=game, chosen_rules=table.chosen_rules | rules)
        case End(round=int()) if game:
            return replace(table, game=game.wound_up(count=action.count).ended())
        case End():
            return replace(table, game=game and game.ended())
        case Move():
            return replace(table, game=game and game.apply(action))
    return table


def _came(table: Table, player: int) -> Table:
    if table.game and table.is_chosen(player):
        return replace(table, game=table.game.joined(player).reseated(list(table.by_id)))
    return table


def _with_player(table: Table, player: int, **changes: object) -> Table:
    players = tuple(replace(p, **changes) if p.id == player else p for p in table.players)
    return replace(table, players=players)
