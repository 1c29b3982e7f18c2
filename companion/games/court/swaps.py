"""One player's part in the swaps before a hand."""

from typing import Literal, NamedTuple

from companion.games.court.state import CourtState
from companion.games.house_rules import Rules

_STEPS = {
    "king": "king_swap",
    "jester": "king_swap",
    "prince": "prince_swap",
    "knight": "prince_swap",
}


class Swap(NamedTuple):
    rank: str
    duty: Literal["choose", "deal", "keep", "no_swaps", "done"]
    # The rest is known only at a table.
    player: int | None = None
    partner: int | None = None
    hand_size: int | None = None
    # The step that the table has to finish first.
    waits_for: str | None = None


def swap_of_rank(rank: str, rules: Rules) -> Swap:
    if rank not in _STEPS:
        return Swap(rank, "keep")
    deals_blind = rank == "jester" and rules["king_gets"] == "dealt"
    return Swap(rank, "deal" if deals_blind else "choose")


def swap_of_player(game: CourtState, player: int) -> Swap:
    swap = swap_of_rank(game.ranks[player], game.rules)._replace(player=player)
    if swap.duty == "keep":
        return swap
    step = _STEPS[swap.rank]
    if step not in game.steps:
        return swap._replace(duty="no_swaps")
    if game.steps.index(step) < game.steps_done or player in game.confirmed:
        return swap._replace(duty="done")
    return swap._replace(
        partner=next(side for side in game.sides(step) if side != player),
        hand_size=game.card_counts[player],
        waits_for=None if game.next_step == step else game.next_step,
    )
