"""What rises above each hat's band.

x runs from -125 to 125 and y from 2 down to the band at 79. Both upper corners, beyond x = ±80
and above y = 30, stay clear for the instructions, and no top encloses a hole to cut out.
"""

from collections.abc import Callable

from companion.printing.art import colours as c
from companion.printing.art import ornaments as o
from companion.printing.art.drawing import (
    Art,
    Curve,
    along,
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
from companion.printing.art.liveries import Livery


def _king() -> Art:
    def point(x: float, tip: float, half: float, colour: str) -> Art:
        waist = f"{half * 0.38} {tip + (66 - tip) * 0.6}"
        side = f"M 0 {tip} L 2 {tip} Q {waist} {half} 66 L {half} 80 L 0 80"
        return put(symmetric(side, colour) + shadow(piece(side + " Z", colour), 0.13), x)

    def jewelled(x: float, tip: float, half: float, stone: str, size: float) -> Art:
        inlay = f"M 0 {tip + 13} Q {half * 0.25} {tip + (66 - tip) * 0.78} {half - 5} 68 L 0 68"
        return (
            point(x, tip, half, c.GOLD)
            + put(symmetric(inlay, c.BRIGHT_GOLD), x)
            + put(paired(put(o.scroll(c.OLD_GOLD), size * 0.9 + 67j, size * 1.05)), x)
            + put(o.gem(stone, 6, 1.3), complex(x, 66 - size * 1.75), size)
        )

    velvet = patterned(
        symmetric("M 0 36 C 50 35 100 48 106 80 L 0 80", c.darker(c.RED, 0.12)),
        o.lattice((-110, 19, 110, 70), 10, c.darker(c.RED, 0.4), disc(0, 0.9, c.BRIGHT_GOLD)),
    )
    ermine_tail = symmetric("M 0 -2.6 Q 0.4 0.5 1.6 2.2 L 0.5 1.8 L 0 2.8", c.INK)
    fur = "".join(f"Q {x + 5} 66 {x + 10} 69.5 " for x in range(0, 120, 10))
    return (
        velvet
        + paired(point(31, 24, 20, c.OLD_GOLD) + o.pearl(31 + 25j, 4))
        + paired(point(84, 38, 15, c.OLD_GOLD) + o.pearl(84 + 38j, 3.5))
        + paired(jewelled(104, 42, 20, c.GREEN, 4.4) + o.pearl(104 + 41j, 5.5, c.BRIGHT_GOLD))
        + paired(jewelled(59, 14, 28, c.BLUE, 6.8) + o.pearl(59 + 14j, 7, c.BRIGHT_GOLD))
        + jewelled(0, 10, 35, c.RED, 9.5)
        + put(o.star(c.BRIGHT_GOLD, 8, 0.62), 14.5j, 12.5)
        + o.pearl(14.5j, 5.2, c.RED)
        + symmetric(f"M 0 69.5 {fur} Q 125.4 68 125.4 74 L 125.4 80 L 0 80", c.WHITE)
        + together(put(ermine_tail, complex(x, 73.8)) for x in range(-115, 120, 10))
    )


def _queen() -> Art:
    velvet = patterned(
        symmetric("M 0 34 C 25 8 82 14 90 48 Q 92 66 78 80 L 0 80", c.ROSE),
        o.lattice((-99, 13, 99, 80), 11, c.darker(c.ROSE), disc(0, 1, c.BLUSH)),
    )

    def arch(curve: Curve, width: float, count: int) -> Art:
        return _ribbon(curve, lambda _: width, c.BRIGHT_GOLD) + o.pearls(curve, count, width * 0.62)

    frill = piece("M 70 80 L 76 56 Q 100 72 111 54 Q 116 70 125.4 66 L 125.4 80 Z", c.GOLD)
    return (
        velvet
        + paired(arch((3 + 33j, 38 - 1j, 118 + 22j, 80 + 76j), 4.2, 21))
        + paired(arch((2 + 36j, 30 + 20j, 62 + 42j, 42 + 76j), 3.5, 14))
        + paired(frill + put(o.fleur(), 111 + 51j, 12) + put(o.gem(c.TEAL, 4), 110 + 67.5j, 3.2))
        + arch((32j, 45j, 60j, 76j), 4.5, 8)
        + put(o.set_heart(c.ROSE), 18.5j, 19)
        + panel(-125.4, 72, 125.4, 80, c.GOLD)
        + o.pearls((-121 + 75.5j, -40 + 75.5j, 40 + 75.5j, 121 + 75.5j), 41, 2)
        + paired(put(o.rose(c.PINK), 76 + 67j, 8) + put(o.rose(c.CREAM), 42 + 66j, 9))
        + put(o.gem(c.TEAL, 8, 1.2), 57j, 10.5)
    )


def _prince() -> Art:
    swags: tuple[Curve, ...] = (
        (30j, 4 + 62j, 50 + 62j, 56 + 39j),
        (56 + 39j, 61 + 66j, 100 + 68j, 106 + 51j),
        (106 + 51j, 110 + 64j, 118 + 66j, 123 + 66j),
    )
    edge = [along(swag, n / 20) for swag in swags for n in range(21)] + [125.4 + 66j, 125.4 + 80j]
    velvet = patterned(
        polygon([-p.conjugate() for p in edge[::-1]] + edge, c.BLUE),
        o.lattice((-126, 30, 126, 80), 12, c.darker(c.BLUE), put(o.sparkle(c.SKY), size=2.2)),
    )

    def spike(x: float, tip: float) -> Art:
        blade = symmetric(f"M 0 {tip} L 11 68 L 0 68", c.SKY)
        facet = shadow(piece(f"M 0 {tip} L 11 68 L 0 68 Z", c.SKY))
        return put(blade + facet + put(o.star(), tip * 1j, 5.5), x)

    return (
        paired(spike(30, 45) + spike(83, 52))
        + velvet
        + paired(together(_ribbon(swag, lambda _: 2.2, c.GOLD) for swag in swags))
        + paired(put(o.fleur(), 106 + 47j, 11) + put(o.fleur(), 56 + 33j, 15))
        + put(o.fleur(), 24.5j, 19)
        + panel(-125.4, 71, 125.4, 80, c.GOLD)
        + together(put(o.gem(c.SKY, 4, 0.6), complex(x, 75), 3.6) for x in range(-117, 118, 13))
        + paired(put(o.gem(c.RED, 4, 1.3), 56 + 60j, 5.5) + o.pearl(106 + 65j, 3))
        + put(o.star(c.BRIGHT_GOLD, 12, 0.7), 59j, 15)
        + put(o.gem(c.BLUE), 59j, 7)
    )


def _princess() -> Art:
    def petal(x: float, tip: float, half: float, lean: float, colour: str) -> Art:
        high = 82 - tip
        side = f"M 0 {-high} C {half * 0.5} {-high * 0.7} {half * 2} {-high * 0.5} {half * 0.7} 0"
        shape = symmetric(side + " L 0 0", c.BRIGHT_GOLD)
        inner = stretched(symmetric(side + " L 0 0", colour), 0.8, 0.9)
        curls = paired(put(o.scroll(c.CREAM), -0.33j * high, half * 0.52))
        drop = put(o.gem(c.SKY, 4, 1.5), -0.62j * high, half * 0.22)
        return put(shape + inner + curls + drop + o.pearl(-1j * high, 3.4), x + 82j, turn=lean)

    sweep: Curve = (61j, 40 + 61j, 70 + 74j, 122.5 + 75j)
    return (
        paired(
            petal(101, 56, 10, 24, c.BLUSH)
            + petal(82, 44, 13, 19, c.PINK)
            + petal(63, 33, 15, 15, c.VIOLET)
            + petal(43, 23, 17, 11, c.BLUSH)
            + petal(22, 15, 18, 9, c.PINK)
        )
        + petal(0, 16, 21, 0, c.ROSE)
        + put(o.star(), 17.5j, 15.5)
        + put(o.gem(c.PINK, 8), 17.5j, 3.6)
        + symmetric("M 0 61 C 40 61 70 74 125.4 75 L 125.4 80 L 0 80", c.PINK)
        + paired(_ribbon(sweep, lambda _: 2.8, c.BRIGHT_GOLD) + o.pearls(sweep, 24, 2))
        + paired(put(o.flower(c.CREAM), 24 + 72j, 5) + put(o.flower(c.BLUSH), 38 + 74j, 3.6))
        + paired(put(o.butterfly(c.MINT), 60 + 64j, 9, 18))
        + put(o.set_heart(c.ROSE), 62j, 14)
    )


def _knight() -> Art:
    plumes = paired(
        o.feather((2 + 36j, 20 + 16j, 55 + 20j, 75 + 47j), 10, c.RED, 8)
        + o.feather((1 + 34j, 12 + 10j, 42 + 4j, 66 + 18j), 9, c.BRIGHT_GOLD, 8)
        + o.feather((36j, 4 + 18j, 14 + 8j, 34 + 6j), 7.5, c.RED, 6)
    ) + o.feather((36j, 25j, 14j, 2j), 9, c.CREAM, 5)
    wing = together(
        o.feather((70 + 76j, 85 + 76j, bend, tip), 6.5, colour, 5)
        for bend, tip, colour in (
            (88 + 56j, 96 + 33j, c.WHITE),
            (100 + 62j, 112 + 38j, c.SKY),
            (108 + 68j, 122 + 50j, c.WHITE),
            (112 + 76j, 124 + 66j, c.SKY),
        )
    )
    dome = patterned(
        symmetric("M 0 27 C 45 27 80 45 84 80 L 0 80", c.STEEL),
        shadow(panel(0, 20, 90, 80, c.STEEL))
        + shine(piece("M -68 58 Q -52 36 -14 32 Q -48 41 -62 60 Z", c.STEEL)),
    )
    slot = piece("M 6 52 Q 30 51 52 57 L 53 61.5 Q 30 57 6 58.5 Z", c.INK)
    vents = together(
        panel(x, 64 + x * 0.03, x + 2.6, 74.5 - x * 0.06, c.INK) for x in range(7, 50, 8)
    )
    visor = "M 0 42 Q 40 42 72 60 L 72 72 Q 40 77 0 80"
    return (
        plumes
        + paired(wing)
        + dome
        + symmetric("M 0 23 L 8 23 L 5 30 L 6 46 L 0 46", c.GOLD)
        + o.pearl(25j, 5, c.RED)
        + paired(o.pearls((13 + 37j, 30 + 37j, 48 + 41j, 62 + 49j), 7, 1.3, c.SILVER))
        + symmetric("M 0 39.5 Q 42 39.5 74 58 L 74 74 Q 42 80 0 80", c.BRIGHT_GOLD)
        + symmetric(visor, c.lighter(c.SILVER))
        + shadow(piece(visor + " Z", c.SILVER), 0.13)
        + paired(slot + vents + put(o.star(c.BRIGHT_GOLD, 10, 0.75), 72 + 66j, 11))
        + paired(o.pearl(72 + 66j, 4.6, c.RED))
    )


def squire(livery: Livery | None = None) -> Art:
    """In a livery, the cap is strewn with its charge, and the shield is left bare for a number."""
    cap = "M -84 80 C -112 66 -96 40 -50 32 C -10 22 40 18 72 32 C 112 44 122 70 88 80 Z"
    colour = livery.colour if livery else c.GREEN
    if livery:
        spots = ((-79 + 56j, 8), (-54 + 54j, 10), (55 + 47j, 13), (85 + 53j, 10))
        tufts = together(put(livery.charge(c.CREAM), at, size) for at, size in spots)
    else:
        tufts = o.lattice((-117, 14, 117, 80), 13, c.darker(colour, 0.25), put(o.leaf(), 2j, 4.5))
    scallops = together(
        disc(complex(x, 72), 6.2, c.RED if x % 24 else c.BRIGHT_GOLD) for x in range(-96, 97, 12)
    )
    charge = piece("M -1 0.45 L 0 -0.3 L 1 0.45 L 1 0.85 L 0 0.1 L -1 0.85 Z", c.BRIGHT_GOLD)
    for at in (-0.42 - 0.36j, 0.42 - 0.36j, 0.55j):
        charge += put(o.star(c.CREAM), at, 0.2)
    sprig = (
        put(o.oak_leaf(c.GOLD), 0, 20, 38)
        + put(o.oak_leaf(c.LEAF), 0, 22, 74)
        + put(o.acorn(), 1 - 1j, 5, -20)
    )
    sword = (
        symmetric("M 0 -34 L 2.8 -29 L 2.8 18 L 0 18", c.SILVER)
        + line("M 0 -29 L 0 17", c.STEEL)
        + panel(-1.8, 18, 1.8, 28, c.WOOD)
        + panel(-7.5, 17, 7.5, 20, c.GOLD)
        + o.pearl(29j, 2.8, c.GOLD)
    )
    return (
        patterned(
            piece(cap, colour),
            shadow(piece("M -120 50 Q 0 76 120 50 L 120 80 L -120 80 Z", colour)) + tufts,
        )
        + o.feather((-4 + 50j, -30 + 30j, -66 + 26j, -102 + 46j), 9, c.RED, 9)
        + o.feather((46j, -20 + 25j, -46 + 20j, -77 + 24j), 9, c.BRIGHT_GOLD, 9)
        + o.feather((44j, -2 + 17j, -26 + 10j, -60 + 9j), 8.5, c.CREAM, 9)
        + scallops
        + panel(-125.4, 71, 125.4, 80, c.TAN)
        + _stitches((-123 + 75j, -40 + 75j, 40 + 75j, 123 + 75j), 50, c.WOOD)
        + paired(put(sprig, 99 + 71j) + put(sword, 46j, 1.3, 54))
        + put(o.shield(c.CREAM, []) if livery else o.shield(colour, charge), 48j, 26)
    )


def _jester() -> Art:
    def horn(spine: Curve, root: float, colour: str, stripe: str) -> Art:
        def width(t: float) -> float:
            return root * (1 - t) + 1.6

        def across(t: float, side: int) -> complex:
            return along(spine, t) + heading(spine, t) * 1j * side * (width(t) + 0.2)

        stripes = together(
            polygon(
                [across((n + step / 4) / 9, 1) for step in range(5)]
                + [across((n + step / 4) / 9, -1) for step in range(4, -1, -1)],
                stripe,
            )
            for n in range(1, 9, 2)
        )
        return patterned(_ribbon(spine, width, colour), stripes)

    def sleeve(colour: str, diamond: str) -> Art:
        shape = piece(
            "M 0 80 C 8 36 50 22 82 35 Q 104 43 115 55 L 111 60 C 92 48 72 54 78 80 Z", colour
        )
        under = shadow(piece("M 112 57 C 80 32 54 50 58 80 L 120 80 Z", colour))
        return patterned(shape, o.diamonds((0, 20, 112, 72), 13, 20, diamond) + under)

    points = together(
        put(symmetric("M 0 64 L 11 78 L 11 80 L 0 80", c.CREAM if x % 44 else c.TEAL), x)
        + o.pearl(x + 64j, 2.8, c.RED)
        for x in range(-66, 67, 22)
    )
    return (
        horn((-18 + 70j, -16 + 20j, -36 + 0j, -60 + 11j), 17, c.TEAL, c.CREAM)
        + horn((18 + 70j, 16 + 20j, 36 + 0j, 60 + 11j), 17, c.VIOLET, c.CREAM)
        + patterned(
            symmetric("M 0 12 C 6 30 20 44 26 80 L 0 80", c.BRIGHT_GOLD),
            together(
                disc(complex(x + 5 * (row % 2), 24 + 8 * row), 2.3, c.RED)
                for row in range(6)
                for x in range(-20, 21, 10)
            ),
        )
        + stretched(sleeve(c.RED, c.BRIGHT_GOLD), -1, 1)
        + sleeve(c.BLUE, c.BRIGHT_GOLD)
        + points
        + paired(put(o.bell(), 115 + 61j, 9, -20) + put(o.bell(), 65 + 12j, 7.5, -50))
        + put(o.bell(), 10.5j, 8.5)
    )


def _ghost_king() -> Art:
    flames = (
        "M 0 30 Q 30 50 36 12 C 52 22 44 44 58 44 Q 70 40 68 22 C 84 32 76 52 90 54"
        " Q 102 52 102 36 C 116 46 108 62 125.4 62 L 125.4 80 L 0 80"
    )
    stars = together(
        put(o.sparkle(c.BRIGHT_GOLD), at, size)
        for at, size in ((42 + 32j, 4), (50 + 53j, 3), (73 + 40j, 3), (106 + 55j, 3.5))
    )
    crown = symmetric("M 0 -9 L 5 0 L 13 -6 L 10 8 Q 5 6.5 0 6.5", c.BRIGHT_GOLD)
    crown += paired(o.pearl(13 - 6j, 2)) + o.pearl(-9j, 2.2) + put(o.gem(c.VIOLET, 4), 2j, 2.4)
    cloud = together(
        disc(complex(x, y), radius, c.MIST if n % 2 else c.lighter(c.VIOLET, 0.6))
        for n, (x, y, radius) in enumerate(
            ((117, 77, 8), (104, 77, 9), (90, 79, 8), (76, 80, 8), (61, 78, 9), (46, 76, 10))
        )
    )
    return (
        symmetric(flames, c.VIOLET)
        + put(stretched(symmetric(flames, c.NIGHT), 0.985, 0.84), 12.8j)
        + paired(stars + put(o.ghost(), 76 + 60j, 13, 14) + cloud)
        + paired(disc(30 + 80j, 10, c.MIST))
        + put(o.ghost(), 50j, 30)
        + put(crown, 2 + 15.5j, 1.2, 8)
    )


def _jack() -> Art:
    def card(pip: Art) -> Art:
        return panel(-9, -26, 9, 2, c.WHITE) + put(pip, -16j, 5)

    spade = symmetric("M 0 0 L 0.35 1.15 L 0 1.15", c.INK) + put(o.heart(c.INK)[:1], turn=180)
    diamond = symmetric("M 0 -1.1 L 0.8 0 L 0 1.1", c.RED)
    crown = patterned(
        piece("M -112 80 C -70 60 -40 30 -14 9 Q -4 2 6 10 C 36 32 70 52 100 80 Z", c.TEAL),
        o.lattice((-112, 0, 104, 80), 14, c.darker(c.TEAL, 0.22), disc(0, 0.9, c.MINT))
        + shadow(piece("M -4 0 Q 10 40 6 80 L 110 80 L 110 0 Z", c.TEAL)),
    )
    brim: Curve = (-112 + 77j, -40 + 70j, 50 + 65j, 112 + 46j)
    return (
        crown
        + o.feather((44 + 66j, 60 + 52j, 80 + 44j, 108 + 42j), 9, c.RED, 7)
        + o.feather((40 + 68j, 34 + 38j, 46 + 16j, 76 + 9j), 13, c.BRIGHT_GOLD, 9)
        + put(card(spade), -44 + 68j, 1.15, -26)
        + put(card(o.heart(c.RED)), -31 + 64j, 1.15, -5)
        + put(card(diamond), -17 + 65j, 1.15, 17)
        + piece("M -125.4 80 L -125.4 74 C -40 65 50 60 116 40 L 125.4 80 Z", c.MINT)
        + shadow(piece("M -60 80 Q 50 76 121 62 L 125.4 80 Z", c.MINT), 0.1)
        + _stitches(brim, 40, c.CREAM)
        + put(o.star(c.GOLD, 10, 0.75), 41 + 62j, 12)
        + put(o.gem(c.RED), 41 + 62j, 5.5)
    )


def _ribbon(spine: Curve, half_width: Callable[[float], float], colour: str) -> Art:
    def side(sign: int) -> list[complex]:
        steps = (n / 36 for n in range(37))
        return [along(spine, t) + heading(spine, t) * 1j * sign * half_width(t) for t in steps]

    return polygon(side(1) + side(-1)[::-1], colour)


def _stitches(seam: Curve, count: int, colour: str) -> Art:
    """Little crosses: a row of dashes would read as a fold line."""
    cross = polyline([-1 - 1j, 1 + 1j], colour) + polyline([1 - 1j, -1 + 1j], colour)
    return together(put(cross, point) for point in spaced(seam, count))


TOPS: dict[str, Callable[[], Art]] = {
    "king": _king,
    "queen": _queen,
    "prince": _prince,
    "princess": _princess,
    "knight": _knight,
    "squire": squire,
    "jester": _jester,
    "ghost_king": _ghost_king,
    "jack": _jack,
}
