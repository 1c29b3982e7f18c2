"""A table at one moment, together with who may see it."""

import hmac
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

from companion.store.codes import hashed
from companion.table.actions import Undo
from companion.table.replay import Timeline, apply, undo
from companion.table.revisions import ImportGames
from companion.table.state import Entry, Table

# A phone's `player` once it has said that it is nobody in particular. None: not asked yet.
NOBODY = 0
# An undo replays a short game. In a longer one, this many earlier states are kept in memory.
_SHORT_GAME = 100
_UNDOS_KEPT = 40


class Phone(NamedTuple):
    number: int
    device: str
    player: int | None
    removed: bool


@dataclass(frozen=True, eq=False)
class Room:
    id: int
    access_version: int
    code: str
    watch_key: str
    host_key_hash: str
    host_phone: str | None
    locked: bool
    phones: Mapping[str, Phone]
    table: Table
    # The states that the next few undos lead back to, the nearest last.
    earlier: tuple[Table, ...] = ()
    # What this process last wrote in one go, if that was several entries.
    written_together: tuple[Entry, ...] = ()

    @property
    def revision(self) -> int:
        """Rises with every change of any kind."""
        return self.access_version + self.table.version

    @property
    def mark(self) -> str:
        """Names the table in a phone's storage. Unlike the code, it never changes."""
        return hashed(self.host_key_hash)[:10]

    @property
    def estimated_bytes(self) -> int:
        """Roughly the most memory that it takes, once every page has been drawn from it."""
        table = self.table
        people = len(table.names) + len(self.phones)
        # Each round has a cost of its own, which the entries of its players share.
        each_entry = 400 + 3000 // (len(table.present) or 1)
        last = table.last_standing and table.last_standing.action
        imported = len(last.games) if isinstance(last, ImportGames) else 0
        return 8000 + 700 * (people + imported) + each_entry * (table.version - table.started)

    def after(self, entry: Entry) -> "Room | None":
        """None for an undo that goes back further than is kept, which needs a replay."""
        if not isinstance(entry.action, Undo):
            earlier = (*self.earlier, self.table)[-_UNDOS_KEPT:] if _is_long(self.table) else ()
            return replace(self, table=apply(self.table, entry), earlier=earlier)
        if not self.earlier:
            return None
        table = undo(self.table, self.earlier[-1], entry.version)
        return replace(self, table=table, earlier=self.earlier[:-1])

    def replayed(self, timeline: Timeline) -> "Room":
        earlier = timeline.earlier(_UNDOS_KEPT) if _is_long(timeline.table) else ()
        return replace(self, table=timeline.table, earlier=earlier)

    def opens_with(self, host_key: str) -> bool:
        return hmac.compare_digest(hashed(host_key), self.host_key_hash)

    def player_on(self, phone: str | None) -> int | None:
        known = self.phones.get(phone or "")
        player = self.table.today(known.player or NOBODY) if known else NOBODY
        return player if player in self.table.by_id else None


def _is_long(table: Table) -> bool:
    return table.version - table.started > _SHORT_GAME
