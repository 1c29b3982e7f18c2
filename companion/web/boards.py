"""The part of a page that stays live, drawn for a page, an answer or a stream."""

import hashlib
from collections.abc import Callable
from functools import lru_cache
from typing import Any

from flask import Response, request
from markupsafe import Markup

from companion.store.feed import FEED, Board, Feed, board_event
from companion.store.room import Room
from companion.web.scene import Scene, Viewer
from companion.web.templating import environment

# Each is a template in templates/boards, and all but the first a page under /t/CODE.
VIEWS = ("table", "players", "games", "sheet", "hat")


def draw(room: Room, viewer: Viewer, view: str, **values: object) -> Board:
    template = environment(viewer.language).get_template(f"boards/{view}.html")
    html = template.render({"v": Scene(room, viewer), "typed": {}, **values})
    return Board(html, hashlib.blake2s(html.encode(), digest_size=6).hexdigest())


@lru_cache(maxsize=128)
def board(room: Room, viewer: Viewer, view: str) -> Board:
    return draw(room, viewer, view)


def for_page(drawn: Board, events: str) -> dict[str, Any]:
    return {"board": Markup(drawn.html), "digest": drawn.digest, "events": events}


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
