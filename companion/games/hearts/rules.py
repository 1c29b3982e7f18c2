"""Hearts in a few sentences, for the rules page and the rules card."""

from companion.games.house_rules import Rules
from companion.games.prints import Section
from companion.games.tricks import FOLLOW_SUIT
from companion.games.words import say


def lessons(rules: Rules) -> dict[str, Section]:
    deal = [
        say("Deal out one deck, with no jokers. Four players use all 52 cards."),
        say(
            "Three players leave out the 2 of diamonds. Five also leave out the 2 of clubs. "
            "Six leave out the 2 and 3 of both."
        ),
        say(
            "Everyone passes three cards: to the left, next round to the right, then not at all. "
            "Four players also pass across, in the third round."
        ),
    ]
    play = [
        say("Whoever has the lowest club starts with it."),
        FOLLOW_SUIT,
        say(
            "The highest card of that suit takes the trick. Aces are high. The winner starts next."
        ),
        say("Don’t start a trick with a heart until one has been played, unless you must."),
    ]
    points = [
        say("Each heart that you take is 1 point, and the queen of spades is 13. That makes 26."),
        say("Take all 26 and you shoot the moon: 26 comes off your total.")
        if rules["moon"] == "self"
        else say("Take all 26 and you shoot the moon: you get 0, and everyone else gets 26."),
    ]
    crown = [
        say("Stop when a total reaches %(target)s.", target=rules["target"]),
        say("The lowest total wins."),
    ]
    return {
        "deal": Section(say("The cards"), deal),
        "round": Section(say("A round"), play),
        "scoring": Section(say("Points"), points),
        "crown": Section(say("The crown"), crown),
    }
