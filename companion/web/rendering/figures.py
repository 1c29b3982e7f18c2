"""The league's figures, as the viewer's language writes them."""

from collections.abc import Iterable
from itertools import count

from companion.games.rounding import to_decimals
from companion.games.words import with_decimals
from companion.web.rendering.languages import current_translations

__all__ = ()


def as_place(average: float | None, rivals: Iterable[float | None] = ()) -> str:
    """With one decimal, or as many as tell it from the averages that it is ranked against."""
    if average is None:
        return "–"
    others = {each for each in rivals if each is not None and each != average}
    decimals = next(
        decimals
        for decimals in count(1)
        if all(to_decimals(each, decimals) != to_decimals(average, decimals) for each in others)
    )
    return with_decimals(to_decimals(average, decimals), current_translations())
