"""A table's finished games, as the proclamation wants them."""

from babel.dates import format_date

from companion.games.refusals import NotFound
from companion.games.words import say
from companion.printing.sheets.proclamation import ProclaimedGame, ProclaimedPlayer
from companion.store.room import Room
from companion.web.rendering.languages import current_language
from companion.web.rendering.table_view import view_of
from companion.web.routes.history import game_numbered


def latest_finished(room: Room) -> int | None:
    return room.table.game_number - room.table.running or None


def result_of(room: Room, number: int | None) -> ProclaimedGame:
    """Of that game, or else the latest finished one. Players have today's names."""
    number = number or latest_finished(room)
    past = game_numbered(room, number) if number else None
    if not (past and past.game and past.game.over and past.started_at):
        raise NotFound(say("There is no result yet. Finish the game first."))
    outcome, table = past.game.outcome, view_of(room, past)
    standings = tuple(
        ProclaimedPlayer(
            name=room.table.names[row.player],
            place=row.place if outcome.played else None,
            title=row.title and table.styled(row.player, row.title),
            figures=tuple(figures[row.player] for figures in outcome.columns.values()),
        )
        for row in outcome.standings
    )
    return ProclaimedGame(
        game=past.game.title,
        date=format_date(past.started_at.astimezone().date(), "long", current_language()),
        columns=tuple(outcome.columns),
        standings=standings,
    )
