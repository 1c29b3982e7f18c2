"""A hat's front and the cloth of its straps. templates/print/hat.typ letters and places them."""

from functools import cache

from companion.printing.art import colours as c
from companion.printing.art import ornaments as o
from companion.printing.art.drawing import (
    RIM,
    Art,
    disc,
    line,
    paired,
    panel,
    patterned,
    put,
    svg,
    symmetric,
    together,
)
from companion.printing.art.hat_tops import TOPS, squire
from companion.printing.art.liveries import LIVERIES

_BAND_COLOURS = c.ROLE_COLOURS | {"king": c.RED, "squire": c.WOOD, "ghost_king": c.NIGHT}
_BAND_COLOURS |= {look: livery.colour for look, livery in LIVERIES.items()}


@cache
def hat_front(role: str, outlines: bool) -> str:
    """254 × 120, with a blank plate for the role's name and a roundel each side for its emblem."""
    side, top, bottom = 127 - RIM, 79, 120 - RIM
    band = patterned(
        panel(-side, top, side, bottom, _BAND_COLOURS[role]),
        paired(put(_cloth(role, 52), complex(74, top + 2.2))),
    )
    rails = panel(-side, top, side, top + 2, c.BRIGHT_GOLD)
    rails += panel(-side, bottom - 2, side, bottom, c.BRIGHT_GOLD)
    plate = symmetric(
        f"M 0 {top - 1} L 76 {top - 1} Q 77 84 82 85 L 82 112 Q 77 113 76 {bottom} L 0 {bottom}",
        c.GOLD,
    ) + symmetric(
        "M 0 79.5 L 75 79.5 Q 76 85 80.5 86 L 80.5 111 Q 76 112 75 117.5 L 0 117.5", c.CREAM
    )
    roundel = put(o.star(c.BRIGHT_GOLD, 20, 0.9), size=16) + disc(0, 13.2, c.CREAM)
    top_piece = squire(LIVERIES[role]) if role in LIVERIES else TOPS[role]()
    front = top_piece + band + rails + plate + paired(put(roundel, 100 + 98.7j))
    return svg(front, (-127, 0, 254, 120), outlines=outlines, cut_out=True)


@cache
def hat_strap(role: str, outlines: bool) -> str:
    """230 × 35. Paler than the band, so that the slits stand out and the ink lasts."""
    ground = panel(0, 0, 230, 35, c.lighter(_BAND_COLOURS[role], 0.72))
    rails = panel(0, 0, 230, 2, c.BRIGHT_GOLD) + panel(0, 33, 230, 35, c.BRIGHT_GOLD)
    motifs = together(put(_motif(role), complex(x, 9.5), 5) for x in range(35, 200, 20))
    return svg(ground + rails + motifs, (0, 0, 230, 35), outlines=outlines)


def _cloth(role: str, width: int) -> Art:
    colour = _BAND_COLOURS[role]
    if role == "jester":
        return o.diamonds((0, 0, width, 35), 10, 17, c.BRIGHT_GOLD, c.TEAL)
    if role == "knight":
        mail = (
            f"M {x + row % 2 * 2.5} {row * 3} "
            + f"Q {x + row % 2 * 2.5 + 2.5} {row * 3 + 5} {x + row % 2 * 2.5 + 5} {row * 3} "
            for row in range(12)
            for x in range(0, width, 5)
        )
        return line("".join(mail), c.SILVER)
    return o.lattice((0, 0, width, 35), 7, c.lighter(colour, 0.35), disc(0, 0.7, c.BRIGHT_GOLD))


def _motif(role: str) -> Art:
    if role in LIVERIES:
        return LIVERIES[role].charge(LIVERIES[role].colour)
    return {
        "king": o.gem(c.RED, 4),
        "queen": o.flower(c.ROSE),
        "prince": o.fleur(c.BLUE),
        "princess": o.butterfly(c.PINK),
        "knight": o.shield(c.RED, panel(-0.15, -1, 0.15, 1, c.CREAM)),
        "squire": put(o.oak_leaf(c.GREEN), -0.8 + 0.7j, 2.2, 48),
        "jester": o.bell(),
        "ghost_king": o.ghost(),
        "jack": o.star(c.TEAL),
    }[role]
