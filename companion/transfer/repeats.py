"""Which of a file's games a table has already."""

from collections.abc import Container, Hashable, Mapping, Sequence
from dataclasses import replace
from datetime import datetime, tzinfo
from functools import partial
from typing import NamedTuple

from companion.games.game import Game
from companion.games.points import Points
from companion.games.recorded import Recorded
from companion.games.text import comparable
from companion.table.dates import When, in_order, read_when
from companion.table.past import Past, PastGame
from companion.table.revisions import Record
from companion.table.state import Table
from companion.transfer.own_games import as_saved
from companion.transfer.same_day import MOST_COMPARED, days_of, rounds_of, twins_by_day

__all__ = ()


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
    zone: tzinfo | None,
) -> dict[str | None, bool]:
    """Their keys, each with whether the table has that game from an import.

    Each game of the table accounts for one: by its key, or else by its result.
    `own` has the numbers of those that are accounted for already, with their keys in the file.
    """
    held: dict[str | None, bool] = {key: number in past.imported for number, key in own.items()}
    records = [record for record in records if record.key not in held]
    held |= dict.fromkeys(_imported_before(records, past), True)
    known = [record for record in records if record.key in held]
    unknown = [each for each in records if each.key not in held and each.key not in undated]
    if not unknown:
        return held
    games = [each for each in past.games() if each.number not in own]
    twins = _twins([*known, *unknown], games, past.imported, table, zone)
    return {key: number in past.imported for key, number in twins.items()} | held


def _twins(
    records: Sequence[Record],
    games: Sequence[PastGame],
    imported: Container[int],
    table: Table,
    zone: tzinfo | None,
) -> dict[str | None, int]:
    """For the key of each record that is one of the games, that game's number."""
    days = {day for each in records for day in days_of(read_when(each.at), zone)}
    # The file knows nothing of the corrections that were made to its games.
    as_imported = [
        replace(each, at=each.first_dated, corrected=each.record.as_game())
        for each in games
        if each.record and each.number in imported
    ]
    twins: dict[str | None, int] = {}
    # The surest match comes first.
    for match, candidates in (
        (_twins_by_moment, games),
        (partial(twins_by_day, zone=zone), games),
        (_twins_by_moment, as_imported),
    ):
        claimed = set(twins.values())
        # Most files bring only new days, and then no result need be worked out.
        unclaimed = [
            each
            for each in candidates
            if each.number not in claimed and not days.isdisjoint(days_of(each.at, zone))
        ]
        twins |= match([each for each in records if each.key not in twins], unclaimed, table)
    return twins


def _twins_by_moment(
    records: Sequence[Record], games: Sequence[PastGame], table: Table
) -> dict[str | None, int]:
    unclaimed: dict[Hashable, list[tuple[_Likeness, int]]] = {}
    for each in games:
        likeness = _likeness(each.at, each.game, table)
        unclaimed.setdefault(likeness.result, []).append((likeness, each.number))
    twins = {}
    for record in records if unclaimed else ():
        likeness = _likeness(read_when(record.at), record.as_game(), table)
        alike = unclaimed.get(likeness.result, [])
        for index, (other, _) in enumerate(alike[:MOST_COMPARED]):
            if likeness.fits(other):
                twins[record.key] = alike.pop(index)[1]
                break
    return twins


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

    With only a day, the title, players and winners must agree too, and with no totals the places.
    """
    at, named, title = as_saved(at), game.named, comparable(str(game.title))
    rows = [row for row in game.outcome.standings if row.player in named]
    totals = {table.today(row.player): game.total_of(row) for row in rows}
    figures = tuple(sorted(total for total in totals.values() if total is not None))
    result: Hashable = (in_order(at), figures)
    if not (isinstance(at, datetime) and any(figures)):
        winners = frozenset(map(table.today, game.winners))
        places = {(table.today(row.player), row.place) for row in rows if not any(figures)}
        result = (in_order(at), title, frozenset(totals.items()), winners, frozenset(places))
    return _Likeness(result, title, totals, rounds_of(game))
