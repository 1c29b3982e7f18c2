"""Games that the print shop has never heard of. A test adds them to `GAMES`."""

from companion.games.game import Game
from companion.games.house_rules import Number
from companion.games.prints import Hats, Prints, RoleCards, RulesCard, ScoreSheet, Section, Swap
from companion.games.words import say


class Snap(Game, frozen=True, tag="snap"):
    """Only a score sheet and a rules card: no roles, and no house rules."""

    name = say("Snap")
    blurb = say("Be quick.")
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
            roles=lambda party: ["ghost_king", *["jack"] * (party.players - 1)],
            duties=lambda party: {
                "ghost_king": say("Wail %(wails)s times.", wails=party.rules["wails"]),
                "jack": say("Hide."),
            },
            about=say("Hats for a haunted house."),
            role_cards=RoleCards(
                lambda party: {"jack": Swap("ghost_king", say("a scream"), say("a fright"))},
                cards=("K", "J"),
                caption=say("Scariest first"),
            ),
            regalia=True,
            seat_signs=True,
        )
    )
