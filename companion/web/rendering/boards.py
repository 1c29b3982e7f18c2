"""The part of a page that stays live, drawn for a page, an answer or a stream."""

import hashlib
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from flask import Response, request
from markupsafe import Markup

from companion.store.feed import FEED, Board, Feed, board_event
from companion.store.room import Room
from companion.web.rendering.pieces import GAP, Macro
from companion.web.rendering.table_view import TableView, Viewer
from companion.web.rendering.templating import CSRF_FIELD, macros, with_csrf

# Each is a template in templates/boards, and all but the first a page under /t/CODE.
VIEWS = ("table", "players", "games", "sheet", "hat")
_CSRF_FIELD = CSRF_FIELD.encode()


class _Stencil(NamedTuple):
    """The table's board, drawn once for all phones, with gaps where they differ."""

    parts: list[bytes]
    gaps: list[Macro]
    digest: bytes


def draw(room: Room, viewer: Viewer, view: str, typed: Mapping[str, str]) -> Board:
    """`typed` is what a refused form held, to be shown again."""
    v = TableView(room, viewer, typed=typed)
    html = _one_line(macros(viewer.language, f"boards/{view}.html").board(v))
    return Board(html, _digest(html))


@lru_cache(maxsize=128)
def board(room: Room, viewer: Viewer, view: str) -> Board:
    if view != "table":
        return draw(room, viewer, view, {})
    stencil, v = _stencil(room, viewer.language), TableView(room, viewer)
    own = [_one_line(fill(v)) for fill in stencil.gaps]
    parts = [b""] * (2 * len(own) + 1)
    parts[::2], parts[1::2] = stencil.parts, own
    return Board(b"".join(parts), _digest(b"".join([stencil.digest, *own])))


@lru_cache(maxsize=32)
def _stencil(room: Room, language: str) -> _Stencil:
    v = TableView(room, Viewer(language))
    v.gaps = []
    html = _one_line(macros(language, "boards/table.html").board(v))
    return _Stencil(html.split(GAP.encode()), v.gaps, _digest(html).encode())


def _one_line(html: str) -> bytes:
    return html.encode().replace(b"\n", b" ").replace(b"\r", b" ")


def _digest(html: bytes) -> str:
    return hashlib.sha256(html).hexdigest()[:12]


def with_token(drawn: Board, token: Callable[[], str]) -> Board:
    """With the CSRF field filled in, on the few boards that have forms of their own."""
    if _CSRF_FIELD not in drawn.html:
        return drawn
    return Board(with_csrf(drawn.html.decode(), token()).encode(), drawn.digest)


def for_page(drawn: Board, events: str) -> dict[str, Any]:
    return {"board": Markup(drawn.html.decode()), "digest": drawn.digest, "events": events}


def event_stream(room: Room, draw_for: Callable[[Room], Board | None]) -> Response:
    """The live server takes the stream over. Without it, the answer is one board."""
    scope = request.environ.get("asgi.scope", {})
    first = b""
    if FEED in scope and request.method == "GET":
        scope[FEED] = Feed(room, draw_for, request.args.get("have"))
    elif drawn := draw_for(room):
        first = board_event(room, drawn)
    headers = {"Cache-Control": "no-store", "X-Accel-Buffering": "no"}
    return Response(first, mimetype="text/event-stream", headers=headers)
