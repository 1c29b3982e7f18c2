"""What a table remembers: its log, its chronicle and its hall of fame."""

from datetime import UTC, datetime
from itertools import groupby

from flask import Blueprint, Response, request

from companion.games.refusals import NotFound
from companion.games.words import say
from companion.store.room import Room
from companion.table import fame
from companion.table.actions import Undo
from companion.table.replay import NIGHT_GAP
from companion.table.state import Table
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
def chronicle(code: str) -> Response:
    room = open_table(code)
    table = room.table
    last = _page_ends_at(table.game_number, 1)
    games = rooms().games(room, last - GAMES_A_PAGE + 1, last)
    nights = [
        (night, [view_of(room, past) for past in that_night])
        for night, that_night in groupby(reversed(games), lambda past: past.night)
    ]
    tonight = None
    if last == table.game_number and table.started_at:
        played = fame.counted(past.game for past in _latest_night(room, games) if past.game)
        tonight = fame.hall(played) if played else None
    return page(
        "chronicle.html",
        table=view_of(room),
        nights=nights,
        tonight=tonight,
        still_tonight=table.started_at and datetime.now(UTC) - table.started_at < NIGHT_GAP,
        earlier=last - GAMES_A_PAGE,
    )


def _latest_night(room: Room, latest: list[Table]) -> list[Table]:
    games = latest
    while games[0].night == room.table.night and games[0].game_number > 1:
        before = games[0].game_number - 1
        games = rooms().games(room, before - len(games), before) + games
    return [past for past in games if past.night == room.table.night]


def game_numbered(room: Room, number: int) -> Table:
    """The table as that game left it."""
    games = rooms().games(room, number, number) if 1 <= number <= room.table.game_number else []
    if not games:
        raise NotFound(say("This table has no game %(number)s.", number=number))
    return games[0]


@blueprint.get("/chronicle/<int:number>")
def one_game(code: str, number: int) -> Response:
    room = open_table(code)
    until = request.args.get("until", type=int)
    return page("game.html", table=view_of(room, game_numbered(room, number)), until=until)
