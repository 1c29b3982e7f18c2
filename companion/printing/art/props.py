"""Regalia, seats and the trimmings of the proclamation."""

from functools import cache

from companion.printing.art import colours as c
from companion.printing.art import ornaments as o
from companion.printing.art.drawing import (
    Art,
    around,
    disc,
    paired,
    panel,
    patterned,
    piece,
    put,
    shadow,
    svg,
    symmetric,
    together,
)
from companion.printing.art.liveries import LIVERIES, colour_of, role_and_number


@cache
def regalia(role: str, outlines: bool) -> str:
    """82 × 92, with room at the centre for the emblem and a banner below for the role's name."""
    colour = colour_of(role)
    if role in ("king", "queen"):
        body = _medallion(c.RED if role == "king" else colour)
    elif role in ("prince", "princess"):
        body = _brooch(colour)
    elif role == "jester":
        body = _tag()
    else:
        body = _badge(colour, role)
    art = body + disc(0, 18.5, c.BRIGHT_GOLD) + disc(0, 17, c.CREAM) + put(_banner(30, colour), 25j)
    return svg(art, (-41, -48, 82, 92), outlines=outlines, cut_out=True)


@cache
def chain_link(stone: str, outlines: bool) -> str:
    """One strip of a paper chain, 95 × 18."""
    strip = panel(0, 0, 95, 18, c.BRIGHT_GOLD) + panel(0, 3, 95, 15, c.GOLD)
    strip += together(put(o.gem(stone, 4), complex(x, 9), 4) for x in (14, 42, 70))
    strip += together(o.pearl(complex(x, 9), 2.2) for x in (28, 56))
    return svg(strip, (0, 0, 95, 18), outlines=outlines)


@cache
def seat(role: str, outlines: bool) -> str:
    """56 × 70, from throne to stool. The emblem sits on it, between y = 17 and 47."""
    colour = colour_of(role)
    role, _ = role_and_number(role)
    if role in ("king", "queen"):
        art = _throne(c.RED if role == "king" else colour)
    elif role in ("prince", "princess"):
        art = _armchair(colour)
    else:
        art = {"squire": _bench, "jester": _stool}.get(role, _chair)(colour)
    floor = shadow(symmetric("M 0 65 Q 27 65 27 67.5 Q 27 70 0 70", c.INK), 0.1)
    return svg(floor + art, (-28, 0, 56, 70), outlines=outlines)


@cache
def wreath(role: str, outlines: bool) -> str:
    """110 × 70: rays and laurels round the winner's emblem."""
    ray = symmetric("M 0 0 L 2.6 -31 L 0 -34", c.lighter(c.BRIGHT_GOLD, 0.45))
    colour = c.ROLE_COLOURS[role]
    confetti = together(
        put(o.star(shade), at, size, at.real)
        for at, size, shade in (
            (48 - 24j, 4, c.GOLD),
            (51 - 4j, 2.6, colour),
            (47 + 17j, 3.2, c.RED),
            (37 - 31j, 2.2, c.BLUE),
        )
    )
    art = (
        around(ray, 24)
        + disc(0, 25, c.BRIGHT_GOLD)
        + disc(0, 23.5, c.CREAM)
        + paired(o.laurel((2 + 29j, 26 + 30j, 42 + 10j, 33 - 16j), 9, 9.5) + confetti)
        + put(o.gem(c.RED), 29j, 3.6)
    )
    return svg(art, (-55, -35, 110, 72), outlines=outlines)


@cache
def frame(role: str, outlines: bool) -> str:
    """196 × 254: a jewelled border in the winner's colour."""
    colour = c.RED if role == "king" else c.ROLE_COLOURS[role]
    art = (
        panel(-96, 2, 96, 252, c.GOLD)
        + panel(-95, 3, 95, 251, colour)
        + panel(-90, 8, 90, 246, c.GOLD)
        + panel(-89, 9, 89, 245, c.lighter(c.CREAM, 0.4))
    )
    studs = [complex(92.5, 5.5 + 243 * n / 26) for n in range(1, 26)]
    studs += [complex(9.25 * n + 4.6, y) for n in range(9) for y in (5.5, 248.5)]
    art += paired(together(put(o.sparkle(c.BRIGHT_GOLD), at, 2.1) for at in studs))
    for corner, turn in ((91 + 7j, 225), (91 + 247j, 315)):
        art += paired(
            put(put(o.fleur(), -13j, 7), corner, turn=turn) + put(o.gem(c.BLUE), corner, 5)
        )
    return svg(art, (-98, 0, 196, 254), outlines=outlines)


@cache
def seal(role: str, outlines: bool) -> str:
    """30 × 30: wax and ribbons."""
    tail = put(symmetric("M 0 0 L 3.2 0 L 3.2 18 L 0 15", c.ROLE_COLOURS[role]), turn=-24)
    wax = around(disc(8.6j, 2.4, c.RED), 14) + disc(0, 9, c.RED) + disc(0, 7, c.darker(c.RED, 0.2))
    return svg(paired(tail) + wax + put(o.fleur(), size=5), (-15, -12, 30, 30), outlines=outlines)


def _banner(half: float, colour: str) -> Art:
    tail = piece(f"M 20 -2 L {half + 8} -2 L {half + 4} 4 L {half + 8} 10 L 20 10 Z", colour)
    return (
        paired(tail)
        + panel(-half, -6.5, half, 6.5, c.GOLD)
        + panel(-half, -5.6, half, 5.6, c.CREAM)
    )


