"""Making the files that people bring, and saying briefly what was read from them."""

import io
from datetime import date

import pytest
import xlsxwriter

from companion.games.refusals import Refusal
from companion.transfer.findings import Options
from companion.transfer.reading import read_file


def read(content, **options):
    """Text may have a slash with spaces around it for each line end."""
    if isinstance(content, str):
        content = (content.replace(" / ", "\n") + "\n").encode()
    return read_file(content, Options(**options))


def brief(game):
    """As in "Golf 2026-01-03: A 4, B 9 #2", where #2 is a place."""
    results = (
        " ".join(
            str(part) for part in (r.name, r.points, r.place and f"#{r.place}") if part is not None
        )
        for r in game.results
    )
    return f"{game.title} {game.at or ''}".strip() + ": " + ", ".join(results)


def games(content, **options):
    """The games of a file that leaves no doubt."""
    findings = read(content, **options)
    assert not findings.doubts
    return [brief(game).removeprefix(": ") for game in findings.games]


def notes(content, **options):
    return " ".join(map(str, read(content, **options).left_out))


def doubts(content, **options):
    return {doubt.option: str(doubt.question) for doubt in read(content, **options).doubts}


def refusal(content, **options):
    with pytest.raises(Refusal) as raised:
        read(content, **options)
    return f"{raised.value.status} {raised.value.reason}"


def xlsx(hidden=(), **sheets):
    """A sheet is a list of rows, or a dict of cells such as {"B2": 4}."""
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True, "strings_to_formulas": False}) as book:
        as_date = book.add_format({"num_format": "d/m/yy"})
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            if name in hidden:
                sheet.hide()
            for cell, value in rows.items() if isinstance(rows, dict) else ():
                sheet.write(cell, value)
            for y, row in enumerate(() if isinstance(rows, dict) else rows):
                for x, value in enumerate(row):
                    if value == "#DIV/0!":
                        sheet.write_formula(y, x, "=1/0", None, value)
                    else:
                        sheet.write(y, x, value, as_date if isinstance(value, date) else None)
    return file.getvalue()
