"""What each player has to do just now, in a few words for their row and their phone."""

from dataclasses import replace
from typing import NamedTuple

from companion.games.actions import Names
from companion.games.court.ranks import court_ranks, squire_number
from companion.games.court.rules import Exchange
from companion.games.court.state import CourtState
from companion.games.roles import hat_name
from companion.games.words import Phrase, say

__all__ = ()


class Errand(NamedTuple):
    words: Phrase
    # The player whom the words call `name`.
    about: int | None = None

    def told(self, names: Names) -> Phrase:
        if not self.about:
            return self.words
        return replace(self.words, values={**self.words.values, "name": names[self.about]})


STAY = Errand(say("Stay where you are."))
_GIVING = {
    ("weakest", 1): say("Give %(name)s your weakest card."),
    ("weakest", 2): say("Give %(name)s your 2 weakest cards."),
    ("strongest", 1): say("Give %(name)s your strongest card."),
    ("strongest", 2): say("Give %(name)s your 2 strongest cards."),
    ("any", 1): say("Give %(name)s any card back."),
    ("any", 2): say("Give %(name)s any 2 cards back."),
    ("dealt", 2): say("Deal %(name)s 2 cards, face down."),
}


def errand(game: CourtState, player: int) -> Errand | None:
    if player not in game.seats or game.short_of_players:
        return None
    if game.next_step == "deal":
        return _change_seat(game, player)
    if game.next_step:
        return _swap(game, player)
    if player in game.gone_out:
        return Errand(say("Out, in place %(place)s.", place=game.gone_out.index(player) + 1))
    return None


def errand_after_deal(game: CourtState, player: int) -> Errand | None:
    """A player's swap, where the one tap that confirms the deal confirms that too."""
    if game.next_step != "deal" or not game.together or game.short_of_players:
        return None
    return _swap(game, player) if player in game.seats else None


def _change_seat(game: CourtState, player: int) -> Errand:
    seat = game.seats.index(player)
    number = squire_number(seat, len(game.seats))
    former_seat = _former_seat(game, player)
    if former_seat is None:
        if seat == 0:
            return Errand(say("Sit on the throne."))
        if number:
            words = say("Sit left of %(name)s, as %(hat)s.", hat=hat_name("squire", number))
            return Errand(words, game.seats[seat - 1])
        return Errand(say("Sit to the left of %(name)s."), game.seats[seat - 1])
    dealt = game.hands[-1].dealt
    holder = dealt[former_seat]
    if squire_number(former_seat, len(dealt)) == number:
        return STAY if holder == player else Errand(say("Take %(name)s’s seat and hat."), holder)
    hat = hat_name("squire", number)
    if holder == player:
        return Errand(say("Stay, but wear the %(hat)s hat.", hat=hat))
    return Errand(say("Take %(name)s’s seat, as %(hat)s.", hat=hat), holder)


def _former_seat(game: CourtState, player: int) -> int | None:
    """This player's seat as it was counted in the hand before, if that still says where it is."""
    # By a second deal, people have moved once already.
    if not game.hands or game.redealing:
        return None
    ranks, rank = court_ranks(len(game.hands[-1].dealt)), game.ranks[player]
    seat = len(ranks) - 1 if rank == "jester" else game.seats.index(player)
    return seat if seat < len(ranks) and ranks[seat] == rank else None


def _swap(game: CourtState, player: int) -> Errand | None:
    swap = game.swap_of(player)
    if swap is None:
        return Errand(say("Keep your cards."))
    return _give(game, swap, player) if swap.step in game.due else None


def _give(game: CourtState, swap: Exchange, player: int) -> Errand:
    high, low = game.sides(swap.step)
    partner, gives = (low, swap.high_gives) if player == high else (high, swap.low_gives)
    if player in game.confirmed:
        return Errand(say("Done. Waiting for %(name)s."), partner)
    return Errand(_GIVING[gives, swap.cards], partner)
