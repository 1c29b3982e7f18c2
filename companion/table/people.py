"""How a table changes as people come, go or turn out to be one. Nothing here refuses."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from companion.table.arms import DESIGNS, SHIELDS, arms_instead, unworn_arms
from companion.table.lines import one_line_each
from companion.table.revisions import MergePlayers
from companion.table.state import Player, Table

__all__ = ()


def joined(table: Table, newcomers: Sequence[Player]) -> Table:
    # Only in a small table can a newcomer's usual shield be too like one that was chosen.
    few = max(0, DESIGNS - len(table.players) - len(table.former))
    for player in newcomers[:few]:
        player = replace(player, arms=arms_instead(table.arms.values()))
        table = replace(table, players=(*table.players, player))
    return replace(table, players=(*table.players, *newcomers[few:]))


def came(table: Table, *players: int) -> Table:
    """The game takes them in, if it is open to them."""
    game, chosen = table.game, list(filter(table.is_chosen, players))
    if game is None or not chosen:
        return table
    for player in chosen:
        game = game.joined(player)
    return replace(table, game=game.reseated(list(table.everyone)))


def several_came(table: Table, names: Mapping[int, str]) -> Table:
    new = [Player(player, name) for player, name in names.items() if player not in table.by_id]
    back = tuple(replace(p, present=True) if p.id in names else p for p in table.players)
    return came(joined(replace(table, players=back), new), *names)


def left(table: Table, player: int) -> Table:
    if table.game and table.is_chosen(player):
        table = replace(table, game=table.game.left(player))
    return with_player(table, player, present=False)


def removed(table: Table, player: int) -> Table:
    return _with_one_line_each(_retired(table, player))


def _retired(table: Table, player: int) -> Table:
    gone, was_running = replace(table.by_id[player], present=False), table.running
    if player in table.present and table.game and player not in table.game.took_part:
        table = left(table, player)
    if table.game and was_running and any(row.player == player for row in table.game.standings):
        table = replace(table, game=table.game.forgetting(player))
    players = tuple(each for each in table.players if each.id != player)
    return replace(table, players=players, former=(*table.former, gone))


def _with_one_line_each(table: Table) -> Table:
    return replace(
        table,
        game=table.game and one_line_each(table.game, table),
        game_unended=table.game_unended and one_line_each(table.game_unended, table),
    )


def merged(table: Table, merge: MergePlayers) -> Table:
    """The name that stays is here, and plays, if either was or did."""
    player, into = merge.player, merge.into
    if merge.with_style:
        table = with_player(table, into, queenly=table.by_id[player].queenly)
    if merge.with_arms:
        table = with_player(table, into, arms=table.arms[player])
    was_here, was_playing = player in table.present, into in table.playing
    if table.chosen_players and table.is_chosen(player) and not table.is_chosen(into):
        table = replace(table, chosen_players=(*table.chosen_players, into))
    earlier = {old: into if new == player else new for old, new in table.merged.items()}
    table = replace(_retired(table, player), merged=earlier | {player: into})
    if was_here:
        table = with_player(table, into, present=True)
    joins = table.running and into in table.playing and not was_playing
    return _with_one_line_each(came(table, into) if joins else table)


def with_own_shields(table: Table, here_before: Sequence[int]) -> Table:
    """Where shields are shared, someone who comes with one that is here already gets another."""
    if not table.roster.shares_shields or len(table.present) > SHIELDS:
        return table
    arrivals = sorted(set(table.present).difference(here_before))
    if not arrivals:
        return table
    arms = table.arms
    worn = {arms[player] for player in table.present if player not in arrivals}
    for player in arrivals:
        own = arms[player]
        if own in worn:
            own = unworn_arms(worn) or own
            table = with_player(table, player, arms=own)
        worn.add(own)
    return table


def with_player(table: Table, player: int, **changes: object) -> Table:
    players = tuple(replace(p, **changes) if p.id == player else p for p in table.players)
    return replace(table, players=players)
