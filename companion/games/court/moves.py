"""The moves of King's Court."""

from companion.games.actions import Move, Names
from companion.games.cards import card_name
from companion.games.court import orders
from companion.games.words import Phrase, say

STEP_NAMES = {
    "deal": say("the deal"),
    "king_swap": say("the King’s swap"),
    "prince_swap": say("the Prince’s swap"),
}


class Draw(Move, frozen=True, kw_only=True, tag="draw"):
    player: int
    attempt: int
    card: str
    was: str | None = None

    def told(self, names: Names, by: int | None) -> Phrase:
        values = {"name": names[self.player], "card": card_name(self.card)}
        if self.was is None:
            return say("%(name)s drew %(card)s", **values)
        return say("%(name)s drew %(card)s, not %(was)s", was=card_name(self.was), **values)


class AppDraw(Move, frozen=True, kw_only=True, tag="app_draw"):
    cards: tuple[tuple[int, str], ...] = ()

    def told(self, names: Names, by: int | None) -> Phrase:
        if len(dict(self.cards)) > orders.MOST_NAMED:
            return say("The app drew for %(count)s players", count=len(dict(self.cards)))
        cards = [
            say("%(name)s %(card)s", name=names[player], card=card_name(card))
            for player, card in self.cards
        ]
        return say("The app drew: %(cards)s", cards=cards)


class Order(Move, frozen=True, kw_only=True, tag="order"):
    player_fields = ("players", "was")

    players: tuple[int, ...]
    was: tuple[int, ...] | None = None

    def told(self, names: Names, by: int | None) -> Phrase:
        if self.was:
            return say(
                "Ranks corrected: %(change)s", change=orders.change(self.was, self.players, names)
            )
        return say("Ranks set: %(order)s", order=orders.shortened(self.players, names))


class Step(Move, frozen=True, kw_only=True, tag="step"):
    hand: int
    step: str
    deal: int | None = None
    # Given by the game: whether this one tap confirms all the hand's steps.
    together: bool = False

    def told(self, names: Names, by: int | None) -> Phrase:
        if self.together:
            return say("Hand %(hand)s: the deal and the swaps are done", hand=self.hand)
        return say("Hand %(hand)s: %(step)s is done", hand=self.hand, step=STEP_NAMES[self.step])


class ConfirmSwap(Step, frozen=True, kw_only=True, tag="confirm_swap"):
    player: int

    def told(self, names: Names, by: int | None) -> Phrase:
        values = {"hand": self.hand, "step": STEP_NAMES[self.step], "name": names[self.player]}
        if by == self.player:
            return say("Hand %(hand)s: %(name)s confirmed %(step)s", **values)
        return say("Hand %(hand)s: vouched for %(name)s in %(step)s", **values)


class Finish(Move, frozen=True, kw_only=True, tag="finish"):
    player_fields = ("player", "was")

    hand: int
    place: int
    player: int
    was: int | None = None

    def told(self, names: Names, by: int | None) -> Phrase:
        values = {"hand": self.hand, "place": self.place, "name": names[self.player]}
        if self.was is None:
            return say("Hand %(hand)s: %(name)s went out in place %(place)s", **values)
        return say(
            "Hand %(hand)s: %(name)s went out in place %(place)s, not %(was)s",
            was=names[self.was],
            **values,
        )


class CorrectHand(Move, frozen=True, kw_only=True, tag="correct_hand"):
    player_fields = ("players", "was")

    hand: int
    players: tuple[int, ...]
    was: tuple[int, ...] | None = None

    def told(self, names: Names, by: int | None) -> Phrase:
        change = orders.change(self.was or (), self.players, names)
        return say("Hand %(hand)s corrected: %(change)s", hand=self.hand, change=change)
