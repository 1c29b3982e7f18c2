"""What the sheets show of each role."""

from companion.games.prints import Rank
from companion.games.registry import GAMES
from companion.games.roles import hat_name
from companion.games.words import Phrase
from companion.printing.art.emblems import emblem
from companion.printing.art.liveries import colour_of, deep_colour_of, look_of
from companion.printing.declared import kinds_preferring, usual_party
from companion.printing.documents import Picture


def duty(role: str, kind: str | None = None) -> Phrase:
    """The role's duty by the usual rules of that game, or else of the first that has the role."""
    for each in kinds_preferring(kind):
        hats = GAMES[each].prints.hats
        if hats and (found := hats.duties(usual_party(each)).get(role)):
            return found
    raise KeyError(role)


def portrait(role: str, kind: str | None = None) -> dict[str, object]:
    return portrait_of(Rank(role, duty(role, kind)))


def portrait_of(rank: Rank) -> dict[str, object]:
    look = look_of(rank.role, rank.number)
    return {
        "name": hat_name(rank.role, rank.number),
        "duty": rank.duty,
        "emblem": Picture(emblem, look),
        "colour": colour_of(look),
        "deep": deep_colour_of(look),
    }
