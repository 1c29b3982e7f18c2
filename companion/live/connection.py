"""Limits on connections: their number, the size of a head, and how long a client may stall."""

import asyncio
import socket
import weakref
from contextlib import suppress
from typing import Any, cast

from httptools import HttpRequestParser
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from companion.games.refusals import REFUSAL, HeadTooLarge
from companion.games.words import say
from companion.live import capacity
from companion.live.lingering import LingeringTransport

LARGEST_HEAD = 64 * 1024
HEAD_SECONDS = 20
STALL_SECONDS = 30
# It ends a head, and also a chunked body.
_BLANK_LINE = b"\r\n\r\n"
# These choose a refusal's language and form.
_KEPT_HEADERS = (b"accept-language", b"cookie", b"x-tap")


class LimitedProtocol(HttpToolsProtocol):
    _head_timer: asyncio.TimerHandle | None = None
    _stall_timer: asyncio.TimerHandle | None = None
    # Counts a head, and likewise the trailers after a chunked body.
    _head_bytes = 0
    _in_body = False
    # Of a body with a declared length.
    _body_bytes_left = 0
    # The last bytes received, since a blank line may be split between packets.
    _tail = b""
    _asked_to_upgrade = False
    _refused = False

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        # Weakly, or each closed connection would stay in memory until a full garbage collection.
        this = weakref.proxy(self)
        lingering = LingeringTransport(transport, lambda: this._in_body or this._refused)
        super().connection_made(cast(asyncio.Transport, lingering))
        self.url, self.headers = b"", []
        self._expect_head()
        _send_without_delay(transport)
        if len(self.connections) > capacity.MOST_CONNECTIONS:
            self._make_room()

    def _make_room(self) -> None:
        """Drop the connection that has been idle longest or, if all are busy, this new one.

        Browsers keep spare connections, and open another when they find one closed.
        """
        idle_until = {
            each: timer.when()
            for each in cast(set[LimitedProtocol], self.connections)
            if (timer := each.timeout_keep_alive_task)
            and not each.transport.get_write_buffer_size()
        }
        dropped = min(idle_until, key=idle_until.__getitem__, default=self)
        dropped.transport.abort()
        # At once, as more connections may be made before `connection_lost` is called.
        self.connections.discard(dropped)

    def connection_lost(self, exc: Exception | None) -> None:
        for timer in (self._head_timer, self._stall_timer):
            if timer:
                timer.cancel()
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        """The parser doesn't say where a head ends, so it gets pieces that end where one may."""
        start, searched = len(self._tail), 0
        data = self._tail + data
        self._tail = data[1 - len(_BLANK_LINE) :]
        self._asked_to_upgrade = False
        while start < len(data) and not (self._refused or self.transport.is_closing()):
            end = min(len(data), start + (self._body_bytes_left or LARGEST_HEAD - self._head_bytes))
            if not self._body_bytes_left and (blank := data.find(_BLANK_LINE, searched, end)) >= 0:
                end = searched = blank + len(_BLANK_LINE)
            else:
                searched = max(searched, end + 1 - len(_BLANK_LINE))
            self._head_bytes += end - start
            super().data_received(data[start:end])
            start = end
            if self._asked_to_upgrade:
                break  # what follows is not HTTP
            if self._head_bytes >= LARGEST_HEAD and not self.transport.is_closing():
                self._refuse()

    def on_message_begin(self) -> None:
        super().on_message_begin()
        if self._head_timer is None:
            self._expect_head()

    def on_headers_complete(self) -> None:
        if self._head_timer:
            self._head_timer.cancel()
        self._head_timer = None
        self._head_bytes, self._in_body = 0, True
        self._body_bytes_left = int(dict(self.headers).get(b"content-length", 0))
        self._asked_to_upgrade = self.parser.should_upgrade()
        super().on_headers_complete()

    def on_body(self, body: bytes) -> None:
        self._head_bytes = 0
        self._body_bytes_left = max(0, self._body_bytes_left - len(body))
        super().on_body(body)

    def on_message_complete(self) -> None:
        super().on_message_complete()
        self._head_bytes, self._in_body, self._body_bytes_left = 0, False, 0
        self.url, self.headers = b"", []

    def _refuse(self) -> None:
        """The application answers, so that it is in turn and reads like any other refusal."""
        self._refused = True
        if not self._in_body:
            stand_in = self._short_head()
            self.parser = HttpRequestParser(self)
            super().data_received(stand_in)
        elif self.cycle.response_started:
            self.transport.close()
        else:
            self.on_message_complete()
        cast(dict[str, Any], self.scope)[REFUSAL] = HeadTooLarge(
            say(
                "The request’s address and headers are over the limit of %(most)s KB. "
                "Clear this site’s cookies or shorten the address, and try again.",
                most=LARGEST_HEAD // 1024,
            )
        )

    def _short_head(self) -> bytes:
        method = b"HEAD" if self.url and self.parser.get_method() == b"HEAD" else b"GET"
        path = b"/api/" if self.url.startswith(b"/api/") else b"/"
        headers = [b"%b: %b" % header for header in self.headers if header[0] in _KEPT_HEADERS]
        return b"\r\n".join([b"%b %b HTTP/1.1" % (method, path), *headers]) + _BLANK_LINE

    def pause_writing(self) -> None:
        super().pause_writing()
        self._expect_progress()

    def resume_writing(self) -> None:
        if self._stall_timer:
            self._stall_timer.cancel()
        super().resume_writing()

    def _expect_head(self) -> None:
        self._head_timer = self.loop.call_later(HEAD_SECONDS, self.transport.abort)

    def _expect_progress(self) -> None:
        unsent = self.transport.get_write_buffer_size()
        self._stall_timer = self.loop.call_later(STALL_SECONDS, self._check_progress, unsent)

    def _check_progress(self, unsent_before: int) -> None:
        if self.transport.get_write_buffer_size() < unsent_before:
            self._expect_progress()
        else:
            self.transport.abort()


def _send_without_delay(transport: asyncio.Transport) -> None:
    """uvloop does this itself. Otherwise a body waits some 40 ms for its head's acknowledgement."""
    if connection := transport.get_extra_info("socket"):
        with suppress(OSError):  # the client has gone
            connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
