"""The sheets of an xlsx, xls or ods file."""

import io
import json
import subprocess
import sys
from collections.abc import Iterator
from itertools import groupby

from companion.games.refusals import Malformed, Unavailable
from companion.games.words import say
from companion.transfer.gathering import title_of
from companion.transfer.limits import LONGEST_CELL, MOST_CELLS, check_extent
from companion.transfer.refusals import wrong_kind
from companion.transfer.sheets import unpacker
from companion.transfer.sheets.cells import Sheet, rows_of
from companion.transfer.sheets.packages import checked_package, damaged, locked

__all__ = ()

_ZIP = (b"PK\x03\x04", b"PK\x05\x06")
# The container of xls, of old Word files, and of any Office file with a password.
_COMPOUND = b"\xd0\xcf\x11\xe0"
_MOST_SECONDS = 60


def is_workbook(content: bytes) -> bool:
    return content.startswith((*_ZIP, _COMPOUND))


def open_workbook(content: bytes) -> list[Sheet]:
    if content.startswith(_ZIP):
        content = checked_package(content)
    elif "EncryptedPackage".encode("utf-16-le") in content:
        raise locked()
    elif any(part.encode("utf-16-le") in content for part in ("WordDocument", "PowerPoint Doc")):
        raise wrong_kind()
    sheets: list[Sheet] = []
    for are_rows, lines in groupby(_unpacked(content), lambda line: line.startswith(b"[")):
        if are_rows:
            sheets[-1].rows = rows_of((row[0], row[1:]) for row in map(json.loads, lines))
            continue
        for about in map(json.loads, lines):
            check_extent(*about["extent"])
            sheets.append(Sheet(title_of(about["name"]), [], about["hidden"]))
    return sheets


def _unpacked(content: bytes) -> Iterator[bytes]:
    # Without -P, the modules beside the program would hide Python's own, such as `numbers`.
    command = [sys.executable, "-P", unpacker.__file__, str(MOST_CELLS), str(LONGEST_CELL)]
    try:
        done = subprocess.run(command, input=content, capture_output=True, timeout=_MOST_SECONDS)
    except (OSError, subprocess.TimeoutExpired):
        raise Unavailable(
            say("That workbook can’t be opened just now. Try again, or save it as CSV.")
        ) from None
    if done.returncode == unpacker.LOCKED:
        raise locked()
    if done.returncode == unpacker.DAMAGED:
        raise damaged()
    if done.returncode:
        raise Malformed(
            say(
                "That workbook is damaged, or has cells too far apart. Copy the scores into a new "
                "one, or save them as CSV."
            )
        )
    return io.BytesIO(done.stdout)
