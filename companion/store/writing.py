"""Starting tables, and the one function that writes an action."""

import dataclasses
import random
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime

from sqlalchemy import Connection, bindparam, insert, select, union_all
from sqlalchemy.exc import IntegrityError

from companion.games.actions import Action
from companion.store import codes, log
from companion.store.models import EntryRow, PhoneRow, RepeatRow, TableRow
from companion.store.room import NOBODY, Room
from companion.store.rooms import Overtaken, Rooms, no_such_table
from companion.table.actions import Found, Start, Undo
from companion.table.decide import decide, with_chance
from companion.table.names import checked_founders
from companion.table.replay import Timeline, apply, replay
from companion.table.state import Entry, Table

_shuffle = random.SystemRandom().shuffle
_SEEN_BEFORE = union_all(
    *(
        select(rows.table_id).where(
            rows.table_id == bindparam("table"), rows.action_id == bindparam("action")
        )
        for rows in (EntryRow, RepeatRow)
    )
)


def found(
    rooms: Rooms, names: Sequence[str], host_phone: str | None = None, device: str = ""
) -> tuple[Room, str]:
    """A new table, and its host key, which is not kept."""
    action = Found(names=checked_founders(names))
    entries = [Entry(version=0, id="", at=_now(), action=action)]
    return adopt(rooms, entries, replay(entries), host_phone, device)


def adopt(
    rooms: Rooms,
    entries: Sequence[Entry],
    timeline: Timeline,
    host_phone: str | None = None,
    device: str = "",
) -> tuple[Room, str]:
    """Store a whole log as a new table, all of it or nothing."""
    host_key = codes.new_key()
    with rooms.database.writing() as connection:
        row = insert(TableRow).values(
            code=unused_code(connection),
            watch_key=codes.new_key(),
            host_key_hash=codes.hashed(host_key),
            host_phone=host_phone,
            locked=False,
            version=timeline.table.version,
            revision=0,
        )
        table_id = connection.execute(row.returning(TableRow.id)).scalar_one()
        log.append(connection, table_id, entries)
        log.add_checkpoints(connection, table_id, timeline.checkpoints())
        if host_phone:
            phone = {"phone": host_phone, "device": device, "player": NOBODY, "removed": False}
            connection.execute(insert(PhoneRow).values(table_id=table_id, number=1, **phone))
    room = rooms.by_id(table_id)
    if room is None:
        raise no_such_table()
    return room, host_key


def unused_code(connection: Connection) -> str:
    while True:
        code = codes.new_code()
        if connection.scalar(select(TableRow.id).where(TableRow.code == code)) is None:
            return code


def record(rooms: Rooms, room: Room, action_id: str, action: Action, by: int | None = None) -> Room:
    """Apply an action once, if the rules accept it. Phones hear of it only once it is on disk."""
    while True:
        with suppress(Overtaken):
            return _record_on(rooms, room, action_id, action, by)
        room = rooms.current(room)


def _record_on(rooms: Rooms, room: Room, action_id: str, action: Action, by: int | None) -> Room:
    with rooms.database.reading() as connection:
        seen = connection.execute(_SEEN_BEFORE, {"table": room.id, "action": action_id}).first()
    if seen:
        return rooms.current(room)
    accepted = decide(room.table, with_chance(room.table, action, _shuffle))
    if accepted is None:
        with suppress(IntegrityError), rooms.database.writing() as connection:
            connection.execute(insert(RepeatRow).values(table_id=room.id, action_id=action_id))
        return room
    entry = Entry(version=room.table.version + 1, id=action_id, at=_now(), by=by, action=accepted)
    with rooms.changing(room, entry.version) as connection:
        table = _write(connection, room, entry)
    return rooms.publish(dataclasses.replace(room, revision=room.revision + 1, table=table))


def _write(connection: Connection, room: Room, entry: Entry) -> Table:
    before = room.table
    log.append(connection, room.id, [entry])
    if isinstance(entry.action, Undo):
        timeline, _ = log.latest_game(connection, room.id, entry.version)
        if timeline.table.started != before.started:
            log.drop_checkpoints(connection, room.id, since=before.started)
        return timeline.table
    if isinstance(entry.action, Start):
        log.add_checkpoints(connection, room.id, [(entry.version, before)])
    return apply(before, entry)


def _now() -> datetime:
    return datetime.now(UTC).replace(microsecond=0)
