"""Where a game of King's Court stands, and how it moves on. Nothing here refuses."""

from collections.abc import Sequence
from functools import cached_property
from typing import Self

from msgspec import Struct, field
from msgspec.structs import replace

from companion.games.actions import Move
from companion.games.cards import DECK
from companion.games.court import draw, tally
from companion.games.court.moves import (
    AppDraw,
    ConfirmSwap,
    CorrectHand,
    Draw,
    Finish,
    Order,
    Step,
)
from companion.games.court.ranks import court_ranks
from companion.games.court.rules import SEATS_FOR_DECKS, Exchange, card_order, decks_for, exchanges
from companion.games.decks import AddDeck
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
    # The `top_card` that the draw goes by. A later change of that rule ranks nobody anew.
    drawn_under: str = "ace"
    # Who gave up their seat after the hand before, and who came in for them as the Jester.
    benched: int | None = None
    relief: int | None = None
    # For each player who has left, the number of hands that they can't have missed by that.
    departures: dict[int, int] = field(default_factory=dict)
    # Who has come (True) or gone since the game reached its set end. A correction may reopen it.
    since_the_end: tuple[tuple[int, bool], ...] = ()

    @classmethod
    def begin(cls, players: tuple[int, ...], rules: Rules) -> Self:
        decks = decks_for(len(players), rules)
        seats = SEATS_FOR_DECKS[decks]
        return cls(
            rules=rules | {"decks": decks},
            everyone=players,
            draws=dict.fromkeys(players[:seats], ()),
            queue=players[seats:],
            drawn_under=str(rules["top_card"]),
        )

    def queue_again(self, players: Sequence[int]) -> tuple[int, ...]:
        waiting = [player for player in self.queue if player in players]
        came_later = [player for player in players if player not in (*self.playing, *self.queue)]
        return (*waiting, *came_later) if waiting else ()

    def with_queue(self, queue: Sequence[int]) -> Self:
        lined_up = (*(player for player in self.everyone if player not in queue), *queue)
        waiting = lined_up[len(self.draws) :]
        seated = (player for player in self.everyone if player not in waiting)
        return replace(self, draws=dict.fromkeys(seated, ()), queue=waiting)

    @cached_property
    def over(self) -> bool:
        if self.stopped:
            return True
        # A correction may bring the end forward. A hand that someone has won is still played out.
        orders = (hand.order for hand in self.hands)
        return not self.gone_out and tally.last_hand(orders, self.rules) is not None

    @property
    def decks(self) -> int:
        return decks_for(len(self.playing) + len(self.queue), self.rules)

    @property
    def playing(self) -> tuple[int, ...]:
        return tuple(self.draws) if self.drawing else self.seats

    @property
    def free_seats(self) -> int:
        return SEATS_FOR_DECKS[self.decks] - len(self.playing)

    @property
    def drawn_ranking(self) -> tuple[int, ...]:
        return draw.ranking(self.draws, card_order({"top_card": self.drawn_under}))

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
    def swaps(self) -> tuple[Exchange, ...]:
        """Those of this hand."""
        if self.hand == 1 and not self.rules["first_hand_swaps"]:
            return ()
        return exchanges(len(self.dealt or self.seats or self.draws), self.rules)

    @cached_property
    def steps(self) -> tuple[str, ...]:
        return ("deal", *(swap.step for swap in self.swaps))

    @property
    def together(self) -> bool:
        """Whether one tap confirms several steps of this hand."""
        return self.rules["steps"] == "together" and bool(self.swaps)

    @cached_property
    def due(self) -> tuple[str, ...]:
        """The steps that the next confirmation is for."""
        remaining = () if self.drawing else self.steps[self.steps_done :]
        return remaining if self.together else remaining[:1]

    @cached_property
    def next_step(self) -> str | None:
        return self.due[0] if self.due else None

    @property
    def phase(self) -> str:
        if self.drawing:
            return "draw"
        return "steps" if self.next_step else "play"

    @cached_property
    def short_of_players(self) -> bool:
        return self.phase != "play" and len(self.playing) < self.fewest_players

    @property
    def still_in(self) -> tuple[int, ...]:
        return tuple(player for player in self.seats if player not in self.gone_out)

    @property
    def card_counts(self) -> dict[int, int]:
        each, extra = divmod(len(DECK) * self.decks, len(self.seats) or 1)
        return {player: each + (seat < extra) for seat, player in enumerate(self.seats)}

    def sides(self, step: str) -> tuple[int, ...]:
        """The two players of a swap, the higher first."""
        seats = self.dealt or self.seats
        swap = next((each for each in self.swaps if each.step == step), None)
        if swap and len(seats) >= self.fewest_players:
            return seats[swap.high_seat], seats[swap.low_seat]
        return (seats[0], seats[-1]) if step == "king_swap" else seats[1:3]

    def swap_of(self, player: int) -> Exchange | None:
        return next((swap for swap in self.swaps if player in self.sides(swap.step)), None)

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
                done = len(self.steps) if move.together else self.steps_done + 1
                return replace(self, steps_done=done, confirmed=(), dealt=self.seats)
            case Finish():
                order = with_place(self.gone_out, move.place, move.player)
                return replace(self, gone_out=order)._closed_if_decided()
            case CorrectHand():
                return self._corrected(move.hand, move.players)._caught_up()
            case AddDeck():
                return self.with_rules({"decks": move.decks})
        return self

    def with_rules(self, changed: Rules) -> Self:
        game = replace(self, rules=self.rules | changed)
        ranks_anew = self.drawing and "top_card" in changed
        return replace(
            game,
            rules=game.rules | {"decks": game.decks},
            drawn_under=str(game.rules["top_card"]) if ranks_anew else self.drawn_under,
            confirmed=self.confirmed if game.rules["confirm"] == "both" else (),
        )._admitted()

    def joined(self, player: int) -> Self:
        if self.over:
            return self._noted(player, here=True)
        return replace(
            self,
            everyone=self.everyone if player in self.everyone else (*self.everyone, player),
            queue=(*self.queue, player),
            departures={gone: hands for gone, hands in self.departures.items() if gone != player},
        )._admitted()

    def needs(self, player: int) -> bool:
        return player in self.dealt

    def left(self, player: int) -> Self:
        if self.over:
            return self._noted(player, here=False)
        # Nobody misses a hand that was dealt while they waited for a seat.
        hands = len(self.hands) + (player in self.queue and bool(self.dealt))
        return replace(
            self,
            departures=self.departures | {player: hands},
            benched=None if player == self.benched else self.benched,
            relief=None if player == self.relief else self.relief,
        )._unseated(player)

    def wound_up(self, *, count: bool) -> Self:
        return self if count else replace(self, gone_out=()).ended()

    def ended(self) -> Self:
        return replace(self, stopped=True)

    def _noted(self, player: int, *, here: bool) -> Self:
        if self.stopped:
            return self
        return replace(self, since_the_end=(*self.since_the_end, (player, here)))

    def _caught_up(self) -> Self:
        """If the game has reopened, with those who came and went while it was over."""
        if self.over:
            return self
        game = replace(self, since_the_end=())
        for player, here in self.since_the_end:
            game = game.joined(player) if here else game.left(player)
        return game

    def _unseated(self, player: int) -> Self:
        if player in self.queue:
            return replace(self, queue=without(self.queue, player))
        if self.drawing:
            draws = {other: cards for other, cards in self.draws.items() if other != player}
            return replace(self, draws=draws)._admitted()._settled()
        game = replace(
            self, seats=without(self.seats, player), newcomers=without(self.newcomers, player)
        )
        return game._closed_if_decided() if self.phase == "play" else game._restarted()._admitted()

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
        return replace(self, drawing=False, seats=self.drawn_ranking)

    def _admitted(self) -> Self:
        """Let in those who wait, as far as there is room and no cards are dealt."""
        if self.steps_done:
            return self
        room = max(self.free_seats, 0)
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
        game = replace(
            self._restarted(),
            hands=(*self.hands, Hand(self.dealt, order)),
            seats=tuple(player for player in order if player in self.seats),
            newcomers=(),
            gone_out=(),
            deal=0,
            redealing=False,
            benched=None,
            relief=None,
        )
        return game._admitted()._rotated()

    def _rotated(self) -> Self:
        """If someone still waits, the last one out makes room, and joins the end of the queue."""
        if self.rules["full_table"] != "rotate" or not self.queue:
            return self
        benched, relief = self.seats[-1], self.queue[0]
        if benched in self.newcomers:
            # All but one have left, and the last seat was filled only just now.
            return self
        seats, queue = (*self.seats[:-1], relief), (*self.queue[1:], benched)
        return replace(self, seats=seats, queue=queue, benched=benched, relief=relief)

    def _corrected(self, number: int, order: tuple[int, ...]) -> Self:
        hands = list(self.hands)
        hands[number - 1] = replace(hands[number - 1], order=order)
        game = replace(self, hands=tuple(hands))
        if number != self.hand - 1 or self.phase != "steps":
            return game
        game = game._reseated(order)
        return game if game.seats == self.seats else game._restarted()._admitted()

    def _reseated(self, order: tuple[int, ...]) -> Self:
        """As it would be seated if the hand before had been entered in this order."""
        holders = set(self.seats) - {*self.newcomers, self.relief}
        stayed = tuple(player for player in order if player in holders or player == self.benched)
        game = self
        if self.benched:
            stayed, last = stayed[:-1], stayed[-1]
            game = replace(
                self,
                benched=last,
                queue=tuple(last if p == self.benched else p for p in self.queue),
                newcomers=tuple(last if p == self.benched else p for p in self.newcomers),
            )
        relief = (self.relief,) if self.relief else ()
        return replace(game, seats=_above_jester(stayed + relief, game.newcomers))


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
