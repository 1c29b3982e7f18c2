"""An order of players, or a change to one, in a line that a phone has room for."""

from companion.games.actions import Names, in_order
from companion.games.game import without
from companion.games.words import Phrase, say

__all__ = ()

MOST_NAMED = 6
_FEW = 3


def shortened(order: tuple[int, ...], names: Names) -> str:
    if len(order) <= MOST_NAMED:
        return in_order(order, names)
    return f"{in_order(order[:_FEW], names)} … {in_order(order[-1:], names)}"


def differing(order: tuple[int, ...], other: tuple[int, ...], names: Names) -> str:
    """A short order in full. Of a long one, the first places that the other gives otherwise."""
    if len(order) <= MOST_NAMED:
        return in_order(order, names)
    moved = [f"{order.index(player) + 1}. {names[player]}" for player in _moved(other, order)]
    return ", ".join(moved[:_FEW]) + (" …" if moved[_FEW:] else "")


def change(was: tuple[int, ...], now: tuple[int, ...], names: Names) -> Phrase | str:
    if len(was) != len(now):
        return shortened(now, names)
    moved = _moved(was, now)
    if len(moved) == 2:
        return say("%(names)s traded places", names=[names[player] for player in moved[::-1]])
    for player in moved:
        # The others only made room.
        if without(was, player) == without(now, player):
            return say(
                "%(name)s is in place %(place)s, not %(was)s",
                name=names[player],
                place=now.index(player) + 1,
                was=was.index(player) + 1,
            )
    return differing(now, was, names)


def _moved(was: tuple[int, ...], now: tuple[int, ...]) -> list[int]:
    return [player for player, before in zip(now, was, strict=True) if player != before]
