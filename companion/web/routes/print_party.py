"""What the prints take from a table: who is there, in which seats, and by which rules."""

from companion.games.house_rules import Rules
from companion.games.sheet import SheetGame
from companion.printing import declared
from companion.printing.order import Guest
from companion.table.state import Table

__all__ = ()


def house_rules(table: Table) -> dict[str, Rules]:
    """The running game's as they stand, and the others' as the start screen would offer them."""
    running = {table.game.kind(): table.game.rules} if table.game and table.running else {}
    return table.rules_again | running


def running_kind(table: Table) -> str | None:
    return table.game.kind() if table.game and table.running else None


def seated(table: Table) -> tuple[str, ...]:
    players = table.game.players if isinstance(table.game, SheetGame) else ()
    return tuple(table.names[player] for player in players)


def usual_titles(table: Table) -> str:
    """Hats change heads, so one set serves everyone: it is the Queen's if most chose that."""
    wearers = table.playing if table.running else table.present
    queens = sum(table.by_id[player].queenly for player in wearers)
    return "queen" if 2 * queens > len(wearers) else "king"


def guests(table: Table) -> tuple[Guest, ...]:
    """By the ranks that they hold now, if they are playing for hats. Otherwise by seat."""
    hats = declared.hats_by_kind().get(running_kind(table) or "")
    holders = hats.holders(table.game) if hats and hats.holders else ()
    seated = [player for player in holders if player in table.present] or table.present
    waiting = [player for player in table.present if player not in seated]
    return tuple(
        Guest(table.names[player], table.by_id[player].queenly, waiting=player in waiting)
        for player in (*seated, *waiting)
    )
