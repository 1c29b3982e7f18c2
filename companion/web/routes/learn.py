"""Each game's rules page and help tools, which are there with a table and without."""

from collections.abc import Callable

from flask import Blueprint, Response, abort, redirect, request, url_for
from flask.blueprints import BlueprintSetupState
from flask.typing import ResponseReturnValue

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


def _table(code: str | None) -> TableView | None:
    return view_of(open_table(code)) if code else None


def _latest(table: TableView | None, game: type[Game]) -> Game | None:
    """The table's latest game, if it is of this kind."""
    return table.game if table and table.game and table.game.kind() == game.kind() else None


def _rules_in_force(table: TableView | None, game: type[Game]) -> Rules:
    if latest := _latest(table, game):
        return game.with_added_rules(latest.rules)
    return (table.state if table else Table()).rules_for(game)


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
def _copies_of(card: str) -> int:
    return COPIES[card]


def tool_view(game: type[Game], tool: Tool) -> Callable[..., Response]:
    def view(code: str | None = None) -> Response:
        table = _table(code)
        role = table.game.role_of(table.me) if table and table.game and table.me else None
        fields = request.form if tool.private else request.args
        answer = tool.answer(Question(fields, _rules_in_force(table, game), role))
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
