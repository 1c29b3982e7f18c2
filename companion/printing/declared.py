"""What the games declare that they print. A game may be registered at any time, so none is kept."""

from companion.games.house_rules import Rules
from companion.games.prints import Hats, Party
from companion.games.registry import GAMES

__all__ = ()

USUAL_PLAYERS = 5
# A table may hold more names, but no party needs more hats.
MOST_GUESTS = 200


def hats_by_kind() -> dict[str, Hats]:
    return {kind: game.prints.hats for kind, game in GAMES.items() if game.prints.hats}


def main_kind() -> str:
    """The first game with hats. The print page opens with them."""
    return next(iter(hats_by_kind()))


def kinds_preferring(kind: str | None) -> list[str]:
    """Every game, that one first: what it lacks is borrowed from the next that has it."""
    return sorted(GAMES, key=lambda other: other != kind)


def nearest_count(kind: str, players: int) -> int:
    """The number of players nearest to that one which the game takes."""
    return max(GAMES[kind].fewest_players, min(players, GAMES[kind].most_players))


def with_defaults(kind: str, stored: Rules) -> Rules:
    """Stored rules lack any that the game has gained since. They were checked when stored."""
    return {rule.name: stored.get(rule.name, rule.default) for rule in GAMES[kind].house_rules}


def usual_party(kind: str) -> Party:
    return Party(nearest_count(kind, USUAL_PLAYERS), with_defaults(kind, {}))
