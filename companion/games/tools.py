"""Help tools: a game's own pages that answer a question and store nothing."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from companion.games.cards import COPIES, DECK, read_card
from companion.games.house_rules import Rules
from companion.games.words import Phrase

if TYPE_CHECKING:
    from companion.games.game import Game


class Question(NamedTuple):
    fields: Mapping[str, str]
    # The house rules in force, and the hat of whoever asks, if they wear one.
    rules: Rules
    role: str | None
    # The table's latest game, if it is the tool's own.
    game: "Game | None" = None
    # The player who asks. None on a phone that is nobody's, or that everyone shares.
    me: int | None = None

    @property
    def decks(self) -> int:
        """One, unless the game has a house rule `decks` that says more."""
        return int(self.rules.get("decks") or 1)

    def pile(self, name: str) -> list[str]:
        """The cards tapped so far, changed by the tap that sent this form."""
        listed = self.fields.get(name, "").split(",")[: len(DECK) * self.decks]
        cards = [read_card(card) for card in listed if card.strip()]
        if added := self.fields.get(f"{name}+"):
            cards.append(read_card(added))
        if (taken := self.fields.get(f"{name}-")) in cards:
            cards.remove(str(taken))
        if self.fields.get("clear") in (name, "all"):
            return []
        return [
            card
            for at, card in enumerate(cards)
            if cards[:at].count(card) < COPIES[card] * self.decks
        ]

    def is_whole(self, name: str) -> bool:
        """Whether the asker has said that this pile lacks nothing, and not changed it since."""
        changed = f"{name}+" in self.fields or f"{name}-" in self.fields
        if changed or self.fields.get("clear") in (name, "all"):
            return False
        return name in (self.fields.get("finish"), self.fields.get("whole"))


@dataclass(frozen=True)
class Tool:
    """Served at /NAME and /t/CODE/NAME, from templates/games/KIND/NAME.html."""

    name: str
    title: Phrase
    # Gives the template's values. It may refuse.
    answer: Callable[[Question], Mapping[str, object]]
    in_menu: bool = False
    # A player's own cards travel by POST, so that they are in no address, history or log.
    private: bool = False
    # The fields of a private tool that are no secret, and so may come in a link.
    in_address: tuple[str, ...] = ()
