"""The kit with which a phone goes on while the server is away."""

import msgspec
from flask import Blueprint, Response, abort, render_template

from companion.games.prints import Party
from companion.web.rendering.languages import in_words
from companion.web.rendering.notepad import kit_mark, players_of
from companion.web.rendering.table_view import view_of
from companion.web.security.access import open_table

__all__ = ()

blueprint = Blueprint("notepad", __name__)


@blueprint.get("/t/<code>/notepad")
def kit(code: str) -> Response:
    """Without a running game it has only the words, for what is left of an earlier one."""
    room = open_table(code)
    table, game = room.table, room.table.game or abort(404)
    start = game.notepad_start()
    players = players_of(start) if start else []
    rules_card = game.prints.rules_card
    size = min(max(len(start.asked) if start else 0, game.fewest_players), game.most_players)
    html = render_template(
        "notepad.html",
        table=view_of(room),
        game=game,
        players=players,
        sections=rules_card(Party(size, game.rules)).sections if rules_card else (),
    )
    parts = {
        "html": html,
        "mark": start and kit_mark(table, game, start),
        "rules": start and game.notepad_rules().spoken(in_words),
        "title": in_words(game.title),
        "names": {player: table.names[player] for player in players},
    }
    return Response(msgspec.json.encode(parts), mimetype="application/json")
