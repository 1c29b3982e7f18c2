"""A link that carries the host's role to another browser.

The link is signed, so making one stores nothing. Opening it changes nothing either, since a
messenger may fetch it for a preview: only the button on its page uses it up.
"""

from contextlib import suppress

from flask import Blueprint, Response, current_app, redirect, request, session, url_for
from flask.typing import ResponseReturnValue
from itsdangerous import BadData, URLSafeTimedSerializer

from companion.games.refusals import NotAllowed
from companion.games.words import say
from companion.printing.qr import qr_svg
from companion.store import codes, hosting
from companion.store.hosting import HostPass
from companion.store.room import Room
from companion.web.rendering.table_view import view_of
from companion.web.rendering.templating import page
from companion.web.security.access import (
    ShutOut,
    client,
    device,
    open_as_host,
    open_table,
    this_phone,
    visitor,
)
from companion.web.site import public_urls, rooms, site

__all__ = ()

_GOOD_MINUTES = 10

blueprint = Blueprint("carrying", __name__, url_prefix="/carry")


@blueprint.after_request
def _never_stored(response: Response) -> Response:
    response.headers["Cache-Control"] = "private,no-store"
    return response


@blueprint.post("")
def make_link(code: str) -> ResponseReturnValue:
    room = open_as_host(code)
    key = _signer(room).dumps(HostPass(codes.new_key()[:10], room.player_on(this_phone())))
    session["carried"] = key
    return redirect(url_for(".show", code=room.code, key=key), 303)


@blueprint.get("/<key>")
def show(code: str, key: str) -> ResponseReturnValue:
    """The host sees the link at its own address, so a browser's "Open in Safari" carries it."""
    room, host_pass = _open(code, key)
    if host_pass is None:
        return _to_hosting(room)
    # The owner hosts every table, and may yet want the seat.
    if session.get("carried") != key and this_phone() != room.host_phone:
        return page("carrying/accept.html")
    link = _link(room, key)
    return page(
        "carrying/offer.html", table=view_of(room), key=key, link=link, minutes=_GOOD_MINUTES
    )


@blueprint.get("/<key>/qr.svg")
def link_as_svg(code: str, key: str) -> Response:
    return Response(qr_svg(_link(open_as_host(code), key[:200])), mimetype="image/svg+xml")


@blueprint.post("/<key>")
def accept(code: str, key: str) -> ResponseReturnValue:
    room, host_pass = _open(code, key)
    if host_pass:
        room = hosting.take_over_by_pass(rooms(), room, host_pass, this_phone(), device())
        if not visitor().hosts(room):
            raise _no_longer_good()
        site().throttle.trust(client(), room.code)
    return _to_hosting(room)


def _open(typed_code: str, key: str) -> tuple[Room, HostPass | None]:
    """A good pass opens even a locked table. Without one, only a host or its maker is let in."""
    code = codes.read_code(typed_code)
    room = rooms().by_code(code) if code else None
    if room and (host_pass := _good_pass(room, key)):
        return room, host_pass
    with suppress(ShutOut):
        room = open_table(typed_code)
        if visitor().hosts(room) or (request.method == "GET" and session.get("carried") == key):
            return room, None
    raise _no_longer_good()


def _good_pass(room: Room, key: str) -> HostPass | None:
    try:
        host_pass = HostPass(*_signer(room).loads(key, max_age=_GOOD_MINUTES * 60))
    except BadData:
        return None
    return None if hosting.is_used(rooms(), room, host_pass) else host_pass


def _signer(room: Room) -> URLSafeTimedSerializer:
    # A link works only under the code and the host that it was made with.
    salt = f"carry {room.code} {room.host_phone}"
    return URLSafeTimedSerializer(str(current_app.secret_key), salt=salt)


def _link(room: Room, key: str) -> str:
    return public_urls()[0] + url_for(".show", code=room.code, key=key)


def _to_hosting(room: Room) -> ResponseReturnValue:
    where = "host.show" if visitor().hosts(room) else "host.handed_over"
    return redirect(url_for(where, code=room.code), 303)


def _no_longer_good() -> NotAllowed:
    return NotAllowed(
        say("This link is used up or too old. The host can make a new one under “Hosting”.")
    )
