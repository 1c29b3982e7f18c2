"""One phone's stream of server-sent events."""

import asyncio

from a2wsgi.asgi_typing import Receive, Send

from companion.live.hub import BEAT_SECONDS, Channel, Hub
from companion.store.feed import Feed, board_event

_BEAT = b"event: beat\ndata:\n\n"
_GONE = b"event: gone\ndata:\n\n"


async def stream(
    hub: Hub, channel: Channel, alarm: asyncio.Event, feed: Feed, receive: Receive, send: Send
) -> None:
    hung_up = asyncio.ensure_future(_disconnection(receive))
    hung_up.add_done_callback(lambda _: alarm.set())
    loop = asyncio.get_running_loop()
    drawn, shown, farewell = None, feed.have, b""
    try:
        while not (hub.closing or hung_up.done()):
            alarm.clear()
            room, event = channel.room, _BEAT
            if room is None or room is not drawn:
                board = feed.draw(room) if room else None
                if room is None or board is None:
                    farewell = _GONE
                    break
                if board.digest != shown:
                    event = board_event(room, board)
                drawn, shown = room, board.digest
            await send({"type": "http.response.body", "body": event, "more_body": True})
            beat = loop.call_later(BEAT_SECONDS, alarm.set)
            await alarm.wait()
            beat.cancel()
        await send({"type": "http.response.body", "body": farewell})
    finally:
        hung_up.cancel()


async def _disconnection(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
