"""Who sits where, and who has just moved, as the board shows it."""

from typing import NamedTuple

from companion.games.court import draw
from companion.games.court.errands import Errand, errand, errand_after_deal
from companion.games.court.ranks import court_ranks, squire_number
from companion.games.court.state import CourtState
from companion.games.words import Phrase, say

_DRAWN_CARDS_SHOWN = 3


class Chair(NamedTuple):
    player: int
    rank: str
    errand: Errand | None
    # What the others are waiting for this player to do.
    awaited: Phrase | None
    # The rest is given only while the deal is due.
    drew: tuple[str, ...] = ()
    seats_risen: int = 0
    former_rank: str | None = None
    after_deal: Errand | None = None
    # A Squire's, if there are several.
    number: int | None = None


def former_seats(game: CourtState) -> dict[int, tuple[int, str]]:
    """Each player's seat and rank in the hand before."""
    dealt = game.hands[-1].dealt if game.hands else ()
    return dict(zip(dealt, enumerate(court_ranks(len(dealt))), strict=True))


def draw_decides(game: CourtState) -> bool:
    """Whether the first deal is due, with the ranks that the cards gave."""
    if game.hands or game.next_step != "deal" or draw.owed(game.draws):
        return False
    drew = tuple(player for player in game.seats if player not in game.newcomers)
    return drew == tuple(player for player in game.drawn_ranking if player in drew)


def chairs(game: CourtState) -> list[Chair]:
    """Clockwise from the throne."""
    draws = game.draws if draw_decides(game) else {}
    before = former_seats(game) if game.next_step == "deal" and not game.redealing else {}
    return [
        Chair(
            player,
            rank,
            errand(game, player),
            _awaited(game, player),
            drew=draws.get(player, ())[:_DRAWN_CARDS_SHOWN],
            seats_risen=before[player][0] - seat if player in before else 0,
            former_rank=before[player][1] if player in before else None,
            after_deal=errand_after_deal(game, player),
            number=squire_number(seat, len(game.seats)),
        )
        for seat, (player, rank) in enumerate(game.ranks.items())
    ]


def _awaited(game: CourtState, player: int) -> Phrase | None:
    step = game.next_step
    if game.short_of_players or player in game.confirmed:
        return None
    if step == "deal":
        return say("deals") if player == game.seats[-1] else None
    if step:
        is_due = any(player in game.sides(each) for each in game.due)
        return say("swaps") if is_due else None
    return say("plays first") if player == game.seats[0] and not game.gone_out else None
