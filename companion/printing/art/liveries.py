"""What tells several Squires apart: each has a colour, and a charge that needs no colour.

A look is a role, or a role with its number, such as `squire_3`. Every picture of a role takes one.
"""

from collections.abc import Callable
from typing import NamedTuple

from companion.printing.art import colours as c
from companion.printing.art import ornaments as o
from companion.printing.art.drawing import Art, piece, polygon, put

__all__ = ()


class Livery(NamedTuple):
    colour: str
    # Dark enough for lettering on cream.
    deep: str
    # Drawn in the colour that it is given, with a radius near 1.
    charge: Callable[[str], Art]


def _moon(colour: str) -> Art:
    return piece(
        "M 0.35 -0.95 C -1.3 -1 -1.3 1 0.15 1 Q 0.7 0.95 0.95 0.45"
        " C -0.2 0.8 -0.55 -0.5 0.35 -0.95 Z",
        colour,
    )


def _bolt(colour: str) -> Art:
    corners = (-0.15 - 1j, 0.6 - 1j, 0.2 - 0.25j, 0.75 - 0.25j, -0.4 + 1.15j, -0.1 + 0.2j)
    return polygon((*corners, -0.65 + 0.2j), colour)


def _tower(colour: str) -> Art:
    walls = piece(
        "M -0.7 -0.95 L -0.4 -0.95 L -0.4 -0.65 L -0.15 -0.65 L -0.15 -0.95 L 0.15 -0.95"
        " L 0.15 -0.65 L 0.4 -0.65 L 0.4 -0.95 L 0.7 -0.95 L 0.7 -0.35 L 0.48 -0.2 L 0.6 0.9"
        " L -0.6 0.9 L -0.48 -0.2 L -0.7 -0.35 Z",
        colour,
    )
    return walls + piece("M -0.2 0.9 L -0.2 0.4 Q 0 0.05 0.2 0.4 L 0.2 0.9 Z", c.INK)


def _sun(colour: str) -> Art:
    return o.star(colour, 12, 0.66) + o.pearl(0, 0.5, colour)


# Neighbours differ most, since a small court has only the first few.
LIVERIES = {
    "squire_1": Livery(c.GREEN, c.DEEP_COLOURS["squire"], o.star),
    "squire_2": Livery("#e8792b", "#a84a08", _moon),
    "squire_3": Livery("#8a4fb5", "#6a3396", o.heart),
    "squire_4": Livery("#38a8d8", "#14678c", _tower),
    "squire_5": Livery("#a02f4c", "#86203b", _bolt),
    "squire_6": Livery("#a9b52c", "#5f6a0c", lambda colour: o.flower(colour, c.RED)),
    "squire_7": Livery("#3b4472", "#2f3763", _sun),
    "squire_8": Livery("#ee86b4", "#b0346f", lambda colour: put(o.fleur(colour), size=0.95)),
}


def look_of(role: str, number: int | None) -> str:
    look = f"{role}_{number}"
    return look if look in LIVERIES else role


def role_and_number(look: str) -> tuple[str, int | None]:
    if look not in LIVERIES:
        return look, None
    role, _, number = look.rpartition("_")
    return role, int(number)


def colour_of(look: str) -> str:
    return LIVERIES[look].colour if look in LIVERIES else c.ROLE_COLOURS[look]


def deep_colour_of(look: str) -> str:
    return LIVERIES[look].deep if look in LIVERIES else c.DEEP_COLOURS[look]
