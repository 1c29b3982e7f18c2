"""Starting tables, and the one function that writes an action."""

import random
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime
from functools import partial
from typing import NamedTuple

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


class _Change(NamedTuple):
    before: Room
    entry: Entry
    after: Room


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
    return record_together(rooms, room, {action_id: action}, by, reopen)


def record_together(
    rooms: Rooms,
    room: Room,
    actions: Mapping[str, Action],
    by: int | None = None,
    reopen: Callable[[], Room] | None = None,
) -> Room:
    """Like `record`, for actions by their ids: all of them or none. An undo must come alone."""
    confirmed = False
    while True:
        with suppress(_Overtaken):
            try:
                changes = _decided(rooms, room, actions, by)
            except Refusal:
                if confirmed:
                    raise
                changes = []
            if changes:
                return rooms.publish(_write(rooms, changes))
            if confirmed:
                with suppress(IntegrityError), rooms.database.changing() as session:
                    session.add_all(RepeatRow(table_id=room.id, action_id=id) for id in actions)
                return room
        room, confirmed = reopen() if reopen else rooms.current(room), True
        with rooms.database.reading() as connection:
            asked = ({"table": room.id, "action": action_id} for action_id in actions)
            seen = any(connection.execute(_SEEN_BEFORE, each).first() for each in asked)
        if seen:
            return rooms.current(room)


def _decided(
    rooms: Rooms, room: Room, actions: Mapping[str, Action], by: int | None
) -> list[_Change]:
    changes: list[_Change] = []
    for action_id, action in actions.items():
        action = with_chance(room.table, action, _shuffle)
        past = partial(rooms.past, room, [change.entry for change in changes])
        if accepted := decide(room.table, action, past):
            entry = room.table.next_entry(accepted, action_id, _now(), by)
            before, room = room, room.after(entry) or _undone_by_replay(rooms, room, entry)
            changes.append(_Change(before, entry, room))
    return changes


def _write(rooms: Rooms, changes: Sequence[_Change]) -> Room:
    result = changes[-1].after
    if len(changes) > 1:
        result = replace(result, written_together=tuple(change.entry for change in changes))
    with rooms.database.writing() as connection:
        for before, entry, room in changes:
            if not log.append(connection, before, entry):
                raise _Overtaken
            if isinstance(entry.action, Start):
                checkpoints.add(connection, room.id, [(entry.version, before.table)])
            elif room.table.started != before.table.started:
                checkpoints.drop(connection, room.id, since=before.table.started)
        rooms.tell_other_processes(connection, result.id)
        rooms.on_coming(result)
    return result


def _undone_by_replay(rooms: Rooms, room: Room, undo: Entry) -> Room:
    timeline = rooms.history.timeline(room.id, room.table.version)
    if timeline.table.version != room.table.version or timeline.table.undoable is None:
        raise _Overtaken  # deleted, or restored from a backup
    timeline.add(undo)
    return room.replayed(timeline)


def _now() -> datetime:
    return datetime.now(UTC).replace(microsecond=0)
