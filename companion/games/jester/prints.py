"""What Kill the Jester prints."""

from companion.games.prints import OUR_READING, Hats, Party, Prints, RulesCard, ScoreSheet, Section
from companion.games.words import say

CARD_VALUES = say("Ace 1, number cards their number, J Q K 10, joker 0.")
TITLES = ("king", "ghost_king", "queen", "jack")
_DUTIES = {
    "king": say("Most points of all. Shuffle for the next game."),
    "ghost_king": say("Killed, yet richest of all. Haunt the table!"),
    "queen": say("Second place. Keep an eye on that crown."),
    "jack": say("Third place. Cheer for the court!"),
}


def score_sheet(party: Party) -> ScoreSheet:
    agreed = party.rules["rounds"]
    if _is_pacifist(party) and isinstance(agreed, int):
        rounds = agreed
    else:
        rounds = max(len(party.names), party.players) - 1
    return ScoreSheet(
        note=say("Circle the score of each round’s Jester. %(values)s", values=CARD_VALUES),
        turn=say("Round"),
        sums=[say("Total")] if _is_pacifist(party) else [say("Survivor +10"), say("Total")],
        fewest_turns=rounds,
        roles=_roles_in_play(party),
    )


def rules_card(party: Party) -> RulesCard:
    if _is_pacifist(party):
        fate = say("Nobody is killed, and there is no bonus. †")
        crowning = [say("The highest total is King, the second Queen and the third Jack.")]
    else:
        fate = say("The Jester is killed, and sits out all later rounds.")
        crowning = [
            say("The last player alive gets 10 extra points, and the game is over."),
            say("The highest total is King, or Ghost King if that player was killed."),
        ]
    draw = say("Shuffle with the jokers in. In turn, draw one card or three, as you dare.")
    joker = say("The first joker ends the round. Whoever drew it is the Jester, and shuffles next.")
    sections = [
        Section(say("Draw"), [draw]),
        Section(say("Find the Jester"), [joker, fate]),
        Section(
            say("Count your cards"),
            [CARD_VALUES],
            cards=("A", "7", "K", "JOKER"),
            caption="1 + 7 + 10 + 0 = 18",
        ),
        Section(say("Crown the winner"), [*crowning, say("Equal totals share a title. †")]),
    ]
    return RulesCard(sections, _roles_in_play(party), OUR_READING)


def _is_pacifist(party: Party) -> bool:
    return party.rules["mode"] == "pacifist"


def _roles_in_play(party: Party) -> tuple[str, ...]:
    titles = ("king", "queen", "jack") if _is_pacifist(party) else ("king", "ghost_king")
    return (*titles, "jester")


PRINTS = Prints(
    hats=Hats(
        roles=lambda party: TITLES,
        duties=lambda party: _DUTIES,
        about=say("Hats for the winners."),
        colour="ghost_king",
        same_for_any_party=True,
    ),
    score_sheet=score_sheet,
    rules_card=rules_card,
)
