"""Hearing of changes that other processes made: by LISTEN where it works, or else by polling."""

import logging
import secrets
import threading
import time
from collections.abc import Callable, Collection
from contextlib import closing
from typing import Any

from sqlalchemy import func, select
from sqlalchemy.exc import DBAPIError

from companion.games.refusals import Unavailable
from companion.store.catching_up import CatchUp, without_message
from companion.store.rooms import CHANNEL, Rooms

RETRY_SECONDS = 0.25
# This often, all watched tables are checked even if nothing was heard.
PING_SECONDS = 5
_POLL_SECONDS = 0.5
_PROBE_SECONDS = 1

log = logging.getLogger(__name__)


class Notifications(threading.Thread):
    def __init__(
        self,
        rooms: Rooms,
        watched: Callable[[], Collection[int]],
        shown: Callable[[int], int] = lambda table_id: -1,
    ) -> None:
        """`shown` gives the revision that a table's phones have, which spares reading it."""
        super().__init__(name="notifications", daemon=True)
        self._database = rooms.database
        self._own_signature = rooms.signature
        self._catch_up = CatchUp(rooms, watched, shown)
        self._stopping = threading.Event()
        self._caught_up_at = 0.0
        self._failure: str | None = None

    def stop(self) -> None:
        self._stopping.set()
        self.join(timeout=2)

    def run(self) -> None:
        follow = self._follow_postgresql if self._database.shared else self._follow_sqlite
        while not self._stopping.is_set():
            try:
                follow()
            except Exception as error:
                self._report(error)
                self._stopping.wait(RETRY_SECONDS)

    def _report(self, error: Exception) -> None:
        driver = self._database.engine.dialect.loaded_dbapi
        if isinstance(error, (driver.Error, DBAPIError, Unavailable)):
            failure = "Lost the database connection. Reconnecting."
        else:
            failure = f"Can't check for changes. Trying again: {without_message(error)}"
        if failure != self._failure:
            log.warning(failure)
        self._failure = failure

    def _follow_sqlite(self) -> None:
        with closing(self._own_connection()) as connection:
            seen = None
            while not self._stopping.wait(_POLL_SECONDS):
                # It moves whenever another connection commits, in this process or another.
                version = connection.execute("PRAGMA data_version").fetchall()
                if version != seen or self._check_is_due():
                    self._check_all()
                seen = version

    def _follow_postgresql(self) -> None:
        with closing(self._own_connection()) as connection:
            connection.autocommit = True
            if self._can_listen(connection):
                self._listen(connection)
        while not self._stopping.wait(_POLL_SECONDS):
            self._check_all()

    def _can_listen(self, connection: Any) -> bool:
        """A pooler in transaction mode accepts LISTEN, and then delivers nothing."""
        # Not the real channel, whose notes would pile up in the pooler's other clients.
        probe = f"{CHANNEL}_{secrets.token_hex(8)}"
        connection.execute(f"LISTEN {probe}")
        with self._database.reading() as sender:
            sender.execute(select(func.pg_notify(probe, "")))
            sender.commit()
        return bool(list(connection.notifies(timeout=_PROBE_SECONDS, stop_after=1)))

    def _listen(self, connection: Any) -> None:
        connection.execute(f"LISTEN {CHANNEL}")
        # Whatever happened while nobody was listening.
        self._check_all()
        while not self._stopping.is_set():
            for note in connection.notifies(timeout=RETRY_SECONDS):
                table_id, _, signature = note.payload.partition(" ")
                if table_id.isdecimal() and signature != self._own_signature:
                    self._catch_up.one_table(int(table_id))
            if self._check_is_due():
                connection.execute("SELECT 1")
                self._check_all()

    def _own_connection(self) -> Any:
        pooled = self._database.engine.raw_connection()
        connection = pooled.driver_connection
        pooled.detach()
        return connection

    def _check_is_due(self) -> bool:
        return time.monotonic() - self._caught_up_at > PING_SECONDS

    def _check_all(self) -> None:
        self._catch_up.all_tables()
        self._caught_up_at = time.monotonic()
        self._failure = None
