"""A table's live pages, and the taps that come from them."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

import msgspec
from flask import Blueprint, Response, abort, redirect, request
from flask.typing import ResponseReturnValue
from flask_wtf.csrf import generate_csrf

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
from companion.web.rendering.table_view import Viewer, scene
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


def _live_page(room: Room, view: str, refusal: Refusal | None = None) -> Response:
    v = scene(room)
    typed = request.form if refusal else {}
    viewer = Viewer.of(visitor(), room, v.language)
    drawn = boards.draw(room, viewer, view, typed) if typed else boards.board(room, viewer, view)
    return page(
        "live.html",
        refusal.status if refusal else 200,
        v=v,
        view=view,
        refusal=refusal,
        pad=keypad(v, request.args, typed),
        **boards.for_page(drawn, f"{v.home}/events?view={view}"),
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
    address = f"/t/{room.code}/{view}" if stays and view != "table" else f"/t/{room.code}"
    if not from_script():
        return redirect(address, 303)
    answer: dict[str, object] = {"go": address}
    if stays:
        drawn = boards.board(room, Viewer.of(who, room, current_language()), view)
        html = boards.with_token(drawn, generate_csrf).html.decode()
        answer = {"board": html, "version": room.table.version}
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
    token = generate_csrf() if who.phone else ""
    first_code = opened.code

    def draw(room: Room) -> Board | None:
        if room.code != first_code or who.turned_away(room):
            return None
        drawn = boards.board(room, Viewer.of(who, room, language), view)
        return boards.with_token(drawn, lambda: token)

    return boards.event_stream(opened, draw)
