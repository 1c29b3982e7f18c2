"""Reading and writing a table's log."""

from collections.abc import Iterable, Sequence

import msgspec
from sqlalchemy import Connection, Integer, Text, bindparam, exists, insert, select
from sqlalchemy.exc import IntegrityError

from companion.store.models import Base, EntryRow, RepeatRow, TableRow
from companion.store.room import Room
from companion.table.state import LOG_FORMAT, Entry
from companion.table.stored import FromNewerRelease, read_entry

# Databases limit the parameters of one statement.
_VERSIONS_AT_ONCE = 500
_ENTRY_VALUES = {"version": Integer, "action_id": Text, "format": Integer, "body": Text}
# The unique constraints stop a version or an id from being used twice; this checks the rest.
_APPEND_IF_UNCHANGED = (
    insert(Base.metadata.tables["entries"])
    .from_select(
        ["table_id", *_ENTRY_VALUES],
        select(TableRow.id, *(bindparam(name, type_=kind) for name, kind in _ENTRY_VALUES.items()))
        .where(
            TableRow.id == bindparam("table"),
            TableRow.access_version == bindparam("access_version"),
            exists().where(
                EntryRow.table_id == TableRow.id, EntryRow.version == bindparam("follows")
            ),
            ~exists().where(
                RepeatRow.table_id == TableRow.id, RepeatRow.action_id == bindparam("action_id")
            ),
        )
        .with_for_update(read=True),
    )
    .execution_options(preserve_rowcount=True)
)


def entries(
    connection: Connection, table_id: int, first: int, last: int | None = None
) -> list[Entry]:
    query = select(EntryRow.format, EntryRow.body).order_by(EntryRow.version)
    query = query.where(EntryRow.table_id == table_id, EntryRow.version >= first)
    if last is not None:
        query = query.where(EntryRow.version <= last)
    return [_read(*row) for row in connection.execute(query)]


def entries_at(connection: Connection, table_id: int, versions: Sequence[int]) -> list[Entry]:
    """The versions rise."""
    query = select(EntryRow.format, EntryRow.body).order_by(EntryRow.version)
    found: list[Entry] = []
    for first in range(0, len(versions), _VERSIONS_AT_ONCE):
        wanted = EntryRow.version.in_(versions[first : first + _VERSIONS_AT_ONCE])
        rows = connection.execute(query.where(EntryRow.table_id == table_id, wanted))
        found += (_read(*row) for row in rows)
    return found


def _read(log_format: int, body: str) -> Entry:
    # Each format so far only adds optional fields to the one before.
    if log_format > LOG_FORMAT:
        raise FromNewerRelease
    return read_entry(msgspec.json.decode(body))


def _values(entry: Entry) -> dict[str, object]:
    body = msgspec.json.encode(entry).decode()
    return {"version": entry.version, "action_id": entry.id, "format": LOG_FORMAT, "body": body}


def begin(connection: Connection, table_id: int, first: Iterable[Entry]) -> None:
    connection.execute(insert(EntryRow), [{"table_id": table_id, **_values(e)} for e in first])


def append(connection: Connection, room: Room, entry: Entry) -> bool:
    """False if the room is no longer as it was seen, or the entry's id is not new."""
    seen = {"table": room.id, "access_version": room.access_version, "follows": room.table.version}
    try:
        return bool(connection.execute(_APPEND_IF_UNCHANGED, seen | _values(entry)).rowcount)
    except IntegrityError:
        return False
