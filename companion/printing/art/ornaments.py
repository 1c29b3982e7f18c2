"""Jewels, bells, feathers and flowers. Unless placed by an argument, each has a radius near 1."""

import cmath
import math

from companion.printing.art import colours as c
from companion.printing.art.drawing import (
    Art,
    Curve,
    along,
    around,
    disc,
    heading,
    line,
    paired,
    panel,
    patterned,
    piece,
    polygon,
    polyline,
    put,
    shadow,
    shine,
    spaced,
    stretched,
    symmetric,
    together,
)


def pearl(at: complex, radius: float, colour: str = c.CREAM) -> Art:
    crescent = piece("M 0.8 -0.6 C 1.5 0.5 0.3 1.5 -0.7 0.7 C 0.2 0.9 0.9 0.3 0.8 -0.6 Z", colour)
    ball = disc(0, 1, colour) + shadow(crescent) + shine(disc(-0.35 - 0.35j, 0.28, colour), 0.8)
    return put(ball, at, radius)


def pearls(curve: Curve, count: int, radius: float, colour: str = c.CREAM) -> Art:
    return together(pearl(point, radius, colour) for point in spaced(curve, count))


def gem(colour: str, sides: int = 8, tall: float = 1) -> Art:
    """A faceted stone in a gold setting, lit from the upper left."""
    start = 0 if sides in (4, 6) else 0.5
    corners = [cmath.rect(1, math.tau * ((n + start) / sides - 0.25)) for n in range(sides)]
    stone = polygon([p * 1.28 for p in corners], c.BRIGHT_GOLD)
    for a, b in zip(corners, corners[1:] + corners[:1], strict=True):
        light = math.cos(cmath.phase(a + b) + math.tau * 3 / 8)
        facet = c.lighter(colour, light * 0.5) if light > 0 else c.darker(colour, -light * 0.4)
        stone += polygon([a, b, b * 0.55, a * 0.55], facet)
    stone += polygon([p * 0.55 for p in corners], c.lighter(colour, 0.1))
    return stretched(stone + shine(put(sparkle(), -0.25 - 0.25j, 0.4), 0.95), 1, tall)


def sparkle(colour: str = c.CREAM) -> Art:
    return symmetric("M 0 -1 Q 0.12 -0.12 1 0 Q 0.12 0.12 0 1", colour)


def star(colour: str = c.BRIGHT_GOLD, points: int = 5, waist: float = 0.5) -> Art:
    tips = [
        cmath.rect(waist if n % 2 else 1, math.pi * (n / points - 0.5)) for n in range(2 * points)
    ]
    return polygon(tips, colour) + shadow(around(polygon([0, *tips[:2]], colour), points))


def heart(colour: str) -> Art:
    half = "M 0 -0.45 C 0.35 -1.25 1.25 -0.8 1 -0.05 C 0.85 0.4 0.3 0.7 0 1"
    glint = piece("M -0.8 -0.2 Q -0.8 -0.7 -0.35 -0.6 Q -0.65 -0.5 -0.8 -0.2 Z", colour)
    return symmetric(half, colour) + shadow(piece(half + " Z", colour), 0.12) + shine(glint, 0.8)


def set_heart(colour: str) -> Art:
    return heart(c.BRIGHT_GOLD)[:1] + put(heart(colour), 0.02j, 0.74)


def fleur(colour: str = c.BRIGHT_GOLD) -> Art:
    """A fleur-de-lis."""
    curl = "M 0.05 0.5 C 0.1 -0.55 1 -0.55 0.95 0.05 Q 0.9 0.4 0.6 0.35 Q 0.5 0.1 0.35 0.5 Z"
    petal = "M 0 -1.1 C 0.65 -0.45 0.25 -0.1 0.16 0.5 L 0 0.5"
    return (
        paired(piece(curl, colour))
        + symmetric("M 0 0.5 L 0.25 0.5 L 0.48 0.95 L 0.16 0.83 L 0 1.1", colour)
        + symmetric(petal, colour)
        + shadow(piece(petal + " Z", colour))
        + panel(-0.42, 0.4, 0.42, 0.6, c.darker(colour, 0.12))
    )


