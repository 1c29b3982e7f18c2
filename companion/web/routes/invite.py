"""A table's QR code, and the page that shows it and lets a TV in."""

from flask import Blueprint, Response, redirect, request, url_for
from flask.typing import ResponseReturnValue

from companion import network
from companion.games.refusals import AgainstRules, TooFast
from companion.games.words import Phrase
from companion.printing.qr import qr_png, qr_svg
from companion.store.room import Room
from companion.web.rendering.table_view import view_of
from companion.web.rendering.templating import page
from companion.web.security import pairing
from companion.web.security.access import open_as_host, open_table, visitor
from companion.web.site import join_url, public_urls

blueprint = Blueprint("invite", __name__)


@blueprint.get("/t/<code>/qr.svg")
def code_as_svg(code: str) -> Response:
    url = join_url(open_table(code).code)
    response = Response(qr_svg(url), mimetype="image/svg+xml")
    # Seen from elsewhere, such as localhost, it changes when the laptop changes network.
    if url.startswith(request.host_url):
        response.headers["Cache-Control"] = "private,max-age=3600"
    return response


@blueprint.get("/t/<code>/qr.png")
def code_as_png(code: str) -> Response:
    return Response(qr_png(join_url(open_table(code).code)), mimetype="image/png")


@blueprint.get("/t/<code>/invite")
def invite(code: str) -> Response:
    return _invite_page(open_table(code))


def _invite_page(room: Room, status: int = 200, tv_problem: Phrase | None = None) -> Response:
    return page(
        "invite.html",
        status,
        table=view_of(room),
        urls=public_urls(),
        is_local=network.is_loopback_url(public_urls()[0]),
        is_owner=visitor().owner,
        new_code="new" in request.args,
        tvs=pairing.paired_with(room),
        tv_problem=tv_problem,
    )


@blueprint.post("/t/<code>/invite")
def change_tvs(code: str) -> ResponseReturnValue:
    room = open_as_host(code)
    try:
        if "disconnect" in request.form:
            pairing.disconnect(room, request.form["disconnect"])
        else:
            pairing.confirm(room, request.form.get("tv", ""))
    except (AgainstRules, TooFast) as refusal:
        return _invite_page(room, refusal.status, refusal.reason)
    return redirect(url_for(".invite", code=room.code, _anchor="big-screen"), 303)
