"""Someone else's file, told by its content and read into `Findings`."""

import json
import re

from companion.games.refusals import Malformed
from companion.games.words import say
from companion.transfer.archive import FORMAT
from companion.transfer.bgstats import read_bgstats
from companion.transfer.decoding import decode
from companion.transfer.findings import Findings, Options
from companion.transfer.limits import check_bytes
from companion.transfer.refusals import empty_file, wrong_kind
from companion.transfer.sheets.choosing import read_sheets
from companion.transfer.sheets.delimited import split_text
from companion.transfer.sheets.workbooks import is_workbook, open_workbook

__all__ = ()

_NOTHING_SAID = Options()
_START = 4096
_OUR_FORMAT = re.compile(rf'"format"\s*:\s*"{FORMAT[:5]}|"format_version"\s*:|"log"\s*:\s*\[')
_PICTURE = re.compile(
    rb"%PDF-|\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|II\*\0|MM\0\*|\0...ftyp", re.S
)
_PACKED = re.compile(rb"\x1f\x8b|7z\xbc\xaf|Rar!\x1a|BZh\d1AY|\xfd7zXZ|SQLite format 3")
_MARKUP = re.compile(r"\s*(?:<(?:\?xml|!doctype|html|table|svg|head|body|meta)|\{\\rtf)", re.I)
_JSON = re.compile(
    r'\s*+(?://[^\n]*+\n\s*+)?(?:\{\s*+(?:["}]|\Z)|\[\s*+(?:[\[\]{"]|\Z|[\d\s,.]++\]))'
)


def is_export(content: bytes) -> bool:
    """Whether it looks like our own export.json, whole or not."""
    encoding = json.detect_encoding(content)
    start = content[:_START].decode(encoding, "ignore").lstrip()
    return start.startswith("{") and _OUR_FORMAT.search(start) is not None


def read_file(content: bytes, options: Options = _NOTHING_SAID) -> Findings:
    check_bytes(len(content))
    if is_workbook(content):
        return read_sheets(open_workbook(content), options)
    if _PICTURE.match(content):
        raise Malformed(
            say(
                "That file is a picture or a PDF, and its scores can’t be read. Choose the "
                "spreadsheet itself, or type the game in."
            )
        )
    if _PACKED.match(content):
        raise wrong_kind()
    text = decode(content)
    if not text.strip(" \t\r\n,;"):
        raise empty_file()
    if _MARKUP.match(text):
        raise wrong_kind()
    if _JSON.match(text):
        return read_bgstats(text, options)
    return read_sheets([split_text(text)], options)
