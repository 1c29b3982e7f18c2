"""The notepad's two parts: a start on every board, and a kit that a phone fetches once."""

import zlib

import msgspec
from markupsafe import Markup

from companion.games.game import Game
from companion.games.notepad import NotepadStart
from companion.table.state import Table

__all__ = ()

_TAG = "<i id=notepad-start hidden data-round={} data-kit={} data-start='{}'></i>"


def players_of(start: NotepadStart) -> list[int]:
    return sorted(player for side in start.sides for player in side)


def kit_mark(table: Table, game: Game, start: NotepadStart) -> int:
    """It changes with all that the kit is made from."""
    people = [table.names[player] for player in players_of(start)]
    made_from = (table.started, game.rules, getattr(game, "plays_until", None), people)
    return zlib.crc32(msgspec.json.encode(made_from))


def start_tag(table: Table) -> Markup:
    """It holds only numbers and the names of moves, so there is nothing to escape."""
    game = table.game
    start = game.notepad_start() if game else None
    if not (game and start):
        return Markup()
    written = msgspec.json.encode(start).decode()
    return Markup(_TAG.format(start.round, kit_mark(table, game, start), written))
