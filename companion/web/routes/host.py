"""The host's page: who may be at the table."""

from flask import Blueprint, Response, abort, redirect, request, url_for
from flask.typing import ResponseReturnValue

from companion.games.refusals import NotAllowed
from companion.games.words import say
from companion.store import hosting
from companion.web.rendering.table_view import view_of
from companion.web.rendering.templating import page
from companion.web.routes.home import seated_at
from companion.web.security.access import Visitor, device, open_as_host, open_table, this_phone
from companion.web.site import rooms

blueprint = Blueprint("host", __name__, url_prefix="/t/<code>/host")


@blueprint.get("")
def show(code: str) -> Response:
    return page("host.html", table=view_of(open_as_host(code)), this_phone=this_phone())


@blueprint.post("")
def change(code: str) -> ResponseReturnValue:
    room = open_as_host(code)
    wish, _, phone = request.form.get("do", "").partition(" ")
    number = int(phone) if phone.isdecimal() and len(phone) < 9 else 0
    match wish:
        case "lock" | "unlock":
            hosting.set_lock(rooms(), room, locked=wish == "lock")
        case "remove" | "readmit":
            hosting.set_removed(rooms(), room, number, removed=wish == "remove")
        case "hand_over":
            return seated_at(hosting.hand_over(rooms(), room, number))
        case "change_code":
            room = hosting.change_code(rooms(), room, keep_phone=this_phone())
            return redirect(url_for("invite.invite", code=room.code), 303)
        case "delete":
            hosting.delete_table(rooms(), room)
            return redirect(url_for("home.front"), 303)
        case _:
            abort(400)
    return redirect(url_for(".show", code=room.code), 303)


@blueprint.post("/key")
def take_over(code: str) -> ResponseReturnValue:
    """For a table that was made by a script or imported by the command."""
    holder = Visitor(host_key=request.form.get("key", "").strip())
    room, phone = open_table(code, holder), this_phone()
    if not holder.hosts(room):
        raise NotAllowed(say("That is not this table’s host key."))
    room = hosting.admit(rooms(), room, phone, device())
    number = room.phones[phone].number
    room = hosting.set_removed(rooms(), room, number, removed=False)
    hosting.hand_over(rooms(), room, number)
    return redirect(url_for(".show", code=room.code), 303)
