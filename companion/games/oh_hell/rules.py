"""Oh Hell in a few sentences, for the rules page and the rules card."""

from companion.games.house_rules import Rules
from companion.games.prints import Section
from companion.games.tricks import FOLLOW_SUIT
from companion.games.words import say

_EXACT = say("Take exactly what you bid, and you get 10, and 1 for each trick.")
_POINTS = {
    "tricks": [_EXACT, say("If you miss, you still get 1 for each trick.")],
    "exact": [_EXACT, say("If you miss, you get nothing.")],
    "penalty": [
        say("Take exactly what you bid, and you get 20, and 10 for each trick."),
        say("If you miss, you lose 10 for each trick too many or too few."),
    ],
}


def lessons(rules: Rules) -> dict[str, Section]:
    deal = [
        say("Use one deck with no jokers. Cards each in the first round: %(cards)s.", cards=cards)
        if (cards := rules["cards"])
        else say(
            "Use one deck with no jokers. Deal 10 cards each, or 8 for six players and 7 for seven."
        ),
        say("Each round has one card fewer, down to 1, and then one more, back to the start."),
        say("Turn up the next card. Its suit is trumps, and beats the other suits."),
    ]
    bids = [
        say("From the dealer’s left, everyone says how many tricks they will take."),
        say("The dealer bids last, and may not make the bids add up to the cards in a hand.")
        if rules["hook"]
        else say("The dealer bids last, and may bid anything."),
    ]
    play = [
        say("The player on the dealer’s left starts."),
        FOLLOW_SUIT,
        say(
            "The highest trump takes the trick, or else the highest card of the first suit. "
            "Aces are high. The winner starts next."
        ),
    ]
    crown = [*_POINTS[str(rules["scoring"])], say("The highest total wins.")]
    return {
        "deal": Section(say("The cards"), deal),
        "bids": Section(say("The bids"), bids),
        "round": Section(say("A round"), play),
        "crown": Section(say("The crown"), crown),
    }
