"""The screens' own emblems, read from their sprite."""

import re
from functools import cache

from companion.printing.art.colours import INK, WHITE
from companion.resources import STATIC


@cache
def emblem(role: str, outlines: bool) -> str:
    sprite = (STATIC / "art" / "emblems.svg").read_text(encoding="utf-8")
    shapes = dict(re.findall(r'<symbol id="(\w+)"[^>]*>(.*?)</symbol>', sprite, re.DOTALL))[role]
    shapes = " ".join(shapes.split())
    if outlines:
        shapes = re.sub(r"<path opacity=[^>]*>", "", shapes)
        shapes = re.sub(rf'fill="(?!{INK})#\w+"', f'fill="{WHITE}" stroke="{INK}"', shapes)
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="-1 -1 66 66"'
        f' stroke-width=".8" stroke-linejoin="round">{shapes}</svg>'
    )
