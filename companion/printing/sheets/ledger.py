"""A score sheet with a line for each round."""

from companion.games.game import Game
from companion.games.prints import Ledger, Party
from companion.games.words import say
from companion.printing.art.emblems import emblem
from companion.printing.documents import Picture, Sheet
from companion.printing.lettering import Typed


def ledger_sheet(game: type[Game], declared: Ledger, party: Party) -> Sheet:
    seats = _seats(party)
    step = game.side_count or len(seats)
    groups: list[dict[str, object]] = []
    for side in range(step):
        groups += [{"name": name, "boxes": declared.boxes} for name in seats[side::step]]
        if declared.side_boxes:
            groups.append({"heading": say("Together"), "boxes": declared.side_boxes})
    return {
        "layout": "ledger",
        "title": game.name,
        "emblem": Picture(emblem, game.emblem),
        "notes": declared.notes,
        "round": say("Round"),
        "dealer": say("Dealer"),
        "dealers": [seats[turn % len(seats)] for turn in range(declared.rounds)],
        "fact": [declared.fact] if declared.fact else [],
        "facts": [str(each) if isinstance(each, int) else each for each in declared.facts],
        "facts_are_words": not all(isinstance(each, int) for each in declared.facts),
        "groups": groups,
    }


def _seats(party: Party) -> list[list[Typed]]:
    """Each holds a name or none. If more are present than can play, they write in who does."""
    names = party.seated or party.names
    known = names if len(names) <= party.players else ()
    return [[Typed(name)] for name in known] + [[] for _ in range(party.players - len(known))]
