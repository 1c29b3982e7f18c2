"""Starting tables, and the one function that writes an action."""

import random
from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import UTC, datetime

from sqlalchemy import Connection, bindparam, select, union_all
from sqlalchemy.exc import IntegrityError

from companion.games.actions import Action
from companion.games.refusals import Refusal
from companion.store import checkpoints, codes, log
from companion.store.models import EntryRow, PhoneRow, RepeatRow, TableRow
from companion.store.room import NOBODY, Room
from companion.store.rooms import Rooms, no_such_table
from companion.table.actions import CreateTable, Start
from companion.table.decide import decide, with_chance
from companion.table.names import checked_founders
from companion.table.replay import Timeline, replay
from companion.table.state import Entry

_shuffle = random.SystemRandom().shuffle
_SEEN_BEFORE = union_all(
    *(
        select(rows.table_id).where(
            rows.table_id == bindparam("table"), rows.action_id == bindparam("action")
        )
        for rows in (EntryRow, RepeatRow)
    )
)


class _Overtaken(Exception):
    """Someone else changed the table first, or sent this very action."""


def create_table(
    rooms: Rooms,
    names: Sequence[str],
    host_phone: str | None = None,
    device: str = "",
    *,
    once: str | None = None,
) -> tuple[Room, str]:
    """A new table, and its host key, which is not kept."""
    action = CreateTable(names=checked_founders(names))
    entries = [Entry(version=0, id="", at=_now(), action=action)]
    return adopt(rooms, entries, replay(entries), host_phone, device, once=once)


def adopt(
    rooms: Rooms,
    entries: Sequence[Entry],
    timeline: Timeline,
    host_phone: str | None = None,
    device: str = "",
    *,
    once: str | None = None,
) -> tuple[Room, str]:
    """Store a whole log as a new table, all of it or nothing.

    `once` is a secret that names the request. A repeat gets the first one's table, and no host key.
    """
    host_key = codes.new_key()
    # Watch keys are unique, so the database settles a race between two processes.
    watch_key = codes.key_from(once) if once else codes.new_key()
    try:
        with rooms.database.changing() as session:
            connection = session.connection()
            row = TableRow(
                code=unused_code(connection),
                watch_key=watch_key,
                host_key_hash=codes.hashed(host_key),
                host_phone=host_phone,
                locked=False,
                access_version=0,
            )
            if host_phone:
                row.phones.append(
                    PhoneRow(
                        phone=host_phone, number=1, device=device, player=NOBODY, removed=False
                    )
                )
            session.add(row)
            session.flush()
            table_id = row.id
            log.begin(connection, table_id, entries)
            checkpoints.add(connection, table_id, timeline.checkpoints())
    except IntegrityError:
        if first := rooms.by_watch_key(watch_key):
            return first, ""
        raise
    room = rooms.by_id(table_id)
    if room is None:
        raise no_such_table()
    return room, host_key


def unused_code(connection: Connection) -> str:
    while True:
        code = codes.new_code()
        if connection.scalar(select(TableRow.id).where(TableRow.code == code)) is None:
            return code


def record(
    rooms: Rooms,
    room: Room,
    action_id: str,
    action: Action,
    by: int | None = None,
    reopen: Callable[[], Room] | None = None,
) -> Room:
    """Apply an action once, if the rules accept it. Phones hear of it only once it is on disk.

    `room` may be stale. `reopen` gives the current one, or refuses a sender who is now shut out.
    """
    confirmed = False
    while True:
        try:
            accepted = decide(room.table, with_chance(room.table, action, _shuffle))
        except Refusal:
            if confirmed:
                raise
            accepted = None
        if accepted:
            entry = room.table.next_entry(accepted, action_id, _now(), by)
            with suppress(_Overtaken):
                return rooms.publish(_write(rooms, room, entry))
        elif confirmed:
            with suppress(IntegrityError), rooms.database.changing() as session:
                session.add(RepeatRow(table_id=room.id, action_id=action_id))
            return room
        room, confirmed = reopen() if reopen else rooms.current(room), True
        with rooms.database.reading() as connection:
            seen = connection.execute(_SEEN_BEFORE, {"table": room.id, "action": action_id}).first()
        if seen:
            return rooms.current(room)


def _write(rooms: Rooms, room: Room, entry: Entry) -> Room:
    before, changed = room.table, room.after(entry) or _undone_by_replay(rooms, room, entry)
    with rooms.database.writing() as connection:
        if not log.append(connection, room, entry):
            raise _Overtaken
        if isinstance(entry.action, Start):
            checkpoints.add(connection, room.id, [(entry.version, before)])
        elif changed.table.started != before.started:
            checkpoints.drop(connection, room.id, since=before.started)
        rooms.tell_other_processes(connection, room.id)
        rooms.on_coming(changed)
    return changed


def _undone_by_replay(rooms: Rooms, room: Room, undo: Entry) -> Room:
    timeline = rooms.history.timeline(room.id, room.table.version)
    if timeline.table.version != room.table.version or timeline.table.undoable is None:
        raise _Overtaken  # deleted, or restored from a backup
    timeline.add(undo)
    return room.replayed(timeline)


def _now() -> datetime:
    return datetime.now(UTC).replace(microsecond=0)
