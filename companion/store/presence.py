"""Noticing another server on the same data folder.

Each server holds a read lock on an empty SQLite file. SQLite's locks work on every system, and
they end with their process, so a crash leaves nothing to clear away.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

__all__ = ()

_TURN_SECONDS = 5


@contextmanager
def serving_from(folder: Path) -> Iterator[bool]:
    """Mark the folder as in use, and tell whether another server had done so."""
    in_use, serving = False, folder / "serving.lock"
    with ExitStack() as held:
        # Only a warning depends on this, so a folder that can't be locked is still served.
        with suppress(sqlite3.Error), _opened(folder / "starting.lock", _TURN_SECONDS) as turn:
            # One at a time, or two that start together could miss each other.
            turn.execute("BEGIN EXCLUSIVE")
            in_use = _is_locked(serving)
            reader = held.enter_context(_opened(serving))
            reader.execute("BEGIN")
            reader.execute("SELECT * FROM sqlite_master").fetchall()
        yield in_use


def _is_locked(path: Path) -> bool:
    with _opened(path) as connection:
        try:
            connection.execute("BEGIN EXCLUSIVE")
        except sqlite3.OperationalError as error:
            return error.sqlite_errorcode == sqlite3.SQLITE_BUSY
    return False


def _opened(path: Path, wait_seconds: float = 0) -> closing[sqlite3.Connection]:
    return closing(sqlite3.connect(path, timeout=wait_seconds, isolation_level=None))
