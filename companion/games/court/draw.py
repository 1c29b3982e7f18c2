"""The draw for ranks, with ties redrawn inside their own group."""

from collections.abc import Iterator, Mapping, Sequence
from typing import TypeAlias

from companion.games.cards import CARDS, DECK
from companion.games.game import Shuffle

# Everyone who takes part, with the cards that each has drawn so far.
Draws: TypeAlias = Mapping[int, tuple[str, ...]]


def groups(draws: Draws, order: Sequence[str] = CARDS) -> Iterator[tuple[tuple[int, ...], int]]:
    """High to low, each group that can't be split yet, with the attempt that it is on.

    A player whose place is settled comes alone, with attempt 0. `order` is weakest first.
    """
    return _split(draws, tuple(draws), 1, order)


def _split(
    draws: Draws, group: tuple[int, ...], attempt: int, order: Sequence[str]
) -> Iterator[tuple[tuple[int, ...], int]]:
    if len(group) == 1 and attempt > 1:
        yield group, 0
    elif any(len(draws[player]) < attempt for player in group):
        yield group, attempt
    else:
        drawn = {player: order.index(draws[player][attempt - 1]) for player in group}
        for strength in sorted(set(drawn.values()), reverse=True):
            tied = tuple(player for player in group if drawn[player] == strength)
            yield from _split(draws, tied, attempt + 1, order)


def owed(draws: Draws) -> dict[int, int]:
    """Who owes a card, and for which attempt."""
    return {
        player: attempt
        for group, attempt in groups(draws)
        for player in group
        if len(draws[player]) < attempt
    }


def ranking(draws: Draws, order: Sequence[str] = CARDS) -> tuple[int, ...]:
    return tuple(player for group, _ in groups(draws, order) for player in group)


def cards_in_group(draws: Draws, player: int, attempt: int) -> list[str]:
    """What the others in this player's group drew at that attempt."""
    earlier = draws[player][: attempt - 1]
    return [
        cards[attempt - 1]
        for other, cards in draws.items()
        if other != player and len(cards) >= attempt and cards[: attempt - 1] == earlier
    ]


def piles(draws: Draws) -> Iterator[list[str]]:
    """Each drawn card, with those that were drawn along with it."""
    for player, cards in draws.items():
        for attempt, card in enumerate(cards, 1):
            yield [*cards_in_group(draws, player, attempt), card]


def with_card(draws: Draws, player: int, attempt: int, card: str) -> dict[int, tuple[str, ...]]:
    # A corrected card puts the player in another group, so their later cards go.
    return {**draws, player: (*draws[player][: attempt - 1], card)}


def draw_the_rest(draws: Draws, shuffle: Shuffle, decks: int = 1) -> Iterator[tuple[int, str]]:
    """Draw for everyone who owes a card, until no tie is left."""
    while waiting := owed(draws):
        player, attempt = next(iter(waiting.items()))
        deck = list(DECK * decks)
        for card in cards_in_group(draws, player, attempt):
            if card in deck:
                deck.remove(card)
        shuffle(deck)
        draws = with_card(draws, player, attempt, deck[0])
        yield player, deck[0]
