"""Pages on which names are picked: a new seating, or a game's own corrections."""

from contextlib import suppress

from flask import Blueprint, Response, redirect, request
from flask.typing import ResponseReturnValue
from jinja2 import TemplateNotFound

from companion.web.rendering.table_view import scene
from companion.web.rendering.templating import page
from companion.web.security.access import open_table

blueprint = Blueprint("pickers", __name__)


@blueprint.get("/t/<code>/seating")
def seating(code: str) -> Response:
    return page("seating.html", v=scene(open_table(code)), picked=_picked())


@blueprint.get("/t/<code>/fix")
def fix(code: str) -> ResponseReturnValue:
    """A game's own page for corrections that need more than the keypad."""
    v = scene(open_table(code))
    number = request.args.get("n", 0, type=int)
    if v.game and request.args.get("started", v.table.started, type=int) == v.table.started:
        with suppress(TemplateNotFound):
            return page(f"games/{v.game.kind()}/fix.html", v=v, number=number, picked=_picked())
    return redirect(v.home, 303)


def _picked() -> list[int]:
    parts = request.args.get("picked", "").split(",")
    return list(dict.fromkeys(int(part) for part in parts if part.isdecimal() and len(part) < 9))
