"""Reading and writing a table's log and its checkpoints."""

import hashlib
from collections.abc import Iterable, Sequence
from functools import cache

import msgspec
from sqlalchemy import Connection, Integer, Text, bindparam, delete, exists, insert, select
from sqlalchemy.exc import IntegrityError

from companion.resources import PACKAGE
from companion.store.models import Base, CheckpointRow, EntryRow, RepeatRow, TableRow
from companion.store.room import Room
from companion.table.replay import Timeline, replay
from companion.table.state import LOG_FORMAT, Entry, Table

_ENTRY = msgspec.json.Decoder(Entry)
_TABLE = msgspec.json.Decoder(Table)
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


@cache
def shape() -> str:
    """A digest of the rules' source. Checkpoints made by any other rules are rebuilt."""
    sources = sorted([*PACKAGE.glob("games/**/*.py"), *PACKAGE.glob("table/*.py")])
    return hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()[:12]


def entries(connection: Connection, table_id: int, first: int, last: int) -> list[Entry]:
    query = select(EntryRow.body).where(
        EntryRow.table_id == table_id, EntryRow.version.between(first, last)
    )
    return [_ENTRY.decode(body) for body in connection.scalars(query.order_by(EntryRow.version))]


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


def latest_game(connection: Connection, table_id: int, version: int) -> tuple[Timeline, bool]:
    """The table at that version, replayed from its last checkpoint, and whether that was stale."""
    checkpoint = connection.execute(
        select(CheckpointRow.version, CheckpointRow.shape, CheckpointRow.state)
        .where(CheckpointRow.table_id == table_id, CheckpointRow.version <= version)
        .order_by(CheckpointRow.version.desc())
        .limit(1)
    ).first()
    if checkpoint and checkpoint.shape == shape():
        since = entries(connection, table_id, checkpoint.version, version)
        return replay(since, _TABLE.decode(checkpoint.state)), False
    timeline = replay(entries(connection, table_id, 0, version))
    return timeline, timeline.table.game is not None


def add_checkpoints(
    connection: Connection, table_id: int, checkpoints: Sequence[tuple[int, Table]]
) -> None:
    rows = [
        {
            "table_id": table_id,
            "version": version,
            "game_number": before.game_number,
            "shape": shape(),
            "state": msgspec.json.encode(before).decode(),
        }
        for version, before in checkpoints
    ]
    if rows:
        connection.execute(insert(CheckpointRow), rows)


def drop_checkpoints(connection: Connection, table_id: int, since: int) -> None:
    connection.execute(
        delete(CheckpointRow).where(
            CheckpointRow.table_id == table_id, CheckpointRow.version >= since
        )
    )


def past_games(
    connection: Connection, table_id: int, current: Table, first: int, last: int
) -> list[Table]:
    """The table as each of these games, all before the latest, left it."""
    rows = connection.execute(
        select(CheckpointRow.shape, CheckpointRow.state)
        .where(
            CheckpointRow.table_id == table_id,
            CheckpointRow.version <= current.version,
            CheckpointRow.game_number.between(first, last),
        )
        .order_by(CheckpointRow.version)
    ).all()
    if len(rows) == last - first + 1 and all(row.shape == shape() for row in rows):
        return [_TABLE.decode(row.state) for row in rows]
    timeline = replay(entries(connection, table_id, 0, current.version))
    return [table for _, table in timeline.checkpoints() if first <= table.game_number <= last]
