"""Connecting to the database, and saying plainly when it fails."""

import logging
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from typing import Any

from sqlalchemy import URL, Connection, Engine, event, make_url
from sqlalchemy.exc import ArgumentError, DBAPIError, IntegrityError
from sqlalchemy.exc import TimeoutError as PoolTimeout

from companion.games.refusals import Unavailable
from companion.games.words import Phrase, say
from companion.settings import Settings, StartupError

DATABASE_FILE = "companion.sqlite3"
LOCK_WAIT_SECONDS = 3

log = logging.getLogger(__name__)


def database_url(settings: Settings) -> URL:
    if not settings.database_url:
        return URL.create("sqlite", database=str(settings.data.resolve() / DATABASE_FILE))
    try:
        url = make_url(settings.database_url)
    except (ArgumentError, ValueError):
        url = None
    if url is None or url.get_backend_name() not in ("postgres", "postgresql"):
        raise StartupError("--database-url must look like postgresql://user:password@host/name.")
    if find_spec("psycopg") is None:
        raise StartupError('PostgreSQL needs the postgres extra: pip install ".[postgres]"')
    return url.set(drivername="postgresql+psycopg")


def engine_options(url: URL) -> dict[str, Any]:
    # Parameters hold table codes, which must stay out of logs.
    options = {"hide_parameters": True, "pool_size": 8, "max_overflow": 16, "pool_use_lifo": True}
    if url.get_backend_name() == "sqlite":
        return options | {"connect_args": {"timeout": LOCK_WAIT_SECONDS}}
    connect = {"connect_timeout": 5, "tcp_user_timeout": 10_000, "keepalives_idle": 10}
    return options | {"pool_pre_ping": True, "connect_args": connect}


def _configure_sqlite(connection: sqlite3.Connection, _record: object) -> None:
    # fullfsync: on macOS a plain fsync stops at the drive's cache.
    for pragma in ("synchronous=FULL", "fullfsync=ON", "foreign_keys=ON", "secure_delete=FAST"):
        connection.execute(f"PRAGMA {pragma}")


def _limit_lock_waits(connection: Connection) -> None:
    # In each transaction, as PgBouncer refuses start-up options and may lend any connection.
    connection.exec_driver_sql(f"SET LOCAL lock_timeout = '{LOCK_WAIT_SECONDS}s'")


class Database:
    def __init__(self, engine: Engine) -> None:
        self.engine = engine
        self.shared = engine.dialect.name == "postgresql"
        self._sqlite_writer = threading.Lock()
        if self.shared:
            event.listen(engine, "begin", _limit_lock_waits)
        else:
            event.listen(engine, "connect", _configure_sqlite)

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        try:
            with self.engine.connect() as connection:
                yield connection
        except IntegrityError:
            raise
        except (DBAPIError, PoolTimeout) as error:
            cause = getattr(error, "orig", error)
            log.warning("The database failed: %s", str(cause).partition("\n")[0])
            raise Unavailable(_explained(str(cause).lower())) from None

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """One transaction, which is on disk when the block ends."""
        # SQLite makes a second writer sleep and poll; a lock hands over at once.
        if not self.shared and not self._sqlite_writer.acquire(timeout=LOCK_WAIT_SECONDS):
            raise Unavailable(_explained("locked"))
        try:
            with self.reading() as connection:
                yield connection
                connection.commit()
        finally:
            if not self.shared:
                self._sqlite_writer.release()


def _explained(cause: str) -> Phrase:
    if "full" in cause or "no space" in cause:
        return say("The server’s disk is full, so nothing was saved. Free some space and retry.")
    if "locked" in cause or "lock timeout" in cause:
        return say("Another program has locked the database, so nothing was saved. Try again.")
    if "i/o" in cause or "readonly" in cause:
        return say("The server can’t write to its disk, which may be full. Nothing was saved.")
    return say("The database isn’t answering. Try again in a moment.")
