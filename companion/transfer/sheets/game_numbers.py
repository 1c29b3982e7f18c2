"""Whether a long sheet's column headed “No.” numbers games, and not rows, players or teams."""

from itertools import groupby

from companion.transfer.gathering import identity
from companion.transfer.sheets.fields import Field
from companion.transfer.sheets.headings import BETWEEN_NAMES, yes_or_no
from companion.transfer.sheets.numbers import place_in

__all__ = ()


def numbers_games(column: Field, players: Field, fields: list[Field]) -> bool:
    rows = list(players.cells)
    labels = [each for each in fields if each.role in ("date", "title")]
    keys = [_filled_down(each, rows) for each in (*labels, column)]
    runs = [list(run) for _, run in groupby(rows, key=lambda row: [key[row] for key in keys])]
    shared = [run for run in runs if len(set(_cells(players, run))) > 1]
    if not players.mostly(sum(map(len, shared))):
        return False
    # A team's number is shared too. But partners have one score, and half the teams or more lose.
    figures = [each for each in fields if each.role in ("points", "place")]
    played = [run for run in shared if any(_cells(each, run) for each in figures)] or shared
    rivals = sum(any(len(set(_cells(each, run))) > 1 for each in figures) for run in played)
    contests = sum(any(_has_winner(each, run, players) for each in fields) for run in played)
    return rivals * 2 >= len(played) or contests * 2 > len(played)


def _has_winner(column: Field, run: list[int], players: Field) -> bool:
    cells = _cells(column, run)
    if column.role == "place":
        return 1 in map(place_in, cells)
    if column.role == "winner":
        named = {name for cell in cells for name in (cell, *BETWEEN_NAMES.split(cell))}
        return any(map(yes_or_no, cells)) or not named.isdisjoint(_cells(players, run))
    return False


def _cells(column: Field, rows: list[int]) -> list[str]:
    return [identity(column.cells[row]) for row in rows if row in column.cells]


def _filled_down(column: Field, rows: list[int]) -> dict[int, str]:
    filled, above = {}, ""
    for row in rows:
        filled[row] = above = column.cells.get(row, above)
    return filled
