"""The screens' own emblems, read from their sprite, and a shield for each livery."""

import re
from functools import cache

from companion.printing.art.colours import CREAM, INK, WHITE
from companion.printing.art.drawing import put, svg
from companion.printing.art.liveries import LIVERIES, Livery
from companion.printing.art.ornaments import shield
from companion.resources import STATIC


@cache
def emblem(role: str, outlines: bool) -> str:
    if role in LIVERIES:
        return _livery_shield(LIVERIES[role], outlines)
    shapes = " ".join(_shapes(role).split())
    if outlines:
        shapes = re.sub(r"<path opacity=[^>]*>", "", shapes)
        shapes = re.sub(rf'fill="(?!{INK})#\w+"', f'fill="{WHITE}" stroke="{INK}"', shapes)
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="-1 -1 66 66"'
        f' stroke-width=".8" stroke-linejoin="round">{shapes}</svg>'
    )


def _shapes(name: str) -> str:
    """A role's, or a game's own. Both are drawn 64 units square."""
    own = STATIC / "games" / name / "emblem.svg"
    if own.exists():
        return re.sub(r"<\?xml[^>]*>|</?svg[^>]*>", "", own.read_text(encoding="utf-8"))
    sprite = (STATIC / "art" / "emblems.svg").read_text(encoding="utf-8")
    symbols: dict[str, str] = dict(
        re.findall(r'<symbol id="(\w+)"[^>]*>(.*?)</symbol>', sprite, re.DOTALL)
    )
    return symbols[name]


def _livery_shield(livery: Livery, outlines: bool) -> str:
    # Among outlines, a solid charge is what shows from across the table.
    charge = put(livery.charge(INK if outlines else CREAM), 0.02j, 0.56)
    arms = put(shield(livery.colour, []) + charge, -0.5j, 11)
    return svg(arms, (-12, -12, 24, 24), outlines=outlines)
