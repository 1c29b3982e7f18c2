"""Who has a line in a game, once names have been removed or merged."""

from collections import defaultdict

from companion.games.game import Game
from companion.table.state import Table

__all__ = ()


def one_line_each(game: Game, table: Table) -> Game:
    """With no line for a removed name. Of one person's names, the one that played keeps its own."""
    if not table.former:
        return game
    lines = defaultdict(list)
    for row in game.standings:
        lines[table.today(row.player)].append(row.player)
    spare = [
        player
        for person, players in lines.items()
        for player in players
        if person not in table.by_id or player != _standing_for(person, players, game)
    ]
    for player in spare:
        game = game.forgetting(player)
    return game


def _standing_for(person: int, players: list[int], game: Game) -> int:
    if len(players) == 1:
        return players[0]
    return max(
        players,
        key=lambda p: (p in game.winners, p in game.took_part, p in game.named, p == person),
    )


def under_todays_ids(game: Game, table: Table) -> Game:
    """For a finished game that is to go on. The name that stayed takes over the other's line."""
    merged = [row.player for row in game.standings if row.player in table.merged]
    if not merged:
        return game
    # An exchange, since the name that stayed may have a forgotten seat of its own.
    ids = {old: table.today(old) for old in merged} | {table.today(old): old for old in merged}
    game = game.with_ids(lambda player: ids.get(player, player))
    for player in ids:
        if player not in table.playing:
            game = game.left(player)
    for player in ids:
        if player in table.playing:
            game = game.joined(player)
    return game
