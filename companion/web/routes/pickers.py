"""Pages on which names are picked: a seating, a dealer, a start, or a game's own corrections."""

from contextlib import suppress

from flask import Blueprint, Response, redirect, request, url_for
from flask.typing import ResponseReturnValue
from jinja2 import TemplateNotFound

from companion.games.actions import Move
from companion.games.starts import SetStart
from companion.games.totals import SetDealer
from companion.web.rendering.table_view import view_of
from companion.web.rendering.templating import page
from companion.web.security.access import open_table

blueprint = Blueprint("pickers", __name__)


@blueprint.get("/t/<code>/seating")
def seating(code: str) -> Response:
    return page("seating.html", table=view_of(open_table(code)), picked=picked())


@blueprint.get("/t/<code>/fix")
def fix(code: str) -> ResponseReturnValue:
    """A game's own page for corrections that need more than the keypad."""
    table = view_of(open_table(code))
    number, started = request.args.get("n", 0, type=int), table.state.started
    if table.game and request.args.get("started", started, type=int) == started:
        with suppress(TemplateNotFound):
            return page(table.template("fix"), table=table, number=number, picked=picked())
    return redirect(url_for("table.show", code=table.code), 303)


@blueprint.get("/t/<code>/starts")
def starts(code: str) -> ResponseReturnValue:
    return _page_for(SetStart, "starts.html", code)


@blueprint.get("/t/<code>/dealer")
def dealer(code: str) -> ResponseReturnValue:
    return _page_for(SetDealer, "dealer.html", code)


def _page_for(move: type[Move], template: str, code: str) -> ResponseReturnValue:
    table = view_of(open_table(code))
    if table.game and move in table.game.moves:
        return page(template, table=table)
    return redirect(url_for("table.show", code=table.code), 303)


def picked() -> list[int]:
    parts = request.args.get("picked", "").split(",")
    return list(dict.fromkeys(int(part) for part in parts if part.isdecimal() and len(part) < 9))
