"""`export.json`: a whole table as its log, and the checks that a file must pass to come back."""

import hashlib
import json
import re
import unicodedata
from collections.abc import Callable, Sequence
from datetime import UTC
from typing import Any, NamedTuple

import msgspec

from companion.games.actions import Action
from companion.games.refusals import AgainstRules, Malformed, Refusal, TooLarge
from companion.games.words import Phrase, say
from companion.table.actions import CreateTable
from companion.table.decide import decide_again
from companion.table.names import checked_founders
from companion.table.reading import checked_id, convert, read_json
from companion.table.replay import Timeline
from companion.table.state import LOG_FORMAT, Entry
from companion.table.stored import FromNewerRelease, read_entry
from companion.transfer.refusals import empty_file

FORMAT = "paper-crown-table"
CHANGED = say(
    "This export has been changed since it was made. Its scores may not be the real ones."
)
_NO_EXPORT = say("That file is not a Paper Crown export.")
_YEARS = range(1970, 9000)
_FIELD = re.compile(r"(?:field `|\.)(\w+)(?=[`.\[])")


class Archive(msgspec.Struct):
    format: str
    format_version: int
    # Stated apart from the log, so that a log whose end was lost doesn't pass for a whole one.
    version: int
    log: list[object]


class Export(NamedTuple):
    entries: list[Entry]
    timeline: Timeline
    # It has a checksum, and that is not the checksum of what it holds.
    is_changed: bool


def write_archive(entries: Sequence[Entry]) -> bytes:
    """JSON with one entry a line, which reads and compares well."""
    head = {"format": FORMAT, "format_version": LOG_FORMAT, "version": entries[-1].version}
    log = b"[\n%s\n]" % b",\n".join(map(msgspec.json.encode, entries))
    head["checksum"] = _checksum({**head, "log": msgspec.json.decode(log)})
    return b'%s,"log":%s}\n' % (msgspec.json.encode(head)[:-1], log)


def _checksum(content: dict[str, Any]) -> str:
    """Of the values, so that it doesn't depend on how the file was saved."""
    written = msgspec.json.encode(content, order="sorted").decode()
    return "sha256:" + hashlib.sha256(unicodedata.normalize("NFC", written).encode()).hexdigest()


def read_archive(
    file: bytes, out_of_time: Callable[[], bool] = lambda: False
) -> tuple[list[Entry], Timeline]:
    """The log of an export, once every entry has passed the same checks as at the table."""
    return read_export(file, out_of_time)[:2]


def read_export(file: bytes, out_of_time: Callable[[], bool] = lambda: False) -> Export:
    data = _parse(file)
    archive = _as_archive(data)
    is_changed = "checksum" in data and data.pop("checksum") != _checksum(data)
    if archive.version != len(archive.log) - 1 or not archive.log:
        raise AgainstRules(_again(say("The export is incomplete: part of its log is missing.")))
    timeline = Timeline()
    ids: set[str] = set()
    entries: list[Entry] = []
    for written in archive.log:
        if out_of_time():
            raise TooLarge(
                say("That export takes too long here. Use the command: companion import.")
            )
        try:
            entry = _checked(timeline, read_entry(written), ids)
        except FromNewerRelease:
            raise AgainstRules(_unknown_at(len(entries))) from None
        except msgspec.ValidationError as error:
            raise Malformed(_damaged_at(len(entries), _mistyped(str(error)))) from None
        except Refusal as refusal:
            raise AgainstRules(_damaged_at(len(entries), _in_our_words(refusal))) from None
        timeline.add(entry)
        ids.add(entry.id)
        entries.append(entry)
    return Export(entries, timeline, is_changed)


def _again(problem: Phrase) -> Phrase:
    return say("%(problem)s Import the original file, or export the table again.", problem=problem)


def _damaged_at(version: int, cause: Phrase) -> Phrase:
    return _again(
        say("The export is damaged at entry %(version)s. %(cause)s", version=version, cause=cause)
    )