def bell() -> Art:
    return (
        pearl(0, 1, c.BRIGHT_GOLD)
        + line("M -0.98 -0.12 Q 0 0.15 0.98 -0.12 M -0.98 0.1 Q 0 0.37 0.98 0.1", c.OLD_GOLD)
        + disc(0.52j, 0.15, c.INK)
        + panel(-0.05, 0.55, 0.05, 0.97, c.INK)
    )


def leaf(colour: str = c.LEAF) -> Art:
    """Grows upwards from the origin."""
    half = "M 0 0 C 0.5 -0.25 0.3 -0.7 0 -1"
    return symmetric(half, colour) + shadow(piece(half + " Z", colour))


def oak_leaf(colour: str = c.LEAF) -> Art:
    half = (
        "M 0 0 C 0.3 -0.1 0.35 -0.35 0.15 -0.3 C 0.45 -0.45 0.4 -0.7 0.15 -0.57"
        " C 0.35 -0.75 0.25 -0.9 0.1 -0.8 Q 0.12 -1 0 -1"
    )
    return symmetric(half, colour) + line("M 0 0 L 0 -0.85", c.darker(colour), 0.4)


def acorn() -> Art:
    nut = symmetric("M 0 -0.2 L 0.6 -0.2 Q 0.7 0.8 0 1.1", c.TAN)
    return nut + symmetric("M 0 -1.1 L 0.1 -0.8 Q 0.8 -0.7 0.75 0 L 0 0", c.WOOD)


def flower(colour: str, heart_colour: str = c.BRIGHT_GOLD) -> Art:
    petals = around(symmetric("M 0 0 C 1 -0.5 0.5 -1.2 0 -0.95", colour), 5)
    inner = around(symmetric("M 0 0 C 0.6 -0.3 0.3 -0.72 0 -0.57", c.lighter(colour, 0.5)), 5)
    return petals + put(inner, turn=36) + disc(0, 0.24, heart_colour)


def rose(colour: str) -> Art:
    return put(around(put(leaf(), -0.5j, 0.95), 5), turn=36) + flower(colour)


def butterfly(colour: str) -> Art:
    wing = (
        piece("M 0 0 C 1.1 -0.1 0.8 1.3 0 0.35 Z", c.lighter(colour, 0.4))
        + piece("M 0 0 C 0.3 -1.3 1.7 -1 0.8 0 Q 0.4 0.2 0 0.1 Z", colour)
        + disc(0.62 - 0.4j, 0.17, c.CREAM)
    )
    return paired(wing) + stretched(disc(0.05j, 0.55, c.NIGHT), 0.2, 1)


def scroll(colour: str, width: float = 0.7) -> Art:
    """A filigree curl that springs from the origin."""
    return line(
        "M 0 0 C 0.1 -0.9 0.9 -1.3 1.3 -0.8 C 1.6 -0.35 1.1 0.05 0.8 -0.2"
        " C 0.6 -0.4 0.8 -0.7 1.02 -0.55",
        colour,
        width,
    )


def feather(spine: Curve, width: float, colour: str, tufts: int = 7) -> Art:
    """A plume along a curve, fullest near its tip."""

    def edge(t: float, side: int, reach: float = 1) -> complex:
        fullness: float = max(0.0, math.sin(math.pi * t**1.35)) ** 0.6
        return along(spine, t) + heading(spine, t) * 1j * side * width * fullness * reach

    def vane(side: int) -> list[complex]:
        return [
            edge((tuft + step / 6) / tufts, side, 0.84 + 0.16 * math.sin(step / 6 * math.pi / 2))
            for tuft in range(tufts)
            for step in range(7)
        ]

    quill = [along(spine, n / 24) for n in range(25)]
    barbs = (
        polyline([along(spine, (n - 0.7) / tufts), edge(n / tufts, side, 0.84)], c.darker(colour))
        for n in range(1, tufts)
        for side in (1, -1)
    )
    return (
        polygon(vane(1) + vane(-1)[::-1], colour)
        + shadow(polygon(vane(1) + quill[::-1], colour), 0.12)
        + together(barbs)
        + polyline(quill[:-1], c.lighter(colour, 0.7), 0.9)
    )


