"""The ASGI application: it does all waiting for clients, so that Flask's threads never do."""

import asyncio
import re
from contextlib import suppress
from typing import Any, cast
from weakref import WeakValueDictionary

from a2wsgi import WSGIMiddleware
from a2wsgi.asgi_typing import Receive, Scope, Send, SendEvent
from a2wsgi.wsgi_typing import WSGIApp

from companion.games.refusals import REFUSAL, Malformed, Refusal, TooFast, TooSlow
from companion.games.words import say
from companion.live import capacity
from companion.live.hub import Hub
from companion.live.stream import stream
from companion.network import client_key
from companion.settings import LARGEST_BODY, Settings
from companion.store.feed import FEED, Feed
from companion.store.rooms import Rooms

THREADS = 16
# Further requests of the same kind wait without a thread, so that a crowd which is waiting for
# one table leaves threads for the others. Prints are slow, so they don't count as their table's.
_THREADS_FOR_ONE_QUEUE = 4
_A_TABLES_PATH = re.compile(r"(/(?:t|watch|api/tables)/[^/]+)(?:$|/(?!print/))")
BODY_SECONDS = 10
# A large body gets more time for each part that arrives, down to this rate.
SLOWEST_BYTES_PER_SECOND = 50_000
LARGE_BODIES_AT_ONCE = 4


class AsgiApp:
    def __init__(self, wsgi: object, rooms: Rooms, settings: Settings) -> None:
        self.hub = Hub()
        self.rooms = rooms
        self._settings = settings
        self._wsgi = WSGIMiddleware(cast(WSGIApp, wsgi), workers=THREADS)
        self._large_bodies = 0
        self._queues: WeakValueDictionary[tuple[str, str], asyncio.Semaphore] = (
            WeakValueDictionary()
        )
        rooms.on_change, rooms.on_coming = self.hub.changed, self.hub.coming

    async def __call__(self, scope: dict[str, Any], receive: Receive, send: Send) -> None:
        try:
            answer = await self._answer(scope, receive)
            feed = scope.get(FEED)
            if feed and answer[0].get("status") == 200:
                await self._follow(scope, feed, answer[0], receive, send)
            else:
                for message in answer:
                    await send(message)
        except Refusal as refusal:
            await self._refuse(scope, refusal, send)

    async def _refuse(self, scope: dict[str, Any], refusal: Refusal, send: Send) -> None:
        """Flask words it, in the sender's language and as a page or JSON."""
        scope[REFUSAL] = refusal
        for message in _as_last_answer(await self._run_flask(scope, b"", 0)):
            await send(message)

    async def _answer(self, scope: dict[str, Any], receive: Receive) -> list[SendEvent]:
        headers = dict(scope["headers"])
        declared = int(headers.get(b"content-length", 0))
        limit = self._settings.body_limit(scope["path"])
        if declared > limit:
            # Flask refuses it by its length, in the sender's language, without reading it.
            return await self._run_flask(scope, b"", declared)
        large = limit > LARGEST_BODY and (
            declared > LARGEST_BODY or b"transfer-encoding" in headers
        )
        if large and self._settings.closed:
            # A stranger's upload must not take one of the few places, or any memory.
            answer = await self._run_flask({**scope, "method": "OPTIONS"}, b"", 0)
            if answer[0].get("status") != 200:
                return _as_last_answer(answer)
        if large and self._large_bodies >= LARGE_BODIES_AT_ONCE:
            raise TooFast(say("Several imports are under way. Try again in a minute."))
        self._large_bodies += large
        try:
            body = await _read_body(receive, limit)
            if REFUSAL in scope:  # left by the connection
                raise scope[REFUSAL]
            return await self._run_flask(scope, body, len(body))
        finally:
            self._large_bodies -= large

    async def _run_flask(self, scope: dict[str, Any], body: bytes, length: int) -> list[SendEvent]:
        framing = (b"content-length", b"transfer-encoding")
        headers = [header for header in scope["headers"] if header[0] not in framing]
        scope["headers"] = [*headers, (b"content-length", b"%d" % length)]
        scope[FEED] = None
        answer: list[SendEvent] = []

        async def receive() -> Any:
            return {"type": "http.request", "body": body}

        async def send(message: SendEvent) -> None:
            answer.append(message)

        async with self._queue_for(scope):
            await self._wsgi(cast(Scope, scope), receive, send)
        return answer

    def _queue_for(self, scope: dict[str, Any]) -> asyncio.Semaphore:
        table = _A_TABLES_PATH.match(scope["path"])
        kind = (scope["method"], table[1] if table else scope["path"])
        return self._queues.setdefault(kind, asyncio.Semaphore(_THREADS_FOR_ONE_QUEUE))

    async def _follow(
        self, scope: dict[str, Any], feed: Feed, start: Any, receive: Receive, send: Send
    ) -> None:
        client = client_key(scope["client"][0]) if scope.get("client") else ""
        streams = self.hub.streams
        if streams[client] >= self._settings.streams_per_address or streams.total() >= min(
            self._settings.streams, capacity.MOST_STREAMS
        ):
            raise TooFast(say("Too many phones are connected. Close some pages and retry."))
        with self.hub.listening(feed, client) as (channel, alarm):
            # A change between the view's look-up and now was told to nobody.
            with suppress(Refusal):
                latest = await asyncio.get_running_loop().run_in_executor(
                    self._wsgi.executor, self.rooms.by_id, feed.room.id
                )
                self.hub.update(feed.room.id, latest)
            headers = [header for header in start["headers"] if header[0] != b"content-length"]
            await send({"type": "http.response.start", "status": 200, "headers": headers})
            await stream(self.hub, channel, alarm, feed, receive, send)


def _as_last_answer(answer: list[SendEvent]) -> list[SendEvent]:
    start, *rest = cast(list[Any], answer)
    # The phone's cookie may not have been read, and a new one would cost it its seat.
    headers = [header for header in start["headers"] if header[0] != b"set-cookie"]
    start["headers"] = [*headers, (b"connection", b"close")]
    return [start, *rest]


async def _read_body(receive: Receive, limit: int) -> bytes:
    """The body, or a little more than `limit` of it."""
    body = bytearray()
    began = asyncio.get_running_loop().time()
    try:
        async with asyncio.timeout(BODY_SECONDS) as deadline:
            while len(body) <= limit:
                message = await receive()
                if message["type"] != "http.request":
                    raise Malformed(say("The request was cut off. Try again."))
                body += message.get("body", b"")
                if not message.get("more_body"):
                    break
                deadline.reschedule(began + BODY_SECONDS + len(body) / SLOWEST_BYTES_PER_SECOND)
    except TimeoutError:
        raise TooSlow(say("The request took too long to arrive. Try again.")) from None
    return bytes(body)
