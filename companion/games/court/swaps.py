"""One player's part in the swaps before a hand."""

from typing import Literal, NamedTuple

from companion.games.court.ranks import EACH_RANK
from companion.games.court.rules import Exchange, exchanges
from companion.games.court.state import CourtState
from companion.games.house_rules import Rules


class Swap(NamedTuple):
    rank: str
    duty: Literal["choose", "deal", "keep", "no_swaps", "done"]
    # These four are known only at a table.
    player: int | None = None
    partner: int | None = None
    hand_size: int | None = None
    # The step that the table has to finish first.
    waits_for: str | None = None
    # Which cards, how many, and to which rank.
    gives: str | None = None
    cards: int = 0
    partner_rank: str | None = None


def swap_of_rank(rank: str, rules: Rules) -> Swap:
    """Before there are seats, a rank is placed at a court that has each rank once."""
    swaps, seat = exchanges(len(EACH_RANK), rules), EACH_RANK.index(rank)
    for exchange in swaps:
        if seat in (exchange.high_seat, exchange.low_seat):
            return _part(exchange, seat, EACH_RANK)
    return Swap(rank, "keep" if swaps else "no_swaps")


def swap_of_player(game: CourtState, player: int) -> Swap:
    rank, exchange = game.ranks[player], game.swap_of(player)
    if exchange is None:
        return Swap(rank, "keep" if game.swaps else "no_swaps", player)
    if game.steps.index(exchange.step) < game.steps_done or player in game.confirmed:
        return Swap(rank, "done", player)
    return _part(exchange, game.seats.index(player), tuple(game.ranks.values()))._replace(
        player=player,
        partner=next(side for side in game.sides(exchange.step) if side != player),
        hand_size=game.card_counts[player],
        waits_for=None if exchange.step in game.due else game.next_step,
    )


def _part(exchange: Exchange, seat: int, ranks: tuple[str, ...]) -> Swap:
    is_high = seat == exchange.high_seat
    gives = exchange.high_gives if is_high else exchange.low_gives
    return Swap(
        ranks[seat],
        "deal" if gives == "dealt" else "choose",
        gives=gives,
        cards=exchange.cards,
        partner_rank=ranks[exchange.low_seat if is_high else exchange.high_seat],
    )
