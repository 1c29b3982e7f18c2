"""A thread that watches the network and the phones for as long as the server runs."""

import threading
import time
from collections.abc import Callable, Collection

from companion import network
from companion.laptop.awake import Wakefulness
from companion.laptop.lasting_name import Announcement, name_from
from companion.laptop.status import LaptopStatus
from companion.settings import Settings

__all__ = ()

_LOOK_SECONDS = 2
_FAREWELL_SECONDS = 3


class Caretaker(threading.Thread):
    """`clients` holds the `client_key` of everyone who has a table open."""

    def __init__(
        self,
        settings: Settings,
        secret: str,
        status: LaptopStatus,
        clients: Collection[str],
        tell: Callable[[str], None],
        on_new_address: Callable[[], None],
    ) -> None:
        super().__init__(name="caretaker", daemon=True)
        self._settings, self._clients, self._on_new_address = settings, clients, on_new_address
        self._status = status
        self._wakefulness = Wakefulness(status, tell)
        self._announcement = Announcement(name_from(secret), settings.port, status, tell)
        self._addresses = network.reachable_addresses(settings.host)
        self._stopping = threading.Event()

    def run(self) -> None:
        self._announce()
        while not self._stopping.wait(_LOOK_SECONDS):
            try:
                addresses = network.reachable_addresses(self._settings.host)
                has_phones = not network.own_clients().issuperset(list(self._clients))
            except OSError:  # an interface went away while they were being listed
                continue
            self._wakefulness.update(time.monotonic(), has_phones=has_phones)
            if addresses != self._addresses and not self._settings.public_url:
                self._addresses = addresses
                self._status.forget_arrivals()
                self._on_new_address()
                self._announce()
        self._wakefulness.release()
        self._announcement.withdraw()

    def stop(self) -> None:
        self._stopping.set()
        if self.is_alive():
            self.join(_FAREWELL_SECONDS)

    def _announce(self) -> None:
        if not self._settings.public_url:
            self._announcement.move_to(list(filter(network.is_private_ipv4, self._addresses)))
