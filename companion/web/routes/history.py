"""What a table remembers: its log and its chronicle."""

from datetime import UTC, date, datetime
from itertools import groupby

from flask import Blueprint, Response, request

from companion.games.refusals import Refusal
from companion.store.room import Room
from companion.table.actions import Undo
from companion.table.dates import on_the_clock
from companion.table.past import PastGame
from companion.table.state import Table
from companion.table.tonight import zone_at
from companion.web.clock import viewers_day, viewers_offset
from companion.web.rendering.keypad import tapped_cell
from companion.web.rendering.past_view import PastView
from companion.web.rendering.table_view import view_of
from companion.web.rendering.templating import page
from companion.web.security.access import open_table
from companion.web.site import rooms

ENTRIES_A_PAGE = 50
GAMES_A_PAGE = 20

blueprint = Blueprint("history", __name__, url_prefix="/t/<code>")


def _page_ends_at(newest: int, oldest: int) -> int:
    return max(oldest, min(newest, request.args.get("until", newest, type=int)))


@blueprint.get("/log")
def log(code: str) -> Response:
    room = open_table(code)
    last = _page_ends_at(room.table.version, 0)
    first = max(0, last - ENTRIES_A_PAGE + 1)
    # Later entries too: they say which of these were undone.
    entries = {entry.version: entry for entry in rooms().entries(room, first)}
    undos = {v: e.action.of or 0 for v, e in entries.items() if isinstance(e.action, Undo)}
    shown = [entries[version] for version in range(last, first - 1, -1)]
    undid = {
        version: entries.get(of) or rooms().entries(room, of, of)[0]
        for version, of in undos.items()
        if version <= last
    }
    undone = set(undos.values())
    return page(
        "log.html", table=view_of(room), entries=shown, undid=undid, undone=undone, first=first
    )


@blueprint.get("/chronicle")
def chronicle(code: str, refusal: Refusal | None = None) -> Response:
    room = open_table(code)
    last = _page_ends_at(room.table.game_count, 1)
    games = _in_order_of_dates(room, max(1, last - GAMES_A_PAGE + 1), last)
    days = [
        [PastView(room, game) for game in that_day]
        for _, that_day in groupby(reversed(games), _day)
    ]
    return page(
        "chronicle.html",
        refusal.status if refusal else 200,
        table=view_of(room),
        problem=refusal and refusal.reason,
        days=days,
        now=datetime.now(UTC),
        earlier=last - GAMES_A_PAGE,
        is_first_page=last >= room.table.game_count,
    )


def _day(game: PastGame) -> date:
    return viewers_day(game.evening)


def _in_order_of_dates(room: Room, first: int, last: int) -> list[PastGame]:
    past = rooms().past(room)
    if not room.table.revisions:
        # The numbers are in that order, so the other games need not be read.
        return past.games(first, last)
    zone = zone_at(viewers_offset())
    games = sorted(past.games(), key=lambda game: (_day(game), on_the_clock(game.at, zone)))
    return games[first - 1 : last]


def game_numbered(room: Room, number: int) -> Table:
    """The table as that game left it."""
    return rooms().past(room).game(number).state


@blueprint.get("/chronicle/<int:number>")
def one_game(code: str, number: int, refusal: Refusal | None = None) -> Response:
    """A tapped score opens here, as a question."""
    room = open_table(code)
    past = rooms().past(room).game(number)
    sheet, typed = PastView(room, past, to_correct=True), request.form if refusal else {}
    cell = tapped_cell(sheet, request.args, typed) if past.game.over else None
    return page(
        "past/score.html" if cell else "game.html",
        refusal.status if refusal else 200,
        table=PastView(room, past),
        sheet=sheet,
        cell=cell,
        refusal=refusal,
        until=request.args.get("until", type=int),
    )
