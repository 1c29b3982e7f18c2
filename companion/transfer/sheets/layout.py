"""Where a sheet's headings are, and what stands above and below them."""

import re
from dataclasses import dataclass
from functools import cached_property, lru_cache

from companion.games.refusals import AgainstRules
from companion.games.words import say
from companion.transfer.sheets.cells import Row
from companion.transfer.sheets.dates import is_date
from companion.transfer.sheets.headings import counted, meaning_of
from companion.transfer.sheets.numbers import is_number

__all__ = ()

_SEARCHED = 40
_LOOKED_AT = 12
_DETAIL = re.compile(r"#|.*: \S|(?:export|generat|creat|print|erstellt|genera)\w* ", re.I)


@dataclass(frozen=True)
class Layout:
    above: list[Row]
    head: Row
    # All rows before the body.
    top: list[Row]
    # One for each column that has anything in it, and any before that.
    headings: list[str]
    body: list[Row]

    @property
    def header(self) -> int:
        return self.head.number

    @cached_property
    def first_column(self) -> int:
        return next(index for index, heading in enumerate(self.headings) if heading)


def find_layout(rows: list[Row], header: int | None) -> Layout:
    if header is None:
        index = _header_index(rows)
    else:
        index = next((i for i, row in enumerate(rows) if row.number == header), -1)
        if index < 0:
            raise AgainstRules(
                say("Row %(row)s is empty. Choose the row that has the headings.", row=header)
            )
    above, head, body = rows[:index], rows[index], rows[index + 1 :]
    width = max(len(row.cells) for row in rows[index:])
    headings = [head.at(column) for column in range(width)]
    if body and divides(head, body[0]):
        headings, body = _joined(head, body[0], width), body[1:]
    elif above and divides(above[-1], head):
        headings, above = _joined(above[-1], head, width), above[:-1]
    return Layout(above, head, rows[: len(rows) - len(body)], headings, body)


def _header_index(rows: list[Row]) -> int:
    """The row with the most different headings: words that we know, or names over numbers."""
    numeric = lru_cache(maxsize=None)(is_number)
    best, most, has_players = 0, 0.0, False
    for index, row in enumerate(rows[:_SEARCHED]):
        values = sum(1 for cell in row.cells if numeric(cell) or is_date(cell))
        # Beside a column of players, one number is a whole result.
        is_result = has_players and values and row.filled == rows[best].filled
        if most >= 2 and (is_result or values >= max(2, most / 2)):
            break
        if row.filled < 2:
            continue
        below = rows[index + 1 : index + 1 + _LOOKED_AT]
        headings = {
            cell
            for column, cell in enumerate(row.cells)
            if cell
            and not (numeric(cell) or is_date(cell))
            and (meaning_of(cell) or any(numeric(each.at(column)) for each in below))
        }
        names_players = any(meaning_of(cell) == "player" for cell in headings)
        if (merit := len(headings) + 0.5 * names_players) > most:
            best, most, has_players = index, merit, names_players
    return best


def divides(names: Row, parts: Row) -> bool:
    """Whether each name stands over columns of its own, such as Bid and Score."""
    scores = [i for i, cell in enumerate(parts.cells) if meaning_of(cell) == "points"]
    known = [cell for cell in names.cells if cell and not meaning_of(cell) and not counted(cell)]
    return 2 <= len(scores) == len(known) and not any(map(is_number, parts.cells))


def _joined(names: Row, parts: Row, width: int) -> list[str]:
    headings, name = [], ""
    for column in range(width):
        name = names.at(column) or name
        if name and parts.at(column) and not meaning_of(name):
            headings.append(f"{name} {parts.at(column)}")
        else:
            headings.append(names.at(column) or parts.at(column))
    return headings


def caption(row: Row) -> tuple[str, str] | None:
    """The title and the date that a line gives to the games below it. Either may be empty."""
    cells = [cell for cell in row.cells if cell]
    line = " ".join(cells)
    if said := re.fullmatch(r"([^:]+): (.+)", line) or re.fullmatch(r"(\S+) (.+)", line):
        labelled = ":" in line or len(cells) == 2
        if labelled and meaning_of(said[1]) == "date" and is_date(said[2]):
            return "", said[2]
        if labelled and meaning_of(said[1]) in ("game", "title"):
            return said[2], ""
    if len(cells) > 2 or _DETAIL.match(line):
        return None
    words = line.split()
    for start in range(max(0, len(words) - 7), len(words)):
        if is_date(date := " ".join(words[start:]).strip("()")):
            return " ".join(words[:start]).rstrip(" ,-–—"), date
    if len(cells) > 1 or is_number(line):
        return None
    return ("", "") if meaning_of(line) or counted(line) else (line, "")
