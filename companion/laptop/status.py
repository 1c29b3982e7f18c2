"""What is known of the computer that serves, for its owner's page."""

import threading
from datetime import UTC, datetime
from typing import NamedTuple

from cachetools import LRUCache

from companion import network

__all__ = ()

_REMEMBERED_ARRIVALS = 20


class Arrival(NamedTuple):
    at: datetime
    address: str
    device: str


class LaptopStatus:
    def __init__(self) -> None:
        # Only while it is being announced.
        self.lasting_name: str | None = None
        self.name_is_taken = False
        # None while no phone needs it.
        self.stays_awake: bool | None = None
        self._arrivals: LRUCache[str, Arrival] = LRUCache(_REMEMBERED_ARRIVALS)
        self._lock = threading.Lock()

    def saw(self, address: str, device: str) -> None:
        with self._lock:
            self._arrivals[address] = Arrival(datetime.now(UTC), address, device)

    def forget_arrivals(self) -> None:
        """They say nothing about a new network."""
        with self._lock:
            self._arrivals.clear()

    def arrivals(self) -> list[Arrival]:
        """The other devices that have got through, latest first."""
        with self._lock:
            arrivals = sorted(self._arrivals.values(), reverse=True)
        own = network.own_clients()
        return [each for each in arrivals if network.client_key(each.address) not in own]
