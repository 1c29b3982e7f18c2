"""Hearing, through PostgreSQL's LISTEN, of changes that other processes made."""

import logging
import threading
import time
from collections.abc import Callable, Collection

from sqlalchemy.exc import DBAPIError

from companion.games.refusals import Unavailable
from companion.store.rooms import CHANNEL, Rooms

RETRY_SECONDS = 0.25
PING_SECONDS = 5

log = logging.getLogger(__name__)


class Notifications(threading.Thread):
    def __init__(self, rooms: Rooms, watched: Callable[[], Collection[int]]) -> None:
        super().__init__(name="notifications", daemon=True)
        self._rooms = rooms
        self._watched = watched
        self._stopping = threading.Event()
        self._connected = True

    def stop(self) -> None:
        self._stopping.set()
        self.join(timeout=2)

    def run(self) -> None:
        import psycopg  # an optional extra

        while not self._stopping.is_set():
            try:
                self._listen()
            except (psycopg.Error, DBAPIError, Unavailable):
                if self._connected:
                    log.warning("Lost the database connection. Reconnecting.")
                self._connected = False
                self._stopping.wait(RETRY_SECONDS)

    def _listen(self) -> None:
        pooled = self._rooms.database.engine.raw_connection()
        connection = pooled.driver_connection
        pooled.detach()
        assert connection is not None
        with connection:
            connection.autocommit = True
            connection.execute(f"LISTEN {CHANNEL}")
            self._connected = True
            # Whatever happened while nobody was listening.
            for table_id in list(self._watched()):
                self._refresh(table_id)
            pinged = time.monotonic()
            while not self._stopping.is_set():
                for note in connection.notifies(timeout=RETRY_SECONDS):
                    if note.payload.isdecimal() and int(note.payload) in self._watched():
                        self._refresh(int(note.payload))
                if time.monotonic() - pinged > PING_SECONDS:
                    connection.execute("SELECT 1")
                    pinged = time.monotonic()

    def _refresh(self, table_id: int) -> None:
        self._rooms.on_change(table_id, self._rooms.by_id(table_id))
