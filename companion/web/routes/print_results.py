"""A table's finished games, as the proclamation wants them."""

from numbers import Number

from babel.numbers import format_decimal

from companion.games.refusals import NotFound
from companion.games.words import Phrase, say
from companion.printing.sheets.proclamation import Figure, ProclaimedGame, ProclaimedPlayer
from companion.store.room import Room
from companion.table.dates import When, day_of, is_instant
from companion.table.revising import STRUCK_OUT
from companion.table.state import Table
from companion.table.tonight import zone_at
from companion.web.rendering.languages import current_language, long_date
from companion.web.rendering.table_view import view_of
from companion.web.site import rooms

_GAMES_READ_AT_ONCE = 20


def latest_played(room: Room) -> Table | None:
    """The table as it was left by the latest game that counts. Those played here come first."""
    table, past = room.table, rooms().past(room)
    for last in range(table.game_number, 0, -_GAMES_READ_AT_ONCE):
        for game in reversed(past.games(last - _GAMES_READ_AT_ONCE + 1, last)):
            if game.counts and game.played_at:
                return game.state
    recorded = reversed(past.by_date()) if table.recorded_number else ()
    return next((game.state for game in recorded if game.counts), None)


def latest_finished(room: Room) -> int | None:
    """An empty game is passed over, unless there is no other."""
    played = latest_played(room)
    return played.game_number if played else room.table.game_number - room.table.running or None


def result_of(room: Room, number: int | None, offset: int | None = None) -> ProclaimedGame:
    """Of that game, or else the latest finished one. Players have today's names."""
    number = number or latest_finished(room)
    past = rooms().past(room).game(number) if number else None
    if not (past and past.game.over):
        raise NotFound(say("There is no result yet. Finish the game first."))
    if past.struck:
        raise NotFound(STRUCK_OUT)
    outcome, table = past.game.outcome, view_of(room, past.state)
    columns = {**outcome.columns, **past.game.tie_columns()}
    standings = tuple(
        ProclaimedPlayer(
            name=room.table.names[row.player],
            place=row.place if outcome.played else None,
            title=row.title and table.styled(row.player, row.title),
            figures=tuple(_figure(column.get(row.player)) for column in columns.values()),
        )
        for row in outcome.standings
        if room.table.today(row.player) in room.table.by_id
    )
    return ProclaimedGame(
        game=past.game.title,
        date=_date(past.at, offset),
        columns=tuple(columns),
        standings=standings,
    )


def _figure(value: object) -> Figure:
    if value is None or isinstance(value, int | Phrase):
        return value
    if isinstance(value, Number):
        return format_decimal(str(value), "0.##", current_language()).replace("-", "−")
    return str(value)


def _date(moment: When, offset: int | None) -> str:
    """By the viewer's clock. If that is unknown, the date says whose it is."""
    zone = zone_at(offset or 0)
    date = long_date(day_of(moment, zone))
    return f"{date} (UTC)" if offset is None and is_instant(moment) else date
