"""The league, each player's own page, and crowning the champion of the night."""

from typing import Any

from flask import Blueprint, Response, redirect, request, url_for
from flask.typing import ResponseReturnValue

from companion.games.game import Chart
from companion.games.refusals import AgainstRules, Conflict, Malformed, NotFound, Refusal
from companion.games.rounding import to_whole
from companion.games.words import say
from companion.store.room import Room
from companion.table import career
from companion.table.league import Row, as_shown, league
from companion.table.ratings import FIRST_RATING
from companion.table.tonight import on_stage
from companion.web import tapping
from companion.web.rendering.drawings import plot
from companion.web.rendering.table_view import view_of
from companion.web.rendering.templating import page
from companion.web.routes.league_choices import Choices, Selection, read_choices, title_as_read
from companion.web.security.access import open_table
from companion.web.site import rooms

__all__ = ()

blueprint = Blueprint("league", __name__, url_prefix="/t/<code>/fame")


@blueprint.get("")
def table(code: str) -> Response:
    return _league_page(open_table(code))


@blueprint.post("")
def crown(code: str) -> ResponseReturnValue:
    """Crowns the champion, or undoes that."""
    room = open_table(code)
    try:
        tapping.send_form(room, request.form.to_dict())
    except (AgainstRules, Conflict) as refusal:
        return _league_page(open_table(code), refusal)
    offset = request.args.get("offset", type=int)
    return redirect(url_for(".table", code=room.code, period="tonight", offset=offset), 303)


@blueprint.get("/<int:player>")
def player(code: str, player: int) -> ResponseReturnValue:
    room = open_table(code)
    today = room.table.today(player)
    if today not in room.table.by_id:
        raise NotFound(say("That player is not at this table."))
    if today != player:
        address = url_for(".player", code=room.code, player=today)
        return redirect(f"{address}?{request.query_string.decode('latin-1')}".rstrip("?"))
    chosen, refusal = _selection(room)
    form = career.form(chosen.games, player)
    line = [to_whole(each.rating) for each in form if each.place]
    return _page(
        "player.html",
        room,
        chosen,
        refusal,
        player=player,
        row=next((row for row in _rows(chosen) if row.player == player), None),
        form=form,
        line=line,
        plot=plot(Chart(say("Rating"), {player: line}, start=FIRST_RATING)),
        records=career.records(chosen.games, player, title_as_read),
        rivals=career.rivals(chosen.games, player),
    )


def _league_page(room: Room, refusal: Refusal | None = None) -> Response:
    chosen, bad_choice = _selection(room)
    staged = on_stage(room.table)
    return _page(
        "fame.html", room, chosen, refusal or bad_choice, rows=_rows(chosen), staged=staged
    )


def _rows(chosen: Selection) -> list[Row]:
    """A night goes by crowns, as its champion does."""
    if chosen.period == "tonight":
        return league(chosen.games, by_crowns=True)
    return as_shown(league(chosen.games))


def _selection(room: Room) -> tuple[Selection, Malformed | None]:
    by_date = rooms().past(room).by_date()
    try:
        return Selection(room.table, by_date, read_choices(request.args)), None
    except Malformed as refusal:
        choices = Choices("dates", title=request.args.get("title", "").strip())
        return Selection(room.table, by_date, choices), refusal


def _page(
    template: str, room: Room, chosen: Selection, refusal: Refusal | None, **values: Any
) -> Response:
    status, problem = (refusal.status, refusal.reason) if refusal else (200, None)
    return page(template, status, table=view_of(room), chosen=chosen, problem=problem, **values)
