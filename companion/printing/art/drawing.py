"""Cut-paper drawing: flat shapes laid one on another, and their SVG.

A point is a complex number, x + yj, with y running down the page. Shapes are moved here and not
by SVG transforms, so that every line keeps its width however small its ornament is.
"""

import cmath
import math
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, pairwise
from typing import Literal

from companion.printing.art.colours import BRIGHT_GOLD, CREAM, GOLD, INK, WHITE, darker

Outline = tuple[tuple[str, tuple[complex, ...]], ...]
Curve = tuple[complex, complex, complex, complex]

# How far the cut line of a cut-out reaches beyond its shapes.
RIM = 1.5
_CUT_LINE = 0.5
_AMBER = "#c47410"
_CIRCLE_PULL = 0.5523


@dataclass(frozen=True)
class Shape:
    """A `piece` is paper of its own, a `line` is drawn on it, and a `glaze` needs colour."""

    outline: Outline
    colour: str
    kind: Literal["piece", "line", "glaze"] = "piece"
    strength: float = 1  # a line's width or a glaze's opacity
    clip: Outline = ()


Art = list[Shape]


def piece(path: str, colour: str) -> Art:
    """`path` is SVG path data with absolute M, L, Q, C and Z only."""
    return [Shape(_parse(path), colour)]


def symmetric(half: str, colour: str) -> Art:
    """A piece cut from folded paper: `half` starts and ends on x = 0."""
    steps = _parse(half)
    back = [
        (command, tuple(-p.conjugate() for p in (*points[-2::-1], before[-1])))
        for (_, before), (command, points) in zip(steps[-2::-1], steps[:0:-1], strict=True)
    ]
    return [Shape((*steps, *back, ("Z", ())), colour)]


def polygon(points: Sequence[complex], colour: str) -> Art:
    return [Shape((("M", (points[0],)), ("L", tuple(points[1:])), ("Z", ())), colour)]


def panel(left: float, top: float, right: float, bottom: float, colour: str) -> Art:
    corners = ((left, top), (right, top), (right, bottom), (left, bottom))
    return polygon([complex(*corner) for corner in corners], colour)


def disc(centre: complex, radius: float, colour: str) -> Art:
    quarter = (1 + _CIRCLE_PULL * 1j, _CIRCLE_PULL + 1j, 1j)
    arcs = [("C", tuple(centre + radius * p * 1j**n for p in quarter)) for n in range(4)]
    return [Shape((("M", (centre + radius,)), *arcs, ("Z", ())), colour)]


def line(path: str, colour: str, width: float = 0.5) -> Art:
    return [Shape(_parse(path), colour, "line", width)]


def polyline(points: Sequence[complex], colour: str, width: float = 0.5) -> Art:
    return [Shape((("M", (points[0],)), ("L", tuple(points[1:]))), colour, "line", width)]


def shadow(art: Art, opacity: float = 0.16) -> Art:
    """Ink would turn gold muddy, so gold casts an amber shadow."""
    return [
        replace(shape, colour=_AMBER, kind="glaze", strength=opacity * 2)
        if shape.colour in (GOLD, BRIGHT_GOLD, CREAM)
        else replace(shape, colour=INK, kind="glaze", strength=opacity)
        for shape in art
    ]


def shine(art: Art, opacity: float = 0.45) -> Art:
    return [replace(shape, colour=WHITE, kind="glaze", strength=opacity) for shape in art]


def patterned(ground: Art, pattern: Art) -> Art:
    """A single piece with a pattern that stops at its edge."""
    (base,) = ground
    edge = Shape(base.outline, darker(base.colour, 0.45), "line", 0.3)
    return [base, *(replace(shape, clip=base.outline) for shape in pattern), edge]


def put(art: Art, at: complex = 0, size: float = 1, turn: float = 0) -> Art:
    """Scale and turn (in degrees, clockwise) about the origin, then move."""
    factor = cmath.rect(size, math.radians(turn))
    return _mapped(art, lambda p: p * factor + at)


def stretched(art: Art, wide: float, high: float) -> Art:
    return _mapped(art, lambda p: complex(p.real * wide, p.imag * high))


def paired(art: Art) -> Art:
    """The art and its mirror image across x = 0."""
    return stretched(art, -1, 1) + art


def together(parts: Iterable[Art]) -> Art:
    return [shape for part in parts for shape in part]


