"""The move that brings in another deck."""

from companion.games.actions import Move, Names
from companion.games.words import Phrase, say


class AddDeck(Move, frozen=True, kw_only=True, tag="add_deck"):
    """`decks` is the new number, so that two phones adding the same deck add one."""

    is_news = True

    decks: int

    def told(self, names: Names, by: int | None) -> Phrase:
        return say("Now playing with %(decks)s decks", decks=self.decks)
