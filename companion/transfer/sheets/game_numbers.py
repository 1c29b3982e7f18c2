"""Whether a long sheet's column headed “No.” numbers games, and not rows, players or teams."""

from itertools import groupby

from companion.transfer.sheets.fields import Field
from companion.transfer.sheets.headings import yes_or_no

__all__ = ()


def numbers_games(column: Field, players: Field, fields: list[Field]) -> bool:
    rows = list(players.cells)
    labels = [_filled_down(each, rows) for each in fields if each.role in ("date", "title")]
    occasion = {row: tuple(label[row] for label in labels) for row in rows}
    number = _filled_down(column, rows)
    runs = [list(run) for _, run in groupby(rows, key=lambda row: (occasion[row], number[row]))]

    comes_back = len({(occasion[run[0]], number[run[0]]) for run in runs}) < len(runs)
    shared_rows = sum(len(run) for run in runs if _varies(players, run))
    if comes_back or not players.mostly(shared_rows):
        return False
    # A team's number is shared too. But its players have one result, and stay in their team.
    seats = {(occasion[row], players.cells[row]) for row in rows}
    someone_moves = len(seats) < len({(occasion[r], players.cells[r], number[r]) for r in rows})
    return someone_moves or any(_tells_rivals_apart(each, runs) for each in fields)


def _tells_rivals_apart(column: Field, runs: list[list[int]]) -> bool:
    if column.role == "winner" and any(yes_or_no(cell) is None for cell in column.cells.values()):
        return True
    is_result = column.role in ("points", "place", "winner")
    return is_result and any(_varies(column, run) for run in runs)


def _varies(column: Field, rows: list[int]) -> bool:
    return len(set(map(column.cells.get, rows))) > 1


def _filled_down(column: Field, rows: list[int]) -> dict[int, str]:
    filled, above = {}, ""
    for row in rows:
        filled[row] = above = column.cells.get(row, above)
    return filled
