"""Score sheets for a pencil."""

from collections.abc import Mapping, Sequence

from companion.games.registry import GAMES
from companion.games.words import say
from companion.printing.documents import Sheet
from companion.printing.lettering import Typed
from companion.printing.sheets.roles import portrait, ranks

CARD_VALUES = say("Ace 1, number cards their number, J Q K 10, joker 0.")
_COLUMNS = 12


def court_score_sheet(names: Sequence[str], players: int) -> list[Sheet]:
    return [
        {
            "layout": "scores",
            "title": GAMES["court"].name,
            "roles": [portrait(role) for role in dict.fromkeys(ranks(players))],
            "note": say("Write each player’s finishing place. A reign is a run of wins in a row."),
            "player": say("Player"),
            "turn": say("Hand"),
            "turns": list(range(1, _COLUMNS + 1)),
            "sums": [say("Wins"), say("Longest reign")],
            "rows": _rows(names, 8),
        }
    ]


def jester_score_sheet(
    names: Sequence[str], players: int, rules: Mapping[str, object]
) -> list[Sheet]:
    """A game of more rounds than fit across goes on to further sheets."""
    pacifist = rules.get("mode") == "pacifist"
    agreed = rules.get("rounds")
    rounds = agreed if pacifist and isinstance(agreed, int) else max(len(names), players) - 1
    titles = ("king", "queen", "jack") if pacifist else ("king", "ghost_king")
    return [
        {
            "layout": "scores",
            "title": GAMES["jester"].name,
            "roles": [portrait(role) for role in (*titles, "jester")],
            "note": say("Circle the score of each round’s Jester. %(values)s", values=CARD_VALUES),
            "player": say("Player"),
            "turn": say("Round"),
            "turns": list(range(first, first + _COLUMNS)),
            "sums": [say("Total")] if pacifist else [say("Survivor +10"), say("Total")],
            "rows": _rows(names, max(players, 10)),
        }
        for first in range(1, rounds + 1, _COLUMNS)
    ]


def _rows(names: Sequence[str], at_least: int) -> list[list[Typed]]:
    return [[Typed(name)] for name in names] + [[] for _ in range(at_least - len(names))]
