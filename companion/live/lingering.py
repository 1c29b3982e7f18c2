"""Closing a connection so that a client who is still sending gets the answer."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import Any

__all__ = ()

_LINGER_SECONDS = 60


class LingeringTransport:
    """Stands in for a transport.

    Closing a socket with unread bytes resets the connection, and the client may lose the answer.
    So this closes only the sending side, and gives the client time to finish and hang up.
    """

    def __init__(self, transport: asyncio.Transport, more_is_coming: Callable[[], bool]) -> None:
        self._transport = transport
        self._more_is_coming = more_is_coming
        self._timer: asyncio.TimerHandle | None = None

    def __getattr__(self, name: str) -> Any:
        return getattr(self._transport, name)

    def write(self, data: bytes) -> None:
        if self._timer is None:
            self._transport.write(data)

    def is_closing(self) -> bool:
        return self._timer is not None or self._transport.is_closing()

    def close(self) -> None:
        # A second call, as when the server stops, does not wait.
        if self.is_closing() or not self._more_is_coming():
            if self._timer:
                self._timer.cancel()
            self._transport.close()
            return
        self._timer = asyncio.get_running_loop().call_later(_LINGER_SECONDS, self._transport.abort)
        self._transport.resume_reading()
        with suppress(OSError):  # the client has gone
            self._transport.write_eof()
