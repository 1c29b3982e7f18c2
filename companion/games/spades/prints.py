"""What Spades prints."""

from companion.games.prints import Ledger, Party, Prints, RulesCard
from companion.games.spades.rules import lessons
from companion.games.words import say


def score_sheet(party: Party) -> Ledger:
    rules = lessons(party.rules)
    return Ledger(
        notes=[*rules["scoring"].sentences, *rules["crown"].sentences],
        rounds=16,
        boxes=[say("Bid"), say("Took")],
        side_boxes=[say("Points"), say("Bags"), say("Total")],
    )


def rules_card(party: Party) -> RulesCard:
    return RulesCard(list(lessons(party.rules).values()), emblem="spades")


PRINTS = Prints(score_sheet=score_sheet, rules_card=rules_card, only_once_played=True)
