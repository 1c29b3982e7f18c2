"""A sheet's columns, each with a sample of its cells."""

from dataclasses import dataclass, field
from functools import cached_property

from companion.transfer.findings import Role
from companion.transfer.sheets.dates import is_date
from companion.transfer.sheets.headings import (
    Meaning,
    is_record,
    meaning_of,
    name_and_meaning,
    sums_up,
)
from companion.transfer.sheets.layout import Layout
from companion.transfer.sheets.numbers import number_in

__all__ = ()

_SAMPLE = 60


@dataclass(eq=False)
class Field:
    """A column, with the first of its cells."""

    index: int
    heading: str
    meaning: Meaning | None
    # By the number of their row.
    cells: dict[int, str]
    role: Role = "left_out"
    # It has a name, and numbers that may only happen to be the sums of others.
    may_be_a_sum: bool = False
    numbers: dict[int, float] = field(init=False)

    def __post_init__(self) -> None:
        found = {row: number_in(cell) for row, cell in self.cells.items()}
        self.numbers = {row: number for row, number in found.items() if number is not None}

    @property
    def numeric(self) -> bool:
        return bool(self.numbers) and len(self.numbers) * 3 >= len(self.cells)

    @cached_property
    def name(self) -> str:
        """The player whose column this would be."""
        name, said = name_and_meaning(self.heading)
        return name if said in ("points", "total", "running") else self.heading

    @cached_property
    def says(self) -> Meaning | None:
        return self.meaning or name_and_meaning(self.heading)[1]

    def mostly(self, hits: int) -> bool:
        return hits * 2 > len(self.cells)


def fields_of(layout: Layout) -> list[Field]:
    samples: list[dict[int, str]] = [{} for _ in layout.headings]
    for row in layout.body:
        is_summary = (sums_up(row.first) or is_record(row.first)) and not any(
            map(is_date, row.cells)
        )
        if is_summary or any(meaning_of(end) == "total" for end in (row.first, row.cells[-1])):
            continue
        for column, cell in enumerate(row.cells):
            if cell and len(samples[column]) < _SAMPLE and cell != layout.headings[column]:
                samples[column][row.number] = cell
    return [
        Field(index, heading, meaning_of(heading), cells)
        for index, (heading, cells) in enumerate(zip(layout.headings, samples, strict=True))
    ]