def _loop() -> Art:
    """A tab with the place to punch for a cord."""
    return symmetric("M 0 -46 C 11 -46 8 -34 10 -24 L 0 -24", c.GOLD) + disc(-39.5j, 2.6, c.WHITE)


def _medallion(stone: str) -> Art:
    return (
        _loop()
        + put(o.star(c.GOLD, 16, 0.84), size=37, turn=11.25)
        + disc(0, 29.5, c.BRIGHT_GOLD)
        + disc(0, 28, stone)
        + around(put(o.gem(c.BLUE, 4), -23.2j, 3), 8)
        + put(around(o.pearl(-23.2j, 2.4), 8), turn=22.5)
    )


def _brooch(colour: str) -> Art:
    return (
        around(disc(-25j, 12, c.GOLD), 8)
        + around(disc(-25j, 10, colour) + put(o.fleur(), -27j, 6), 8)
        + put(around(o.pearl(-22j, 2.2), 8), turn=22.5)
    )


def _badge(colour: str, role: str) -> Art:
    if role == "knight":
        cross = panel(-0.16, -2, 0.16, 2, c.RED) + panel(-2, -0.13, 2, 0.19, c.RED)
        studs = paired(put(o.star(), 22 - 19j, 4.5))
        return put(o.shield(colour, cross), -1j, 39) + studs
    tails = paired(put(symmetric("M 0 0 L 8 0 L 8 42 L 0 37", colour), turn=-16))
    if role in LIVERIES:
        charges = around(put(LIVERIES[role].charge(c.CREAM), -25j, 5), 10)
        return tails + disc(0, 33.5, c.BRIGHT_GOLD) + disc(0, 31.5, colour) + charges
    leaves = around(put(o.oak_leaf(), -15j, 19), 12)
    return (
        tails + disc(0, 31, colour) + leaves + put(around(put(o.acorn(), -22j, 2.6), 12), turn=15)
    )


def _tag() -> Art:
    card = patterned(
        symmetric("M 0 -32 L 17 -32 L 29 -20 L 29 34 L 0 34", c.RED),
        o.diamonds((-30, -32, 30, 34), 12, 18, c.BRIGHT_GOLD, c.TEAL),
    )
    bells = together(put(o.bell(), complex(x, 36.5), 5.5) for x in (-20, 0, 20))
    return _loop() + card + bells + paired(put(o.bell(), 29 - 21j, 5.5, -40))


def _legs(x: float, splay: float, width: float, colour: str) -> Art:
    foot = x + splay
    return paired(piece(f"M {x} 52 L {x + width} 52 L {foot + width} 68 L {foot} 68 Z", colour))


def _cushion(half: float, colour: str) -> Art:
    return symmetric(f"M 0 45 Q {half + 1} 44 {half} 51 L 0 51", colour)


def _throne(colour: str) -> Art:
    back = "M 0 5 Q 8 13 19 12 L 17 50 L 0 50"
    return (
        symmetric(back, c.GOLD)
        + patterned(
            put(symmetric(back, colour), 6j, 0.84),
            o.lattice((-18, 8, 18, 50), 6, c.darker(colour), disc(0, 0.5, c.BRIGHT_GOLD)),
        )
        + paired(o.pearl(19 + 10j, 3, c.BRIGHT_GOLD))
        + put(o.fleur(), 6j, 5)
        + _legs(16, 1, 6, c.GOLD)
        + _cushion(18, colour)
        + paired(panel(17, 40, 23, 52, c.GOLD) + o.pearl(21 + 39j, 4.5, c.BRIGHT_GOLD))
        + symmetric("M 0 51 L 23 51 L 23 58 Q 8 57 0 63", c.BRIGHT_GOLD)
        + put(o.gem(c.BLUE, 4), 56j, 2.8)
        + paired(o.pearl(20.5 + 66j, 3.6, c.BRIGHT_GOLD) + o.pearl(11 + 54.5j, 1.5, colour))
    )


def _armchair(colour: str) -> Art:
    back = "M 0 10 C 22 10 20 30 16 50 L 0 50"
    return (
        symmetric(back, c.GOLD)
        + put(symmetric(back, c.lighter(colour, 0.65)), 4.5j, 0.86)
        + _legs(13, 3, 3.5, c.GOLD)
        + _cushion(16, colour)
        + paired(panel(15, 42, 21, 53, colour) + disc(19.5 + 42j, 4, colour))
        + panel(-21, 51, 21, 55, c.BRIGHT_GOLD)
    )


def _chair(colour: str) -> Art:
    return (
        together(panel(-14, y, 14, y + 5, c.TAN) for y in (16, 26, 36))
        + paired(panel(13, 13, 17, 68, c.WOOD) + o.pearl(15 + 12j, 2.6, c.SILVER))
        + panel(-13, 60, 13, 62, c.WOOD)
        + _cushion(16, colour)
        + panel(-18, 50, 18, 54, c.TAN)
    )


def _bench(colour: str) -> Art:
    plank = panel(-26, 49, 26, 54, c.TAN)
    return panel(-19, 59, 19, 62, c.TAN) + _legs(16, 3, 5, c.WOOD) + _cushion(13, colour) + plank


def _stool(colour: str) -> Art:
    top = symmetric("M 0 48 L 12 48 Q 16 51 12 54 L 0 54", c.TAN)
    legs = panel(-1.5, 52, 1.5, 66, c.darker(c.WOOD)) + _legs(6, 6, 3.2, c.WOOD)
    return legs + _cushion(11, colour) + top + put(o.bell(), 22 + 64.5j, 3.4, 50)