def laurel(stem: Curve, pairs: int, size: float, colour: str = c.LEAF) -> Art:
    branch = polyline([along(stem, n / 24) for n in range(25)], c.darker(colour), 0.7)
    for n in range(pairs + 1):
        t = n / pairs
        upright = math.degrees(cmath.phase(heading(stem, t))) + 90
        for lean in (-38, 38) if n < pairs else (0,):
            branch += put(leaf(colour), along(stem, t), size, upright + lean)
    return branch


def lattice(box: tuple[int, int, int, int], pitch: int, colour: str, stud: Art) -> Art:
    """Diamond quilting over left, top, right, bottom, with a stud in each diamond."""
    left, top, right, bottom = box
    rows = math.ceil((bottom - top) / pitch)
    high = rows * pitch
    seams = "".join(
        f"M {x} {top} L {x + high} {top + high} M {x + high} {top} L {x} {top + high} "
        for x in range(left - high, right, pitch)
    )
    return line(seams, colour, 0.45) + together(
        put(stud, complex(x + pitch / 2, top + row * pitch))
        for x in range(left, right, pitch)
        for row in range(rows + 1)
    )


def diamonds(box: tuple[int, int, int, int], wide: int, high: int, *colours: str) -> Art:
    """Harlequin diamonds over left, top, right, bottom. The ground shows between them."""
    left, top, right, bottom = box
    corners = (-0.5j * high, 0.5 * wide, 0.5j * high, -0.5 * wide)
    return together(
        polygon([complex(x, y) + p for p in corners], colours[(column + row) % len(colours)])
        for column, x in enumerate(range(left, right + wide, wide))
        for row, y in enumerate(range(top, bottom + high, high))
    )


def shield(colour: str, charge: Art) -> Art:
    half = "M 0 -1 Q 0.35 -0.72 0.85 -0.78 C 0.92 0.2 0.6 0.75 0 1.1"
    field = put(symmetric(half, colour), size=0.87)
    return symmetric(half, c.BRIGHT_GOLD) + patterned(
        field, charge + shadow(panel(0, -2, 2, 2, colour), 0.1)
    )


def ghost() -> Art:
    """A friendly one, arms up."""
    half = (
        "M 0 -1 C 0.45 -1 0.66 -0.65 0.68 -0.2 Q 0.85 -0.22 1 -0.45 C 1.3 -0.5 1.15 0.15 0.72 0.3"
        " Q 0.74 0.65 0.9 0.95 Q 0.7 1.05 0.55 0.85 Q 0.38 1.15 0.2 0.88 Q 0.1 1.02 0 1.02"
    )
    eye = stretched(disc(0.25 - 0.3j, 0.11, c.INK), 1, 1.35) + disc(0.22 - 0.46j, 0.045, c.WHITE)
    return (
        patterned(
            symmetric(half, c.WHITE),
            shadow(piece("M 0.2 -1.1 Q 0.75 -0.3 0.45 1.1 L 1.4 1.1 L 1.4 -1.1 Z", c.MIST), 0.07),
        )
        + paired(eye + disc(0.45 - 0.15j, 0.1, c.BLUSH))
        + symmetric("M 0 -0.13 L 0.2 -0.16 Q 0.2 0.16 0 0.16", c.INK)
        + symmetric("M 0 0.02 Q 0.1 0.02 0.12 0.1 Q 0.07 0.16 0 0.16", c.PINK)
    )
