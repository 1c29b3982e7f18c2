"""A `.local` name that stays the same when the computer's address changes."""

import hmac
import logging
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress

from companion.laptop.status import LaptopStatus

__all__ = ()

# No vowels, so that it spells no word, and nothing that looks like another character.
_LETTERS = "bcdfghjkmnpqrstvwxz23479"
_SERVICE = "_http._tcp.local."
_ASKING_MILLISECONDS = 1000
# Phones forget an old address after this long.
_CACHE_SECONDS = 30

_log = logging.getLogger(__name__)


def name_from(secret: str) -> str:
    """Each data folder has its own, so that two servers on one network never swap names."""
    digest = hmac.digest(secret.encode(), b"lasting name", "sha256")
    return f"crown-{''.join(_LETTERS[byte % len(_LETTERS)] for byte in digest[:4])}.local"


class Announcement:
    def __init__(
        self, name: str, port: int, status: LaptopStatus, tell: Callable[[str], None]
    ) -> None:
        self._name, self._port, self._status, self._tell = name, port, status, tell
        self._running = ExitStack()

    def move_to(self, addresses: Sequence[str]) -> None:
        self.withdraw()
        if not addresses:
            return
        try:
            self._announce(addresses)
        except Exception as error:  # whatever it is, the address still works
            _log.info("Can't announce %s: %r", self._name, error)
            self.withdraw()
            self._tell("Paper Crown can't announce a lasting name here. Its address still works.")

    def withdraw(self) -> None:
        self._status.lasting_name, self._status.name_is_taken = None, False
        with suppress(Exception):  # its network may be gone
            self._running.close()

    def _announce(self, addresses: Sequence[str]) -> None:
        from zeroconf import AddressResolverIPv4, ServiceInfo, Zeroconf

        # It would print a traceback for each goodbye to a network that is gone.
        logging.getLogger("zeroconf").setLevel(logging.CRITICAL)
        zeroconf = self._running.enter_context(Zeroconf(interfaces=list(addresses)))
        holder = AddressResolverIPv4(f"{self._name}.")
        holder.request(zeroconf, _ASKING_MILLISECONDS)
        if others := set(holder.parsed_addresses()).difference(addresses):
            self.withdraw()
            self._status.name_is_taken = True
            self._tell(
                f"The computer at {min(others)} already has the name {self._name}, "
                "probably from a copy of this data folder. Printed tents lead there."
            )
            return
        service = ServiceInfo(
            _SERVICE,
            f"Paper Crown ({self._name.removesuffix('.local')}).{_SERVICE}",
            port=self._port,
            server=f"{self._name}.",
            parsed_addresses=list(addresses),
            host_ttl=_CACHE_SECONDS,
        )
        zeroconf.register_service(service, allow_name_change=True)
        self._status.lasting_name = self._name
        self._tell(f"Its lasting address, for printed tents, is http://{self._name}:{self._port}")
