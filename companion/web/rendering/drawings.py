"""Geometry for the pictures that templates draw as SVG."""

import math
from typing import NamedTuple

from companion.games.game import Chart

_PLOT_LEFT, _PLOT_RIGHT, _PLOT_TOP = 44, 222, 14
_LABEL_HEIGHT, _FOOT = 15, 24
MOST_POINTS_IN_A_LINE = 60


class PlotLine(NamedTuple):
    player: int
    points: str
    end: tuple[int, int]
    label_y: int


class Plot(NamedTuple):
    height: int
    lines: list[PlotLine]
    levels: list[tuple[int, int]]
    rounds: list[tuple[int, int]]

    @property
    def area(self) -> tuple[int, int, int, int]:
        """Where the lines run: left, top, width and height. A page stretches it to fit."""
        return _PLOT_LEFT, _PLOT_TOP, _PLOT_RIGHT - _PLOT_LEFT, self.height - _FOOT - _PLOT_TOP

    def across(self, x: int) -> str:
        left, _, width, _ = self.area
        return f"{(x - left) / width:.1%}"

    def down(self, y: int) -> str:
        _, top, _, height = self.area
        return f"{(y - top) / height:.1%}"


def plot(chart: Chart) -> Plot | None:
    rounds = chart.rounds or range(1, max(map(len, chart.lines.values()), default=0) + 1)
    # Totals have a start; a place has none.
    series = {
        player: ([] if chart.low_is_up else [(0, chart.start)])
        + [
            (number, value)
            for number, value in zip(rounds, line, strict=False)
            if value is not None
        ]
        for player, line in chart.lines.items()
        if any(value is not None for value in line)
    }
    if not series:
        return None
    values = [value for line in series.values() for _, value in line]
    levels = _levels(math.floor(min(values)), math.ceil(max(values)), whole_steps=chart.low_is_up)
    bottom = max(170, _PLOT_TOP + _LABEL_HEIGHT * len(series))
    first, length = int(chart.low_is_up), rounds[-1]

    def x(number: int) -> int:
        share = (number - first) / (length - first) if length > first else 1
        return round(_PLOT_LEFT + share * (_PLOT_RIGHT - _PLOT_LEFT))

    def y(value: float) -> int:
        share = (value - levels[0]) / (levels[-1] - levels[0])
        return round(_PLOT_TOP + (share if chart.low_is_up else 1 - share) * (bottom - _PLOT_TOP))

    label_ys = _spread({player: y(line[-1][1]) for player, line in series.items()}, bottom)
    stride = math.ceil(len(rounds) / MOST_POINTS_IN_A_LINE)
    lines = [
        PlotLine(
            player,
            " ".join(f"{x(n)},{y(value)}" for n, value in [*line[:-1:stride], line[-1]]),
            (x(line[-1][0]), y(line[-1][1])),
            label_ys[player],
        )
        for player, line in sorted(series.items())
    ]
    numbers = range(length, 0, -math.ceil(length / 6))
    return Plot(bottom + _FOOT, lines, [(y(v), v) for v in levels], [(x(n), n) for n in numbers])


def _levels(low: int, high: int, *, whole_steps: bool) -> list[int]:
    high = max(high, low + 1)
    steps = (factor * 10**power for power in range(12) for factor in (1, 2, 5))
    step = 1 if whole_steps else next(step for step in steps if step * 4 >= high - low)
    return list(range(low // step * step, high + step, step))


def _spread(wanted: dict[int, int], bottom: int) -> dict[int, int]:
    """Move labels apart until none overlaps."""
    placed, floor = {}, 0
    from_top = sorted(wanted, key=wanted.__getitem__)
    for index, player in enumerate(from_top):
        ceiling = bottom - _LABEL_HEIGHT * (len(from_top) - 1 - index)
        placed[player] = min(max(wanted[player], floor), ceiling)
        floor = placed[player] + _LABEL_HEIGHT
    return placed
