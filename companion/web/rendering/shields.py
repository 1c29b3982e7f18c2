"""Coats of arms as templates draw them."""

from functools import cache
from typing import NamedTuple

from companion.table.arms import COLOURS, PICTURES, Arms

__all__ = ()


class Shield(NamedTuple):
    """Its names are short because a live update repeats them for every player."""

    # A class, which sets `--player`.
    colour: str
    # Its id in the sprite.
    symbol: str
    pale: bool


@cache
def shield_of(arms: Arms) -> Shield:
    colour, picture = list(COLOURS).index(arms.colour), list(PICTURES).index(arms.picture)
    return Shield(f"c{colour}", f"a{picture}", arms.pale)
