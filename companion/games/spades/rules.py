"""Spades in a few sentences, for the rules page and the rules card."""

from companion.games.house_rules import Rules
from companion.games.prints import Section
from companion.games.tricks import FOLLOW_SUIT
from companion.games.words import say


def lessons(rules: Rules) -> dict[str, Section]:
    deal = [
        say("Sit opposite your partner. Deal one deck with no jokers, 13 cards each."),
        say(
            "From the dealer’s left, everyone bids: they say how many tricks they will take. "
            "Partners add up their bids."
        ),
    ]
    play = [
        say("The player on the dealer’s left starts."),
        FOLLOW_SUIT,
        say(
            "The highest spade takes the trick, or else the highest card of the first suit. "
            "Aces are high. The winner starts next."
        ),
        say("Don’t start a trick with a spade until one has been played, unless you must."),
    ]
    points = [
        say("Make your bids together, and get 10 for each trick bid. Too few, and lose as much."),
        say("Each extra trick is a bag, and scores 1. Every ten bags cost 100."),
        say(
            "A bid of 0 is called nil. It wins 100 if you take no trick, and loses 100 if you do. "
            "Those tricks are bags, and don’t help your partner."
        ),
    ]
    crown = [
        say(
            "Stop when a side reaches %(target)s or falls to −200. The higher side wins. "
            "If they are level, play on.",
            target=rules["target"],
        )
    ]
    return {
        "deal": Section(say("The cards"), deal),
        "round": Section(say("A round"), play),
        "scoring": Section(say("Points"), points),
        "crown": Section(say("The crown"), crown),
    }
