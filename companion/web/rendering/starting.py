"""What one tap on Start would begin."""

from collections.abc import Sequence
from typing import NamedTuple

from companion.games.game import Game
from companion.games.house_rules import Rules
from companion.games.refusals import Refusal
from companion.games.words import Phrase

__all__ = ()


class StartOffer(NamedTuple):
    rules: Rules
    # What differs from the usual.
    told: list[Phrase]
    # Why these players can't start it, if they can't.
    obstacle: Phrase | None
    needs_more: bool


def start_offer(game: type[Game], players: Sequence[int], last_rules: Rules) -> StartOffer:
    rules, obstacle = game.fitted(len(players), last_rules), None
    try:
        game.check_start(players, rules)
        game.check_sides(players, None)
    except Refusal as refusal:
        obstacle = refusal.reason
    told = game.start_told(len(players), rules)
    return StartOffer(rules, told, obstacle, needs_more=len(players) < game.fewest_players)
