"""What the sheets show of each role."""

from companion.games.registry import GAMES
from companion.games.roles import ROLE_NAMES
from companion.games.words import Phrase
from companion.printing.art.colours import DEEP_COLOURS, ROLE_COLOURS
from companion.printing.art.emblems import emblem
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
    return portrait_with_duty(role, duty(role, kind))


def portrait_with_duty(role: str, duty: Phrase) -> dict[str, object]:
    return {
        "name": ROLE_NAMES[role],
        "duty": duty,
        "emblem": Picture(emblem, role),
        "colour": ROLE_COLOURS[role],
        "deep": DEEP_COLOURS[role],
    }
