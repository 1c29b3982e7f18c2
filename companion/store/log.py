"""Reading and writing a table's log and its checkpoints."""

import hashlib
from collections.abc import Iterable, Sequence
from functools import cache

import msgspec
from sqlalchemy import Connection, delete, insert, select

from companion.resources import PACKAGE
from companion.store.models import CheckpointRow, EntryRow
from companion.table.replay import Timeline, replay
from companion.table.state import LOG_FORMAT, Entry, Table

_ENTRY = msgspec.json.Decoder(Entry)
_TABLE = msgspec.json.Decoder(Table)
_INSERT_ENTRY = insert(EntryRow)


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


def append(connection: Connection, table_id: int, new: Iterable[Entry]) -> None:
    rows = [
        {
            "table_id": table_id,
            "version": entry.version,
            "action_id": entry.id,
            "format": LOG_FORMAT,
            "body": msgspec.json.encode(entry).decode(),
        }
        for entry in new
    ]
    connection.execute(_INSERT_ENTRY, rows)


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
