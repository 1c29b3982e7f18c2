"""The big screen: a read-only view for a TV or a distant friend."""

from flask import Blueprint, Response

from companion.store.feed import Board
from companion.store.room import Room
from companion.web.rendering import boards
from companion.web.rendering.languages import current_language
from companion.web.rendering.table_view import Viewer
from companion.web.rendering.templating import page
from companion.web.security.access import open_as_host, open_to_watch, visitor

blueprint = Blueprint("screen", __name__)


def _screen(room: Room, events: str, *, host: bool) -> Response:
    drawn = boards.board(room, Viewer(current_language(), host=host), "screen")
    return page("screen.html", **boards.for_page(drawn, f"{events}?view=screen"))


@blueprint.get("/watch/<key>")
def watch(key: str) -> Response:
    return _screen(open_to_watch(key), f"/watch/{key}/events", host=False)


@blueprint.get("/watch/<key>/events")
def watch_events(key: str) -> Response:
    viewer = Viewer(current_language())

    def draw(room: Room) -> Board | None:
        return boards.board(room, viewer, "screen") if room.watch_key == key else None

    return boards.event_stream(open_to_watch(key), draw)


@blueprint.get("/t/<code>/screen")
def hosts_screen(code: str) -> Response:
    room = open_as_host(code)
    return _screen(room, f"/t/{room.code}/screen/events", host=True)


@blueprint.get("/t/<code>/screen/events")
def hosts_screen_events(code: str) -> Response:
    who, viewer = visitor(), Viewer(current_language(), host=True)
    opened = open_as_host(code, who)
    first_code = opened.code

    def draw(room: Room) -> Board | None:
        allowed = room.code == first_code and who.hosts(room)
        return boards.board(room, viewer, "screen") if allowed else None

    return boards.event_stream(opened, draw)
