"""King's Court on one page, as a party plays it. Each title has sentences of its own."""

from companion.games.court.duties import seat_count, seated_ranks
from companion.games.court.rules import card_order, decks_for, exchanges, goal_of
from companion.games.house_rules import Rules
from companion.games.prints import Example, Party, RulesCard, Section
from companion.games.words import Phrase, say

__all__ = ()

ORDER_NOTE = say("Strongest to weakest")
_SUITS = 4
# By the ruler's title and the number of decks.
_DEALS = {
    ("king", 1): say("The Jester deals the whole deck, King first."),
    ("queen", 1): say("The Jester deals the whole deck, Queen first."),
    ("king", 2): say("The Jester shuffles two decks together and deals them all, King first."),
    ("queen", 2): say("The Jester shuffles two decks together and deals them all, Queen first."),
}
# By the higher one's title, the lower one's role, and which cards each of them gives.
_SWAPS = {
    ("king", "jester", "weakest", "dealt"): say(
        "The King swaps their two weakest cards for two of the Jester’s."
    ),
    ("queen", "jester", "weakest", "dealt"): say(
        "The Queen swaps their two weakest cards for two of the Jester’s."
    ),
    ("king", "jester", "weakest", "strongest"): say(
        "The King swaps their two weakest cards for the Jester’s two strongest."
    ),
    ("queen", "jester", "weakest", "strongest"): say(
        "The Queen swaps their two weakest cards for the Jester’s two strongest."
    ),
    ("king", "jester", "any", "strongest"): say(
        "The King gets the Jester’s two strongest cards, and gives any two back."
    ),
    ("queen", "jester", "any", "strongest"): say(
        "The Queen gets the Jester’s two strongest cards, and gives any two back."
    ),
    ("prince", "knight", "weakest", "strongest"): say(
        "The Prince swaps their weakest card for the Knight’s strongest."
    ),
    ("princess", "knight", "weakest", "strongest"): say(
        "The Princess swaps their weakest card for the Knight’s strongest."
    ),
    ("prince", "knight", "any", "strongest"): say(
        "The Prince gets the Knight’s strongest card, and gives any card back."
    ),
    ("princess", "knight", "any", "strongest"): say(
        "The Princess gets the Knight’s strongest card, and gives any card back."
    ),
    ("prince", "squire", "any", "strongest"): say(
        "The Prince gets the last Squire’s strongest card, and gives any card back."
    ),
    ("princess", "squire", "any", "strongest"): say(
        "The Princess gets the last Squire’s strongest card, and gives any card back."
    ),
}


def rules_card(party: Party) -> RulesCard:
    draw = Section(
        say("Draw for ranks"),
        [say("Everyone draws a card: the strongest takes the highest rank. Ties draw again.")],
        cards=card_order(party.rules)[::-1],
        caption=ORDER_NOTE,
    )
    sections = [draw, _deal_and_swap(party), _play(party), _change_hats(party.rules)]
    # That rule's own words say King whoever rules, and hold only for the swaps as at court.
    return RulesCard(sections, each_role_once(party), unlisted=["king_gets"])


def each_role_once(party: Party) -> list[str]:
    return list(dict.fromkeys(rank.role for rank in seated_ranks(party)))


def ending(rules: Rules) -> list[Phrase]:
    """When the game ends, and who wins it."""
    hands, target, goal = rules["hands"], rules["target"], goal_of(rules)
    if rules["scoring"] == "points":
        winner = say("The most points win.")
    else:
        winner = say("The longest reign wins, then the most wins.")
    if hands and target:
        end = say("Stop after hand %(hand)s, or once someone has %(goal)s.", hand=hands, goal=goal)
    elif hands:
        end = say("Stop after hand %(hand)s.", hand=hands)
    elif target:
        end = say("Stop after the hand in which someone reaches %(goal)s.", goal=goal)
    else:
        end = say("Stop when you like.")
    return [end, winner]


def _deal_and_swap(party: Party) -> Section:
    roles = [rank.role for rank in seated_ranks(party)]
    deal = _DEALS[roles[0], decks_for(party.players, party.rules)]
    swaps = [
        _SWAPS[roles[each.high_seat], roles[each.low_seat], each.high_gives, each.low_gives]
        for each in exchanges(seat_count(party), party.rules)
    ]
    if not swaps:
        return Section(say("Deal the cards"), [deal, say("Nobody swaps cards.")])
    if not party.rules["first_hand_swaps"]:
        swaps.append(say("There are no swaps in the first hand."))
    return Section(say("Deal and swap"), [deal, *swaps])


def _play(party: Party) -> Section:
    most = _SUITS * decks_for(party.players, party.rules)
    if party.is_queenly(0):
        lead = say("The Queen leads one card, or up to %(most)s of one value.", most=most)
    else:
        lead = say("The King leads one card, or up to %(most)s of one value.", most=most)
    if party.rules["joker"] == "unbeatable":
        joker = say("A single joker goes on anything, and nothing beats it.")
        with_a_joker = Example(on=("A", "A", "A"), play=("JOKER",), allowed=True)
    else:
        joker = say(
            "A single joker goes on anything. The next player must beat what lies under it."
        )
        with_a_joker = Example(on=("5", "5", "JOKER"), play=("8", "8"), allowed=True)
    sentences = [
        lead,
        say("In rank order, play as many cards of a higher value, or pass."),
        say("When all others pass, the last to play clears the cards and leads."),
        joker,
    ]
    if party.rules["revolution"]:
        sentences.append(
            say(
                "Four alike turn the order round, jokers aside, "
                "until the hand ends or the next four alike."
            )
        )
    *_, top_card, _joker = card_order(party.rules)
    examples = [
        Example(on=("J", "J"), play=(top_card, top_card), allowed=True),
        Example(on=("J", "J"), play=("10", "10"), allowed=False),
        with_a_joker,
    ]
    return Section(say("Play"), sentences, examples=examples)


def _change_hats(rules: Rules) -> Section:
    sentences = [say("The order in which you run out of cards gives the next hand’s ranks.")]
    if rules["full_table"] == "rotate":
        sentences.append(say("The last one out gives their seat to whoever has waited longest."))
    if rules["scoring"] == "points":
        sentences.append(say("You get a point for every player who goes out after you."))
    return Section(say("Change hats"), [*sentences, *ending(rules)])
