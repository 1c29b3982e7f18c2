"""Games that the print shop has never heard of. A test adds them to `GAMES`."""

from companion.games.game import Game
from companion.games.house_rules import Number
from companion.games.prints import (
    CardOrder,
    Hats,
    Prints,
    Rank,
    RulesCard,
    ScoreSheet,
    Section,
    Swap,
)
from companion.games.words import say

_HAUNTED = Rank("jack", say("Hide."), swap=Swap("ghost_king", say("a scream"), say("a fright")))


def _wail(party):
    return say("Wail %(wails)s times.", wails=party.rules["wails"])


class Snap(Game, frozen=True, tag="snap"):
    """Only a score sheet and a rules card: no roles, and no house rules."""

    name = say("Snap")
    blurb = say("Be quick.")
    emblem = "jack"
    fewest_players = 2
    most_players = 4
    house_rules = ()
    prints = Prints(
        score_sheet=lambda party: ScoreSheet(
            say("%(count)s snappers", count=party.players), say("Pile"), [say("Snaps")]
        ),
        rules_card=lambda party: RulesCard([Section(say("Shout"), [say("Two alike? Snap!")])]),
    )


class Haunt(Game, frozen=True, tag="haunt"):
    """Only hats and what goes with them, with a duty that follows a house rule."""

    name = say("Haunt")
    blurb = say("Boo.")
    fewest_players = 4
    most_players = 12
    house_rules = (Number("wails", say("Wails"), 1, 9, usual=3),)
    prints = Prints(
        hats=Hats(
            ranks=lambda party: [
                Rank("ghost_king", _wail(party)),
                *[_HAUNTED] * (party.players - 1),
            ],
            duties=lambda party: {"ghost_king": _wail(party), "jack": _HAUNTED.duty},
            about=say("Hats for a haunted house."),
            role_cards=lambda party: CardOrder(("K", "J"), say("Scariest first")),
            regalia=True,
            seat_signs=True,
        )
    )
