"""Where a game of King's Court stands, and how it moves on. Nothing here refuses."""

from functools import cached_property
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from companion.games.actions import Move
from companion.games.cards import DECK
from companion.games.court import draw
from companion.games.court.moves import AppDraw, ConfirmSwap, CorrectHand, Draw, Finish, Order, Step
from companion.games.court.ranks import court_ranks
from companion.games.game import Game, without
from companion.games.house_rules import Rules


class Hand(Struct, frozen=True):
    """Who was dealt in, high to low, and who went out, first to last."""

    dealt: tuple[int, ...]
    order: tuple[int, ...]


class CourtState(Game, frozen=True, kw_only=True):
    fewest_players = 3
    most_players = 12

    everyone: tuple[int, ...]
    # Kept after the draw, to show it and to recognise repeats.
    draws: dict[int, tuple[str, ...]]
    drawing: bool = True
    hands: tuple[Hand, ...] = ()
    # This hand's players, high to low; those of them who were not in the hand before.
    seats: tuple[int, ...] = ()
    newcomers: tuple[int, ...] = ()
    queue: tuple[int, ...] = ()
    deal: int = 0
    dealt: tuple[int, ...] = ()
    steps_done: int = 0
    confirmed: tuple[int, ...] = ()
    gone_out: tuple[int, ...] = ()
    stopped: bool = False
    # Whether this hand has been dealt once already, in vain.
    redealing: bool = False

    @classmethod
    def begin(cls, players: tuple[int, ...], rules: Rules) -> Self:
        return cls(rules=rules, everyone=players, draws=dict.fromkeys(players, ()))

    @cached_property
    def over(self) -> bool:
        return self.stopped

    @property
    def hand(self) -> int:
        return len(self.hands) + 1

    @cached_property
    def ranks(self) -> dict[int, str]:
        return dict(zip(self.seats, court_ranks(len(self.seats)), strict=True))

    @cached_property
    def owed(self) -> dict[int, int]:
        return draw.owed(self.draws) if self.drawing else {}

    @cached_property
    def steps(self) -> tuple[str, ...]:
        if self.hand == 1 and not self.rules["first_hand_swaps"]:
            return ("deal",)
        if len(self.dealt or self.seats or self.draws) < 4:
            return ("deal", "king_swap")
        return ("deal", "king_swap", "prince_swap")

    @cached_property
    def next_step(self) -> str | None:
        due = self.steps[self.steps_done :]
        return due[0] if due and not self.drawing else None

    @property
    def phase(self) -> str:
        if self.drawing:
            return "draw"
        return "steps" if self.next_step else "play"

    @cached_property
    def short_of_players(self) -> bool:
        playing = self.draws if self.drawing else self.seats
        return self.phase != "play" and len(playing) < self.fewest_players

    @property
    def still_in(self) -> tuple[int, ...]:
        return tuple(player for player in self.seats if player not in self.gone_out)

    @property
    def card_counts(self) -> dict[int, int]:
        each, extra = divmod(len(DECK), len(self.seats) or 1)
        return {player: each + (seat < extra) for seat, player in enumerate(self.seats)}

    def sides(self, step: str) -> tuple[int, ...]:
        """The two players of a swap, the higher first."""
        return (self.seats[0], self.seats[-1]) if step == "king_swap" else self.seats[1:3]

    def apply(self, move: Move) -> Self:
        match move:
            case Draw():
                return self._drew(move.player, move.attempt, move.card)._settled()
            case AppDraw():
                game = self
                for player, card in move.cards:
                    game = game._drew(player, len(game.draws[player]) + 1, card)
                return game._settled()
            case Order():
                game = self if self.drawing else self._restarted()
                return replace(game, drawing=False, seats=move.players, newcomers=())
            case ConfirmSwap() if not self.confirmed:
                return replace(self, confirmed=(move.player,))
            case Step():
                return replace(self, steps_done=self.steps_done + 1, confirmed=(), dealt=self.seats)
            case Finish():
                order = with_place(self.gone_out, move.place, move.player)
                return replace(self, gone_out=order)._closed_if_decided()
            case CorrectHand():
                return self._corrected(move.hand, move.players)
        return self

    def joined(self, player: int) -> Self:
        if self.stopped:
            return self
        everyone = self.everyone if player in self.everyone else (*self.everyone, player)
        return replace(self, everyone=everyone, queue=(*self.queue, player))._admitted()

    def left(self, player: int) -> Self:
        if self.stopped:
            return self
        if player in self.queue:
            return replace(self, queue=without(self.queue, player))
        if self.drawing:
            draws = {other: cards for other, cards in self.draws.items() if other != player}
            return replace(self, draws=draws)._admitted()._settled()
        game = replace(
            self, seats=without(self.seats, player), newcomers=without(self.newcomers, player)
        )
        return game._closed_if_decided() if self.phase == "play" else game._restarted()._admitted()

    def ended(self) -> Self:
        return replace(self, stopped=True)

    def _drew(self, player: int, attempt: int, card: str) -> Self:
        game = self
        if not self.drawing:
            # A card corrected before the first deal reopens the draw.
            draws = {seated: self.draws.get(seated, ()) for seated in self.seats}
            game = replace(self._restarted(), drawing=True, draws=draws, seats=(), newcomers=())
        return replace(game, draws=draw.with_card(game.draws, player, attempt, card))

    def _settled(self) -> Self:
        if self.owed or self.short_of_players:
            return self
        return replace(self, drawing=False, seats=draw.ranking(self.draws))

    def _admitted(self) -> Self:
        """Let in those who wait, as far as there is room and no cards are dealt."""
        if self.steps_done:
            return self
        room = self.most_players - len(self.draws if self.drawing else self.seats)
        entering, queue = self.queue[:room], self.queue[room:]
        if self.drawing:
            return replace(self, queue=queue, draws=self.draws | dict.fromkeys(entering, ()))
        return replace(
            self,
            queue=queue,
            seats=_above_jester(self.seats, entering),
            newcomers=self.newcomers + entering,
        )

    def _restarted(self) -> Self:
        game = replace(self, redealing=self.redealing or bool(self.dealt))
        return replace(game, deal=self.deal + 1, dealt=(), steps_done=0, confirmed=())

    def _closed_if_decided(self) -> Self:
        if len(self.still_in) > 1:
            return self
        if not self.gone_out:
            # All the others left before anyone went out, which is no win.
            return self._restarted()._admitted()
        order = self.gone_out + self.still_in
        return replace(
            self._restarted(),
            hands=(*self.hands, Hand(self.dealt, order)),
            seats=tuple(player for player in order if player in self.seats),
            newcomers=(),
            gone_out=(),
            deal=0,
            redealing=False,
        )._admitted()

    def _corrected(self, number: int, order: tuple[int, ...]) -> Self:
        hands = list(self.hands)
        hands[number - 1] = replace(hands[number - 1], order=order)
        game = replace(self, hands=tuple(hands))
        if number != self.hand - 1 or self.phase != "steps":
            return game
        stayed = tuple(p for p in order if p in self.seats and p not in self.newcomers)
        seats = _above_jester(stayed, self.newcomers)
        return game if seats == self.seats else replace(game._restarted(), seats=seats)._admitted()


def with_place(order: tuple[int, ...], place: int, player: int) -> tuple[int, ...]:
    """Put the player in that place. If they had another, its holder gets theirs."""
    if place > len(order):
        return (*order, player)
    holder = order[place - 1]
    return tuple({holder: player, player: holder}.get(other, other) for other in order)


def _above_jester(seats: tuple[int, ...], entering: tuple[int, ...]) -> tuple[int, ...]:
    if len(seats) < 2:
        return seats + entering
    return seats[:-1] + entering + seats[-1:]
