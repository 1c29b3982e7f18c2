"""The notepad's two parts: a start on every board, and a kit that a phone fetches once."""

import zlib

import msgspec
from markupsafe import Markup

from companion.games.game import Game
from companion.games.notepad import NotepadStart
from companion.table.state import Table

__all__ = ()

_TAG = "<i id=notepad-start hidden data-kit={}{}></i>"
_START = " data-round={} data-start='{}'"


def players_of(table: Table, start: NotepadStart | None) -> list[int]:
    """As they sit."""
    players = {player for side in start.sides for player in side} if start else set()
    seated = [player for player in table.at_hand if player in players]
    return seated + sorted(players.difference(seated))


def kit_mark(table: Table, game: Game, start: NotepadStart | None) -> int:
    """It changes with all that the kit is made from."""
    people = [table.names[player] for player in players_of(table, start)]
    made_from = (table.started, game.rules, getattr(game, "plays_until", None), people)
    return zlib.crc32(msgspec.json.encode(made_from))


def start_tag(table: Table) -> Markup:
    """It holds only numbers and the names of moves, so there is nothing to escape.

    A running game that can't go on has a kit all the same, with its help and what to do instead.
    """
    game = table.game
    if not game or game.over:
        return Markup()
    start, written = game.notepad_start(), ""
    if start and start.asked:
        written = _START.format(start.round, msgspec.json.encode(start).decode())
    return Markup(_TAG.format(kit_mark(table, game, start), written))
