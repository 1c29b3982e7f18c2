"""Keeping the computer from going to sleep while phones need it."""

import logging
from collections.abc import Callable
from contextlib import ExitStack

from companion.laptop.status import LaptopStatus

__all__ = ()

# A phone in a pocket has no stream, and a computer that was idle all evening would sleep at once.
LINGER_SECONDS = 30 * 60
_AWAKE = "A phone has joined. This computer stays awake while phones play; keep its lid open."
_CANNOT = (
    "A phone has joined, but Paper Crown can't keep this computer awake. "
    "Turn off sleep in its power settings, and keep its lid open."
)

_log = logging.getLogger(__name__)


class Wakefulness:
    """Use it from one thread only, as Windows ties the request to the thread."""

    def __init__(self, status: LaptopStatus, tell: Callable[[str], None]) -> None:
        self._status, self._tell = status, tell
        self._held = ExitStack()
        self._needed_until = 0.0

    def update(self, now: float, *, has_phones: bool) -> None:
        if has_phones:
            self._needed_until = now + LINGER_SECONDS
            if self._status.stays_awake is None:
                self._status.stays_awake = self._hold()
                self._tell(_AWAKE if self._status.stays_awake else _CANNOT)
        elif now > self._needed_until:
            self.release()

    def release(self) -> None:
        self._status.stays_awake = None
        try:
            self._held.close()
        except Exception as error:  # the system lets go when we end, anyway
            _log.info("Can't let this computer sleep again: %r", error)

    def _hold(self) -> bool:
        try:
            from wakepy import keep

            return bool(self._held.enter_context(keep.running(on_fail="pass")).active)
        except Exception as error:  # whatever it is, we can still serve
            _log.info("Can't keep this computer awake: %r", error)
            return False
