"""`export.csv`: one row per player per round or hand."""

import csv
import io
import re
from collections.abc import Iterable

from companion.games.actions import Names
from companion.table.state import Table

COLUMNS = (
    *("game", "kind", "title", "started", "round", "player_id", "player"),
    *("points", "role", "place", "counted", "game_score", "game_place", "game_title"),
)
# After a semicolon too, since in much of the world that is where Excel starts a new cell.
_BEFORE_A_FORMULA = re.compile(r'(?:^|(?<=;))(?=[ "]*[-=+@＝＋－＠])')


def write_csv(games: Iterable[Table], names: Names) -> bytes:
    """`games` holds the table as each game left it."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(COLUMNS)
    for table in games:
        if not (table.game and table.started_at):
            continue
        game = table.game
        started = table.started_at.isoformat(timespec="seconds")
        about = (table.game_number, game.kind(), _as_text(str(game.title)), started)
        final = {row.player: (row.score, row.place, row.title) for row in game.outcome.standings}
        writer.writerows(
            (
                *about,
                *(result.round, result.player, _as_text(names[result.player])),
                *(result.points, result.role, result.place, "yes" if result.counted else "no"),
                *final[result.player],
            )
            for result in game.results()
        )
    # Without the byte-order mark, Excel garbles accents.
    return text.getvalue().encode("utf-8-sig")


def _as_text(cell: str) -> str:
    return _BEFORE_A_FORMULA.sub("'", cell)
