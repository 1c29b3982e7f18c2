"""The part of a page that stays live, drawn for a page, an answer or a stream."""

import hashlib
import sys
import threading
import weakref
from collections.abc import Callable, Hashable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, NamedTuple, TypeVar

from cachetools import LRUCache
from flask import Flask, Response, current_app, g, render_template, request
from markupsafe import Markup
from werkzeug.test import create_environ

from companion.settings import MEGABYTE
from companion.store.feed import FEED, Board, Feed, board_event
from companion.store.room import Room
from companion.web.rendering.table_view import TableView, Viewer

# Each is a template in templates/boards, and all but the first a page under /t/CODE.
VIEWS = ("table", "players", "games", "sheet", "hat")
CACHED_BYTES = 2 * MEGABYTE
_SAME_ON_EVERY_PHONE = ("games", "sheet")
_KEY_BYTES = 500
_NOBODYS_REQUEST = create_environ()


class BoardChoice(NamedTuple):
    name: str
    # The last round on a page of the score sheet.
    until: int | None = None


class _SharedParts(NamedTuple):
    """What the table's board shows on every phone. boards/table.html adds each phone's own."""

    stage: Markup
    games: Markup
    controls: Markup


_Drawn = TypeVar("_Drawn", Board, _SharedParts)


class Drawer:
    """Draws live updates, and keeps the latest, since many phones want the same ones."""

    def __init__(self, app: Flask) -> None:
        self._app = app
        self._cache: LRUCache[Hashable, Any] = LRUCache(CACHED_BYTES, getsizeof=_size)
        self._lock = threading.Lock()

    def board(self, room: Room, viewer: Viewer, chosen: BoardChoice) -> Board:
        if chosen.name in _SAME_ON_EVERY_PHONE:
            viewer = Viewer(viewer.language)

        def draw() -> Board:
            with self._as_live_update(viewer.language):
                shared = self._shared_parts(room, viewer.language, chosen)
                html = _render(room, viewer, chosen, shared, typed={})
            line = html.encode().replace(b"\n", b" ").replace(b"\r", b" ")
            return Board(line, hashlib.sha256(line).hexdigest()[:12])

        return self._kept(room, (viewer, chosen), draw)

    def _shared_parts(self, room: Room, language: str, chosen: BoardChoice) -> _SharedParts | None:
        if chosen.name != "table":
            return None
        return self._kept(room, language, lambda: _render_shared(room, language, typed={}))

    @contextmanager
    def _as_live_update(self, language: str) -> Iterator[None]:
        """A stream has no request, and what is kept must hold nothing of one phone's."""
        with self._app.app_context(), self._app.request_context(dict(_NOBODYS_REQUEST)):
            g.language, g.live_update = language, True
            yield

    def _kept(self, room: Room, what: Hashable, draw: Callable[[], _Drawn]) -> _Drawn:
        # By the room itself, as two writes may race for one revision. The key lets it go.
        key = (weakref.ref(room), what)
        with self._lock:
            drawn: _Drawn | None = self._cache.get(key)
        if drawn is None:
            drawn = draw()
            with self._lock:
                self._cache[key] = drawn
        return drawn


def _size(drawn: Board | _SharedParts) -> int:
    return min(_KEY_BYTES + sum(map(sys.getsizeof, drawn)), CACHED_BYTES)


def install(app: Flask) -> None:
    app.extensions["companion.boards"] = Drawer(app)


def drawer() -> Drawer:
    installed: Drawer = current_app.extensions["companion.boards"]
    return installed


def _render_shared(room: Room, language: str, typed: Mapping[str, str]) -> _SharedParts:
    table = TableView(room, Viewer(language))

    def part(template: str) -> Markup:
        return Markup(render_template(template, table=table, game=table.game, typed=typed))

    games = Markup() if table.game else part("parts/start.html")
    return _SharedParts(part("boards/stage.html"), games, part("boards/controls.html"))


def _render(
    room: Room,
    viewer: Viewer,
    chosen: BoardChoice,
    shared: _SharedParts | None,
    typed: Mapping[str, str],
) -> str:
    table = TableView(room, viewer)
    values = {"table": table, "game": table.game, "shared": shared, "typed": typed}
    return render_template(f"boards/{chosen.name}.html", until=chosen.until, **values)


def for_page(
    room: Room, viewer: Viewer, chosen: BoardChoice, typed: Mapping[str, str] | None = None
) -> dict[str, Any]:
    """A page's own copy, with CSRF tokens and whatever a refused form held.

    `digest` lets the stream leave out a first board that would look the same.
    """
    typed = typed or {}
    shared = _render_shared(room, viewer.language, typed) if chosen.name == "table" else None
    return {
        "board": Markup(_render(room, viewer, chosen, shared, typed)),
        "digest": drawer().board(room, viewer, chosen).digest,
    }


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
