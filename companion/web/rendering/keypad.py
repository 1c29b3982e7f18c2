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
    if pad := tapped_cell(table, tapped, refused):
        return pad
    due = game.due
    if not (due and due.missing):
        return None
    first = due.missing if due.in_turn else table.audience.in_turn(due.missing)
    return _aimed(due.round, first[0], {"type": due.move}, refused)


def tapped_cell(
    table: TableView, tapped: Mapping[str, str], refused: Mapping[str, str]
) -> Keypad | None:
    """For the score that was refused, else the one that was tapped."""
    cell = pairs(refused.get("turn", "")) if "points" in refused else tapped
    try:
        number, player = int(cell["round"]), int(cell["player"])
    except (KeyError, ValueError):
        return None
    return _aimed(number, player, cell, refused) if player in table.names else None


def _aimed(number: int, player: int, cell: Mapping[str, str], refused: Mapping[str, str]) -> Keypad:
    was, move = cell.get("was", ""), cell.get("type", Score.type_name())
    turn = write_fields(type=move, round=number, player=player, was=was)
    return Keypad(number, player, turn, refused.get("points", cell.get("terms", was)))
