"""One page of a game's score sheet."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple
from urllib.parse import quote

from companion.games.outcome import Standing
from companion.games.points import Points
from companion.games.rounds import SheetRound
from companion.games.sheet import SheetGame
from companion.games.tricks import Bid, Took, TrickGame, TrickRound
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
    points: Points | None
    gain: Points | None
    counts: bool
    set_aside: bool
    role: str | None
    # Opens the keypad, if the score can be entered or corrected.
    link: str | None
    # In a game of tricks, where the points are the tricks taken.
    bid: int | None = None
    bid_link: str | None = None
    made: bool = False


class Row(NamedTuple):
    standing: Standing
    cells: list[Cell]
    # A tap on the name leads to what the player has to enter in the round in play.
    link: str | None
    # Several, for a side that has one score.
    players: Sequence[int]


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
    cells_a_round = len(game.players) * (2 if isinstance(game, TrickGame) else 1)
    size = most or min(_CELLS_A_PAGE // cells_a_round, _MOST_ROUNDS_A_PAGE) or 1
    links = _Links(game, editable, until)
    if most:
        until = game.round + size - 1
    page = span(max(len(game.rounds), 0 if game.over else game.round), size, until)
    rounds = game.tally.rounds[page.first - 1 : page.last]
    standings = {row.player: row for row in game.outcome.standings}
    # Rows that are tapped must not trade places whenever a score comes in.
    sides = [side[0] for side in game.sides if side[0] in standings]
    firsts = standings if game.over else sides or table.as_seated(standings)
    order = dict.fromkeys(player for first in firsts for player in game.side_of(first))

    def row(player: int) -> Row:
        cells = {each.number: _cell(links, each, player) for each in rounds}
        in_play = None if game.over else cells.get(game.round)
        link = in_play and (in_play.link or in_play.bid_link)
        return Row(standings[player], list(cells.values()), link, game.sharing_score_of(player))

    return SheetPage(page, rounds, [row(p) for p in order if game.scorer_for(p) == p])


class _Links(NamedTuple):
    game: SheetGame[Any]
    editable: bool
    until: int | None

    def to(self, round_: SheetRound, player: int, was: Points | None, **more: object) -> str | None:
        wanted = player in round_.asked and round_.number < (self.game.ended_in or math.inf)
        if not self.editable or (was is None and not wanted):
            return None
        more |= {"most": self.game.most_in(round_.number), "until": self.until}
        fields = {"round": round_.number, "player": player, "was": was, **more}
        return "?" + "&".join(f"{name}={v}" for name, v in fields.items() if v is not None)


def _cell(links: _Links, round_: SheetRound, player: int) -> Cell:
    game, entry, aside = links.game, round_.scores.get(player), round_.set_aside.get(player)
    was, shown = entry.points if entry else None, entry or aside
    cards = ",".join(entry.cards) if entry and entry.cards else None
    terms = quote(entry.terms) if entry and entry.terms else None
    cell = Cell(
        points=shown.points if shown else None,
        gain=game.shown_gain(round_, player),
        counts=round_.counts(player),
        set_aside=aside is not None,
        role=round_.role_of(player),
        link=links.to(round_, player, was, cards=cards, terms=terms),
    )
    if not (isinstance(game, TrickGame) and isinstance(round_, TrickRound)):
        return cell
    bid, barred = round_.bids.get(player), game.barred_bid(round_, player)
    return cell._replace(
        link=None if round_.yet_to_bid else links.to(round_, player, was, type=Took.type_name()),
        bid=bid,
        made=bool(round_.gains) and game.is_made(round_.number, player),
        bid_link=links.to(round_, player, bid, type=Bid.type_name(), barred=barred),
    )
