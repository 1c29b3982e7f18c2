"""Connecting to the database, and saying plainly when it fails."""

import logging
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from typing import Any

from flask import Flask
from sqlalchemy import URL, Connection, Engine, event, make_url
from sqlalchemy.exc import ArgumentError, DBAPIError, IntegrityError
from sqlalchemy.exc import TimeoutError as PoolTimeout
from sqlalchemy.orm import Session

from companion.games.refusals import Unavailable
from companion.games.words import Phrase, say
from companion.settings import Settings, StartupError
from companion.store.models import db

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
    # PgBouncer may lend each transaction another connection, which lacks what was prepared.
    return options | {"pool_pre_ping": True, "connect_args": {**connect, "prepare_threshold": None}}


def _configure_sqlite(connection: sqlite3.Connection, _record: object) -> None:
    # fullfsync: on macOS a plain fsync stops at the drive's cache.
    for pragma in ("synchronous=FULL", "fullfsync=ON", "foreign_keys=ON", "secure_delete=FAST"):
        connection.execute(f"PRAGMA {pragma}")


def _limit_lock_waits(connection: Connection) -> None:
    # In each transaction, as PgBouncer refuses start-up options and may lend any connection.
    connection.exec_driver_sql(f"SET LOCAL lock_timeout = '{LOCK_WAIT_SECONDS}s'")


class Database:
    """Two ways in: `db.session` for the models, and a bare connection for the log."""

    def __init__(self, engine: Engine, app: Flask | None = None) -> None:
        """`app` is the one whose `db.engine` this is. An engine made by hand has none."""
        self.engine = engine
        self.shared = engine.dialect.name == "postgresql"
        self._app = app
        self._sqlite_writer = threading.Lock()
        if self.shared:
            event.listen(engine, "begin", _limit_lock_waits)
        else:
            event.listen(engine, "connect", _configure_sqlite)

    @contextmanager
    def querying(self) -> Iterator[Session]:
        """`db.session` in a context of its own, since streams and commands have no request."""
        if self._app:
            with _explaining_failure(), self._app.app_context():
                yield db.session()
        else:
            with _explaining_failure(), Session(self.engine) as session:
                yield session

    @contextmanager
    def changing(self) -> Iterator[Session]:
        """Like `querying`, for one transaction, which is on disk when the block ends."""
        with self._turn_to_write(), self.querying() as session:
            yield session
            session.commit()

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        with _explaining_failure(), self.engine.connect() as connection:
            yield connection

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """One transaction, which is on disk when the block ends."""
        with self._turn_to_write(), self.reading() as connection:
            yield connection
            connection.commit()

    @contextmanager
    def _turn_to_write(self) -> Iterator[None]:
        # SQLite makes a second writer sleep and poll; a lock hands over at once.
        if not self.shared and not self._sqlite_writer.acquire(timeout=LOCK_WAIT_SECONDS):
            raise Unavailable(_explained("locked"))
        try:
            yield
        finally:
            if not self.shared:
                self._sqlite_writer.release()


@contextmanager
def _explaining_failure() -> Iterator[None]:
    try:
        yield
    except IntegrityError:
        raise
    except (DBAPIError, PoolTimeout) as error:
        cause = getattr(error, "orig", error)
        log.warning("The database failed: %s", str(cause).partition("\n")[0])
        raise Unavailable(_explained(str(cause).lower())) from None


def _explained(cause: str) -> Phrase:
    if "full" in cause or "no space" in cause:
        return say("The server’s disk is full, so nothing was saved. Free some space and retry.")
    if "locked" in cause or "lock timeout" in cause:
        return say("Another program has locked the database, so nothing was saved. Try again.")
    if "i/o" in cause or "readonly" in cause:
        return say("The server can’t write to its disk, which may be full. Nothing was saved.")
    return say("The database isn’t answering. Try again in a moment.")
