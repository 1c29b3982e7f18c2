"""Workbooks, and files that can't be read."""

import io
import zipfile
from datetime import date
from pathlib import Path

import pytest

from companion.transfer.archive import write_archive
from companion.transfer.reading import is_export
from tests.support.files import doubts, games, notes, read, refusal, xlsx
from tests.support.tables import Evening

# LibreOffice saved club.xls and club.ods from this.
CLUB = xlsx(
    Notes=[["Bring snacks"]],
    Games=[
        [],
        [None, "Date", "Game", "Zoë", "Iñaki", "Paid"],
        [None, date(2026, 2, 3), "Golf", 12.5, 1234, True],
        [None, date(2026, 2, 4), "Rommé", -3, "#DIV/0!", False],
        [None, date(2026, 2, 5), "Golf", 7, 8, False],
    ],
)
XLS, ODS = ((Path(__file__).parent / f"files/club.{kind}").read_bytes() for kind in ("xls", "ods"))
ROUNDS = [["Round", "A", "B"], [1, 4, 9]]


def zipped(parts):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as package:
        for name, content in parts.items():
            package.writestr(name, content)
    return file.getvalue()


def changed(workbook, old, new):
    with zipfile.ZipFile(io.BytesIO(workbook)) as package:
        return zipped({name: package.read(name).replace(old, new) for name in package.namelist()})


@pytest.mark.parametrize("content", [CLUB, XLS, ODS], ids=["xlsx", "xls", "ods"])
def test_workbooks(content):
    found = read(content)
    assert games(content) == [
        "Golf 2026-02-03: Zoë 12.5, Iñaki 1234",
        "Rommé 2026-02-04: Zoë -3",
        "Golf 2026-02-05: Zoë 7, Iñaki 8",
    ]
    assert (found.sheets, found.used.sheet, found.used.header) == (("Notes", "Games"), 2, 2)
    said = " ".join(map(str, found.left_out))
    assert "Column F (“Paid”)" in said
    assert "The sheet “Notes”" in said
    assert "Row 4, column E" in said or content is XLS
    assert found.games[0].key == read("Datum;Spiel;Zoë;Iñaki / 3.2.26;Golf;12,5;1234").games[0].key


def test_a_number_in_a_workbook_is_never_in_doubt():
    assert games(xlsx(S=[["Round", "A", "B"], [1, 1.251, 0.1 + 0.2]])) == ["A 1.25, B 0.3"]


def test_several_sheets():
    both = xlsx(May=ROUNDS, Empty=[], June=[["Round", "A", "B"], [1, 0, 2]])
    assert "May and June" in doubts(both)["sheet"]
    assert games(both, sheet=3) == ["A 0, B 2"]
    assert refusal(both, sheet=2).startswith("422 Sheet 2")
    standings = [["Player", "Total"], ["A", 40], ["B", 90]]
    one = xlsx(Table=standings, May=ROUNDS, Old=ROUNDS, hidden=["Old"])
    assert games(one) == ["A 4, B 9"]
    assert "The sheet “Old”" in notes(one)


OLE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(600)
REFUSED = {
    "empty": (b"", "400 That file is empty"),
    "separators": (b"\xef\xbb\xbf,,\r\n,,\r\n", "400 That file is empty"),
    "empty workbook": (xlsx(S=[]), "400 That file is empty"),
    "pdf": (b"%PDF-1.7\n1 0 obj", "400 That file is a picture or a PDF"),
    "png": (b"\x89PNG\r\n\x1a\n", "400 That file is a picture or a PDF"),
    "zip": (zipped({"a.csv": "A,B\n1,2"}), "400 That file is a zip"),
    "docx": (zipped({"[Content_Types].xml": "", "word/a.xml": ""}), "400 That file is not a"),
    "doc": (OLE + "WordDocument".encode("utf-16-le"), "400 That file is not a"),
    "html": (b"<!DOCTYPE html><p>1,2</p>", "400 That file is not a"),
    "prose": (b"Dear all,\nwe won, and went home.\n", "400 That file is not a"),
    "binary": (bytes(range(1, 256)) * 4, "400 That file is not a"),
    "other json": (b'{"rows": [1, 2]}', "400 That file is not a"),
    "password": (OLE + "EncryptedPackage".encode("utf-16-le"), "400 That file has a password"),
    "ods password": (
        changed(ODS, b"</manifest:manifest>", b"<manifest:encryption-data/>"),
        "400 That file has a password",
    ),
    "cut xlsx": (CLUB[:3000], "400 That workbook is damaged"),
    "cut xls": (XLS[:3000], "400 That workbook is damaged"),
    "cut row": (b"Round,A,B\n1,4,5\n2,3,1\n3,1", "400 That file stops in the middle of row 4"),
    "cut letter": ("Round,A\n1,4".encode("utf-16")[:-1], "400 That file is damaged or cut off"),
    "open quote": (b'Round,A,B\n1,"4,5\n2,3,1\n', "400 Row 2 has a quotation mark"),
    "headings only": (b"Round,A,B\n", "422 That file has no games"),
    "far cell": (xlsx(S={"A1": 1, "XFD1048576": 1}), "413 That file reaches row 1048576"),
    "repeats": (
        changed(ODS, b"<table:table-row ", b'<table:table-row table:number-rows-repeated="99999" '),
        "413 That file reaches row",
    ),
    "rows": (b"A,B\n" + b"1,2\n" * 200_000, "413 That file reaches row 200001"),
    "columns": (b"A," * 2101, "413 That file reaches row 1 and column CBU"),
    "one endless row": (b"ab," * 4_100_000, "413 That file reaches row 1 and column HYGBI"),
    "white space": (b"[" + b" " * 100_000 + b"x", "400 That file is not a"),
    "bytes": (bytes(21 * 2**20), "413 That file is larger than 20 MB"),
}


@pytest.mark.parametrize("kind", REFUSED)
def test_refusals(kind):
    content, sentence = REFUSED[kind]
    assert refusal(content).startswith(sentence)


def test_a_workbook_that_unpacks_too_far(monkeypatch):
    monkeypatch.setattr("companion.transfer.sheets.packages.MOST_UNPACKED", 2**20)
    assert refusal(zipped({"xl/a.xml": bytes(2**21)})).startswith("413 That workbook unpacks")


def test_an_xls_that_claims_billions_of_cells_harms_nothing():
    # The record of a cell with text, which begins with its row and its column.
    cell = XLS.rindex(b"\xfd\x00\x0a\x00") + 4
    assert refusal(XLS[:cell] + b"\xff" * 4 + XLS[cell + 4 :]).startswith("400 That workbook")


def test_our_own_json_is_recognised():
    export = write_archive(Evening("A B").log)
    assert all(map(is_export, [export, export[:20], export.decode().encode("utf-16")[:99]]))
    assert not any(map(is_export, [b"", CLUB, b'{"plays": []}', b'"format":"paper-crown-table"']))
