"""The kit with which a phone goes on while the server is away."""

import msgspec
from flask import Blueprint, Response, abort, render_template
from msgspec.structs import replace

from companion.games.game import Game
from companion.games.notepad import NotepadRules
from companion.games.prints import Party
from companion.games.sums import RestZero
from companion.web.rendering.languages import in_words
from companion.web.rendering.names import short_names
from companion.web.rendering.notepad import kit_mark, players_of
from companion.web.rendering.table_view import view_of
from companion.web.security.access import open_table

__all__ = ()

blueprint = Blueprint("notepad", __name__)

_LETTERS_ON_A_KEY = 8


def _rules_of(game: Game) -> NotepadRules:
    rules = game.notepad_rules().spoken(in_words)
    return replace(rules, rest_move=RestZero.type_name()) if RestZero in game.moves else rules


@blueprint.get("/t/<code>/notepad")
def kit(code: str) -> Response:
    """Without a running game it has only the words, for what is left of an earlier one."""
    room = open_table(code)
    table, game = room.table, room.table.game or abort(404)
    start, view = game.notepad_start(), view_of(room)
    players, rules = players_of(table, start), start and _rules_of(game)
    rules_card = game.prints.rules_card
    playing = len(start.asked or players) if start else len(table.playing)
    size = min(max(playing, game.fewest_players), game.most_players)
    html = render_template(
        "notepad.html",
        table=view,
        game=game,
        players=players,
        not_yet=rules and rules.not_yet,
        sections=rules_card(Party(size, game.rules)).sections if rules_card else (),
    )
    names = {player: table.names[player] for player in players}
    parts = {
        "html": html,
        "mark": None if game.over else kit_mark(table, game, start),
        "rules": rules,
        "title": in_words(game.title),
        "seating": players,
        "names": names,
        "shortNames": short_names(names, _LETTERS_ON_A_KEY),
    }
    return Response(msgspec.json.encode(parts), mimetype="application/json")
