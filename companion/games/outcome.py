"""How a game stands or came out. Every page, print and export shows this, and adds nothing."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

from companion.games.points import Points
from companion.games.words import Phrase

_Contender = TypeVar("_Contender")


class Standing(NamedTuple):
    """One player's line. `title` is a role, and is given only once the game is over."""

    player: int
    place: int | None
    score: Points
    title: str | None = None


@dataclass(frozen=True)
class Outcome:
    # False until something that counts has happened.
    played: bool
    # Best first.
    standings: Sequence[Standing]
    # The figures that decide the places: for each heading, each player's figure.
    columns: Mapping[Phrase, Mapping[int, Points]]

    @property
    def winners(self) -> tuple[int, ...]:
        return tuple(row.player for row in self.standings if is_crowned(row.place, row.title))

    @property
    def titled(self) -> list[Standing]:
        return [row for row in self.standings if row.title]


def is_crowned(place: int | None, title: str | None) -> bool:
    """First place alone is no win: a game that was broken off may give no title."""
    return place == 1 and title is not None


def places(merits: Mapping[_Contender, tuple[Points, ...]]) -> dict[_Contender, int]:
    """The place of each player or side, best first. Equals share one, and the next is skipped."""
    best_first = sorted(merits, key=merits.__getitem__, reverse=True)
    ladder = [merits[each] for each in best_first]
    return {each: ladder.index(merits[each]) + 1 for each in best_first}
