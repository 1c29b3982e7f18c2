"""What the sheets say about each role."""

from companion.games.cards import CARDS
from companion.games.court.ranks import court_ranks
from companion.games.roles import ROLE_NAMES, styled
from companion.games.words import Phrase, say
from companion.printing.art.colours import DEEP_COLOURS, ROLE_COLOURS
from companion.printing.art.emblems import emblem
from companion.printing.documents import Picture

CARD_ORDER = CARDS[::-1]
JESTER_TITLES = ("king", "ghost_king", "queen", "jack")

_RULER = say("Lead first. Give the Jester your two weakest cards.")
_HEIR = say("Give the Knight your weakest card.")
_DUTIES = {
    "court": {
        "king": _RULER,
        "queen": _RULER,
        "prince": _HEIR,
        "princess": _HEIR,
        "knight": say("Give the Prince your strongest card."),
        "squire": say("Keep your cards. You swap with nobody."),
        "jester": say("Shuffle and deal. Give the King two cards."),
    },
    "jester": {
        "king": say("Most points of all. Shuffle for the next game."),
        "ghost_king": say("Killed, yet richest of all. Haunt the table!"),
        "queen": say("Second place. Keep an eye on that crown."),
        "jack": say("Third place. Cheer for the court!"),
    },
}


def ranks(players: int, queenly: bool = False) -> list[str]:
    return [styled(rank, queenly) for rank in court_ranks(players)]


def duty(role: str, kind: str) -> Phrase:
    """The role's duty in that game, or in the other one if only that has the role."""
    return (_DUTIES["jester"] | _DUTIES["court"] | _DUTIES[kind])[role]


def portrait(role: str, kind: str = "court") -> dict[str, object]:
    return {
        "name": ROLE_NAMES[role],
        "duty": duty(role, kind),
        "emblem": Picture(emblem, role),
        "colour": ROLE_COLOURS[role],
        "deep": DEEP_COLOURS[role],
    }
