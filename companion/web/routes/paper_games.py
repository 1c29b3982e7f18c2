"""Entering a game that was scored on paper, and changing the result of a recorded one."""

from datetime import UTC, date, datetime

from flask import Blueprint, Response, request
from flask.typing import ResponseReturnValue

from companion.games.actions import Action
from companion.games.game import Game
from companion.games.recorded import Recorded
from companion.games.refusals import AgainstRules, Conflict, NotFound, Refusal
from companion.games.words import Phrase, say
from companion.store.room import Room
from companion.table.past import PastGame
from companion.table.replay import NIGHT_GAP
from companion.table.revising import checked_title
from companion.table.revisions import Amend, ImportGames, Record
from companion.table.state import Table
from companion.web import paper_doubts, paper_form
from companion.web.clock import viewers_day, viewers_offset
from companion.web.paper_form import Row
from companion.web.rendering.languages import in_words
from companion.web.rendering.past_view import PastView
from companion.web.rendering.table_view import TableView, view_of
from companion.web.routes.corrections import (
    as_seen,
    filled_in,
    form_page,
    id_of_form,
    to_game,
    write,
)
from companion.web.security.access import open_table
from companion.web.site import rooms

__all__ = ()

# A larger table lists only who is here. The others are typed.
_MOST_LISTED = 20
_MORE_NAMES = 3
_RECENT_GAMES = 50

blueprint = Blueprint("paper_games", __name__, url_prefix="/t/<code>/chronicle")


def _form_page(
    table: TableView, rows: list[Row], refusal: Refusal | None, **values: object
) -> Response:
    if request.form:
        rows = paper_form.typed_rows(table.room.table, filled_in())
    blanks = _MORE_NAMES if "more" in request.form or not rows else int(not request.form)
    rows = paper_form.with_blank_names(rows, blanks)
    return form_page("past/paper.html", refusal, table=table, rows=rows, **values)


def _is_still_being_filled_in() -> bool:
    return "more" in request.form or request.form.get("all_keys") == "asked"


@blueprint.get("/new")
def blank(code: str, refusal: Refusal | None = None) -> Response:
    room = open_table(code)
    table = room.table
    listed = table.by_id if len(table.players) <= _MOST_LISTED else table.present[:_MOST_LISTED]
    titles = (game.title for game in reversed(_recent_games(room)))
    return _form_page(
        view_of(room),
        [Row(str(player), player) for player in listed],
        refusal,
        game=None,
        titles=dict.fromkeys(map(in_words, titles)),
        typed=filled_in() or {"at": _this_evening(table).isoformat(), "by": "highest"},
    )


def _recent_games(room: Room) -> list[Game]:
    return [past.game for past in rooms().past(room).games(room.table.game_count - _RECENT_GAMES)]


def _this_evening(table: Table) -> date:
    """After midnight, that is still the day on which it began."""
    now = datetime.now(UTC)
    is_on = table.started_at is not None and now - table.started_at < NIGHT_GAP
    return viewers_day(table.night if is_on and table.night else now)


@blueprint.post("/new")
def record(code: str) -> ResponseReturnValue:
    room = open_table(code)
    if _is_still_being_filled_in():
        return blank(code)
    try:
        room = write(room, {id_of_form(): _typed_game(room)})
    except Refusal as refusal:
        return blank(code, refusal)
    return to_game(room, room.table.recorded_number or room.table.game_count)


def _typed_game(room: Room) -> Action:
    form = filled_in()
    title = checked_title(form.get("title", ""))
    paper_doubts.question_result(room.table, form)
    result, newcomers = paper_form.result_from(room.table, form)
    if not result.results:
        raise AgainstRules(say("Enter a number for each who played."))
    paper_doubts.question_highest(form, title, _recent_games(room))
    paper_doubts.question_date(form)
    game = Record(
        title=title,
        at=form["at"],
        results=result.results,
        wins=result.wins or "highest",
        winners=result.winners,
        offset=viewers_offset(),
    )
    return ImportGames(newcomers=newcomers, games=(game,)) if newcomers else game


def _recorded(past: PastGame) -> Recorded:
    if not isinstance(past.game, Recorded):
        raise NotFound(say("There is nothing at this address."))
    return past.game


@blueprint.get("/<int:number>/result")
def result(code: str, number: int, refusal: Refusal | None = None) -> Response:
    room = open_table(code)
    past = rooms().past(room).game(number)
    game = _recorded(past)
    rows, figures_are = paper_form.rows_of(game, room.table)
    is_current = not request.form or isinstance(refusal, Conflict)
    as_it_is = {"by": figures_are} | ({"nobody": "on"} if game.chosen_winners == () else {})
    return _form_page(
        PastView(room, past),
        rows,
        refusal,
        game=game,
        was=paper_form.digest(game) if is_current else request.form.get("was", ""),
        typed=filled_in() or as_it_is,
    )


@blueprint.post("/<int:number>/result")
def rewrite(code: str, number: int) -> ResponseReturnValue:
    room = open_table(code)
    if _is_still_being_filled_in():
        return result(code, number)
    try:
        game = _recorded(as_seen(room, number))
        held, figures_are = paper_form.rows_of(game, room.table)
        places = held if figures_are == paper_form.BY_PLACE else []
        paper_doubts.question_result(room.table, filled_in(), places)
        typed, newcomers = paper_form.result_from(room.table, filled_in())
        if newcomers:
            name = newcomers[0].name
            raise AgainstRules(say("%(name)s is not at this table. Add them first.", name=name))
        move = paper_form.keeping_what_was_not_shown(
            typed, game, room.table, keeps_places=paper_doubts.BY_NUMBERS not in filled_in()
        )
        if request.form.get("was") != paper_form.digest(game) and game.apply(move) != game:
            raise Conflict(_changed_meanwhile(game, room))
        paper_doubts.question_crown(room.table, filled_in(), game, typed, move)
        write(room, {id_of_form(): Amend.of(number, move)})
    except Refusal as refusal:
        return result(code, number, refusal)
    return to_game(room, number)


def _changed_meanwhile(game: Recorded, room: Room) -> Phrase:
    rows, _ = paper_form.rows_of(game, room.table)
    figures = [f"{room.table.names[row.player]} {row.figure}" for row in rows if row.player]
    return say(
        "Someone has just changed this result to %(result)s. Save again to use yours instead.",
        result=figures,
    )
