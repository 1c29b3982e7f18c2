"""Score sheets for a pencil."""

from companion.games.game import Game
from companion.games.prints import Party, ScoreSheet
from companion.games.words import say
from companion.printing.documents import Sheet
from companion.printing.lettering import Typed
from companion.printing.sheets.roles import portrait

NAMES_PER_SHEET = 20
_COLUMNS = 12


def score_sheets(game: type[Game], declared: ScoreSheet, party: Party) -> list[Sheet]:
    """A game of more turns than fit across goes on to further sheets."""
    blank_rows = max(party.players, declared.fewest_rows) - len(party.names)
    return [
        {
            "layout": "scores",
            "title": game.name,
            "roles": [portrait(role) for role in declared.roles],
            "note": declared.note,
            "player": say("Player"),
            "turn": declared.turn,
            "turns": list(range(first, first + _COLUMNS)),
            "sums": declared.sums,
            "rows": [[Typed(name)] for name in party.names] + [[] for _ in range(blank_rows)],
        }
        for first in range(1, declared.fewest_turns + 1, _COLUMNS)
    ]
