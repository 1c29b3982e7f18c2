"""Finding tables. A cached one is shown only when the database confirms that it is current."""

import secrets
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from cachetools import LRUCache
from sqlalchemy import ColumnElement, Connection, bindparam, func, select

from companion.games.refusals import NotFound
from companion.games.words import say
from companion.settings import MEGABYTE
from companion.store import log
from companion.store.checkpoints import History
from companion.store.database import Database
from companion.store.models import LATEST_VERSION, REVISION, PhoneRow, TableRow
from companion.store.room import Phone, Room
from companion.table.past import Past
from companion.table.state import Entry, Table
from companion.table.stored import FromNewerRelease

CHANNEL = "companion"
CACHED_BYTES = 32 * MEGABYTE
# How many tables' codes are remembered, at some 200 bytes each.
CACHED_TABLES = 2048
_NOTIFY = select(func.pg_notify(CHANNEL, bindparam("note")))


def no_such_table() -> NotFound:
    return NotFound(say("No table has that code. Check it, or ask the host for the QR code."))


class Rooms:
    def __init__(self, database: Database) -> None:
        self.database = database
        self.history = History(database)
        # PostgreSQL hands a note to its own sender too, who has published that change already.
        self.signature = secrets.token_hex(8)
        # Told of each committed change; the room is None once it is deleted.
        self.on_change: Callable[[int, Room | None], None] = lambda table_id, room: None
        # Told of a room while it is being written, to get ready. It may yet come to nothing.
        self.on_coming: Callable[[Room], None] = lambda room: None
        self._cache: LRUCache[int, Room] = LRUCache(CACHED_BYTES, getsizeof=_cached_size)
        self._ids: LRUCache[str, int] = LRUCache(CACHED_TABLES)
        self._cache_lock = threading.Lock()

    def by_code(self, code: str) -> Room | None:
        return self._find(TableRow.code == code)

    def last_known(self, code: str) -> Room | None:
        """Without asking the database. Good only for a write, which finds out if it is stale."""
        with self._cache_lock:
            room = self._cache.get(self._ids.get(code, 0))
        return room if room and room.code == code else None

    def last_id(self, code: str) -> int | None:
        """The table that last had this code, if this process saw it and still remembers."""
        with self._cache_lock:
            return self._ids.get(code)

    def by_watch_key(self, key: str) -> Room | None:
        return self._find(TableRow.watch_key == key)

    def by_id(self, table_id: int) -> Room | None:
        return self._find(TableRow.id == table_id)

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
        with self.database.querying() as session:
            ids = session.scalars(query).all()
        rooms = []
        for table_id in ids:
            # One table that can't be opened must not hide the others.
            with suppress(FromNewerRelease):
                rooms.append(self.by_id(table_id))
        return [room for room in rooms if room]

    def entries(self, room: Room, first: int = 0, last: int | None = None) -> list[Entry]:
        last = room.table.version if last is None else min(last, room.table.version)
        with self.database.reading() as connection:
            return log.entries(connection, room.id, first, last)

    def past(self, room: Room, unwritten: Sequence[Entry] = ()) -> Past:
        """`unwritten`: the room's latest entries, if those are yet to be stored."""
        table, stored = room.table, []
        if table.revisions:
            with self.database.reading() as connection:
                stored = log.entries_at(connection, room.id, table.revisions)
        actions = {entry.version: entry.action for entry in (*stored, *unwritten)}
        if not actions.keys() >= set(table.revisions):
            raise no_such_table()  # deleted while it was being read
        played = partial(self.history.games, room.id, table.version)
        return Past(table, [actions[version] for version in table.revisions], played)

    def games(self, room: Room, first: int = 1, last: int | None = None) -> list[Table]:
        """The table as each of these games left it, by number, with their corrections."""
        return [game.state for game in self.past(room).games(first, last)]

    def tell_other_processes(self, connection: Connection, table_id: int) -> None:
        if self.database.shared:
            connection.execute(_NOTIFY, {"note": f"{table_id} {self.signature}"})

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

    def _cached(self, table_id: int) -> Room | None:
        with self._cache_lock:
            return self._cache.get(table_id)

    def _find(self, wanted: ColumnElement[bool]) -> Room | None:
        with self.database.querying() as session:
            row = session.execute(select(TableRow.id, REVISION).where(wanted)).first()
        if row is None:
            return None
        table_id, revision = row
        cached = self._cached(table_id)
        if cached and cached.revision == revision:
            return cached
        with self.history.one_at_a_time(table_id):
            return self._load(table_id, wanted)

    def _load(self, table_id: int, wanted: ColumnElement[bool]) -> Room | None:
        cached = self._cached(table_id)
        with self.database.querying() as session:
            query = select(TableRow, LATEST_VERSION).where(TableRow.id == table_id, wanted)
            row = session.execute(query).first()
            if row is None:
                return None
            room, version = _without_its_log(row[0]), row[1]
        if cached and cached.revision == room.access_version + version:
            return cached
        if cached and cached.revision > room.access_version + version:
            # The cache was read first, so the database must have been restored from a backup.
            self._forget(table_id)
            cached = None
        caught_up = cached and self._caught_up(room, cached, version)
        room = caught_up or room.replayed(self.history.timeline(table_id, version))
        if room.table.version < version:
            return None  # deleted while it was being read
        self._remember(room)
        return room

    def _caught_up(self, room: Room, cached: Room, version: int) -> Room | None:
        with self.database.reading() as connection:
            missed = log.entries(connection, room.id, cached.table.version + 1, version)
        later: Room | None = replace(room, table=cached.table, earlier=cached.earlier)
        for entry in missed:
            later = later and later.after(entry)
        return later


def _cached_size(room: Room) -> int:
    # Even the largest table must fit, or every tap there would replay it.
    return min(room.estimated_bytes, CACHED_BYTES // 2)


def _without_its_log(row: TableRow) -> Room:
    return Room(
        id=row.id,
        access_version=row.access_version,
        code=row.code,
        watch_key=row.watch_key,
        host_key_hash=row.host_key_hash,
        host_phone=row.host_phone,
        locked=row.locked,
        phones={p.phone: Phone(p.number, p.device, p.player, p.removed) for p in row.phones},
        table=Table(),
    )
