"""Adding up hands. A hand's order is its players as they went out, first to last."""

from collections import Counter
from collections.abc import Iterable
from typing import TypeAlias

from companion.games.house_rules import Rules

__all__ = ()

FinishingOrder: TypeAlias = tuple[int, ...]


def points_in(order: FinishingOrder, still_in: int = 0) -> dict[int, int]:
    """One for every player who went out later, or who still has cards."""
    return {player: len(order) + still_in - place for place, player in enumerate(order, 1)}


def last_hand(orders: Iterable[FinishingOrder], rules: Rules) -> int | None:
    """The first of these finished hands with which the game reaches its set end."""
    target = rules["target"]
    if not (target or rules["hands"]):
        return None
    scores: Counter[int] = Counter()
    for number, order in enumerate(orders, 1):
        scores.update(points_in(order) if rules["scoring"] == "points" else order[:1])
        if number == rules["hands"] or (target and max(scores.values()) >= int(target)):
            return number
    return None