def around(art: Art, count: int) -> Art:
    return together(put(art, turn=360 * n / count) for n in range(count))


def along(curve: Curve, t: float) -> complex:
    a, b, c, d = curve
    return a * (1 - t) ** 3 + 3 * b * t * (1 - t) ** 2 + 3 * c * t**2 * (1 - t) + d * t**3


def heading(curve: Curve, t: float) -> complex:
    step = along(curve, t + 0.001) - along(curve, t - 0.001)
    return step / abs(step)


def spaced(curve: Curve, count: int) -> list[complex]:
    """Points at equal distances along the curve, both ends included."""
    samples = [along(curve, n / 200) for n in range(201)]
    travelled = [0.0]
    for before, after in pairwise(samples):
        travelled.append(travelled[-1] + abs(after - before))
    goals = (travelled[-1] * n / (count - 1) - 1e-6 for n in range(count))
    return [next(p for p, far in zip(samples, travelled, strict=True) if far >= g) for g in goals]


def svg(art: Art, box: tuple[float, ...], *, outlines: bool, cut_out: bool = False) -> str:
    """`box` is left, top, width, height. A cut-out gets a rim and a cut line all round."""
    body = _rim(art, outlines) if cut_out else ""
    shown = [shape for shape in art if not (outlines and shape.kind == "glaze")]
    for number, (clip, shapes) in enumerate(groupby(shown, lambda shape: shape.clip)):
        elements = "".join(_element(shape, outlines) for shape in shapes)
        if clip:
            body += f'<clipPath id="c{number}"><path d="{_data(clip)}"/></clipPath>'
            elements = f'<g clip-path="url(#c{number})">{elements}</g>'
        body += elements
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{" ".join(map(str, box))}"'
        f' stroke-width=".3" stroke-linejoin="round" stroke-linecap="round">{body}</svg>'
    )


def _rim(art: Art, outlines: bool) -> str:
    """Wide strokes under the pieces merge into one smooth edge that scissors can follow."""
    edges = "".join(_data(s.outline) for s in art if s.kind == "piece" and not s.clip)
    return "".join(
        f'<path d="{edges}" fill="none" stroke="{colour}" stroke-width="{2 * reach}"/>'
        for colour, reach in ((INK, RIM), (WHITE if outlines else "#fdf0c8", RIM - _CUT_LINE))
    )


def _element(shape: Shape, outlines: bool) -> str:
    if shape.kind == "glaze":
        paint = f'fill="{shape.colour}" fill-opacity="{shape.strength}"'
    elif shape.kind == "line":
        colour, width = (INK, 0.3) if outlines else (shape.colour, shape.strength)
        paint = f'fill="none" stroke="{colour}" stroke-width="{width}"'
    elif outlines:
        paint = f'fill="{INK if shape.colour == INK else WHITE}" stroke="{INK}"'
    else:
        paint = f'fill="{shape.colour}" stroke="{darker(shape.colour, 0.45)}"'
    return f'<path d="{_data(shape.outline)}" {paint}/>'


def _parse(path: str) -> Outline:
    per_step = {"M": 1, "L": 1, "Q": 2, "C": 3}
    steps: list[tuple[str, tuple[complex, ...]]] = []
    for command, text in re.findall(r"([A-Z])([^A-Z]*)", path):
        numbers = [float(number) for number in text.split()]
        points = tuple(map(complex, numbers[::2], numbers[1::2]))
        if command == "Z":
            steps.append(("Z", ()))
        else:
            size = per_step[command]
            steps += [(command, points[n : n + size]) for n in range(0, len(points), size)]
    return tuple(steps)


def _data(outline: Outline) -> str:
    return "".join(
        command + " ".join(f"{p.real:.2f} {p.imag:.2f}" for p in points)
        for command, points in outline
    )


def _mapped(art: Art, move: Callable[[complex], complex]) -> Art:
    def moved(outline: Outline) -> Outline:
        return tuple((command, tuple(map(move, points))) for command, points in outline)

    result: Art = []
    # The shapes of a pattern share one clip, which is moved once for them all.
    for clip, shapes in groupby(art, lambda shape: shape.clip):
        edge = moved(clip)
        result += [Shape(moved(s.outline), s.colour, s.kind, s.strength, edge) for s in shapes]
    return result
