"""Score sheets for a pencil."""

from math import ceil

from companion.games.game import Game
from companion.games.prints import Party, ScoreSheet
from companion.games.words import say
from companion.printing.documents import Sheet
from companion.printing.lettering import Typed
from companion.printing.sheets.roles import portrait
from companion.printing.sheets.rules import changed_rules

NAMES_PER_SHEET = 20
_COLUMNS = 12
# A game may be set to end after 999 rounds, and nobody wants that much paper at once.
_MOST_TURNS = 60


def score_sheets(game: type[Game], declared: ScoreSheet, party: Party) -> list[Sheet]:
    """A game of more turns than fit across goes on to further sheets."""
    blank_rows = max(party.players, declared.fewest_rows) - len(party.names)
    return [
        {
            "layout": "scores",
            "title": Typed(declared.title) if declared.title else game.name,
            "roles": [portrait(role) for role in declared.roles],
            "notes": [declared.note, *declared.ending],
            "house": [],
            "player": say("Player"),
            "turn": declared.turn,
            "turns": turns,
            "sums": declared.sums,
            "rows": [[Typed(name)] for name in party.names] + [[] for _ in range(blank_rows)],
        }
        for turns in _turns_by_sheet(declared)
    ]


def plain_score_sheets(game: type[Game], party: Party) -> list[Sheet]:
    """For a game that declares none: rounds, a total, and the house rules that were changed."""
    plain = ScoreSheet(say("Write down each round’s scores."), say("Round"), [say("Total")])
    house = changed_rules(game, party.rules)
    return [{**sheet, "house": house} for sheet in score_sheets(game, plain, party)]


def _turns_by_sheet(declared: ScoreSheet) -> list[list[int]]:
    """Shared out evenly, so that no sheet is left with a single column."""
    count = declared.last_turn or ceil(max(declared.fewest_turns, 1) / _COLUMNS) * _COLUMNS
    turns = list(range(1, min(count, _MOST_TURNS) + 1))
    across = ceil(len(turns) / ceil(len(turns) / _COLUMNS))
    return [turns[start : start + across] for start in range(0, len(turns), across)]
