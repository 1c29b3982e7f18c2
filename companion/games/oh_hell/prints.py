"""What Oh Hell prints."""

from companion.games.oh_hell.hands import hand_sizes
from companion.games.oh_hell.rules import lessons
from companion.games.prints import Ledger, Party, Prints, RulesCard
from companion.games.words import say


def score_sheet(party: Party) -> Ledger:
    rules, hands = lessons(party.rules), hand_sizes(party.players, party.rules)
    return Ledger(
        notes=[rules["bids"].sentences[-1], *rules["crown"].sentences],
        rounds=len(hands),
        boxes=[say("Bid"), say("Took"), say("Total")],
        fact=say("Cards"),
        facts=hands,
    )


def rules_card(party: Party) -> RulesCard:
    return RulesCard(list(lessons(party.rules).values()), emblem="oh_hell")


PRINTS = Prints(score_sheet=score_sheet, rules_card=rules_card, only_once_played=True)
