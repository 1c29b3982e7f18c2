"""The house rules of King's Court, and what follows from them for a party of any size."""

from typing import Literal, NamedTuple

from companion.games.cards import CARDS, JOKER
from companion.games.house_rules import Choice, Number, Preset, Rules
from companion.games.words import Phrase, say, say_count

__all__ = ()

SEATS_FOR_DECKS = {1: 8, 2: 12}
MOST_DECKS = max(SEATS_FOR_DECKS)
MOST_HANDS = 999


def _hands_told(hands: int) -> Phrase:
    return say_count("It ends after %(num)s hand", "It ends after %(num)s hands", hands)


def _target_told(target: int) -> Phrase:
    """For where the scoring isn't known, as in the log's line for a change."""
    return say("It ends when someone’s wins or points reach %(target)s", target=target)


def goal_of(rules: Rules) -> Phrase:
    """The `target`, with what it counts."""
    target = int(rules["target"] or 0)
    if rules["scoring"] == "points":
        return say_count("%(num)s point", "%(num)s points", target)
    return say_count("%(num)s win", "%(num)s wins", target)


def _decks_told(decks: int) -> Phrase:
    return say_count("%(num)s deck", "%(num)s decks", decks)


HOUSE_RULES = (
    Choice(
        "scoring",
        say("The winner has"),
        {"reign": say("the longest reign"), "points": say("the most points, by place")},
    ),
    Number("hands", say("Ends after hand"), 1, MOST_HANDS, telling=_hands_told),
    Number("target", say("Ends at this many wins or points"), 1, 9999, telling=_target_told),
    Number(
        "decks", say("Decks"), 1, MOST_DECKS, is_automatic=True, formerly=1, telling=_decks_told
    ),
    Choice(
        "full_table",
        say("Those without a seat"),
        {"wait": say("wait for a free one"), "rotate": say("take the last one’s seat")},
    ),
    Choice("top_card", say("After the joker comes"), {"ace": say("the ace"), "two": say("the 2")}),
    Choice(
        "swaps",
        say("Cards are swapped"),
        {
            "court": say("as at court"),
            "president": say("as in President"),
            "none": say("by nobody"),
        },
    ),
    Choice(
        "king_gets",
        say("The King gets"),
        {"dealt": say("two cards, face down"), "best": say("the Jester’s two strongest")},
    ),
    Choice(
        "first_hand_swaps",
        say("The first hand"),
        {True: say("has swaps"), False: say("has no swaps")},
    ),
    Choice(
        "joker",
        say("A joker"),
        {"transparent": say("is see-through"), "unbeatable": say("takes the box")},
    ),
    Choice(
        "revolution",
        say("Four alike"),
        {False: say("are a set like any other"), True: say("turn the order round")},
    ),
    Choice(
        "steps",
        say("The deal and the swaps take"),
        {"each": say("a tap each"), "together": say("one tap")},
    ),
    Choice(
        "confirm",
        say("A swap is confirmed by"),
        {"anyone": say("anyone"), "both": say("both sides")},
    ),
)
PRESIDENT = Preset(
    say("President rules"),
    {"top_card": "two", "swaps": "president", "first_hand_swaps": False, "scoring": "points"},
)


class Exchange(NamedTuple):
    """One swap before a hand. The seats count from 0, which is the throne."""

    step: str
    high_seat: int
    low_seat: int
    cards: int
    high_gives: Literal["weakest", "any"]
    low_gives: Literal["strongest", "dealt"]


def decks_for(players: int, rules: Rules) -> int:
    """Those that the table chose, or else as many as the party needs."""
    return int(rules["decks"] or (1 if players <= SEATS_FOR_DECKS[1] else 2))


def card_order(rules: Rules) -> tuple[str, ...]:
    """Weakest first, as `CARDS` is."""
    return (*CARDS[1:-1], "2", JOKER) if rules["top_card"] == "two" else CARDS


def exchanges(players: int, rules: Rules) -> tuple[Exchange, ...]:
    """The swaps of any hand that has them, in their order."""
    last = players - 1
    if rules["swaps"] == "none":
        return ()
    if rules["swaps"] == "president":
        kings = Exchange("king_swap", 0, last, 2, "any", "strongest")
        princes = Exchange("prince_swap", 1, last - 1, 1, "any", "strongest")
    else:
        is_blind = rules["king_gets"] == "dealt"
        kings = Exchange("king_swap", 0, last, 2, "weakest", "dealt" if is_blind else "strongest")
        princes = Exchange("prince_swap", 1, 2, 1, "weakest", "strongest")
    return (kings, princes) if players >= 4 else (kings,)
