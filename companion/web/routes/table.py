"""A table's live pages, and the taps that come from them."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

import msgspec
from flask import Blueprint, Response, abort, redirect, request, url_for
from flask.typing import ResponseReturnValue

from companion.games.refusals import AgainstRules, Offer, Refusal, Unavailable
from companion.games.text import comparable, tidy
from companion.games.words import say
from companion.store import hosting, writing
from companion.store.feed import Board
from companion.store.room import NOBODY, Room
from companion.table.actions import AddPlayer, Start
from companion.table.names import NameTaken
from companion.web import forms
from companion.web.errors import from_script, notice
from companion.web.rendering import boards
from companion.web.rendering.keypad import keypad
from companion.web.rendering.languages import current_language
from companion.web.rendering.table_view import Viewer, view_of
from companion.web.rendering.templating import page
from companion.web.security.access import device, open_table, open_to_act, this_phone, visitor
from companion.web.site import rooms

_OTHER_VIEWS = f"<any({','.join(boards.VIEWS[1:])}):view>"

blueprint = Blueprint("table", __name__)


@blueprint.get("/t/<code>")
@blueprint.get(f"/t/<code>/{_OTHER_VIEWS}")
def show(code: str, view: str = "table") -> Response:
    room, phone = open_table(code), this_phone()
    if phone not in room.phones and request.method == "GET":
        # A full disk must not keep anyone from seeing the scores.
        with suppress(Unavailable):
            room = hosting.admit(rooms(), room, phone, device())
    return _live_page(room, view)


def _chosen(view: str) -> boards.BoardChoice:
    until = request.args.get("until", type=int) if view == "sheet" else None
    return boards.BoardChoice(view, until)


def _address(room: Room, chosen: boards.BoardChoice) -> str:
    view = None if chosen.name == "table" else chosen.name
    return url_for(".show", code=room.code, view=view, until=chosen.until)


def _live_page(room: Room, view: str, refusal: Refusal | None = None) -> Response:
    table, chosen = view_of(room), _chosen(view)
    typed = request.form if refusal else {}
    return page(
        "live.html",
        refusal.status if refusal else 200,
        table=table,
        view=view,
        refusal=refusal,
        pad=keypad(table, request.args, typed),
        address=_address(room, chosen),
        events=url_for(".events", code=room.code, view=view, until=chosen.until),
        **boards.for_page(room, table.viewer, chosen, typed),
    )


@blueprint.post("/t/<code>")
@blueprint.post(f"/t/<code>/{_OTHER_VIEWS}")
def tap(code: str, view: str = "table") -> ResponseReturnValue:
    who = visitor()
    room, phone = open_to_act(code, who), who.phone or this_phone()
    reopen = partial(open_table, code, who)
    try:
        taps = forms.read_taps(request.form.to_dict(), phone)
        for each in taps:
            room = _carry_out(room, reopen, each, phone)
    except Refusal as refusal:
        if isinstance(refusal, NameTaken) and "claim" in request.form:
            refusal.offers = (Offer(say("That’s me"), (forms.IAm(player=refusal.holder.id),)),)
        return notice(refusal) if from_script() else _live_page(reopen(), view, refusal)
    stays = view == "table" or not isinstance(taps[-1].action, Start)
    chosen = _chosen(view if stays else "table")
    if not from_script():
        return redirect(_address(room, chosen), 303)
    answer: dict[str, object]
    if stays:
        drawn = boards.drawer().board(room, Viewer.of(who, room, current_language()), chosen)
        answer = {"board": drawn.html.decode(), "version": room.table.version}
    else:
        answer = {"go": _address(room, chosen)}
    headers = {"Cache-Control": "no-store"}
    return Response(msgspec.json.encode(answer), mimetype="application/json", headers=headers)


def _carry_out(room: Room, reopen: Callable[[], Room], tap: forms.Tap, phone: str) -> Room:
    action = tap.action
    if isinstance(action, forms.IAm):
        room = reopen()
        if action.player != NOBODY and action.player not in room.table.by_id:
            raise AgainstRules(say("That player is not at this table."))
        return hosting.admit(rooms(), room, phone, device(), action.player)
    room = writing.record(rooms(), room, tap.id, action, room.player_on(phone), reopen)
    if isinstance(action, AddPlayer) and "claim" in request.form:
        name = comparable(tidy(action.name))
        for player in room.table.players:
            if comparable(player.name) == name:
                return hosting.admit(rooms(), room, phone, device(), player.id)
    return room


@blueprint.get("/t/<code>/events")
def events(code: str) -> Response:
    who, language = visitor(), current_language()
    opened = open_table(code, who)
    view = request.args.get("view", "table")
    if view not in boards.VIEWS:
        abort(404)
    drawer, chosen, first_code = boards.drawer(), _chosen(view), opened.code

    def draw(room: Room) -> Board | None:
        if room.code != first_code or who.turned_away(room):
            return None
        return drawer.board(room, Viewer.of(who, room, language), chosen)

    return boards.event_stream(opened, draw)
