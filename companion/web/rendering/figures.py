"""The league's figures, as the viewer's language writes them."""

from companion.games.words import with_decimals
from companion.web.rendering.languages import current_translations

__all__ = ()


def as_place(average: float | None) -> str:
    return "–" if average is None else with_decimals(round(average, 1), current_translations())
