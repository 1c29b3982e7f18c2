"""What Hearts prints."""

from companion.games.hearts.passing import PASSES, pass_in
from companion.games.hearts.rules import lessons
from companion.games.prints import Ledger, Party, Prints, RulesCard
from companion.games.words import say

_ROUNDS = 16


def score_sheet(party: Party) -> Ledger:
    rules = lessons(party.rules)
    return Ledger(
        notes=[*rules["scoring"].sentences, *rules["crown"].sentences],
        rounds=_ROUNDS,
        boxes=[say("Points"), say("Total")],
        fact=say("Three cards"),
        facts=[PASSES[pass_in(number, party.players)] for number in range(1, _ROUNDS + 1)],
    )


def rules_card(party: Party) -> RulesCard:
    return RulesCard(list(lessons(party.rules).values()), emblem="hearts")


PRINTS = Prints(score_sheet=score_sheet, rules_card=rules_card, only_once_played=True)
