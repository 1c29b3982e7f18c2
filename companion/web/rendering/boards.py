"""The part of a page that stays live, drawn for a page, an answer or a stream."""

import hashlib
import sys
import threading
import weakref
from collections.abc import Callable, Hashable, Mapping
from contextvars import Context
from typing import Any, NamedTuple, TypeVar

from cachetools import LRUCache
from flask import Flask, Response, current_app, g, get_template_attribute, request, url_for
from markupsafe import Markup
from werkzeug.test import create_environ

from companion.settings import MEGABYTE
from companion.store.feed import FEED, GONE, Board, Feed, board_event
from companion.store.room import Room
from companion.web.rendering.assets import STAMP
from companion.web.rendering.notepad import start_tag
from companion.web.rendering.table_view import TableView, Viewer

__all__ = ()

# Each is a template in templates/boards, and all but the first a page under /t/CODE.
VIEWS = ("table", "players", "games", "sheet", "hat", "who")
CACHED_BYTES = MEGABYTE // 2
_SAME_ON_EVERY_PHONE = ("games", "sheet")
_WITH_NOTEPAD = ("players", "games", "sheet", "hat")
_KEY_BYTES = 500
_NOTHING_TYPED: Mapping[str, str] = {}


class BoardChoice(NamedTuple):
    name: str
    # The last round on a page of the score sheet.
    until: int | None = None


class _SharedParts(NamedTuple):
    """What the table's board shows on every phone. boards/table.html adds each phone's own."""

    stage: Markup
    games: Markup
    controls: Markup
    hat_page: str
    who_page: str

    def stage_for(self, me: int | None) -> Markup:
        """With this player's rows marked. No name can pass for one, as its quotes are escaped."""
        row = f' data-player="{me}"'
        return Markup(str.replace(self.stage, row, f"{row} data-mine"))


_Drawn = TypeVar("_Drawn", Board, _SharedParts)


class Drawer:
    """Draws live updates, and keeps the latest, since many phones want the same ones."""

    def __init__(self, app: Flask) -> None:
        self._app = app
        self._cache: LRUCache[Hashable, Any] = LRUCache(CACHED_BYTES, getsizeof=_size)
        self._contexts: dict[str, Context] = {}
        # A tap's answer and its table's streams ask at the same moment, and one drawing will do.
        self._lock = threading.Lock()

    def board(self, room: Room, viewer: Viewer, chosen: BoardChoice) -> Board:
        if chosen.name in _SAME_ON_EVERY_PHONE:
            viewer = Viewer(viewer.language, host=viewer.host)
        with self._lock:
            context = self._context(viewer.language)
            return context.run(self._kept, self._draw, room, viewer, chosen)

    def _draw(self, room: Room, viewer: Viewer, chosen: BoardChoice) -> Board:
        shared = None
        if chosen.name == "table":
            shared = self._kept(_render_shared, room, Viewer(viewer.language))
        line = (
            _render(room, viewer, chosen, shared).encode().replace(b"\n", b" ").replace(b"\r", b" ")
        )
        return Board(line, hashlib.sha256(line).hexdigest()[:12])

    def _kept(self, draw: Callable[..., _Drawn], room: Room, *details: Hashable) -> _Drawn:
        # Not by revision, which two racing writes can share. Weakly, so no old room is kept.
        key = (weakref.ref(room), details)
        drawn: _Drawn | None = self._cache.get(key)
        if drawn is None:
            drawn = self._cache[key] = draw(room, *details)
        return drawn

    def _context(self, language: str) -> Context:
        """A blank request: a stream has none, and a shared board must hold nothing of a phone's.

        It lasts, to save making one for each phone, so nothing about a table may be put in its `g`.
        """

        def enter() -> None:
            self._app.request_context(create_environ()).push()
            g.language, g.live_update = language, True

        if language not in self._contexts:
            self._contexts[language] = Context()
            self._contexts[language].run(enter)
        return self._contexts[language]


def _size(drawn: Board | _SharedParts) -> int:
    return min(_KEY_BYTES + sum(map(sys.getsizeof, drawn)), CACHED_BYTES)


def install(app: Flask) -> None:
    app.extensions["companion.boards"] = Drawer(app)


def drawer() -> Drawer:
    installed: Drawer = current_app.extensions["companion.boards"]
    return installed


def _render_shared(room: Room, viewer: Viewer) -> _SharedParts:
    table = TableView(room, viewer)
    return _SharedParts(
        stage=_part("boards/stage.html", table),
        games=Markup() if table.game else _part("parts/start.html", table),
        controls=_part("boards/controls.html", table) + start_tag(room.table),
        hat_page=url_for("table.show", code=room.code, view="hat"),
        who_page=url_for("table.show", code=room.code, view="who"),
    )


def _render(
    room: Room,
    viewer: Viewer,
    chosen: BoardChoice,
    shared: _SharedParts | None,
    typed: Mapping[str, str] = _NOTHING_TYPED,
) -> Markup:
    table = TableView(room, viewer)
    # A refused name must come back in its field, even on a phone that could not be remembered.
    if shared and (not viewer.introduced or "name" in typed):
        return _part("boards/who.html", table, typed=typed)
    if shared is None:
        board = _part(f"boards/{chosen.name}.html", table, until=chosen.until, typed=typed)
        return board + start_tag(room.table) if chosen.name in _WITH_NOTEPAD else board
    # A macro costs less to call than a template, and this one is called for every phone.
    own_board = get_template_attribute("boards/table.html", "own_board")
    return Markup(own_board(table, shared))


def _part(template: str, table: TableView, **values: object) -> Markup:
    # Not `render_template`, as boards need none of the context processors that it would run.
    html = current_app.jinja_env.get_template(template).render(
        table=table, game=table.game, **values
    )
    return Markup(html)


def for_page(
    room: Room, viewer: Viewer, chosen: BoardChoice, typed: Mapping[str, str] = _NOTHING_TYPED
) -> dict[str, Any]:
    """A page's own copy, with CSRF tokens, its own player's fields and what a refused form held.

    `digest` lets the stream leave out a first board that would look the same.
    """
    shared = _render_shared(room, viewer) if chosen.name == "table" else None
    return {
        "board": _render(room, viewer, chosen, shared, typed),
        "digest": drawer().board(room, viewer, chosen).digest,
    }


def gone() -> Response:
    """A stream that only makes its page load again."""
    return Response(GONE, mimetype="text/event-stream", headers={"Cache-Control": "no-store"})


def event_stream(room: Room, draw_for: Callable[[Room], Board | None]) -> Response:
    """The live server takes the stream over. Without it, the answer is one board."""
    scope = request.environ.get("asgi.scope", {})
    first = b""
    if "have" in request.args and request.args.get("scripts", "") != STAMP:
        # A page from before an upgrade can't work with today's boards. This makes it reload.
        return gone()
    if FEED in scope and request.method == "GET":
        scope[FEED] = Feed(room, draw_for, request.args.get("have"))
    elif drawn := draw_for(room):
        first = board_event(room, drawn)
    headers = {"Cache-Control": "no-store", "X-Accel-Buffering": "no"}
    return Response(first, mimetype="text/event-stream", headers=headers)
