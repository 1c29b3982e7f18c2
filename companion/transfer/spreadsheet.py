"""`export.csv`: one row per player per round or hand."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from datetime import datetime

from companion.games.actions import Names
from companion.games.game import RoundResult
from companion.table.past import PastGame
from companion.table.state import Table

COLUMNS = (
    *("game", "kind", "title", "started", "round", "player_id", "player"),
    *("points", "role", "place", "counted", "game_score", "game_place", "game_title"),
    "side",
)
# After a semicolon too, since in much of the world that is where Excel starts a new cell.
_CELL_START, _FORMULA = r"(?:^|(?<=;))", r'(?=[ "]*[-=+@＝＋－＠])'
_BEFORE_A_FORMULA = re.compile(_CELL_START + _FORMULA)
_GUARD = re.compile(f"{_CELL_START}'{_FORMULA}")


def write_csv(games: Iterable[Table], names: Names) -> bytes:
    """`games` holds the table as each game left it."""
    past = (
        PastGame(
            table.game_number, table.started, table.started_at, False, table.game, table, table
        )
        for table in games
        if table.game and table.started_at
    )
    return write_rounds(past, names)


def round_rows(games: Iterable[PastGame], names: Names) -> Iterator[tuple[object, ...]]:
    """The values of `COLUMNS`."""
    for past in games:
        if past.struck:
            continue
        game = past.game
        about = (past.number, game.kind(), str(game.title), past.at)
        final = {r.player: (game.total_of(r), r.place, r.title) for r in game.outcome.standings}
        sides = {p: number for number, side in enumerate(game.all_sides, 1) for p in side}
        for result in _results(past):
            player = past.table_today.today(result.player)
            yield (
                *(*about, result.round or None, player, names[player]),
                *(result.points, result.role, result.place, "yes" if result.counted else "no"),
                *(*final[result.player], sides.get(result.player)),
            )


def _results(past: PastGame) -> list[RoundResult]:
    """Someone who was crowned without a score gets a row with no round."""
    results = list(past.game.results())
    seen = {each.player for each in results}
    return results + [RoundResult(0, player) for player in past.game.winners if player not in seen]


def write_rounds(games: Iterable[PastGame], names: Names) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(COLUMNS)
    safe_names = {player: _as_text(name) for player, name in names.items()}
    for number, kind, title, at, *rest in round_rows(games, safe_names):
        started = at.isoformat(timespec="seconds") if isinstance(at, datetime) else at
        writer.writerow((number, kind, _as_text(str(title)), started, *rest))
    # Without the byte-order mark, Excel garbles accents.
    return text.getvalue().encode("utf-8-sig")


def _as_text(cell: str) -> str:
    return _BEFORE_A_FORMULA.sub("'", cell)


def unguarded(cell: str) -> str:
    """Without the apostrophes that keep a name from being a formula."""
    return _GUARD.sub("", cell)
