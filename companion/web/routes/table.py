"""A table's live pages, and the taps that come from them."""

from contextlib import suppress
from functools import partial

import msgspec
from flask import Blueprint, Response, abort, jsonify, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from companion.games.refusals import AgainstRules, Offer, Refusal, Unavailable
from companion.games.words import say
from companion.store import hosting
from companion.store.feed import Board
from companion.store.room import Room
from companion.table.actions import Start
from companion.web import forms, tapping
from companion.web.errors import from_script, notice
from companion.web.rendering import boards
from companion.web.rendering.keypad import keypad
from companion.web.rendering.languages import current_language
from companion.web.rendering.table_view import Viewer, view_of
from companion.web.rendering.templating import page
from companion.web.security.access import device, open_table, open_to_act, this_phone, visitor
from companion.web.site import rooms

_OTHER_VIEWS = f"<any({','.join(boards.VIEWS[1:])}):view>"
# These judge a tap. After any other refusal, the page's script keeps it and tries again.
_VERDICTS = (400, 409, 422)
# A newcomer gets their first board packed, in the answer to their tap, and opens a new stream.
_ASK_AGAIN = Board(b"", "ask again")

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
        pad=keypad(table, request.args, typed) if table.introduced or view == "sheet" else None,
        address=_address(room, chosen),
        events=url_for(".events", code=room.code, view=view, until=chosen.until),
        **boards.for_page(room, table.viewer, chosen, typed),
    )


@blueprint.post("/t/<code>")
@blueprint.post(f"/t/<code>/{_OTHER_VIEWS}")
def tap(code: str, view: str = "table") -> ResponseReturnValue:
    who = visitor()
    room, phone = open_to_act(code, who), who.phone or this_phone()
    sender = tapping.Sender(phone, request.form, partial(open_table, code, who))
    try:
        taps = forms.read_taps(request.form.to_dict(), phone)
        if "just_asking" in request.form:
            return _whether_it_fits(taps[-1], sender)
        room = tapping.carry_out(room, taps, sender)
    except Refusal as refusal:
        tapping.offer_a_way_out(refusal, sender)
        if not from_script():
            return _live_page(sender.reopen(), view, refusal)
        if refusal.status not in _VERDICTS:
            raise
        return notice(refusal)
    stays = view == "table" or not (view == "who" or isinstance(taps[-1].action, Start))
    chosen = _chosen(view if stays else "table")
    if not from_script():
        return redirect(_address(room, chosen), 303)
    answer: dict[str, object]
    if stays:
        drawn = boards.drawer().board(room, Viewer.of(who, room, current_language()), chosen)
        answer = {"board": drawn.html.decode(), "version": room.table.version}
        answer["digest"] = drawn.digest
    else:
        answer = {"go": _address(room, chosen)}
    # This spares the answer from being compressed, except on a first visit, where weight counts.
    headers = {} if isinstance(taps[0].action, forms.IAm) else {"Cache-Control": "no-store"}
    return Response(msgspec.json.encode(answer), mimetype="application/json", headers=headers)


def _whether_it_fits(refused: forms.Tap, sender: tapping.Sender) -> Response:
    """The page's script asks this of a refused tap, to keep its notice true."""
    if not tapping.would_count(refused, sender):
        return jsonify(fits=None)
    again = Offer(say("Save it now"), (refused.action,))
    refusal = AgainstRules(say("This was not saved, but now it can be."), [again])
    return jsonify(fits=render_template("parts/notice.html", refusal=refusal))


@blueprint.get("/t/<code>/events")
def events(code: str) -> Response:
    who, language = visitor(), current_language()
    opened = open_table(code, who)
    view = request.args.get("view", "table")
    if view not in boards.VIEWS:
        abort(404)
    drawer, chosen, first_code = boards.drawer(), _chosen(view), opened.code
    is_first_visit = "have" in request.args and not Viewer.of(who, opened, language).introduced

    def draw(room: Room) -> Board | None:
        if room.code != first_code or who.turned_away(room):
            return None
        viewer = Viewer.of(who, room, language)
        if is_first_visit and viewer.introduced:
            return _ASK_AGAIN
        return drawer.board(room, viewer, chosen)

    return boards.event_stream(opened, draw)
