"""The big screen: a read-only view for a TV or a distant friend."""

from flask import Blueprint, Response, abort, redirect, url_for
from flask.typing import ResponseReturnValue

from companion.games.roles import ROLE_NAMES
from companion.printing.art.hats import hat_front
from companion.printing.art.liveries import LIVERIES
from companion.store.feed import Board
from companion.store.room import Room
from companion.web.rendering import boards
from companion.web.rendering.languages import current_language
from companion.web.rendering.table_view import Viewer
from companion.web.rendering.templating import page
from companion.web.security import pairing
from companion.web.security.access import open_as_host, open_to_watch, visitor
from companion.web.site import public_urls

_SCREEN = boards.BoardChoice("screen")

blueprint = Blueprint("screen", __name__)


def _screen(room: Room, events: str, *, host: bool, paired: bool = False) -> Response:
    """With `host`, it may show the table's code."""
    board = boards.for_page(room, Viewer(current_language(), host=host), _SCREEN)
    address = public_urls()[0] if host else None
    return page("screen.html", events=events, address=address, paired=paired, **board)


@blueprint.get("/tv")
def pair() -> Response:
    """A TV's one address: its table, or else the code for a host to confirm."""
    ticket = pairing.held_ticket()
    if ticket and (room := ticket.table()):
        return _screen(room, url_for(".paired_events", view="screen"), host=True, paired=True)
    return page("screen/pair.html", tv_code=pairing.ticket_to_show().code)


@blueprint.post("/tv")
def unpair() -> ResponseReturnValue:
    pairing.give_up_ticket()
    return redirect(url_for(".pair"), 303)


@blueprint.get("/tv/events")
def paired_events() -> Response:
    ticket = pairing.held_ticket()
    opened = ticket and ticket.table()
    if not (ticket and opened):
        # Unlike a refusal, this makes the page load again, and so show a code.
        return boards.gone()
    drawer, viewer = boards.drawer(), Viewer(current_language(), host=True)

    def draw(room: Room) -> Board | None:
        return drawer.board(room, viewer, _SCREEN) if ticket.opens(room) else None

    return boards.event_stream(opened, draw)


@blueprint.get("/tv/hats/<role>.svg")
def hat(role: str) -> Response:
    """The front of a printed hat, with its plate blank for a name."""
    if role not in ROLE_NAMES and role not in LIVERIES:
        abort(404)
    response = Response(hat_front(role, outlines=False), mimetype="image/svg+xml")
    response.headers["Cache-Control"] = "private,max-age=86400"
    return response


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
