"""Which of a file's games a table has already."""

from collections.abc import Container, Hashable, Mapping, Sequence
from datetime import datetime
from typing import NamedTuple

from companion.games.game import Game
from companion.games.points import Points
from companion.games.recorded import Recorded
from companion.games.text import comparable
from companion.table.dates import When, in_order, read_when
from companion.table.past import Past
from companion.table.revisions import Record
from companion.table.state import Table
from companion.transfer.own_games import as_saved

__all__ = ()

# Of games with one time and the same totals. It keeps a file of nothing else from taking hours.
_MOST_COMPARED = 100


class _Likeness(NamedTuple):
    # What must be equal.
    result: Hashable
    title: str
    totals: Mapping[int, Points | None]
    # Empty unless it is a recorded game with rounds.
    rounds: frozenset[Hashable]

    def fits(self, other: "_Likeness") -> bool:
        is_titled_alike = self.title == other.title != comparable(str(Recorded.name))
        rounds_differ = self.rounds and other.rounds and self.rounds != other.rounds
        in_both = self.totals.keys() & other.totals.keys()
        totals_differ = any(self.totals[player] != other.totals[player] for player in in_both)
        return (is_titled_alike or bool(in_both)) and not (rounds_differ or totals_differ)


def held_already(
    records: Sequence[Record],
    undated: Container[str | None],
    own: Mapping[int, str],
    table: Table,
    past: Past,
) -> set[str | None]:
    """Their keys. Each game of the table accounts for one: by its key, or else by its result.

    `own` has the numbers of those that are accounted for already, with their keys in the file.
    """
    own_keys = set(own.values())
    records = [record for record in records if record.key not in own_keys]
    held = _imported_before(records, past) | own_keys
    unknown = [each for each in records if each.key not in held and each.key not in undated]
    moments = {in_order(as_saved(read_when(record.at))) for record in unknown}
    unclaimed: dict[Hashable, list[_Likeness]] = {}
    # Most files bring only new days, and then no result need be worked out.
    for each in past.games() if moments else ():
        if each.number not in own and in_order(as_saved(each.at)) in moments:
            likeness = _likeness(each.at, each.game, table)
            unclaimed.setdefault(likeness.result, []).append(likeness)
    known = [record for record in records if record.key in held]
    for record in (*known, *unknown) if unclaimed else ():
        likeness = _likeness(read_when(record.at), record.as_game(), table)
        alike = unclaimed.get(likeness.result, [])
        if twin := next(filter(likeness.fits, alike[:_MOST_COMPARED]), None):
            alike.remove(twin)
            held.add(record.key)
    return held


def _imported_before(records: Sequence[Record], past: Past) -> set[str | None]:
    """Two titles make two games, but a title that only one of the imports gave doesn't."""
    known = past.keys | {_untitled(key) for key in past.keys}
    return {
        record.key
        for record in records
        if record.key in known or _untitled(record.key or "") in past.keys
    }


def _untitled(key: str) -> str:
    return key.partition("/")[0]


def _likeness(at: When, game: Game, table: Table) -> _Likeness:
    """The time and the totals tell a game, even if its title or its players' names have changed.

    Where there is only a day, or no totals, the title, the players and the winners must agree too.
    """
    at, named, title = as_saved(at), game.named, comparable(str(game.title))
    rows = (row for row in game.outcome.standings if row.player in named)
    totals = {table.today(row.player): game.total_of(row) for row in rows}
    figures = tuple(sorted(total for total in totals.values() if total is not None))
    result: Hashable = (in_order(at), figures)
    if not (isinstance(at, datetime) and any(figures)):
        winners = frozenset(map(table.today, game.winners))
        result = (in_order(at), title, frozenset(totals.items()), winners)
    lines = game.lines if isinstance(game, Recorded) else ()
    # A missed round may come back from an export as a blank, as 0 or not at all.
    rounds = frozenset(tuple(filter(None, line.rounds)) for line in lines) - {()}
    return _Likeness(result, title, totals, rounds)
