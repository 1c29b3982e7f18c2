"""`export.json`: a whole table as its log, and the checks that a file must pass to come back."""

import json
import unicodedata
from collections.abc import Callable, Sequence
from datetime import UTC

import msgspec

from companion.games.actions import Action
from companion.games.refusals import AgainstRules, Malformed, Refusal, TooLarge
from companion.games.words import Phrase, say
from companion.table.actions import CreateTable
from companion.table.decide import decide_again
from companion.table.names import checked_founders
from companion.table.reading import checked_id, convert, mistyped, read_json
from companion.table.replay import Timeline
from companion.table.state import LOG_FORMAT, Entry
from companion.table.stored import FromNewerRelease, read_entry

FORMAT = "paper-crown-table"
_YEARS = range(1970, 9000)


class Archive(msgspec.Struct):
    format: str
    format_version: int
    # Stated apart from the log, so that a log whose end was lost doesn't pass for a whole one.
    version: int
    log: list[object]


def write_archive(entries: Sequence[Entry]) -> bytes:
    """JSON with one entry a line, which reads and compares well."""
    head = {"format": FORMAT, "format_version": LOG_FORMAT, "version": entries[-1].version}
    log = b",\n".join(map(msgspec.json.encode, entries))
    return b'%s,"log":[\n%s\n]}\n' % (msgspec.json.encode(head)[:-1], log)


def read_archive(
    file: bytes, out_of_time: Callable[[], bool] = lambda: False
) -> tuple[list[Entry], Timeline]:
    """The log of an export, once every entry has passed the same checks as at the table."""
    archive = _parse(file)
    if archive.version != len(archive.log) - 1 or not archive.log:
        raise AgainstRules(say("The export is incomplete: part of its log is missing."))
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
            raise Malformed(_damaged_at(len(entries), mistyped(error))) from None
        except Refusal as refusal:
            raise AgainstRules(_damaged_at(len(entries), refusal)) from None
        timeline.add(entry)
        ids.add(entry.id)
        entries.append(entry)
    return entries, timeline


def _damaged_at(version: int, cause: Refusal) -> Phrase:
    return say(
        "The export is damaged at entry %(version)s. %(cause)s", version=version, cause=cause.reason
    )


def _unknown_at(version: int) -> Phrase:
    return say(
        "This Paper Crown can’t read entry %(version)s of the export: it knows no such game, move "
        "or rule. Update it, or if the file was changed, import the original.",
        version=version,
    )


def _parse(file: bytes) -> Archive:
    try:
        # Windows tools like to save JSON as UTF-16.
        text = file.decode(json.detect_encoding(file)).encode()
    except UnicodeError:
        raise Malformed(say("That file is not text in UTF-8, so it is not an export.")) from None
    data = read_json(text)
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise Malformed(say("That file is not a Paper Crown export."))
    version = convert(data.get("format_version"), int)
    if version > LOG_FORMAT:
        raise AgainstRules(say("That export is from a newer Paper Crown. Update this one first."))
    if version < 1:
        raise Malformed(say("That file is not a Paper Crown export."))
    return convert(data, Archive)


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
