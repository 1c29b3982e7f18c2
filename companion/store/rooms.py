"""Finding tables. A cached one is shown only when the database confirms that it is current."""

import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from cachetools import LRUCache
from sqlalchemy import Connection, Executable, Row, bindparam, func, select, update

from companion.games.refusals import NotFound, Unavailable
from companion.games.words import say
from companion.store import log
from companion.store.database import Database
from companion.store.models import EntryRow, PhoneRow, TableRow
from companion.store.room import Phone, Room
from companion.table.actions import Undo
from companion.table.replay import apply
from companion.table.state import Entry, Table

CHANNEL = "companion"
CACHED_TABLES = 512

_VERSION = select(func.max(EntryRow.version)).where(EntryRow.table_id == TableRow.id)
_ROW = select(TableRow.__table__, _VERSION.scalar_subquery().label("version"))
_BY_ID = _ROW.where(TableRow.id == bindparam("key"))
_BY_CODE = _ROW.where(TableRow.code == bindparam("key"))
_BY_WATCH_KEY = _ROW.where(TableRow.watch_key == bindparam("key"))


def no_such_table() -> NotFound:
    return NotFound(say("No table has that code. Check it, or ask the host for the QR code."))


class Rooms:
    def __init__(self, database: Database) -> None:
        self.database = database
        # Told of each committed change; the room is None once it is deleted.
        self.on_change: Callable[[int, Room | None], None] = lambda table_id, room: None
        # Told of a room while it is being written, to get ready. It may yet come to nothing.
        self.on_coming: Callable[[Room], None] = lambda room: None
        self._cache: LRUCache[int, Room] = LRUCache(CACHED_TABLES)
        self._ids: LRUCache[str, int] = LRUCache(CACHED_TABLES)
        self._cache_lock = threading.Lock()

    def by_code(self, code: str) -> Room | None:
        return self._find(_BY_CODE, code)

    def last_known(self, code: str) -> Room | None:
        """Without asking the database. Good only for a write, which finds out if it is stale."""
        with self._cache_lock:
            room = self._cache.get(self._ids.get(code, 0))
        return room if room and room.code == code else None

    def by_watch_key(self, key: str) -> Room | None:
        return self._find(_BY_WATCH_KEY, key)

    def by_id(self, table_id: int) -> Room | None:
        return self._find(_BY_ID, table_id)

    def current(self, room: Room) -> Room:
        fresh = self.by_id(room.id)
        if fresh is None:
            raise no_such_table()
        return fresh

    def listed(self, phone: str | None, skip: int, most: int) -> list[Room]:
        """A phone's tables or, given None, all of them; the newest first."""
        query = select(TableRow.id).order_by(TableRow.id.desc()).offset(skip).limit(most)
        if phone is not None:
            query = query.join(PhoneRow).where(PhoneRow.phone == phone, ~PhoneRow.removed)
        with self.database.reading() as connection:
            ids = connection.scalars(query).all()
        return [room for room in map(self.by_id, ids) if room]

    def entries(self, room: Room, first: int = 0, last: int | None = None) -> list[Entry]:
        last = room.table.version if last is None else min(last, room.table.version)
        with self.database.reading() as connection:
            return log.entries(connection, room.id, first, last)

    def games(self, room: Room, first: int = 1, last: int | None = None) -> list[Table]:
        """The table as each of these games left it, oldest first."""
        latest = room.table.game_number
        first, last = max(first, 1), latest if last is None else min(last, latest)
        if first > last:
            return []
        with self.database.reading() as connection:
            past = log.past_games(connection, room.id, room.table, first, min(last, latest - 1))
        return [*past, room.table] if last == latest else past

    def tell_other_processes(self, connection: Connection, table_id: int) -> None:
        if self.database.shared:
            connection.execute(select(func.pg_notify(CHANNEL, str(table_id))))

    def publish(self, room: Room) -> Room:
        self._remember(room)
        self.on_change(room.id, room)
        return room

    def publish_deletion(self, table_id: int) -> None:
        self._forget(table_id)
        self.on_change(table_id, None)

    def _forget(self, table_id: int) -> None:
        with self._cache_lock:
            self._cache.pop(table_id, None)

    def _remember(self, room: Room) -> None:
        with self._cache_lock:
            cached = self._cache.get(room.id)
            if cached is None or cached.revision < room.revision:
                self._cache[room.id] = room
                self._ids[room.code] = room.id

    def _find(self, query: Executable, key: str | int) -> Room | None:
        with self.database.reading() as connection:
            row = connection.execute(query, {"key": key}).first()
            if row is None:
                return None
            with self._cache_lock:
                cached = self._cache.get(row.id)
            if cached and cached.revision > _revision(row):
                # Either a write slipped in just now, or the database was restored from a backup.
                again = connection.execute(_BY_ID, {"key": row.id}).first()
                if again and _revision(again) >= cached.revision:
                    return cached
                self._forget(row.id)
                cached = None
            if cached and cached.revision == _revision(row):
                return cached
            table, stale = _caught_up(connection, row, cached)
            room = _room(connection, row, table)
        if table.version < 0:
            return None  # deleted while it was being read
        if stale:
            self._rebuild_checkpoints(room)
        self._remember(room)
        return room

    def _rebuild_checkpoints(self, room: Room) -> None:
        # Only speed depends on this, so it can wait for the next time.
        with suppress(Unavailable), self.database.writing() as connection:
            hold = update(TableRow).where(TableRow.id == room.id).values(locked=TableRow.locked)
            if connection.execute(hold).rowcount:
                version = connection.execute(_BY_ID, {"key": room.id}).one().version
                log.drop_checkpoints(connection, room.id, since=0)
                timeline, _ = log.latest_game(connection, room.id, version)
                log.add_checkpoints(connection, room.id, timeline.checkpoints())


def _revision(row: Row[Any]) -> int:
    return int(row.access_version + row.version)


def _caught_up(connection: Connection, row: Row[Any], cached: Room | None) -> tuple[Table, bool]:
    if cached:
        table = cached.table
        missed = log.entries(connection, row.id, table.version + 1, row.version)
        if not any(isinstance(entry.action, Undo) for entry in missed):
            for entry in missed:
                table = apply(table, entry)
            return table, False
    timeline, stale = log.latest_game(connection, row.id, row.version)
    return timeline.table, stale


def _room(connection: Connection, row: Row[Any], table: Table) -> Room:
    phones = connection.execute(
        select(PhoneRow.__table__).where(PhoneRow.table_id == row.id).order_by(PhoneRow.number)
    )
    return Room(
        id=row.id,
        access_version=row.access_version,
        code=row.code,
        watch_key=row.watch_key,
        host_key_hash=row.host_key_hash,
        host_phone=row.host_phone,
        locked=row.locked,
        phones={p.phone: Phone(p.number, p.device, p.player, p.removed) for p in phones},
        table=table,
    )
