"""The league's figures, as the viewer's language writes them."""

from companion.games.rounding import to_tenths
from companion.games.words import with_decimals
from companion.web.rendering.languages import current_translations

__all__ = ()


def as_place(average: float | None) -> str:
    return "–" if average is None else with_decimals(to_tenths(average), current_translations())
