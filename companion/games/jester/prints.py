"""What Kill the Jester prints."""

from companion.games.prints import Hats, Party, Prints, Rank, RulesCard, ScoreSheet, Section
from companion.games.roles import styled
from companion.games.words import Phrase, say

CARD_VALUES = say("Ace 1, number cards their number, J Q K 10, joker 0.")
TITLES = ("king", "ghost_king", "queen", "jack")
_DUTIES = {
    "king": say("Most points of all. Shuffle for the next game."),
    "ghost_king": say("Killed, yet richest of all. Haunt the table!"),
    "queen": say("Second place. Keep an eye on that crown."),
    "jack": say("Third place. Cheer for the court!"),
}


def _duties(party: Party) -> dict[str, Phrase]:
    # Only among Pacifists does Queen mean second place.
    queen_wins = party.queenly and not _is_pacifist(party)
    return _DUTIES | {"queen": _DUTIES["king"]} if queen_wins else _DUTIES


def score_sheet(party: Party) -> ScoreSheet:
    agreed = party.rules["rounds"] if _is_pacifist(party) else None
    return ScoreSheet(
        note=say("Circle the score of each round’s Jester. %(values)s", values=CARD_VALUES),
        turn=say("Round"),
        sums=[say("Total")] if _is_pacifist(party) else [say("Survivor +10"), say("Total")],
        fewest_turns=max(len(party.names), party.players) - 1,
        roles=_roles_in_play(party),
        ending=_uncounted(party),
        last_turn=int(agreed or 0) or None,
    )


def rules_card(party: Party) -> RulesCard:
    if _is_pacifist(party):
        fate = say("Nobody is killed, and there is no bonus.")
        crowning = [say("The highest total is King, the second Queen and the third Jack.")]
    else:
        fate = say("The Jester is killed, and sits out all later rounds.")
        crowning = [
            say("The last player alive gets 10 extra points, and the game is over."),
            say("The highest total is Queen, or Ghost King if that player was killed.")
            if party.queenly
            else say("The highest total is King, or Ghost King if that player was killed."),
        ]
    draw = say("Shuffle with the jokers in. In turn, draw one card or three, as you dare.")
    joker = say("The first joker ends the round. Whoever drew it is the Jester, and shuffles next.")
    sections = [
        Section(say("Draw"), [draw]),
        Section(say("Find the Jester"), [joker, fate]),
        Section(
            say("Count your cards"),
            [CARD_VALUES, *_uncounted(party)],
            cards=("A", "7", "K", "JOKER"),
            caption="1 + 7 + 10 + 0 = 18",
        ),
        Section(say("Crown the winner"), [*crowning, say("Equal totals share a title.")]),
    ]
    return RulesCard(sections, _roles_in_play(party))


def _uncounted(party: Party) -> list[Phrase]:
    return (
        [say("The Jester scores 0 that round.")] if party.rules["jester_scores"] == "zero" else []
    )


def _is_pacifist(party: Party) -> bool:
    return party.rules["mode"] == "pacifist"


def _roles_in_play(party: Party) -> tuple[str, ...]:
    if _is_pacifist(party):
        return ("king", "queen", "jack", "jester")
    return (styled("king", party.queenly), "ghost_king", "jester")


PRINTS = Prints(
    hats=Hats(
        ranks=lambda party: [Rank(title, _duties(party)[title]) for title in TITLES],
        duties=_duties,
        about=say("Hats for the winners."),
        colour="ghost_king",
    ),
    score_sheet=score_sheet,
    rules_card=rules_card,
)
