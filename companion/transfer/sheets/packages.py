"""Looking into the zip that an xlsx or ods file is, before its cells are given any memory."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator

from companion.games.refusals import Malformed, TooLarge
from companion.games.words import say
from companion.transfer.limits import MEGABYTE, MOST_UNPACKED, check_extent
from companion.transfer.refusals import wrong_kind

__all__ = ()

_MOST_PARTS = 10_000
_ZIP_TROUBLE = (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError)
# A cell that closes itself is only formatted, and takes no room.
_XLSX_CELL = re.compile(rb'<c r="([A-Z]{1,3})(\d{1,9})"[^<>]*(?<!/)>')
_ODS_TAG = re.compile(rb"<table:(table|table-row|table-cell|covered-table-cell)(\s[^<>]*|/?)>")
_REPEATED = re.compile(rb'-repeated="(\d{1,12})"')
# calamine reads #DIV/0! as a blank, which would mean that someone didn't play. And LibreOffice
# may store TRUE as the number 1, which would pass for a score.
_AS_TEXT = {
    b' t="e"': b' t="str"',
    b'office:string-value="" calcext:value-type="error"': b'office:string-value="#ERROR"',
    b'=TRUE()" office:value-type="float" office:value="1"': b'" office:string-value="TRUE"',
    b'=FALSE()" office:value-type="float" office:value="0"': b'" office:string-value="FALSE"',
}


def damaged() -> Malformed:
    return Malformed(
        say("That workbook is damaged or cut off. Open it and save it again, or save it as CSV.")
    )


def locked() -> Malformed:
    return Malformed(say("That file has a password. Save a copy without one, and import that."))


def checked_package(content: bytes) -> bytes:
    """The workbook, with any cells that would mislead turned into text."""
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as package:
            _check_contents(package)
            misleads = False
            for name in filter(_holds_cells, package.namelist()):
                misleads |= _check_cells(package, name)
            return _with_text(package) if misleads else content
    except _ZIP_TROUBLE:
        raise damaged() from None


def _holds_cells(name: str) -> bool:
    return name == "content.xml" or (name.startswith("xl/worksheets/") and name.endswith(".xml"))


def _check_contents(package: zipfile.ZipFile) -> None:
    parts, names = package.infolist(), package.namelist()
    if len(parts) > _MOST_PARTS or sum(part.file_size for part in parts) > MOST_UNPACKED:
        raise TooLarge(
            say(
                "That workbook unpacks to more than %(most)s MB. Copy the scores into a new one, "
                "or save them as CSV.",
                most=MOST_UNPACKED // MEGABYTE,
            )
        )
    if any(part.flag_bits & 1 for part in parts) or "encrypted-package" in names:
        raise locked()
    if any(part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for part in parts):
        raise damaged()
    if "mimetype" in names and b"opendocument.spreadsheet" in _start(package, "mimetype"):
        manifest = "META-INF/manifest.xml"
        if manifest in names and b"encryption-data" in _start(package, manifest):
            raise locked()
    elif not any(name.startswith("xl/") for name in names):
        if {"mimetype", "[Content_Types].xml", "Index/Document.iwa"}.isdisjoint(names):
            raise Malformed(say("That file is a zip. Unpack it, and choose the file inside."))
        raise wrong_kind()
    if package.testzip():
        raise damaged()


def _start(package: zipfile.ZipFile, name: str) -> bytes:
    with package.open(name) as part:
        return part.read(MEGABYTE)


def _pieces(package: zipfile.ZipFile, name: str) -> Iterator[bytes]:
    """A part, a megabyte at a time, and never cut within a tag."""
    rest = b""
    with package.open(name) as part:
        while piece := part.read(MEGABYTE):
            whole, mark, after = (rest + piece).rpartition(b">")
            yield whole + mark
            rest = after[-MEGABYTE:]
    yield rest


def _check_cells(package: zipfile.ZipFile, name: str) -> bool:
    """Refuse a sheet that reaches too far. Say whether any of its cells would mislead."""
    extent, misleads = _Extent(), False
    for piece in _pieces(package, name):
        if name == "content.xml":
            extent.follow_ods(piece)
        else:
            extent.follow_xlsx(piece)
        misleads |= any(cell in piece for cell in _AS_TEXT)
    return misleads


class _Extent:
    """How far the filled cells of a sheet reach."""

    def __init__(self) -> None:
        self.rows = self.columns = self._row = self._column = 0

    def _reach(self, row: int, column: int) -> None:
        if row > self.rows or column > self.columns:
            self.rows, self.columns = max(self.rows, row), max(self.columns, column)
            check_extent(self.rows, self.columns, self.rows * self.columns)

    def follow_xlsx(self, xml: bytes) -> None:
        if cells := _XLSX_CELL.findall(xml):
            column = 0
            for letter in max({(len(letters), letters) for letters, _ in cells})[1]:
                column = column * 26 + letter - ord("A") + 1
            self._reach(max(int(row) for _, row in cells), column)

    def follow_ods(self, xml: bytes) -> None:
        for tag, attributes in _ODS_TAG.findall(xml):
            repeated = _REPEATED.search(attributes)
            times = int(repeated[1]) if repeated else 1
            if tag == b"table":
                self.rows = self.columns = self._row = 0
            elif tag == b"table-row":
                self._row, self._column = self._row + times, 0
            else:
                self._column += times
                if b"value-type" in attributes:
                    self._reach(self._row, self._column)


def _with_text(package: zipfile.ZipFile) -> bytes:
    copy = io.BytesIO()
    with zipfile.ZipFile(copy, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as written:
        for name in dict.fromkeys(package.namelist()):
            if not _holds_cells(name):
                written.writestr(name, package.read(name))
                continue
            with written.open(name, "w") as part:
                for piece in _pieces(package, name):
                    for cell, text in _AS_TEXT.items():
                        piece = piece.replace(cell, text)
                    part.write(piece)
    return copy.getvalue()
