"""The host's page: who may be at the table."""

from flask import Blueprint, Response, abort, current_app, redirect, request, url_for
from flask.typing import ResponseReturnValue
from itsdangerous import BadData, URLSafeSerializer

from companion.games.refusals import NotAllowed
from companion.games.words import Phrase, say
from companion.store import hosting
from companion.store.room import Room
from companion.web.rendering.table_view import view_of
from companion.web.rendering.templating import page
from companion.web.routes import carrying
from companion.web.security.access import (
    Visitor,
    client,
    device,
    open_as_host,
    open_table,
    this_phone,
    visitor,
)
from companion.web.site import rooms, site

# What people call the devices that browsers name. The others, such as "iPhone", need no help.
_DEVICE_NAMES = {
    "Windows": say("Computer"),
    "Linux": say("Computer"),
    "CrOS": say("Computer"),
    hosting.TV: say("Big screen"),
}

blueprint = Blueprint("host", __name__, url_prefix="/t/<code>/host")
blueprint.register_blueprint(carrying.blueprint)


@blueprint.get("")
def show(code: str) -> Response:
    return _host_page(open_as_host(code))


def _host_page(room: Room, status: int = 200, problem: Phrase | None = None) -> Response:
    return page(
        "host.html",
        status,
        table=view_of(room),
        this_phone=this_phone(),
        device_names=_DEVICE_NAMES,
        tv=hosting.TV,
        signed_id=_signer().dumps(room.id),
        problem=problem,
    )


def _signer() -> URLSafeSerializer:
    return URLSafeSerializer(str(current_app.secret_key), salt="hosted table")


def _table_of_form() -> int | None:
    """The form names its table by id, because a first tap may have done away with the code."""
    try:
        return int(_signer().loads(request.form.get("table", "")))
    except BadData:
        return None


@blueprint.post("")
def change(code: str) -> ResponseReturnValue:
    wish, _, phone = request.form.get("do", "").partition(" ")
    number = int(phone) if phone.isdecimal() and len(phone) < 9 else 0
    table_id = _table_of_form()
    room = open_as_host(code) if table_id is None else rooms().by_id(table_id)
    if room is None:
        return redirect(url_for("home.front"), 303)
    if not visitor().hosts(room):
        # With the code that was sent, as a former host must not learn of a newer one.
        return redirect(url_for(".handed_over", code=code), 303)
    if table_id is None or room.code == code:
        return _carry_out(room, wish, number)
    if wish == "change_code":
        return _show_new_code(room)
    # Phones are numbered anew with a new code, so the number may now be someone else's.
    return _host_page(room, 409, say("That page was out of date, so nothing was changed."))


def _carry_out(room: Room, wish: str, number: int) -> ResponseReturnValue:
    match wish:
        case "lock" | "unlock":
            hosting.set_lock(rooms(), room, locked=wish == "lock")
        case "remove" | "readmit":
            hosting.set_removed(rooms(), room, number, removed=wish == "remove")
        case "hand_over":
            hosting.hand_over(rooms(), room, number)
            return redirect(url_for(".handed_over", code=room.code), 303)
        case "change_code":
            return _show_new_code(hosting.invite_afresh(rooms(), room, keep_phone=this_phone()))
        case "delete":
            hosting.delete_table(rooms(), room)
            return redirect(url_for("home.front"), 303)
        case _:
            abort(400)
    row = f"phone-{number}" if number else None
    return redirect(url_for(".show", code=room.code, _anchor=row), 303)


def _show_new_code(room: Room) -> ResponseReturnValue:
    site().throttle.trust(client(), room.code)
    return redirect(url_for("invite.invite", code=room.code, new=1), 303)


@blueprint.get("/handed-over")
def handed_over(code: str) -> ResponseReturnValue:
    table = view_of(open_table(code))
    if table.host:
        return redirect(url_for(".show", code=table.code), 303)
    return page("handed_over.html", table=table)


@blueprint.post("/owner")
def readmit_owner(code: str) -> ResponseReturnValue:
    who = visitor()
    # Asked without the phone, which is what was removed.
    room = open_as_host(code, Visitor(owner=who.owner))
    if who.removed_from(room):
        hosting.set_removed(rooms(), room, room.phones[this_phone()].number, removed=False)
    return redirect(url_for("table.show", code=room.code), 303)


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
