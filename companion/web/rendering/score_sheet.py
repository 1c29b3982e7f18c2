"""One page of a game's score sheet."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from companion.games.outcome import Standing
from companion.games.rounds import SheetRound
from companion.games.sheet import SheetGame
from companion.web.rendering.table_view import TableView

__all__ = ()

# Keeps a live update for twenty players under 30 KB.
_CELLS_A_PAGE = 200
_MOST_ROUNDS_A_PAGE = 50


class Span(NamedTuple):
    """The rounds or hands from `first` to `last`, of `total` in all."""

    first: int
    last: int
    total: int
    size: int

    @property
    def earlier(self) -> int | None:
        """Where the page before ends, if there is one."""
        return self.first - 1 or None

    @property
    def later(self) -> int | None:
        """Where the next page ends, if there is one. 0 is the latest, which follows the game."""
        if self.last == self.total:
            return None
        return self.last + self.size if self.last + self.size < self.total else 0


def span(total: int, size: int, until: int | None) -> Span:
    """The page that ends at `until`, or else the latest."""
    last = min(max(until, 1), total) if until else total
    return Span(max(1, last - size + 1), last, total, size)


class Cell(NamedTuple):
    points: int | None
    gain: int | None
    counts: bool
    set_aside: bool
    role: str | None
    # Opens the keypad, if the score can be entered or corrected.
    link: str | None


class Row(NamedTuple):
    standing: Standing
    cells: list[Cell]
    # A tap on the name leads to the player's score in the round in play.
    link: str | None


class SheetPage(NamedTuple):
    span: Span
    rounds: Sequence[SheetRound]
    rows: list[Row]


def sheet_page(
    table: TableView, *, editable: bool, most: int | None = None, until: int | None = None
) -> SheetPage:
    """The latest rounds, or those up to `until`. The board's `most` go back to a reopened one."""
    game = table.game
    assert isinstance(game, SheetGame)
    size = most or min(_CELLS_A_PAGE // len(game.players), _MOST_ROUNDS_A_PAGE) or 1
    this_page = "" if until is None else f"&until={until}"
    if most:
        until = game.round + size - 1
    page = span(max(len(game.rounds), 0 if game.over else game.round), size, until)
    rounds = game.tally.rounds[page.first - 1 : page.last]
    standings = {row.player: row for row in game.outcome.standings}
    # Rows that are tapped must not trade places whenever a score comes in.
    order = list(standings) if game.over else table.as_seated(standings)

    def cell(round_: SheetRound, player: int) -> Cell:
        entry, aside = round_.scores.get(player), round_.set_aside.get(player)
        wanted = player in round_.asked and round_.number < (game.ended_in or math.inf)
        link = f"?round={round_.number}&player={player}" + (f"&was={entry.points}" if entry else "")
        link += f"&cards={','.join(entry.cards)}" if entry and entry.cards else ""
        shown = entry or aside
        return Cell(
            points=shown.points if shown else None,
            gain=round_.gains.get(player),
            counts=round_.counts(player),
            set_aside=aside is not None,
            role=round_.role_of(player),
            link=link + this_page if editable and (entry or wanted) else None,
        )

    def row(player: int) -> Row:
        cells = {each.number: cell(each, player) for each in rounds}
        in_play = None if game.over else cells.get(game.round)
        return Row(standings[player], list(cells.values()), in_play.link if in_play else None)

    return SheetPage(page, rounds, [row(player) for player in order])
