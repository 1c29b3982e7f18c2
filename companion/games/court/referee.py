"""Can I play this, and which cards do I give? Nothing here is ever stored."""

from collections.abc import Sequence
from typing import NamedTuple

from companion.games.cards import JOKER, STRENGTH, check_one_deck
from companion.games.refusals import AgainstRules, Refusal
from companion.games.words import Phrase, say, say_count


class Verdict(NamedTuple):
    allowed: bool
    reason: Phrase


def judge(table: Sequence[str], play: Sequence[str], *, unbeatable: bool = False) -> Verdict:
    """`table` is the last play, followed by any jokers that were put on it."""
    under = [card for card in table if card != JOKER]
    if len(set(under)) > 1:
        return Verdict(False, say("Tap only the last play on the table, and any joker on it."))
    try:
        check_one_deck([*table, *play])
    except Refusal as impossible:
        return Verdict(False, impossible.reason)
    if JOKER in play and len(play) > 1:
        return Verdict(False, say("A joker is always played alone."))
    if len(set(play)) != 1:
        return Verdict(False, say("Play one card, or two to four of one value."))
    if not table:
        return Verdict(True, say("The table is empty, so you may lead this."))
    if JOKER in table and unbeatable:
        return Verdict(False, say("By your house rule, a joker takes the box."))
    if JOKER in play:
        return Verdict(True, say("A single joker goes on anything."))
    if not under:
        return Verdict(False, say("Only the other joker can follow a joker that was led."))
    return _compare(under, play, through_joker=JOKER in table)


def hangs_on_what_is_under(table: Sequence[str], play: Sequence[str]) -> bool:
    """Whether the table shows only jokers, and the cards beneath could change the verdict."""
    if set(table) != {JOKER}:
        return False
    return not play or (JOKER not in play and judge([], play).allowed)


def _compare(under: Sequence[str], play: Sequence[str], *, through_joker: bool) -> Verdict:
    higher = STRENGTH[play[0]] > STRENGTH[under[0]]
    if len(play) != len(under):
        reason = say_count(
            "You need exactly %(num)s card.", "You need exactly %(num)s cards.", len(under)
        )
    elif higher:
        reason = say("%(yours)s is higher than %(theirs)s.", yours=play[0], theirs=under[0])
    else:
        reason = say("%(yours)s is not higher than %(theirs)s.", yours=play[0], theirs=under[0])
    if through_joker:
        reason = say("What lies under the joker counts. %(reason)s", reason=reason)
    return Verdict(higher and len(play) == len(under), reason)


def cards_to_give(hand: Sequence[str], rank: str, *, king_gets_best: bool = False) -> list[str]:
    """What this rank hands over. Empty for a Squire, and for a Jester who deals face down."""
    check_one_deck(hand)
    weakest_first = sorted(hand, key=STRENGTH.__getitem__)
    count = {"king": 2, "prince": 1, "knight": 1, "jester": 2 * king_gets_best}.get(rank, 0)
    if len(hand) < count:
        raise AgainstRules(say("Tap in all the cards of your hand."))
    return (weakest_first if rank in ("king", "prince") else weakest_first[::-1])[:count]
