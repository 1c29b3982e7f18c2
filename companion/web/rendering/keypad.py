"""What the keypad holds when a page arrives. Without scripts, that is all there is."""

from collections.abc import Mapping
from typing import NamedTuple

from companion.games.sheet import SheetGame
from companion.web.forms import pairs
from companion.web.rendering.table_view import TableView


class Keypad(NamedTuple):
    round: int
    player: int
    turn: str
    points: str


def keypad(v: TableView, tapped: Mapping[str, str], refused: Mapping[str, str]) -> Keypad | None:
    """For the score that was refused, else the one that was tapped, else the next one due."""
    if not isinstance(v.game, SheetGame):
        return None
    cell = pairs(refused.get("turn", "")) if "points" in refused else tapped
    try:
        number, player = int(cell["round"]), int(cell["player"])
    except (KeyError, ValueError):
        if not (v.game.open_round and v.game.open_round.missing):
            return None
        cell, number, player = {}, v.game.round, v.audience.in_turn(v.game.open_round.missing)[0]
    if player not in v.names:
        return None
    turn = f"round={number};player={player};was={cell.get('was', '').partition(';')[0]}"
    return Keypad(number, player, turn, refused.get("points", ""))
