"""Who is listening to which table. All but `changed` and `watched` run on the event loop."""

import asyncio
from collections import Counter
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field

from companion.store.room import Room

BEAT_SECONDS = 3


@dataclass
class Channel:
    """Holds only the latest room, so a slow listener skips boards and never builds a queue."""

    room: Room | None
    alarms: set[asyncio.Event] = field(default_factory=set)

    def wake(self) -> None:
        for alarm in self.alarms:
            alarm.set()


class Hub:
    def __init__(self) -> None:
        self.closing = False
        self.streams: Counter[str] = Counter()
        self._channels: dict[int, Channel] = {}
        self._loop: asyncio.AbstractEventLoop | None = None

    def watched(self) -> Collection[int]:
        return self._channels

    def changed(self, table_id: int, room: Room | None) -> None:
        if self._loop and table_id in self._channels:
            with suppress(RuntimeError):  # the loop has closed
                self._loop.call_soon_threadsafe(self.update, table_id, room)

    def update(self, table_id: int, room: Room | None) -> None:
        channel = self._channels.get(table_id)
        # Threads may report out of order.
        if channel and channel.room and (room is None or room.revision > channel.room.revision):
            channel.room = room
            channel.wake()

    @contextmanager
    def listening(self, room: Room, client: str) -> Iterator[tuple[Channel, asyncio.Event]]:
        self._loop = asyncio.get_running_loop()
        channel = self._channels.setdefault(room.id, Channel(room))
        alarm = asyncio.Event()
        channel.alarms.add(alarm)
        self.streams[client] += 1
        try:
            yield channel, alarm
        finally:
            self.streams[client] -= 1
            if not self.streams[client]:
                del self.streams[client]
            channel.alarms.remove(alarm)
            if not channel.alarms:
                del self._channels[room.id]

    def close(self) -> None:
        """End every stream; the server can't stop while one is open."""
        self.closing = True
        for channel in self._channels.values():
            channel.wake()
