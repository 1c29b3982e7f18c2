"""Which games of an export are the table's own, as they were before a correction or more play.

A number and a time prove nothing, since a program starts two tables in one second. So the table's
game of that number must also have had the export's title, names and result at some point.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from datetime import datetime, time
from typing import TypeAlias

from companion.games.game import Game
from companion.games.points import Points
from companion.table.actions import AddPlayer, CreateTable, Rename, Undo
from companion.table.dates import When, in_order, read_when
from companion.table.joining import AddPlayers
from companion.table.past import Past, PastGame
from companion.table.replay import Timeline
from companion.table.revisions import Amend, ImportGames, MergePlayers, Record, Relabel
from companion.table.state import Entry, Table
from companion.transfer.findings import FoundGame, FoundResult
from companion.transfer.gathering import identity

__all__ = ()

# Gives a table's whole log, which only an export needs.
LogWhenNeeded: TypeAlias = Callable[[], Sequence[Entry]]


def own_games(
    games: Sequence[FoundGame], table: Table, past: Past, log: LogWhenNeeded
) -> dict[int, str]:
    """For the number of each game of the table that the file has, the key that it has there."""
    numbered = [game for game in games if 0 < game.number <= table.game_count]
    if not (numbered and (entries := log())):
        return {}
    history, own = _History(entries, table, past), dict[int, str]()
    for game in numbered:
        if game.number not in own and history.has_had(game):
            own[game.number] = game.key
    return own


def as_saved(at: When) -> When:
    """A workbook can't tell midnight from a whole day."""
    return at.date() if isinstance(at, datetime) and at.time() == time() else at


def _moment(at: str) -> datetime:
    return in_order(as_saved(read_when(at)))


class _History:
    """All that a table's games and names have been, even if that was undone."""

    def __init__(self, log: Sequence[Entry], table: Table, past: Past) -> None:
        self._log, self._table = log, table
        self._games = {game.number: game for game in past.games()}
        self._records: dict[int, Record] = {}
        self._labels: defaultdict[int, list[Relabel]] = defaultdict(list)
        # None stands for the undoing of the one before.
        self._amends: defaultdict[int, list[Amend | None]] = defaultdict(list)
        self._names: defaultdict[int, set[str]] = defaultdict(set)
        standing: list[Entry] = []
        for entry in log:
            if not isinstance(entry.action, Undo):
                standing.append(entry)
                self._note_games(entry)
                self._note_names(entry)
            elif amend := self._later_amend(standing.pop()):
                self._amends[amend.number].append(None)

    def _note_games(self, entry: Entry) -> None:
        action = entry.action
        if amend := self._later_amend(entry):
            self._amends[amend.number].append(amend)
        elif isinstance(action, Relabel):
            game = self._games.get(action.number)
            if game and entry.version > game.entered:
                self._labels[action.number].append(action)
        elif isinstance(action, ImportGames):
            self._records |= {record.number: record for record in action.games}
        elif isinstance(action, Record):
            self._records[action.number] = action

    def _later_amend(self, entry: Entry) -> Amend | None:
        """One that is made to the table's latest game comes with the replay of that game."""
        action = entry.action
        if not (isinstance(action, Amend) and (game := self._games.get(action.number))):
            return None
        since = game.played_at.version if game.played_at else game.entered
        return action if entry.version > since else None

    def _note_names(self, entry: Entry) -> None:
        named: dict[int, str] = {}
        match action := entry.action:
            case CreateTable():
                named = dict(enumerate(action.names, 1))
            case AddPlayer(player=int(player)) | Rename(player=player):
                named = {player: action.name}
            case AddPlayers():
                named = dict(zip(action.players, action.names, strict=True))
            case ImportGames():
                named = {each.id: each.name for each in action.newcomers}
            case MergePlayers():
                self._names_of(action.player).update(self._names_of(action.into))
        for player, name in named.items():
            self._names_of(player).add(identity(name))

    def _names_of(self, player: int) -> set[str]:
        return self._names[self._table.today(player)]

    def has_had(self, found: FoundGame) -> bool:
        game, labels = self._games[found.number], self._labels[found.number]
        first_at = (
            self._log[game.entered].at.isoformat()
            if game.played_at
            else self._records[game.number].at
        )
        times = [first_at, *(label.at for label in labels if label.at)]
        if not found.at or _moment(found.at) not in map(_moment, times):
            return False
        title = identity(found.title)
        was_given = any(title == identity(label.title) for label in labels if label.title)
        return any(
            (was_given or title == identity(str(form.title))) and self._has_result(form, found)
            for form in self._forms(game)
        )

    def _forms(self, game: PastGame) -> Iterator[Game]:
        """Today's comes first, so that only a game that has changed is replayed."""
        yield game.game
        if left := game.played_at:
            yield from self._as_played(left)
            assert left.game is not None
            forms = [left.game_unended or left.game]
        else:
            forms = [self._records[game.number].as_game()]
            yield forms[0]
        for amend in self._amends[game.number]:
            if amend is None:
                forms.pop()
            else:
                forms.append(form := forms[-1].apply(amend.move))
                yield form if form.over else form.ended()

    def _as_played(self, left: Table) -> Iterator[Game]:
        before = self._games.get(left.number_before)
        timeline = Timeline(before.played_at if before else None)
        for entry in self._log[timeline.table.version + 1 : left.version + 1]:
            timeline.add(entry)
            if timeline.table.game and timeline.table.started == left.started:
                yield timeline.table.game

    def _has_result(self, game: Game, found: FoundGame) -> bool:
        choices = [(self._fitting(game, result, found), result) for result in found.results]
        players: dict[int, FoundResult] = {}
        # A name may have passed from one player to another, so the certain ones go first.
        for fitting, result in sorted(choices, key=lambda choice: len(choice[0])):
            if not (free := fitting - players.keys()):
                return False
            players[min(free)] = result
        rounds = _rounds(game)
        return players.keys() >= game.took_part and all(
            list(filter(None, result.rounds)) == rounds[player]
            for player, result in players.items()
            if result.rounds
        )

    def _fitting(self, game: Game, result: FoundResult, found: FoundGame) -> set[int]:
        """The players whose result this could be."""
        name, has_won = identity(result.name), result.name in (found.winners or ())
        return {
            row.player
            for row in game.outcome.standings
            if name in self._names_of(row.player)
            and (game.total_of(row), row.player in game.winners) == (result.points, has_won)
            and row.place == result.place
        }


def _rounds(game: Game) -> defaultdict[int, list[Points]]:
    """A missed round may come back from an export as a blank, as 0 or not at all."""
    rounds: defaultdict[int, list[Points]] = defaultdict(list)
    for each in game.results():
        if each.counted and each.points:
            rounds[each.player].append(each.points)
    return rounds
