"""The big screen: a read-only view for a TV or a distant friend."""

from flask import Blueprint, Response, url_for

from companion.store.feed import Board
from companion.store.room import Room
from companion.web.rendering import boards
from companion.web.rendering.languages import current_language
from companion.web.rendering.table_view import Viewer
from companion.web.rendering.templating import page
from companion.web.security.access import open_as_host, open_to_watch, visitor

_SCREEN = boards.BoardChoice("screen")

blueprint = Blueprint("screen", __name__)


def _screen(room: Room, events: str, *, host: bool) -> Response:
    viewer = Viewer(current_language(), host=host)
    return page("screen.html", events=events, **boards.for_page(room, viewer, _SCREEN))


@blueprint.get("/watch/<key>")
def watch(key: str) -> Response:
    return _screen(open_to_watch(key), url_for(".watch_events", key=key, view="screen"), host=False)


@blueprint.get("/watch/<key>/events")
def watch_events(key: str) -> Response:
    drawer, viewer = boards.drawer(), Viewer(current_language())

    def draw(room: Room) -> Board | None:
        return drawer.board(room, viewer, _SCREEN) if room.watch_key == key else None

    return boards.event_stream(open_to_watch(key), draw)


@blueprint.get("/t/<code>/screen")
def hosts_screen(code: str) -> Response:
    room = open_as_host(code)
    return _screen(room, url_for(".hosts_screen_events", code=room.code, view="screen"), host=True)


@blueprint.get("/t/<code>/screen/events")
def hosts_screen_events(code: str) -> Response:
    who, drawer, viewer = visitor(), boards.drawer(), Viewer(current_language(), host=True)
    opened = open_as_host(code, who)
    first_code = opened.code

    def draw(room: Room) -> Board | None:
        allowed = room.code == first_code and who.hosts(room)
        return drawer.board(room, viewer, _SCREEN) if allowed else None

    return boards.event_stream(opened, draw)
