"""How a web view asks the live server to keep a phone up to date."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from companion.store.room import Room

# The key in a request's ASGI scope under which a view leaves its feed.
FEED = "companion.feed"
GONE = b"event: gone\ndata:\n\n"


class Board(NamedTuple):
    # UTF-8 on one line, as an event needs it.
    html: bytes
    # Equal for two boards that look the same.
    digest: str


@dataclass(frozen=True)
class Feed:
    room: Room
    # Gives None once the viewer may no longer see the room.
    draw: Callable[[Room], Board | None]
    # The digest of the board that the phone already shows.
    have: str | None = None


def board_event(room: Room, board: Board) -> bytes:
    return b"event: board\nid: %d\ndata: %b\n\n" % (room.table.version, board.html)
