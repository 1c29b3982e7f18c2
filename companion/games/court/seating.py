"""Who sits where, and who has just moved, as the board shows it."""

from typing import NamedTuple

from companion.games.court import draw
from companion.games.court.ranks import court_ranks
from companion.games.court.state import CourtState

_DRAWN_CARDS_SHOWN = 3


class Chair(NamedTuple):
    player: int
    rank: str
    # The rest is given only while the deal is due.
    cards: int | None = None
    drew: tuple[str, ...] = ()
    moved_from: int | None = None
    former_rank: str | None = None


def former_seats(game: CourtState) -> dict[int, tuple[int, str]]:
    """Each player's seat and rank in the hand before."""
    dealt = game.hands[-1].dealt if game.hands else ()
    return dict(zip(dealt, enumerate(court_ranks(len(dealt))), strict=True))


def draw_decides(game: CourtState) -> bool:
    """Whether the first deal is due, with the ranks that the cards gave."""
    if game.hands or game.next_step != "deal" or draw.owed(game.draws):
        return False
    drew = tuple(player for player in game.seats if player not in game.newcomers)
    return drew == tuple(player for player in draw.ranking(game.draws) if player in drew)


def chairs(game: CourtState) -> list[Chair]:
    """Clockwise from the throne."""
    if game.next_step != "deal":
        return [Chair(player, rank) for player, rank in game.ranks.items()]
    counts, before, by_draw = game.card_counts, former_seats(game), draw_decides(game)
    seated = []
    for seat, (player, rank) in enumerate(game.ranks.items()):
        drew = game.draws.get(player, ())[:_DRAWN_CARDS_SHOWN] if by_draw else ()
        chair = Chair(player, rank, counts[player], drew)
        former_seat, former_rank = before.get(player, (seat, rank))
        if former_seat != seat:
            chair = chair._replace(moved_from=former_seat, former_rank=former_rank)
        seated.append(chair)
    return seated
