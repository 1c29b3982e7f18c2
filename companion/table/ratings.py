"""Ratings, by openskill's Bradley-Terry model, in which every game weighs the same."""

import math
from collections.abc import Mapping

from companion.games.sides import Side

__all__ = ()

FIRST_RATING = 1000
# How far luck moves a result, and how far a newcomer may be from the middle. A first win gives 30.
_SPREAD = 120
# How far a player's skill may drift from one game to the next.
_DRIFT = 5


class Ratings:
    """The model compares each side with each other one, and adds those duels up.

    A game of eight would then count seven times, so here each side gets the mean of its duels.
    """

    def __init__(self) -> None:
        from openskill.models import BradleyTerryFull, BradleyTerryFullRating

        # A side's skill is the sum of its players'. From 0, a larger side is no stronger as such.
        self._model = BradleyTerryFull(0, _SPREAD, _SPREAD, gamma=_learnt_in_a_duel, tau=_DRIFT)
        self._skills: dict[int, BradleyTerryFullRating] = {}

    def __getitem__(self, player: int) -> float:
        """The likeliest skill. A cautious estimate would reward playing often."""
        skill = self._skills.get(player)
        return round(FIRST_RATING + (skill.mu if skill else 0.0), 2)

    def add(self, places: Mapping[Side, int]) -> None:
        """One game of two or more sides."""
        before = [[self._skills.get(p) or self._model.rating() for p in side] for side in places]
        after = self._model.rate(before, ranks=list(places.values()))
        for side, were, are in zip(places, before, after, strict=True):
            for player, was, now in zip(side, were, are, strict=True):
                now.mu = was.mu + (now.mu - was.mu) / (len(places) - 1)
                self._skills[player] = now


def _learnt_in_a_duel(spread: float, sides: int, mu: float, variance: float, *_: object) -> float:
    """The model's own `gamma`, shared among a side's duels."""
    return math.sqrt(variance) / spread / (sides - 1)
