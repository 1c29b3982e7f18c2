"""Who is listening to which table.

Other threads may call `watched`, `shown`, `changed` and `coming`.
"""

import asyncio
from collections import Counter
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import partial
from itertools import islice

from companion.store.feed import Feed
from companion.store.room import Room

BEAT_SECONDS = 3
DRAWN_AHEAD = 20


@dataclass
class Channel:
    """Holds only the latest room, so a slow listener skips boards and never builds a queue."""

    room: Room | None
    listeners: dict[asyncio.Event, Feed] = field(default_factory=dict)

    def wake(self) -> None:
        for alarm in self.listeners:
            alarm.set()


class Hub:
    def __init__(self) -> None:
        self.closing = False
        self.streams: Counter[str] = Counter()
        self._channels: dict[int, Channel] = {}
        self._loop: asyncio.AbstractEventLoop | None = None

    def watched(self) -> Collection[int]:
        return self._channels

    def shown(self, table_id: int) -> int:
        """The revision that a table's phones have, or -1."""
        channel = self._channels.get(table_id)
        room = channel.room if channel else None
        return room.revision if room else -1

    def changed(self, table_id: int, room: Room | None) -> None:
        self._on_the_loop(table_id, partial(self.update, table_id, room))

    def coming(self, room: Room) -> None:
        self._on_the_loop(room.id, partial(self._draw_ahead, room))

    def _on_the_loop(self, table_id: int, work: Callable[[], None]) -> None:
        if self._loop and table_id in self._channels:
            with suppress(RuntimeError):  # the loop has closed
                self._loop.call_soon_threadsafe(work)

    def _draw_ahead(self, room: Room) -> None:
        """Use the wait for the disk. The boards are cached, and sent only after the commit."""
        if channel := self._channels.get(room.id):
            for feed in islice(channel.listeners.values(), DRAWN_AHEAD):
                feed.draw(room)

    def update(self, table_id: int, room: Room | None) -> None:
        channel = self._channels.get(table_id)
        # Threads may report out of order.
        if channel and channel.room and (room is None or room.revision > channel.room.revision):
            channel.room = room
            channel.wake()

    @contextmanager
    def listening(self, feed: Feed, client: str) -> Iterator[tuple[Channel, asyncio.Event]]:
        self._loop = asyncio.get_running_loop()
        room = feed.room
        channel = self._channels.setdefault(room.id, Channel(room))
        alarm = asyncio.Event()
        channel.listeners[alarm] = feed
        self.streams[client] += 1
        try:
            yield channel, alarm
        finally:
            self.streams[client] -= 1
            if not self.streams[client]:
                del self.streams[client]
            del channel.listeners[alarm]
            if not channel.listeners:
                del self._channels[room.id]

    def close(self) -> None:
        """End every stream; the server can't stop while one is open."""
        self.closing = True
        for channel in self._channels.values():
            channel.wake()
