"""Can I play this, and which cards do I give? Nothing here is ever stored."""

from collections.abc import Sequence
from typing import NamedTuple

from companion.games.cards import CARDS, JOKER, check_decks, check_one_deck
from companion.games.refusals import AgainstRules, Refusal
from companion.games.words import Phrase, say, say_count

_REVOLUTION = 4


class Verdict(NamedTuple):
    allowed: bool
    reason: Phrase


def judge(
    table: Sequence[str],
    play: Sequence[str],
    *,
    unbeatable: bool = False,
    decks: int = 1,
    order: Sequence[str] = CARDS,
    turned: bool = False,
) -> Verdict:
    """`table` is the last play, followed by any jokers that were put on it.

    `order` is weakest first, and `turned` says that a revolution has turned it round.
    """
    under = [card for card in table if card != JOKER]
    if len(set(under)) > 1:
        return Verdict(False, say("Tap only the last play on the table, and any joker on it."))
    try:
        check_decks([*table, *play], decks)
    except Refusal as impossible:
        return Verdict(False, impossible.reason)
    if JOKER in play and len(play) > 1:
        return Verdict(False, say("A joker is always played alone."))
    if len(set(play)) != 1:
        if decks > 1:
            return Verdict(False, say("Play one card, or two to eight of one value."))
        return Verdict(False, say("Play one card, or two to four of one value."))
    if not table:
        return Verdict(True, say("The table is empty, so you may lead this."))
    if JOKER in table and unbeatable:
        return Verdict(False, say("By your house rule, a joker takes the box."))
    if JOKER in play:
        return Verdict(True, say("A single joker goes on anything."))
    if not under:
        if decks > 1:
            return Verdict(False, say("Only another joker can follow a joker that was led."))
        return Verdict(False, say("Only the other joker can follow a joker that was led."))
    allowed, reason = _compare(under, play, order, turned=turned)
    if JOKER in table:
        reason = say("What lies under the joker counts. %(reason)s", reason=reason)
    return Verdict(allowed, reason)


def turns_the_order(play: Sequence[str]) -> bool:
    """Whether an allowed play is a revolution, where the table plays with them."""
    return len(play) >= _REVOLUTION


def shows_a_revolution(table: Sequence[str]) -> bool:
    return turns_the_order([card for card in table if card != JOKER])


def hangs_on_what_is_under(table: Sequence[str], play: Sequence[str], decks: int = 1) -> bool:
    """Whether the table shows only jokers, and the cards beneath could change the verdict."""
    if set(table) != {JOKER}:
        return False
    return not play or (JOKER not in play and judge([], play, decks=decks).allowed)


def _compare(
    under: Sequence[str], play: Sequence[str], order: Sequence[str], *, turned: bool
) -> Verdict:
    if len(play) != len(under):
        needed = say_count(
            "You need exactly %(num)s card.", "You need exactly %(num)s cards.", len(under)
        )
        return Verdict(False, needed)
    cards = {"yours": play[0], "theirs": under[0]}
    lead = order.index(play[0]) - order.index(under[0])
    if turned and lead < 0:
        return Verdict(True, say("The order is turned, so %(yours)s beats %(theirs)s.", **cards))
    if turned:
        reason = say("The order is turned, and %(yours)s does not beat %(theirs)s.", **cards)
        return Verdict(False, reason)
    if lead > 0:
        return Verdict(True, say("%(yours)s is higher than %(theirs)s.", **cards))
    return Verdict(False, say("%(yours)s is not higher than %(theirs)s.", **cards))


def cards_to_give(hand: Sequence[str], rank: str, *, king_gets_best: bool = False) -> list[str]:
    """What this rank hands over by the usual rules. Empty for a Squire, or for a face-down deal."""
    check_one_deck(hand)
    count = {"king": 2, "prince": 1, "knight": 1, "jester": 2 * king_gets_best}.get(rank, 0)
    return pick(hand, count, CARDS, strongest=rank not in ("king", "prince"))


def pick(hand: Sequence[str], count: int, order: Sequence[str], *, strongest: bool) -> list[str]:
    """So many of a hand's strongest cards, or else of its weakest."""
    if len(hand) < count:
        raise AgainstRules(say("Tap in all the cards of your hand."))
    return sorted(hand, key=order.index, reverse=strongest)[:count]
