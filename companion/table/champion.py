"""The action that crowns a night's champion."""

from msgspec import Struct

from companion.games.actions import Action, Names
from companion.games.words import Phrase, say

__all__ = ()


class NightRow(Struct, frozen=True):
    rank: int
    player: int
    games: int
    crowns: int
    # Whole numbers, so that the log holds nothing that rounding could change.
    contests: int
    places: int

    @property
    def average_place(self) -> float | None:
        return self.places / self.contests if self.contests else None


class CrownChampion(Action, frozen=True, kw_only=True, tag="crown_champion"):
    """It changes nothing. The big screen stages it until the table does something else."""

    is_news = True

    # Minutes ahead of UTC, which say on which day the night falls.
    offset: int = 0
    # Given by the table, best first.
    rows: tuple[NightRow, ...] = ()

    @property
    def champions(self) -> list[int]:
        return [row.player for row in self.rows if row.rank == 1]

    def told(self, names: Names, by: int | None) -> Phrase:
        champions = [names[player] for player in self.champions]
        if len(champions) > 1:
            return say("%(names)s are the champions of the night", names=champions)
        return say("%(name)s is the champion of the night", name=champions)