def _mistyped(parsers_words: str) -> Phrase:
    """Only the field's name is taken from them."""
    fields = _FIELD.findall(parsers_words)
    if not fields:
        return say("Part of it is missing or mistyped.")
    field = fields[0 if "field `" in parsers_words else -1]
    return say("Its “%(field)s” is missing or mistyped.", field=field[:40])


def _in_our_words(refusal: Refusal) -> Phrase:
    """A correction's move is read only when it is checked, and may be refused by the parser."""
    cause = refusal.reason.values.get("cause")
    return _mistyped(cause) if isinstance(cause, str) else refusal.reason


def _unknown_at(version: int) -> Phrase:
    return say(
        "This Paper Crown can’t read entry %(version)s of the export: it knows no such game, move "
        "or rule. Update it, or if the file was changed, import the original.",
        version=version,
    )


def _parse(file: bytes) -> dict[str, Any]:
    # Windows tools like to save JSON as UTF-16.
    encoding = json.detect_encoding(file)
    try:
        text = file.decode(encoding)
    except UnicodeDecodeError as error:
        before = file[: error.start].decode(encoding, "replace")
        raise Malformed(_broken_after(before, is_cut_off=error.end >= len(file))) from None
    if not text.strip():
        raise empty_file()
    try:
        data = read_json(text.encode())
    except Malformed:
        raise Malformed(_why_unreadable(text)) from None
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise Malformed(_again(_NO_EXPORT))
    return data


def _why_unreadable(text: str) -> Phrase:
    """Python's own parser is slower, but it says where it stopped."""
    try:
        json.loads(text, object_pairs_hook=lambda _: None)
    except json.JSONDecodeError as error:
        rest = text[error.pos :].strip()
        return _broken_after(text[: error.pos], is_cut_off=not re.search(r"[]}\n]", rest))
    except (ValueError, RecursionError):
        pass
    return _again(_NO_EXPORT)


def _broken_after(sound: str, *, is_cut_off: bool) -> Phrase:
    line, column = sound.count("\n") + 1, len(sound) - sound.rfind("\n")
    if is_cut_off:
        return _again(say("The export is cut off in line %(line)s.", line=line))
    return _again(
        say(
            "The export is damaged in line %(line)s, at character %(column)s.",
            line=line,
            column=column,
        )
    )


def _as_archive(data: dict[str, Any]) -> Archive:
    version = data.get("format_version")
    if isinstance(version, int) and version > LOG_FORMAT:
        raise AgainstRules(say("That export is from a newer Paper Crown. Update this one first."))
    try:
        archive = msgspec.convert(data, Archive)
    except msgspec.ValidationError as error:
        cause = _mistyped(str(error))
        raise Malformed(_again(say("The export is damaged. %(cause)s", cause=cause))) from None
    if archive.format_version < 1:
        raise Malformed(_again(_NO_EXPORT))
    return archive


def _checked(timeline: Timeline, entry: Entry, ids: set[str]) -> Entry:
    table = timeline.table
    action = _composed(entry.action)
    accepted: Action | None
    if entry.version == 0 and isinstance(action, CreateTable):
        accepted = CreateTable(names=checked_founders(action.names))
    else:
        checked_id(entry.id)
        accepted = decide_again(table, action, timeline.past) if table.version >= 0 else None
    known_sender = entry.by is None or entry.by in table.names
    in_sequence = entry.version == table.version + 1 and entry.id not in ids
    in_sequence &= (entry.id == "") == (entry.version == 0)
    in_sequence &= entry.at.year in _YEARS
    if not (accepted and accepted == action and known_sender and in_sequence):
        raise AgainstRules(say("It does not follow from the entries before it."))
    # Equal, but with the house rules in their own order even if the file's keys were sorted.
    return table.next_entry(accepted, entry.id, entry.at.astimezone(UTC), entry.by)


def _composed(action: Action) -> Action:
    """Some editors split an accented letter in two."""
    written = msgspec.json.encode(action)
    if written.isascii():
        return action
    return convert(read_json(unicodedata.normalize("NFC", written.decode()).encode()), type(action))
