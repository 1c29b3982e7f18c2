"""What each player has to do just now, in a few words for their row and their phone."""

from dataclasses import replace
from typing import NamedTuple

from companion.games.actions import Names
from companion.games.court.ranks import court_ranks
from companion.games.court.state import CourtState
from companion.games.words import Phrase, say

__all__ = ()


class Errand(NamedTuple):
    words: Phrase
    # The player whom the words call `name`.
    about: int | None = None

    def told(self, names: Names) -> Phrase:
        return replace(self.words, values={"name": names[self.about]}) if self.about else self.words


def errand(game: CourtState, player: int) -> Errand | None:
    if player not in game.seats or game.short_of_players:
        return None
    if game.next_step == "deal":
        return _change_seat(game, player)
    if game.next_step:
        return _swap(game, game.next_step, player)
    if player in game.gone_out:
        return Errand(say("Out, in place %(place)s.", place=game.gone_out.index(player) + 1))
    return None


def _change_seat(game: CourtState, player: int) -> Errand | None:
    seat, holder = game.seats.index(player), _former_holder(game, player)
    if holder == player:
        return None
    if holder is None:
        if seat == 0:
            return Errand(say("Sit on the throne."))
        return Errand(say("Sit to the left of %(name)s."), game.seats[seat - 1])
    dealt = game.hands[-1].dealt
    if player in dealt and court_ranks(len(dealt))[dealt.index(player)] == game.ranks[player]:
        return Errand(say("Take %(name)s’s seat."), holder)
    return Errand(say("Take %(name)s’s seat and hat."), holder)


def _former_holder(game: CourtState, player: int) -> int | None:
    """Who had this player's seat and rank in the hand before, if that still says where it is."""
    # By a second deal, people have moved once already.
    if not game.hands or game.redealing:
        return None
    dealt, rank = game.hands[-1].dealt, game.ranks[player]
    seat = len(dealt) - 1 if rank == "jester" else game.seats.index(player)
    return dealt[seat] if seat < len(dealt) and court_ranks(len(dealt))[seat] == rank else None


def _swap(game: CourtState, step: str, player: int) -> Errand | None:
    high, low = game.sides(step)
    if player not in (high, low):
        return Errand(say("Keep your cards.")) if game.ranks[player] == "squire" else None
    if player in game.confirmed:
        return Errand(say("Done. Waiting for %(name)s."), low if player == high else high)
    if step == "prince_swap":
        if player == high:
            return Errand(say("Give %(name)s your weakest card."), low)
        return Errand(say("Give %(name)s your strongest card."), high)
    if player == high:
        return Errand(say("Give %(name)s your 2 weakest cards."), low)
    if game.rules["king_gets"] == "best":
        return Errand(say("Give %(name)s your 2 strongest cards."), high)
    return Errand(say("Deal %(name)s 2 cards, face down."), high)
