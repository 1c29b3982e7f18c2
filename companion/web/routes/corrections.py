"""Putting an earlier game right, from its page in the chronicle."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from flask import Blueprint, Response, redirect, request, url_for
from flask.typing import ResponseReturnValue
from jinja2 import TemplateNotFound

from companion.games.actions import Action, Move
from companion.games.refusals import Conflict, Malformed, NotFound, Offer, Refusal
from companion.games.starts import SetStart
from companion.games.words import say
from companion.store import writing
from companion.store.room import Room
from companion.table.actions import Undo, UnreadMove
from companion.table.past import PastGame
from companion.table.reading import read_as
from companion.table.revisions import Amend, Relabel, Strike
from companion.web import forms, paper_doubts
from companion.web.clock import viewers_day, viewers_offset
from companion.web.rendering.past_view import PastView
from companion.web.rendering.templating import page
from companion.web.routes import history
from companion.web.routes.pickers import picked
from companion.web.security.access import open_table, this_phone
from companion.web.site import rooms

__all__ = ()

blueprint = Blueprint("corrections", __name__, url_prefix="/t/<code>/chronicle")


def write(room: Room, actions: Mapping[str, Action]) -> Room:
    by = room.player_on(this_phone())
    return writing.record_together(rooms(), room, actions, by, lambda: open_table(room.code))


def id_of_form() -> str:
    fields = sorted(item for item in request.form.items() if item[0] != "csrf_token")
    return forms.id_from(this_phone(), request.path, fields)


def filled_in() -> dict[str, str]:
    return paper_doubts.answered(request.form.to_dict())


def form_page(template: str, refusal: Refusal | None, **values: Any) -> Response:
    """A doubt stands inside the form, since its answers send that again."""
    doubt = refusal if isinstance(refusal, paper_doubts.Doubt) else None
    problem = refusal.reason if refusal and not doubt else None
    return page(
        template, refusal.status if refusal else 200, problem=problem, doubt=doubt, **values
    )


def as_seen(room: Room, number: int) -> PastGame:
    """The game that the form was drawn for."""
    past = rooms().past(room).game(number)
    if not request.form.get("seen", "").endswith(f".{number}.{past.entered}"):
        raise Conflict(say("That was meant for another game, so it was not counted."))
    return past


def to_game(room: Room, number: int) -> ResponseReturnValue:
    return redirect(url_for("history.one_game", code=room.code, number=number), 303)


@blueprint.post("/<int:number>")
def correct(code: str, number: int) -> ResponseReturnValue:
    room = open_table(code)
    try:
        past = as_seen(room, number)
        taps = forms.read_taps(request.form.to_dict(), this_phone())
        write(room, {tap.id: _for_game(tap.action, past) for tap in taps})
    except Refusal as refusal:
        refusal.offers = tuple(map(_as_moves, refusal.offers))
        return history.one_game(code, number, refusal)
    return to_game(room, number)


def _for_game(action: Action, past: PastGame) -> Action:
    if isinstance(action, UnreadMove) and (meant := past.game.move_named(action.fields["type"])):
        action = read_as(meant, action.fields, from_form=True)
    if isinstance(action, Move):
        return Amend.of(past.number, action)
    if isinstance(action, Strike) and action.number == past.number:
        return action
    raise Malformed(say("That request could not be understood."))


def _as_moves(offer: Offer) -> Offer:
    """A button can hold a move, but no action within another."""
    return offer._replace(
        actions=tuple(each.move if isinstance(each, Amend) else each for each in offer.actions)
    )


@blueprint.get("/<int:number>/fix")
def fix(code: str, number: int) -> ResponseReturnValue:
    room = open_table(code)
    table = PastView(room, rooms().past(room).game(number), to_correct=True)
    with suppress(TemplateNotFound):
        which = request.args.get("n", 0, type=int)
        return page(table.template("fix"), table=table, number=which, picked=picked())
    return to_game(room, number)


@blueprint.get("/<int:number>/starts")
def starts(code: str, number: int) -> ResponseReturnValue:
    room = open_table(code)
    past = rooms().past(room).game(number)
    if SetStart not in past.game.moves:
        return to_game(room, number)
    return page("starts.html", table=PastView(room, past, to_correct=True))


@blueprint.get("/<int:number>/label")
def label(code: str, number: int, refusal: Refusal | None = None) -> Response:
    room = open_table(code)
    past = rooms().past(room).game(number)
    return form_page(
        "past/label.html",
        refusal,
        table=PastView(room, past),
        day=viewers_day(past.at).isoformat(),
        typed=filled_in(),
    )


@blueprint.post("/<int:number>/label")
def relabel(code: str, number: int) -> ResponseReturnValue:
    room = open_table(code)
    try:
        past = as_seen(room, number)
        title, at = _if_changed("title"), _new_date(past)
        action = Relabel(number=number, title=title, at=at, offset=viewers_offset())
        if at is not None:
            paper_doubts.question_date(filled_in())
        write(room, {id_of_form(): action})
    except Refusal as refusal:
        return label(code, number, refusal)
    return to_game(room, number)


def _new_date(past: PastGame) -> str | None:
    """The form asks only for a day. Back on its first day, the game has its time again."""
    typed = _if_changed("at")
    is_put_back = typed == viewers_day(past.first_dated).isoformat()
    return past.first_dated.isoformat() if is_put_back else typed


def _if_changed(name: str) -> str | None:
    """A title that is left alone stays translated."""
    typed = request.form.get(name)
    return None if typed == request.form.get(f"was_{name}") else typed


@blueprint.post("/undo")
def undo(code: str) -> ResponseReturnValue:
    room = open_table(code)
    try:
        room = write(room, {id_of_form(): Undo(of=request.form.get("of", type=int))})
    except Conflict as refusal:
        return history.chronicle(code, refusal)
    with suppress(NotFound):
        return to_game(room, rooms().past(room).game(request.form.get("game", 0, type=int)).number)
    return redirect(url_for("history.chronicle", code=room.code), 303)
