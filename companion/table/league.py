"""The league: one table of all who played some of a table's games."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import date, tzinfo
from fractions import Fraction
from typing import NamedTuple

from companion.games.rounding import to_tenths, to_whole
from companion.games.text import comparable
from companion.table.contests import Tally, contest, tallies
from companion.table.dates import day_of
from companion.table.past import PastGame
from companion.table.ratings import Ratings

__all__ = ()

_CONTESTS_TO_SETTLE = 3


class Row(NamedTuple):
    rank: int
    player: int
    tally: Tally
    rating: float

    @property
    def whole_rating(self) -> int:
        return to_whole(self.rating)

    @property
    def is_provisional(self) -> bool:
        return self.tally.contests < _CONTESTS_TO_SETTLE

    @property
    def win_percent(self) -> int:
        return to_whole(round(100 * self.tally.win_rate, 6))  # 100 * 0.285 falls short of 28.5

    def public(self) -> dict[str, object]:
        return {
            "player": self.player,
            "games": self.tally.games,
            "crowns": self.tally.crowns,
            "average_place": self.tally.average_place,
            "rating": self.rating,
        }


def league(games: Sequence[PastGame], *, by_crowns: bool = False) -> list[Row]:
    """Best first, from games that count, in the order of their dates."""
    if not games:
        return []
    ratings, found = Ratings(), tallies(games)
    for places in filter(None, map(contest, games)):
        ratings.add(places)
    merits = {
        p: each.merit if by_crowns else (ratings[p], *each.merit) for p, each in found.items()
    }
    return [Row(rank, player, found[player], ratings[player]) for rank, player in ranked(merits)]


def as_shown(rows: Sequence[Row]) -> list[Row]:
    """Ranked by the rounded figures, so that no rank rests on decimals that a page leaves out."""
    by_player = {row.player: row for row in rows}
    merits = {
        player: (row.whole_rating, row.tally.crowns, *_shown_place(row.tally))
        for player, row in by_player.items()
    }
    return [by_player[player]._replace(rank=rank) for rank, player in ranked(merits)]


def _shown_place(tally: Tally) -> tuple[bool, float]:
    return tally.contests > 0, -to_tenths(tally.average_place or 0)


def ranked(merits: Mapping[int, tuple[float | Fraction, ...]]) -> Iterator[tuple[int, int]]:
    """Each rank and player, best first. Equals share a rank, and the next is skipped."""
    ranks: dict[object, int] = {}
    for rank, player in enumerate(sorted(sorted(merits), key=merits.__getitem__, reverse=True), 1):
        yield ranks.setdefault(merits[player], rank), player


def between(
    games: Iterable[PastGame], first: date | None, last: date | None, zone: tzinfo | None = None
) -> list[PastGame]:
    """Both days are included."""
    first, last = first or date.min, last or date.max
    return [past for past in games if first <= day_of(past.at, zone) <= last]


def title_key(title: str) -> str:
    """The same for titles that differ only in case, spacing or the shape of an apostrophe."""
    return comparable(title).replace(" ", "").replace("’", "'")
