"""Each game's lesson, rules page and help tools, which are there with a table and without."""

from collections.abc import Callable, Mapping

from flask import Blueprint, Response, abort, current_app, redirect, request, url_for
from flask.blueprints import BlueprintSetupState
from flask.typing import ResponseReturnValue
from jinja2 import TemplateNotFound

from companion.games.cards import COPIES
from companion.games.game import Game
from companion.games.house_rules import Rules
from companion.games.registry import GAMES
from companion.games.tools import Question, Tool
from companion.table.state import Table
from companion.web.rendering.table_view import TableView, view_of
from companion.web.rendering.templating import page
from companion.web.security.access import open_table

blueprint = Blueprint("learn", __name__)

_LESSON_STEPS = ("watch", "1", "2", "3", "aloud")


def _table(code: str | None) -> TableView | None:
    return view_of(open_table(code)) if code else None


def _latest(table: TableView | None, game: type[Game]) -> Game | None:
    """The table's latest game, if it is of this kind."""
    return table.game if table and table.game and table.game.kind() == game.kind() else None


def _rules_in_force(table: TableView | None, game: type[Game]) -> Rules:
    if latest := _latest(table, game):
        return game.with_added_rules(latest.rules)
    return (table.state if table else Table()).rules_for(game)


def _in_play(table: TableView | None) -> Game | None:
    return table.game if table and table.game and not table.game.over else None


@blueprint.app_template_global("has_lesson")
def _has_lesson(kind: str) -> bool:
    try:
        current_app.jinja_env.get_template(f"games/{kind}/lesson.html")
    except TemplateNotFound:
        return False
    return True


def lesson_addresses(code: str, kind: str) -> list[str]:
    steps = (None, *_LESSON_STEPS) if _has_lesson(kind) else ()
    return [url_for("learn.lesson", code=code, kind=kind, step=step) for step in steps]


@blueprint.get("/learn")
@blueprint.get("/t/<code>/learn")
def lesson_for_now(code: str | None = None) -> ResponseReturnValue:
    table = _table(code)
    game = _in_play(table)
    if table is None or game is None:
        return page("lessons.html", table=table)
    if _has_lesson(game.kind()):
        return redirect(url_for(".lesson", code=table.code, kind=game.kind()))
    return redirect(url_for(".rules", code=table.code, kind=game.kind(), _anchor=game.topic))


@blueprint.get("/learn/<kind>")
@blueprint.get("/t/<code>/learn/<kind>")
def lesson(kind: str, code: str | None = None) -> ResponseReturnValue:
    table, game = _table(code), GAMES.get(kind) or abort(404)
    if not _has_lesson(kind):
        return redirect(url_for(".rules", code=table and table.code, kind=kind))
    step = request.args.get("step", _LESSON_STEPS[0])
    if step not in _LESSON_STEPS:
        abort(404)
    return page(
        f"games/{kind}/lesson.html",
        table=table,
        game=game,
        rules=_rules_in_force(table, game),
        playing=bool(_in_play(table) and _latest(table, game)),
        steps=_LESSON_STEPS,
        step=step,
    )


@blueprint.get("/rules")
@blueprint.get("/t/<code>/rules")
def rules_for_now(code: str | None = None) -> ResponseReturnValue:
    table = _table(code)
    game = table.game if table else None
    kind, topic = (game.kind(), game.topic) if game else (next(iter(GAMES)), None)
    return redirect(url_for(".rules", code=table and table.code, kind=kind, _anchor=topic))


@blueprint.get("/rules/<kind>")
@blueprint.get("/t/<code>/rules/<kind>")
def rules(kind: str, code: str | None = None) -> Response:
    table, game = _table(code), GAMES.get(kind) or abort(404)
    latest = _latest(table, game)
    return page(
        f"games/{kind}/rules.html",
        table=table,
        game=game,
        rules=_rules_in_force(table, game),
        now=latest.topic if latest else None,
    )


@blueprint.app_template_global("copies_of")
def _copies_of(card: str, decks: int = 1) -> int:
    return COPIES[card] * decks


def _fields_for(tool: Tool) -> Mapping[str, str]:
    if not tool.private:
        return request.args
    linked = {name: request.args[name] for name in tool.in_address if name in request.args}
    return linked | request.form.to_dict()


def _sole_user(table: TableView) -> int | None:
    """The phone's player, unless nobody else has a phone, so that this one is passed round."""
    return table.me if any(player not in (0, table.me) for player in table.phones) else None


def _question(table: TableView | None, game: type[Game], tool: Tool) -> Question:
    fields, rules = _fields_for(tool), _rules_in_force(table, game)
    latest = _latest(table, game)
    if table is None or latest is None:
        return Question(fields, rules, None)
    role = latest.role_of(table.me) if table.me else None
    return Question(fields, rules, role, game=latest, me=_sole_user(table))


def tool_view(game: type[Game], tool: Tool) -> Callable[..., Response]:
    def view(code: str | None = None) -> Response:
        table = _table(code)
        answer = tool.answer(_question(table, game, tool))
        template = f"games/{game.kind()}/{tool.name}.html"
        response = page(template, 200, table=table, tool=tool, **answer)
        if tool.private:
            response.headers["Cache-Control"] = "no-store"
        return response

    return view


@blueprint.record
def _add_tools(setup: BlueprintSetupState) -> None:
    for game in GAMES.values():
        for tool in game.tools:
            if f"{setup.name}.{tool.name}" in setup.app.view_functions:
                raise ValueError(f"The help tool {tool.name!r} of {game.kind()} needs another name")
            view, methods = tool_view(game, tool), ["GET", "POST"] if tool.private else ["GET"]
            for rule in (f"/{tool.name}", f"/t/<code>/{tool.name}"):
                setup.add_url_rule(rule, tool.name, view, methods=methods)
