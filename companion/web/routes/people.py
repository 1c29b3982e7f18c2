"""Pages for finding a name among many, and for merging or removing one."""

from flask import Blueprint, redirect, request, url_for
from flask.typing import ResponseReturnValue

from companion.games.actions import Action
from companion.games.refusals import AgainstRules, Conflict
from companion.games.words import Phrase
from companion.store.room import Room
from companion.table.decide import decide
from companion.table.revising import games_of
from companion.table.revisions import MergePlayers, RemovePlayer
from companion.web import tapping
from companion.web.rendering.name_search import found_page
from companion.web.rendering.table_view import view_of
from companion.web.rendering.templating import page
from companion.web.security.access import open_table
from companion.web.site import rooms

__all__ = ()

blueprint = Blueprint("people", __name__, url_prefix="/t/<code>/names")


@blueprint.route("", methods=["GET", "POST"])
def all_names(code: str) -> ResponseReturnValue:
    """With `me`, for someone who is looking for their own."""
    room, is_for_me = open_table(code), "me" in request.args
    problem = _refusal_of_form(room)
    if request.method == "POST" and not problem:
        table = url_for("table.show", code=room.code)
        return redirect(table if is_for_me else request.full_path.rstrip("?"), 303)
    return page(
        "all_names.html",
        422 if problem else 200,
        table=view_of(room),
        found=found_page(room.table.roster, request.args),
        is_for_me=is_for_me,
        problem=problem,
    )


@blueprint.route("/<int:player>", methods=["GET", "POST"])
def one_name(code: str, player: int) -> ResponseReturnValue:
    """With `other`, it asks which of the two names is to stay."""
    room = open_table(code)
    problem, by_id = _refusal_of_form(room), room.table.by_id
    if problem and player not in by_id:
        raise Conflict(problem)
    if player not in by_id or (request.method == "POST" and not problem):
        return redirect(url_for("table.show", code=room.code, view="players"), 303)
    status, shown = 422 if problem else 200, {"table": view_of(room), "problem": problem}
    other = request.args.get("other", type=int)
    if other in by_id and other != player:
        pair = ((player, other), (other, player))
        ways = [(a, b, _obstacle(room, MergePlayers(player=b, into=a))) for a, b in pair]
        if any(obstacle and obstacle.reason == problem for *_, obstacle in ways):
            shown["problem"] = None  # the page says it
        return page("merge.html", status, ways=ways, **shown)
    played = games_of(player, rooms().past(room))
    met = {each: game for game in played for each in game.named}
    return page(
        "one_name.html",
        status,
        player=by_id[player],
        found=found_page(room.table.roster, request.args, besides=player, last=met),
        met=met,
        obstacle=_obstacle(room, RemovePlayer(player=player)),
        **shown,
    )


def _obstacle(room: Room, action: Action) -> AgainstRules | None:
    """So that nothing is offered only to be refused."""
    try:
        decide(room.table, action, lambda: rooms().past(room))
    except AgainstRules as refusal:
        return refusal
    return None


def _refusal_of_form(room: Room) -> Phrase | None:
    """Carries out the form, if one was sent."""
    try:
        if request.method == "POST":
            tapping.send_form(room, request.form.to_dict())
    except (AgainstRules, Conflict) as refusal:
        return refusal.reason
    return None
