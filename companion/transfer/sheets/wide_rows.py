"""The scores in the rows of a wide sheet, each row with its game's label."""

from collections.abc import Iterator
from typing import NamedTuple

from companion.games.points import Points
from companion.transfer.gathering import identity
from companion.transfer.limits import column_letters
from companion.transfer.sheets.cells import Row
from companion.transfer.sheets.headings import (
    counted,
    is_total,
    meaning_of,
)
from companion.transfer.sheets.labels import Label, LabelledRow, blank_first_rows
from companion.transfer.sheets.numbers import is_mistyped, remark_in
from companion.transfer.sheets.reader import Reader

__all__ = ()


class Line(NamedTuple):
    row: Row
    label: Label
    scores: dict[str, Points]
    # It is labelled as a total.
    is_total: bool
    # Those with a score such as “130 (won)”.
    winners: list[str]


def read_lines(reader: Reader) -> list[Line]:
    lines = list(_lines(reader))
    if reader.column("round") is not None and reader.options.rows != "games":
        return _with_first_rounds_labelled(reader, lines)
    return lines


def _lines(reader: Reader) -> Iterator[Line]:
    players, label = _players(reader), Label()
    summed_up = -1
    for row in reader.layout.body:
        summary = reader.summary_label(row)
        if not summary and row.number == summed_up + 1:
            summary = _word_for_a_date(reader, row)
        summed_up = row.number if summary else summed_up
        cells = {c: cell for c, cell in enumerate(row.cells) if cell and c in players}
        numbered = any(reader.number(cell) is not None for cell in cells.values())
        # A line of text alone is a remark, even if it begins in a player's column.
        numbered = numbered or (row.filled > 1 and any(map(is_mistyped, cells.values())))
        if summary and not (numbered and is_total(summary)):
            reader.skip_summary(row)
        elif numbered and reader.is_shifted(row):
            continue
        elif not numbered:
            if not summary and any(row.at(reader.column(role)) for role in ("date", "title")):
                label = reader.label_in(row).below(label)
            reader.skip(row)
        else:
            label = label if summary else reader.label_in(row).below(label)
            scores = {
                players[column]: points
                for column, cell in cells.items()
                if cell != summary and (points := reader.points(row, column)) is not None
            }
            if scores:
                won = [players[c] for c, cell in cells.items() if _says_won(cell)]
                yield Line(row, label, scores, bool(summary), [p for p in won if p in scores])


def _players(reader: Reader) -> dict[int, str]:
    """Two columns of one name are one player's, unless both have a score in some row."""
    names = {e.index: e.name or column_letters(e.index) for e in reader.with_role("scores")}
    players: dict[int, str] = {}
    first: dict[str, int] = {}
    taken, shared = set(map(identity, names.values())), set[str]()
    for column, name in names.items():
        player = reader.roster.meet(name)
        twin = first.setdefault(player, column)
        if twin != column:
            rows = reader.layout.body[:2000]
            if player in shared or any(row.at(twin) and row.at(column) for row in rows):
                player = reader.roster.meet_another(name, taken)
                taken.add(player)
            shared.add(player)
        players[column] = player
    return players


def _with_first_rounds_labelled(reader: Reader, lines: list[Line]) -> list[Line]:
    rows = (
        LabelledRow(line.row, reader.label_in(line.row), line.label, number[1])
        for line in lines
        if not line.is_total and (number := counted(line.row.at(reader.column("round"))))
    )
    labels = blank_first_rows(rows, reader.notes)
    return [line._replace(label=labels.get(line.row.number, line.label)) for line in lines]


def _says_won(cell: str) -> bool:
    return cell.endswith(")") and meaning_of(remark_in(cell)) == "winner"


def _word_for_a_date(reader: Reader, row: Row) -> str | None:
    """Right below a row that sums up, it labels another, whatever it says."""
    cell = row.at(reader.column("date"))
    is_word = cell and not any(map(str.isdigit, cell)) and reader.calendar.has_dates
    return cell if is_word and not counted(row.at(reader.column("round"))) else None
