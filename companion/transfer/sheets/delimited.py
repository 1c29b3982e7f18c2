"""CSV, tab-separated text and pasted cells."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, islice

from companion.games.refusals import Malformed
from companion.games.words import say
from companion.transfer.limits import MOST_CELLS, MOST_ROWS, check_extent
from companion.transfer.sheets.cells import Sheet, rows_of
from companion.transfer.sheets.numbers import is_number

__all__ = ()

_SEPARATORS = "\t;,|"
_SAID = re.compile(r'\A"?sep=([^\w\r\n"])"?[;,\t]*(?:\r\n?|\n)', re.I)
_ONE_VALUE = re.compile(r"[^\t;,|]+|\s*[-+−]?[\d.]+,\d+\s*")
_GAP = re.compile(r"(?<=\S) {2,}(?=\S)")
# Read as a line of its own after the last, unless a quotation mark was left open.
_END = "\uffff"
# A spreadsheet may fill its lines with empty cells, up to its last column.
_MOST_IN_A_LINE = 2**15


def split_text(text: str) -> Sheet:
    if said := _SAID.match(text):
        # A spreadsheet doesn't show this line, so it has no number.
        separator, text = said[1], text[said.end() :]
    else:
        separator = _separator(text.lstrip()[:65536])
    if separator == " " and _GAP.search(text):
        separator, text = "\t", _GAP.sub("\t", text)
    if (cells := text.count(separator)) > 2 * MOST_CELLS:
        lines = text.count("\n") + 1
        check_extent(lines, cells // lines + 1, cells)
    widths: dict[int, int] = {}
    rows = rows_of(_lines(text, separator, widths))
    last = list(islice(reversed(widths.values()), 3))
    ends_short = len(last) == 3 and last[0] < min(last[1:]) and text[-1] not in "\r\n"
    return Sheet("", rows, separator=separator, widths=widths, ends_short=ends_short)


def _reader(lines: Iterator[str], separator: str) -> Iterator[list[str]]:
    return csv.reader(lines, delimiter=separator, skipinitialspace=True)


def _separator(sample: str) -> str:
    """The one that leaves the most cells with a single value in them."""

    def values(separator: str) -> int:
        found = 0
        with suppress(csv.Error):
            for line in islice(_reader(io.StringIO(sample, newline=None), separator), 200):
                if len(line) > 1:
                    found += sum(1 for cell in line if _ONE_VALUE.fullmatch(cell))
        return found

    best = max(_SEPARATORS, key=values)
    return best if values(best) else " "


def _lines(text: str, separator: str, widths: dict[int, int]) -> Iterator[tuple[int, list[str]]]:
    number = width = 0
    with suppress(csv.Error):
        for line in _reader(chain(_not_too_wide(text, separator), [_END]), separator):
            if line == [_END]:
                return
            if line and line[-1].endswith(_END):
                break
            number += 1
            if number > 10 * MOST_ROWS:
                check_extent(number, 1, 0)
            if "\n" in "".join(line) and _holds_rows(line, separator, width):
                raise Malformed(
                    say(
                        "Row %(row)s has a quotation mark that pulls the rows below it into one "
                        "cell. Remove the mark.",
                        row=number,
                    )
                )
            if any(line):
                widths[number], width = len(line), max(width, len(line))
                yield number, line
    raise Malformed(
        say(
            "Row %(row)s has a quotation mark that is never closed, so the file may be cut off. "
            "Remove the mark, or save the file again.",
            row=number + 1,
        )
    )


def _not_too_wide(text: str, separator: str) -> Iterator[str]:
    """Counting a line's cells takes far less memory than splitting it."""
    for number, line in enumerate(io.StringIO(text, newline=None), 1):
        if (cells := line.count(separator) + 1) > _MOST_IN_A_LINE:
            check_extent(number, cells, cells)
        yield line


def _holds_rows(line: list[str], separator: str, width: int) -> bool:
    """A note may have several lines, but not a row's worth of cells with scores among them."""
    pieces = [piece for cell in line if "\n" in cell for piece in cell.split(separator)]
    has_scores = any(is_number(each.strip('" ')) for piece in pieces for each in piece.split("\n"))
    return has_scores and (len(pieces) >= len(line) > 1 or len(line) > width > 1)
