"""The champion of a table's latest night, as the proclamation wants it."""

from companion.games.refusals import AgainstRules, NotFound
from companion.games.roles import styled
from companion.games.words import say, say_count
from companion.printing.sheets.proclamation import ProclaimedGame, ProclaimedPlayer
from companion.store.room import Room
from companion.table.tonight import night_rows, zone_at
from companion.web.clock import tables_night, viewers_offset
from companion.web.rendering.figures import as_place
from companion.web.rendering.languages import long_date
from companion.web.site import rooms

__all__ = ()

_MOST_ROWS = 20


def champion_of(room: Room, offset: int | None) -> ProclaimedGame:
    table, zone = room.table, zone_at(viewers_offset() if offset is None else offset)
    night = tables_night(table, rooms().past(room).by_date(), zone)
    try:
        rows = night_rows(night)
    except AgainstRules as refusal:
        raise NotFound(refusal.reason) from None
    assert night is not None
    rivals = {row.average_place for row in rows}
    champions = sum(row.rank == 1 for row in rows)
    return ProclaimedGame(
        game=say_count("%(num)s game", "%(num)s games", len(night.games)),
        date=long_date(night.day),
        columns=(say("Crowns"), say("Avg. place"), say("Games")),
        standings=tuple(
            ProclaimedPlayer(
                name=table.names[row.player],
                place=row.rank,
                title=styled("king", table.everyone[row.player].queenly) if row.rank == 1 else None,
                figures=(row.crowns, as_place(row.average_place, rivals), row.games),
            )
            for row in rows[: max(champions, _MOST_ROWS)]
        ),
        verdict=say_count(
            "is the champion of the night", "are the champions of the night", champions
        ),
    )
