"""What the keypad holds when a page arrives. Without scripts, that is all there is."""

from collections.abc import Mapping
from typing import NamedTuple

from companion.games.scores import Score
from companion.games.sheet import SheetGame
from companion.web.forms import pairs, write_fields
from companion.web.rendering.table_view import TableView

__all__ = ()


class Keypad(NamedTuple):
    round: int
    player: int
    turn: str
    points: str


def keypad(
    table: TableView, tapped: Mapping[str, str], refused: Mapping[str, str]
) -> Keypad | None:
    """For the score that was refused, else the one that was tapped, else the next one due."""
    game = table.game
    if not isinstance(game, SheetGame):
        return None
    cell = pairs(refused.get("turn", "")) if "points" in refused else tapped
    try:
        number, player = int(cell["round"]), int(cell["player"])
    except (KeyError, ValueError):
        due = game.due
        if not (due and due.missing):
            return None
        first = due.missing if due.in_turn else table.audience.in_turn(due.missing)
        cell, number, player = {"type": due.move}, due.round, first[0]
    if player not in table.names:
        return None
    was = cell.get("was", "")
    turn = write_fields(
        type=cell.get("type", Score.type_name()), round=number, player=player, was=was
    )
    return Keypad(number, player, turn, refused.get("points", cell.get("terms", was)))
