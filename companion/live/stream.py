"""One phone's stream of server-sent events."""

import asyncio

from a2wsgi.asgi_typing import Receive, Send

from companion.live.hub import BEAT_SECONDS, Channel, Hub
from companion.store.feed import GONE, Feed, board_event
from companion.store.room import Room

_BEAT = b"event: beat\ndata:\n\n"


class _Screen:
    """What the phone shows. Only a digest is kept, since a hall has a thousand of these."""

    def __init__(self, feed: Feed) -> None:
        self.gone = False
        self._draw, self._digest = feed.draw, feed.have
        self._revision = -1

    def next_event(self, room: Room | None) -> bytes:
        if room and room.revision == self._revision:
            return _BEAT
        board = self._draw(room) if room else None
        if room is None or board is None:
            self.gone = True
            return GONE
        unchanged = board.digest == self._digest
        self._revision, self._digest = room.revision, board.digest
        return _BEAT if unchanged else board_event(room, board)


async def stream(
    hub: Hub, channel: Channel, alarm: asyncio.Event, feed: Feed, receive: Receive, send: Send
) -> None:
    hung_up = asyncio.ensure_future(_disconnection(receive))
    hung_up.add_done_callback(lambda _: alarm.set())
    loop, screen = asyncio.get_running_loop(), _Screen(feed)
    try:
        while not (hub.closing or hung_up.done()):
            alarm.clear()
            await _send_part(send, screen.next_event(channel.room))
            if screen.gone:
                break
            beat = loop.call_later(BEAT_SECONDS, alarm.set)
            await alarm.wait()
            beat.cancel()
        await send({"type": "http.response.body", "body": b""})
    finally:
        hung_up.cancel()


async def _send_part(send: Send, event: bytes) -> None:
    await send({"type": "http.response.body", "body": event, "more_body": True})


async def _disconnection(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
