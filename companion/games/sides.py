"""Sides: players who score and place as one."""

from collections.abc import Sequence
from typing import TypeAlias

from companion.games.refusals import AgainstRules
from companion.games.words import say

Side: TypeAlias = tuple[int, ...]
Sides: TypeAlias = tuple[Side, ...]


def opposite(players: Sequence[int], count: int) -> Sides:
    """So many sides, in which partners sit opposite each other."""
    return tuple(tuple(players[first::count]) for first in range(count))


def _holds_each_once(sides: Sides, players: Sequence[int]) -> bool:
    return sorted(player for side in sides for player in side) == sorted(players)


def checked_grouping(players: Sequence[int], chosen: Sides) -> Sides:
    if not (_holds_each_once(chosen, players) and all(chosen)):
        raise AgainstRules(say("Put everyone who plays on exactly one side."))
    return chosen


def checked_sides(players: Sequence[int], count: int, chosen: Sides | None) -> Sides:
    """`count` sides of equal size. Unless they were chosen, partners sit opposite each other."""
    if len(players) % count:
        raise AgainstRules(
            say(
                "%(here)s players don’t make %(sides)s equal sides. Choose who plays.",
                here=len(players),
                sides=count,
            )
        )
    sides = chosen or opposite(players, count)
    if not _holds_each_once(sides, players) or any(len(s) * count != len(players) for s in sides):
        raise AgainstRules(
            say("Put everyone who plays on one of %(sides)s equal sides.", sides=count)
        )
    return sides
