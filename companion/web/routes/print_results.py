"""A table's finished games, as the proclamation wants them."""

from datetime import UTC, datetime, timedelta, timezone
from numbers import Number

from babel.dates import format_date
from babel.numbers import format_decimal

from companion.games.refusals import NotFound
from companion.games.words import Phrase, say
from companion.printing.sheets.proclamation import Figure, ProclaimedGame, ProclaimedPlayer
from companion.store.room import Room
from companion.table.state import Table
from companion.web.rendering.languages import current_language
from companion.web.rendering.table_view import view_of
from companion.web.routes.history import game_numbered
from companion.web.site import rooms

_GAMES_READ_AT_ONCE = 20


def latest_played(room: Room) -> Table | None:
    """The table as it was left by the latest finished game in which anything counted."""
    for last in range(room.table.game_number, 0, -_GAMES_READ_AT_ONCE):
        for past in reversed(rooms().games(room, last - _GAMES_READ_AT_ONCE + 1, last)):
            if past.game and past.game.over and past.game.outcome.played:
                return past
    return None


def latest_finished(room: Room) -> int | None:
    """An empty game is passed over, unless there is no other."""
    played = latest_played(room)
    return played.game_number if played else room.table.game_number - room.table.running or None


def result_of(room: Room, number: int | None, offset: int | None = None) -> ProclaimedGame:
    """Of that game, or else the latest finished one. Players have today's names."""
    number = number or latest_finished(room)
    past = game_numbered(room, number) if number else None
    if not (past and past.game and past.game.over and past.started_at):
        raise NotFound(say("There is no result yet. Finish the game first."))
    outcome, table = past.game.outcome, view_of(room, past)
    columns = {**outcome.columns, **past.game.tie_columns()}
    standings = tuple(
        ProclaimedPlayer(
            name=room.table.names[row.player],
            place=row.place if outcome.played else None,
            title=row.title and table.styled(row.player, row.title),
            figures=tuple(_figure(column.get(row.player)) for column in columns.values()),
        )
        for row in outcome.standings
    )
    return ProclaimedGame(
        game=past.game.title,
        date=_date(past.started_at, offset),
        columns=tuple(columns),
        standings=standings,
    )


def _figure(value: object) -> Figure:
    if value is None or isinstance(value, int | Phrase):
        return value
    if isinstance(value, Number):
        return format_decimal(str(value), "0.##", current_language()).replace("-", "−")
    return str(value)


def _date(moment: datetime, offset: int | None) -> str:
    """By the viewer's clock. If that is unknown, the date says whose it is."""
    zone = UTC if offset is None else timezone(timedelta(minutes=offset))
    date = format_date(moment.astimezone(zone).date(), "long", current_language())
    return f"{date} (UTC)" if offset is None else date
