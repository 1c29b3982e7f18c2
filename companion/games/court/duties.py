"""What each rank is told to do on paper, by the house rules and the chosen titles.

Each title has sentences of its own, since other languages change more than the one word.
"""

from dataclasses import replace

from companion.games.court.ranks import court_ranks, squire_number
from companion.games.court.rules import SEATS_FOR_DECKS, Exchange, decks_for, exchanges
from companion.games.prints import Party, Rank, Swap
from companion.games.roles import styled
from companion.games.words import Phrase, say

__all__ = ()

_KEEP = say("Keep your cards. You swap with nobody.")
_WITHOUT_A_SWAP = {
    "king": say("Lead first. You swap with nobody."),
    "jester": say("Shuffle and deal. You swap with nobody."),
}
# By the title of the one who gets the cards, and which cards they are.
_TRIBUTES = {
    ("king", "dealt"): say("Shuffle and deal. Give the King two cards."),
    ("queen", "dealt"): say("Shuffle and deal. Give the Queen two cards."),
    ("king", "strongest"): say("Shuffle and deal. Give the King your two strongest cards."),
    ("queen", "strongest"): say("Shuffle and deal. Give the Queen your two strongest cards."),
    ("prince", "strongest"): say("Give the Prince your strongest card."),
    ("princess", "strongest"): say("Give the Princess your strongest card."),
}
_FACE_DOWN = say("2 cards, dealt face down")
# By which cards and how many: the giver's words for them, and the taker's.
_CARDS = {
    ("dealt", 2): (_FACE_DOWN, _FACE_DOWN),
    ("strongest", 2): (say("your 2 strongest cards"), say("the Jester’s 2 strongest cards")),
    ("weakest", 2): (say("your 2 weakest cards"), say("their 2 weakest cards")),
    ("any", 2): (say("any 2 cards"), say("2 cards of their choice")),
    ("strongest", 1): (say("your strongest card"), say("their strongest card")),
    ("weakest", 1): (say("your weakest card"), say("their weakest card")),
    ("any", 1): (say("any card"), say("a card of their choice")),
}
_FEWEST_WITH_A_PRINCE = 4


def seat_count(party: Party) -> int:
    return min(party.players, SEATS_FOR_DECKS[decks_for(party.players, party.rules)])


def seated_ranks(party: Party) -> list[Rank]:
    """High to low."""
    roles = court_ranks(seat_count(party))
    ranks = [
        Rank(
            styled(role, party.is_queenly(seat)),
            _WITHOUT_A_SWAP.get(role, _KEEP),
            number=squire_number(seat, len(roles)),
        )
        for seat, role in enumerate(roles)
    ]
    note = None if party.rules["first_hand_swaps"] else say("Not in the first hand")
    for exchange in exchanges(len(roles), party.rules):
        high, low = ranks[exchange.high_seat], ranks[exchange.low_seat]
        high_gives, low_gets = _CARDS[exchange.high_gives, exchange.cards]
        low_gives, high_gets = _CARDS[exchange.low_gives, exchange.cards]
        ranks[exchange.high_seat] = replace(
            high,
            duty=_duty_of_the_higher(exchange, low),
            swap=Swap(low.role, high_gives, high_gets, low.number, note),
        )
        ranks[exchange.low_seat] = replace(
            low,
            duty=_TRIBUTES[high.role, exchange.low_gives],
            swap=Swap(high.role, low_gives, low_gets, high.number, note),
        )
    return ranks


def duties(party: Party) -> dict[str, Phrase]:
    """By role, under either title. A Squire who has a number may have another."""
    court = replace(party, players=max(party.players, _FEWEST_WITH_A_PRINCE))
    found = {"squire": _KEEP}
    for rank in seated_ranks(court):
        if rank.number is None:
            found[rank.role] = rank.duty
    for role in ("king", "prince"):
        queenly = styled(role, queenly=True)
        found[role] = found[queenly] = found.get(role) or found[queenly]
    return found


def _duty_of_the_higher(exchange: Exchange, partner: Rank) -> Phrase:
    has_a_choice = exchange.high_gives == "any"
    if partner.role == "jester":
        if has_a_choice:
            return say("Lead first. Give the Jester any two cards.")
        return say("Lead first. Give the Jester your two weakest cards.")
    if not has_a_choice:
        return say("Give the Knight your weakest card.")
    if partner.role == "knight":
        return say("Give the Knight any card.")
    if partner.number:
        return say("Give Squire %(number)s any card.", number=partner.number)
    return say("Give the Squire any card.")
