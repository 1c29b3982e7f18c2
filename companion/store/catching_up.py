"""Bringing the watched tables up to date with what other processes wrote."""

import logging
import traceback
from collections.abc import Callable, Collection

from sqlalchemy import bindparam, select

from companion.store.models import REVISION, TableRow
from companion.store.rooms import Rooms

__all__ = ()

# Databases limit the parameters of one statement.
_IDS_AT_ONCE = 500
_REVISIONS = select(TableRow.id, REVISION).where(TableRow.id.in_(bindparam("ids", expanding=True)))

_log = logging.getLogger(__name__)


class CatchUp:
    def __init__(
        self, rooms: Rooms, watched: Callable[[], Collection[int]], shown: Callable[[int], int]
    ) -> None:
        """`shown` gives the revision that a table's phones have."""
        self._rooms = rooms
        self._watched = watched
        self._shown = shown
        self._unreadable: set[int] = set()

    def all_tables(self) -> None:
        """One query finds the tables that are behind, and only those are read."""
        watched = list(self._watched())
        self._unreadable.intersection_update(watched)
        for first in range(0, len(watched), _IDS_AT_ONCE):
            ids = watched[first : first + _IDS_AT_ONCE]
            with self._rooms.database.reading() as connection:
                rows = connection.execute(_REVISIONS, {"ids": ids})
                stored = {row.id: row.revision for row in rows}
            for table_id in ids:
                revision = stored.get(table_id)
                if revision is None or revision > self._shown(table_id):
                    self.one_table(table_id)

    def one_table(self, table_id: int) -> None:
        if table_id not in self._watched():
            return
        try:
            self._rooms.on_change(table_id, self._rooms.by_id(table_id))
        except Exception as error:
            # It stays behind, so it is tried again and again. Once in the log is enough.
            if table_id not in self._unreadable:
                _log.error("Can't refresh table number %d: %s", table_id, without_message(error))
            self._unreadable.add(table_id)
        else:
            self._unreadable.discard(table_id)


def without_message(error: Exception) -> str:
    """An error's kind and place, for the log. Its message might quote a table's code."""
    return f"{type(error).__name__}\n{''.join(traceback.format_tb(error.__traceback__))}".rstrip()
