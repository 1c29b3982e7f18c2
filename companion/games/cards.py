"""The cards. Suits never matter."""

from collections import Counter
from collections.abc import Iterable

from companion.games.refusals import AgainstRules
from companion.games.words import Phrase, say

JOKER = "JOKER"
CARDS = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A", JOKER)
STRENGTH = {card: strength for strength, card in enumerate(CARDS)}
COPIES = {card: 2 if card == JOKER else 4 for card in CARDS}
POINTS = {str(n): n for n in range(2, 11)} | {"J": 10, "Q": 10, "K": 10, "A": 1, JOKER: 0}
DECK = tuple(card for card in CARDS for _ in range(COPIES[card]))
DECK_POINTS = sum(POINTS[card] for card in DECK)


def read_card(text: str) -> str:
    card = text.strip().upper()
    if card not in STRENGTH:
        raise AgainstRules(
            say("“%(text)s” is not a card. Use 2 to 10, J, Q, K, A or JOKER.", text=text[:20])
        )
    return card


def card_name(card: str) -> Phrase | str:
    return say("Joker") if card == JOKER else card


def one_too_many(cards: Iterable[str], decks: int = 1) -> str | None:
    """A card that is there more often than the decks hold it."""
    counts = Counter(cards)
    return next((card for card in counts if counts[card] > COPIES[card] * decks), None)


def check_decks(cards: Iterable[str], decks: int) -> None:
    if decks == 1:
        check_one_deck(cards)
    elif card := one_too_many(cards, decks):
        raise AgainstRules(
            say(
                "%(decks)s decks have only %(copies)s of the card %(card)s. "
                "Look at the cards again.",
                decks=decks,
                copies=COPIES[card] * decks,
                card=card_name(card),
            )
        )


def check_one_deck(cards: Iterable[str]) -> None:
    if card := one_too_many(cards):
        raise AgainstRules(
            say(
                "A deck has only %(copies)s of the card %(card)s. Look at the cards again.",
                copies=COPIES[card],
                card=card_name(card),
            )
        )
