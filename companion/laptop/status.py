"""What is known of the computer that serves, for its owner's page."""

import threading
from datetime import UTC, datetime
from typing import NamedTuple

from cachetools import LRUCache

from companion import network

__all__ = ()

_REMEMBERED_ARRIVALS = 20


class Caller(NamedTuple):
    address: str
    device: str


class LaptopStatus:
    def __init__(self) -> None:
        # Only while it is being announced.
        self.lasting_name: str | None = None
        self.name_is_taken = False
        # None while no phone needs it.
        self.stays_awake: bool | None = None
        self._arrivals: LRUCache[Caller, datetime] = LRUCache(_REMEMBERED_ARRIVALS)
        self._lock = threading.Lock()

    def saw(self, caller: Caller) -> None:
        with self._lock:
            self._arrivals[caller] = datetime.now(UTC)

    def forget_arrivals(self) -> None:
        """They say nothing about a new network."""
        with self._lock:
            self._arrivals.clear()

    def arrivals(self, besides: Caller) -> list[tuple[datetime, Caller]]:
        """The devices that have got through, latest first. This computer is not one of them."""
        own = network.own_addresses()
        with self._lock:
            arrivals = sorted(((at, caller) for caller, at in self._arrivals.items()), reverse=True)
        return [(at, each) for at, each in arrivals if each != besides and each.address not in own]
