"""A table at one moment, together with who may see it."""

import hmac
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from companion.store.codes import hashed
from companion.table.state import Table

# A phone's `player` once it has said that it is nobody in particular. None: not asked yet.
NOBODY = 0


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

    @property
    def revision(self) -> int:
        """Rises with every change of any kind."""
        return self.access_version + self.table.version

    @property
    def mark(self) -> str:
        """Names the table in a phone's storage. Unlike the code, it never changes."""
        return hashed(self.host_key_hash)[:10]

    def opens_with(self, host_key: str) -> bool:
        return hmac.compare_digest(hashed(host_key), self.host_key_hash)

    def player_on(self, phone: str | None) -> int | None:
        known = self.phones.get(phone or "")
        return known.player if known and known.player in self.table.by_id else None
