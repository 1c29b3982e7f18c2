"""Which of a file's games are a table's, where one of the two says only the day."""

from collections import OrderedDict, defaultdict
from collections.abc import Hashable, Sequence
from datetime import date, datetime, timedelta, tzinfo
from itertools import islice
from typing import NamedTuple

from companion.games.game import Game
from companion.games.recorded import Recorded
from companion.games.text import comparable
from companion.table.dates import When, on_the_clock, read_when
from companion.table.past import PastGame
from companion.table.revisions import Record
from companion.table.state import Table
from companion.transfer.own_games import as_saved

__all__ = ()

# Of games with one time and the same totals. It keeps a file of nothing else from taking hours.
MOST_COMPARED = 100
_SMALL_HOURS = timedelta(hours=6)


class _Result(NamedTuple):
    # What must be equal.
    figures: Hashable
    # Each of these is empty where it says nothing.
    title: str
    winners: frozenset[int]
    rounds: frozenset[Hashable]

    def fits(self, other: "_Result") -> bool:
        return all(a == b for a, b in zip(self, other, strict=True) if a and b)


def twins_by_day(
    records: Sequence[Record], games: Sequence[PastGame], table: Table, zone: tzinfo | None
) -> dict[str | None, int]:
    """For the key of each record that is one of the games, that game's number."""
    # Both lists are taken earliest first, so that no game takes the only twin of another.
    shelves: defaultdict[Hashable, OrderedDict[int, _Result]] = defaultdict(OrderedDict)
    shelved: defaultdict[int, list[OrderedDict[int, _Result]]] = defaultdict(list)
    for past in sorted(games, key=lambda past: days_of(past.at, zone)) if records else ():
        result = _result(past.game, table)
        for day in days_of(past.at, zone):
            shelf = shelves[day, _is_timed(past.at), result.figures]
            shelf[past.number] = result
            shelved[past.number].append(shelf)
    twins = {}
    dated = [(read_when(record.at), record) for record in records] if shelves else []
    for at, record in sorted(dated, key=lambda each: days_of(each[0], zone)):
        result = _result(record.as_game(), table)
        # Two times that differ make two games.
        kinds = (False,) if _is_timed(at) else (True, False)
        wanted = ((day, kind, result.figures) for day in days_of(at, zone) for kind in kinds)
        alike = (
            number
            for key in wanted
            if key in shelves
            for number, other in islice(shelves[key].items(), MOST_COMPARED)
            if result.fits(other)
        )
        if twin := next(alike, None):
            twins[record.key] = twin
            for shelf in shelved[twin]:
                del shelf[twin]
    return twins


def days_of(at: When, zone: tzinfo | None) -> list[date]:
    """Those that a game may be written under. After midnight, one is the evening's."""
    if not isinstance(at, datetime):
        return [at]
    clock = on_the_clock(at, zone)
    return sorted({(clock - _SMALL_HOURS).date(), clock.date()})


def _is_timed(at: When) -> bool:
    return isinstance(as_saved(at), datetime)


def _result(game: Game, table: Table) -> _Result:
    named = game.named
    rows = {table.today(row.player): row for row in game.outcome.standings if row.player in named}
    totals = {player: game.total_of(row) for player, row in rows.items()}
    title, winners = comparable(str(game.title)), frozenset(map(table.today, game.winners))
    if not any(totals.values()):
        places = frozenset((player, row.place) for player, row in rows.items())
        figures = (frozenset(totals.items()), places, title, winners)
        return _Result(figures, "", winners, rounds_of(game))
    # A sheet with totals alone doesn't say whether the highest won.
    is_guessed = (
        isinstance(game, Recorded)
        and game.chosen_winners is None
        and not any(line.place for line in game.lines)
    )
    return _Result(
        frozenset(totals.items()),
        # A file may have our own name for a game in another language, or the players' word for it.
        title if isinstance(game.title, str) else "",
        frozenset() if is_guessed else winners,
        rounds_of(game),
    )


def rounds_of(game: Game) -> frozenset[Hashable]:
    """Empty unless it is a recorded game with rounds."""
    lines = game.lines if isinstance(game, Recorded) else ()
    # A missed round may come back from an export as a blank, as 0 or not at all.
    return frozenset(tuple(filter(None, line.rounds)) for line in lines) - {()}
