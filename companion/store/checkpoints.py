"""The table as it was before each game's start, stored so that nobody need replay a whole log."""

import threading
from collections.abc import Sequence
from contextlib import suppress
from weakref import WeakValueDictionary

import msgspec
from sqlalchemy import Connection, delete, insert, select, update

from companion.games.game import Game
from companion.games.refusals import Unavailable
from companion.store import log
from companion.store.database import Database
from companion.store.models import CheckpointRow, TableRow
from companion.table.actions import Undo
from companion.table.replay import Timeline, replay
from companion.table.state import Table
from companion.table.stored import FromNewerRelease, read_table

__all__ = ()

# Raise this when the fields of `Table` change so that a stored one would be misread.
TABLE_STATE_VERSION = 1
# The first release marked its checkpoints with a digest of its source.
_FORMER_VERSIONS = {"a9033280d13f": "1.1.1"}
# Other tables' taps get their turn at the disk between these.
_ROWS_A_TRANSACTION = 100


def versions_for(game: Game | None = None) -> str:
    """The versions that a checkpoint depends on. One with other versions is stale."""
    game_versions = f"{game.rules_version}.{game.state_version}" if game else "1.1"
    return f"{TABLE_STATE_VERSION}.{game_versions}"


def add(connection: Connection, table_id: int, checkpoints: Sequence[tuple[int, Table]]) -> None:
    rows = [
        {
            "table_id": table_id,
            "version": version,
            "game_number": before.game_number,
            "versions": versions_for(before.game),
            "state": msgspec.json.encode(before).decode(),
        }
        for version, before in checkpoints
    ]
    if rows:
        connection.execute(insert(CheckpointRow), rows)


def drop(connection: Connection, table_id: int, since: int) -> None:
    of_table = delete(CheckpointRow).where(CheckpointRow.table_id == table_id)
    connection.execute(of_table.where(CheckpointRow.version >= since))


def replay_latest_game(connection: Connection, table_id: int, version: int) -> Timeline | None:
    """The table at that version, replayed from its last checkpoint, if there is a usable one."""
    row = connection.execute(
        select(CheckpointRow.version, CheckpointRow.versions, CheckpointRow.state)
        .where(CheckpointRow.table_id == table_id, CheckpointRow.version <= version)
        .order_by(CheckpointRow.version.desc())
        .limit(1)
    ).first()
    if row and (before := _read(row.versions, row.state)):
        return replay(log.entries(connection, table_id, row.version, version), before)
    return None


def read_games(
    connection: Connection, table_id: int, version: int, numbers: Sequence[int]
) -> list[Table] | None:
    """The table as each of these games left it, if all their checkpoints are usable.

    The numbers rise, and pass over only recorded games, which have no checkpoints.
    """
    if not numbers:
        return []
    rows = connection.execute(
        select(CheckpointRow.versions, CheckpointRow.state)
        .where(
            CheckpointRow.table_id == table_id,
            CheckpointRow.version <= version,
            CheckpointRow.game_number.between(numbers[0], numbers[-1]),
        )
        .order_by(CheckpointRow.version)
    )
    tables = [table for row in rows if (table := _read(row.versions, row.state))]
    return tables if len(tables) == len(numbers) else None


def _read(written_with: str, state: str) -> Table | None:
    written_with = _FORMER_VERSIONS.get(written_with, written_with)
    try:
        _, rules_version, _ = map(int, written_with.split("."))
        table = read_table(state, rules_version)
    except (ValueError, TypeError, KeyError, msgspec.MsgspecError, FromNewerRelease):
        # Whatever is wrong with it, the log has the last word.
        return None
    return table if versions_for(table.game) == written_with else None


class History:
    """Reads tables through their checkpoints, and rebuilds stale ones from the log."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._locks: WeakValueDictionary[int, threading.RLock] = WeakValueDictionary()
        self._locks_lock = threading.Lock()

    def one_at_a_time(self, table_id: int) -> threading.RLock:
        """Held while a table is loaded or rebuilt, so that a crowd waits and shares the result."""
        with self._locks_lock:
            return self._locks.setdefault(table_id, threading.RLock())

    def timeline(self, table_id: int, version: int) -> Timeline:
        """The table at that version, with the way back to before its latest game."""

        def stored() -> Timeline | None:
            with self._database.reading() as connection:
                return replay_latest_game(connection, table_id, version)

        if timeline := stored():
            return timeline
        with self.one_at_a_time(table_id):
            return stored() or self._rebuild(table_id, version)

    def games(self, table_id: int, version: int, numbers: Sequence[int]) -> list[Table]:
        """The table as each of these games, all before the latest, left it."""

        def stored() -> list[Table] | None:
            with self._database.reading() as connection:
                return read_games(connection, table_id, version, numbers)

        def rebuilt() -> list[Table]:
            checkpoints = self._rebuild(table_id, version).checkpoints()
            return [t for _, t in checkpoints if numbers[0] <= t.game_number <= numbers[-1]]

        if (tables := stored()) is not None:
            return tables
        with self.one_at_a_time(table_id):
            return stored() or rebuilt()

    def _rebuild(self, table_id: int, version: int) -> Timeline:
        with self._database.reading() as connection:
            entries = log.entries(connection, table_id, 0, version)
        timeline = replay(entries)
        checkpoints = timeline.checkpoints()
        # Only speed depends on storing them, so a full disk must not hide the table.
        with suppress(Unavailable):
            for first in range(0, len(checkpoints), _ROWS_A_TRANSACTION):
                self._replace(table_id, version, checkpoints[first : first + _ROWS_A_TRANSACTION])
        return timeline

    def _replace(self, table_id: int, as_of: int, checkpoints: Sequence[tuple[int, Table]]) -> None:
        with self._database.writing() as connection:
            # This changes nothing, but holds back the table's next action until the commit.
            hold = update(TableRow).where(TableRow.id == table_id).values(locked=TableRow.locked)
            if not connection.execute(hold).rowcount:
                return
            since = log.entries(connection, table_id, as_of + 1)
            undone = {entry.action.of for entry in since if isinstance(entry.action, Undo)}
            old = CheckpointRow.version.between(checkpoints[0][0], checkpoints[-1][0])
            connection.execute(delete(CheckpointRow).where(CheckpointRow.table_id == table_id, old))
            add(connection, table_id, [each for each in checkpoints if each[0] not in undone])
