"""A sheet as rows of tidy text, whatever file it came from."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from companion.transfer.gathering import plain_text
from companion.transfer.limits import MOST_CELLS, MOST_DIFFERENT_CELLS, check_extent, too_varied

__all__ = ()

_DASHES = "-–—−_/.: "


class Number(str):
    """A cell that a workbook holds as a number, so that its point is surely a decimal point."""

    __slots__ = ()


class Row(NamedTuple):
    number: int
    cells: tuple[str, ...]

    @property
    def filled(self) -> int:
        return len(self.cells) - self.cells.count("")

    @property
    def first(self) -> str:
        return next(filter(None, self.cells))

    def at(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""


@dataclass
class Sheet:
    name: str
    # Only those with something in them.
    rows: list[Row]
    hidden: bool = False
    # Of a text file.
    separator: str | None = None
    # How many cells each of its lines has, empty ones included.
    widths: dict[int, int] = field(default_factory=dict)
    # Its last line has no line end, and fewer cells than the lines before it.
    ends_short: bool = False


def rows_of(lines: Iterable[tuple[int, list[str] | list[str | float]]]) -> list[Row]:
    """Equal cells share one string, which is tidied once."""
    known: dict[str | float, str] = {"": ""}
    rows, cells, width = [], 0, 0
    for number, line in lines:
        cells += len(line)
        if cells > MOST_CELLS:
            check_extent(number, max(width, len(line)), cells)
        for value in line:
            if value not in known:
                known[value] = _cell(value)
        if len(known) > MOST_DIFFERENT_CELLS:
            raise too_varied()
        tidied = [known[value] for value in line]
        while tidied and not tidied[-1]:
            tidied.pop()
        if tidied:
            width = max(width, len(tidied))
            check_extent(number, width, cells)
            rows.append(Row(number, tuple(tidied)))
    return rows


def _cell(value: str | float) -> str:
    if not isinstance(value, str):
        return Number(f"{value:.15g}")
    text = plain_text(value)
    # A dash is how people write a blank.
    return text if text.strip(_DASHES) else ""
