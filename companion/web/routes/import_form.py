"""The import pages' forms.

The server keeps nothing between the steps. The preview's form carries the file itself, packed,
with what had been said about it and what was shown, so any process can take the next step.
"""

import base64
import hashlib
import zlib
from typing import get_args

import msgspec
from flask import request
from msgspec.structs import replace

from companion.games.refusals import Malformed
from companion.games.words import say
from companion.table.names import MOST_PLAYERS
from companion.transfer import limits
from companion.transfer.asking import OPTIONS, read_options
from companion.transfer.findings import Findings, Options, Role
from companion.web.site import site

__all__ = ()

_OTHER_FIELDS = 200
_MOST_CORRECTED = 100_000
# The guesses that are about one sheet, and don't hold for another.
_OF_A_SHEET = ("header", "rows", "totals", "dates", "decimals", "sums", "typos")


def make_room() -> None:
    """Flask's usual limits are too low for pasted cells, a packed file or a field for each name."""
    if request.mimetype == "multipart/form-data":
        request.max_form_memory_size = site().settings.body_limit(request.path)
        request.max_form_parts = limits.MOST_COLUMNS + MOST_PLAYERS + _OTHER_FIELDS


def is_second_step() -> bool:
    return "packed" in request.form


def pasted_cells() -> str:
    """What the preview offers for correcting. A box that is too full would double the form."""
    text = "" if request.files.get("file") else request.form.get("pasted", "")
    return text if text.strip() and len(text) <= _MOST_CORRECTED else ""


def _is_corrected() -> bool:
    if not (is_second_step() and pasted_cells()):
        return False
    return pasted_cells().encode().splitlines() != _unpacked(request.form["packed"]).splitlines()


def sent_file() -> bytes:
    if is_second_step() and not _is_corrected():
        return _unpacked(request.form["packed"])
    if file := request.files.get("file"):
        return file.stream.read()
    if request.form.get("pasted", "").strip():
        return request.form["pasted"].encode()
    raise Malformed(say("Choose a file or paste some cells first."))


def packed(content: bytes) -> str:
    if is_second_step() and not _is_corrected():
        return request.form["packed"]
    return base64.urlsafe_b64encode(zlib.compress(content)).decode()


def _unpacked(text: str) -> bytes:
    unpacker = zlib.decompressobj()
    limit = site().settings.body_limit(request.path)
    try:
        content = unpacker.decompress(base64.urlsafe_b64decode(text), limit)
    except (ValueError, zlib.error):
        content = b""
    if not (content and unpacker.eof):
        raise Malformed(say("The file got lost on the way. Choose it again."))
    return content


def written(options: Options) -> str:
    return msgspec.json.encode(options).decode()


def _carried(field: str) -> Options:
    try:
        return msgspec.json.decode(request.form.get(field, "{}"), type=Options)
    except (msgspec.DecodeError, RecursionError):
        return Options()


def said_before() -> Options:
    return _carried("said")


def as_shown(findings: Findings) -> Options:
    """What the preview's fields are set to. A question in doubt has no answer yet."""
    columns = {column.number: column.role for column in findings.columns}
    return replace(findings.used, columns=columns, **{d.option: None for d in findings.doubts})


def said_now() -> Options:
    """A field that was left as it was shown is still only a guess, which may change with others."""
    said, shown, typed = said_before(), _carried("shown"), read_options(request.form)
    changes = {
        name: getattr(typed, name)
        for name in OPTIONS
        if name in request.form and getattr(typed, name) != getattr(shown, name)
    }
    if "sheet" in changes:
        return replace(said, columns={}, **changes | dict.fromkeys(_OF_A_SHEET))
    if _is_corrected():
        # Rows and columns may have moved, and there may be new typos.
        return replace(said, columns={}, **changes | {"header": None, "typos": None})
    if "header" in changes:
        return replace(said, columns={}, **changes)
    roles = {number: request.form.get(f"column.{number}") for number in shown.columns}
    changed = {n: r for n, r in roles.items() if r in get_args(Role) and r != shown.columns[n]}
    return replace(said, columns=said.columns | changed, **changes)


def agrees(said: Options) -> bool:
    """Nobody agrees to other cells, or another sheet, header or column, without seeing it."""
    before = said_before()
    is_as_seen = (said.sheet, said.header, said.columns) == (
        before.sheet,
        before.header,
        before.columns,
    )
    return (
        is_second_step()
        and request.form.get("do") == "import"
        and is_as_seen
        and not _is_corrected()
    )


def field_for(name: str) -> str:
    return "as." + hashlib.sha256(name.encode()).hexdigest()[:10]


def typed_matches(findings: Findings) -> dict[str, str]:
    names = {result.name for game in findings.games for result in game.results}
    typed = {name: request.form.get(field_for(name), "").strip() for name in names}
    return {name: as_whom for name, as_whom in typed.items() if as_whom}


def added_anyway() -> set[str]:
    """The keys of games that are wanted though the table seems to have them."""
    fields = request.form.items()
    return {
        key.removeprefix("again.") for key, v in fields if key.startswith("again.") and v == "add"
    }
