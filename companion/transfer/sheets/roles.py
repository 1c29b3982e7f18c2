"""Guessing what each column holds, from its heading and its cells."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate, pairwise
from statistics import median

from companion.transfer.findings import Role
from companion.transfer.gathering import identity
from companion.transfer.sheets.dates import is_date
from companion.transfer.sheets.headings import (
    BETWEEN_NAMES,
    Meaning,
    counted,
    folded,
    is_record,
    meaning_of,
    name_and_meaning,
    sums_up,
    yes_or_no,
)
from companion.transfer.sheets.layout import Layout
from companion.transfer.sheets.numbers import is_money, number_in, place_in

__all__ = ()

_SAMPLE = 60
# So many rows don't add up by chance.
_SURELY_SUMS = 10
# These are the names of games.
_NUMBERED_GAMES = {21, 31, 66, 99, 421, 500, 1000, 5000, 10000}
# A sheet has one column of each of these.
_SINGLE: tuple[Role, ...] = ("date", "title", "game", "round", "place", "winner")


@dataclass(eq=False)
class Field:
    """A column, with the first of its cells."""

    index: int
    heading: str
    meaning: Meaning | None
    # By the number of their row.
    cells: dict[int, str]
    role: Role = "left_out"
    # It has a name, and numbers that may only happen to be the sums of others.
    may_be_a_sum: bool = False
    numbers: dict[int, float] = field(init=False)

    def __post_init__(self) -> None:
        found = {row: number_in(cell) for row, cell in self.cells.items()}
        self.numbers = {row: number for row, number in found.items() if number is not None}

    @property
    def numeric(self) -> bool:
        return bool(self.numbers) and len(self.numbers) * 3 >= len(self.cells)

    @cached_property
    def name(self) -> str:
        """The player whose column this would be."""
        name, said = name_and_meaning(self.heading)
        return name if said in ("points", "total", "running") else self.heading

    @cached_property
    def says(self) -> Meaning | None:
        return self.meaning or name_and_meaning(self.heading)[1]

    def mostly(self, hits: int) -> bool:
        return hits * 2 > len(self.cells)


def guess_roles(layout: Layout, said: Mapping[int, Role]) -> list[Field]:
    fields = _fields(layout)
    taken: set[Role] = set()
    # Real dates come before a column that only counts the weeks.
    for each in sorted(fields, key=lambda each: not _holds_dates(each)):
        role = _about_the_game(each)
        if role and role not in taken:
            each.role = role
            taken.add(role)
    scorers = {identity(each.name) for each in fields if each.numeric}
    players = [each for each in fields if _holds_players(each, scorers)]
    players = players or _opponents(fields, scorers) or _beside_rounds(fields)
    players = [each for each in players if said.get(each.index + 1, "player") == "player"]
    players = [each for each in fields if said.get(each.index + 1) == "player"] or players
    if {each.meaning for each in players} == {"winner", "loser"}:
        _guess_opponents(fields, players)
    elif not (players and _guess_long(fields, players, "player" in said.values())):
        _guess_wide(fields)
    for each in fields:
        if each.index + 1 in said:
            each.role, each.may_be_a_sum = said[each.index + 1], False
    for role in _SINGLE:
        holders = [each for each in fields if each.role == role]
        for each in sorted(holders, key=lambda each: each.index + 1 not in said)[1:]:
            each.role = "left_out"
    return fields


def _fields(layout: Layout) -> list[Field]:
    samples: list[dict[int, str]] = [{} for _ in layout.headings]
    for row in layout.body:
        is_summary = (sums_up(row.first) or is_record(row.first)) and not any(
            map(is_date, row.cells)
        )
        if is_summary or "total" in map(_summing, (row.first, row.cells[-1])):
            continue
        for column, cell in enumerate(row.cells):
            if cell and len(samples[column]) < _SAMPLE and cell != layout.headings[column]:
                samples[column][row.number] = cell
    return [
        Field(index, heading, meaning_of(heading), cells)
        for index, (heading, cells) in enumerate(zip(layout.headings, samples, strict=True))
    ]


def _summing(label: str) -> Meaning | None:
    return meaning_of(label) if sums_up(label) else None


def _holds_dates(column: Field) -> bool:
    def is_day(cell: str) -> bool:
        lacks_year = any(map(str.isalpha, cell)) and is_date(f"{cell} 2000")
        return lacks_year or is_date(cell, serials=column.meaning == "date")

    return column.mostly(sum(map(is_day, column.cells.values())))


def _about_the_game(column: Field) -> Role | None:
    cells, meaning = column.cells.values(), column.meaning
    if not cells:
        return None
    if _holds_dates(column):
        return "date"
    labels = [label for cell in cells if (label := counted(cell))]
    if column.mostly(len(labels)):
        for kind in ("round", "game"):
            if column.mostly(sum(label[0] == kind for label in labels)):
                return kind
        if meaning == "game" and not {number for _, number in labels} <= _NUMBERED_GAMES:
            return "game"
    if meaning == "round" and not _is_a_name(column):
        return "round"
    if meaning in ("game", "title"):
        return "title"
    if meaning == "date" and not _is_a_name(column):
        # Its cells can't be read as dates, but they still tell one night from the next.
        return "date"
    if meaning == "winner" and (not column.numeric or set(column.numbers.values()) <= {0, 1}):
        return "winner"
    if meaning == "points" and all(yes_or_no(cell) is not None for cell in cells):
        return None if column.numeric else "winner"
    return None


def _is_a_name(column: Field) -> bool:
    """Ronda or Dia may be a player: then her numbers don't count up."""
    numbers = list(column.numbers.values())
    steps = [-1 <= later - earlier <= 2 or later <= 1 for earlier, later in pairwise(numbers)]
    return len(numbers) > 1 and sum(steps) * 2 < len(steps) and min(numbers) != 1


def _holds_players(column: Field, scorers: set[str]) -> bool:
    return column.meaning == "player" and _holds_names(column, scorers)


def _opponents(fields: list[Field], scorers: set[str]) -> list[Field]:
    """A column of winners and one of losers are the two seats of a game."""
    seats = [e for e in fields if e.meaning in ("winner", "loser") and _holds_names(e, scorers)]
    are_teams = any(BETWEEN_NAMES.search(cell) for each in seats for cell in each.cells.values())
    if are_teams or sum(map(_may_be_a_player, fields)) >= 2:
        return []
    return seats if len(seats) == len({each.meaning for each in seats}) == 2 else []


def _holds_names(column: Field, scorers: set[str]) -> bool:
    if not column.cells or column.numeric:
        return False
    # Names that head columns of their own only say who dealt or went out.
    return not column.mostly(sum(identity(cell) in scorers for cell in column.cells.values()))


def _heads_a_round(column: Field) -> bool:
    labelled = counted(column.heading) is not None or is_date(column.heading)
    return labelled and column.numeric


def _beside_rounds(fields: list[Field]) -> list[Field]:
    """Names with no heading that we know, beside scores or a column for each round."""
    rounds = [each.heading for each in fields if _heads_a_round(each)]
    # Numbers that don't count from 1 are someone's scores, in a sheet with no headings.
    bare = [number for heading in rounds if (number := number_in(heading)) is not None]
    scored = len(rounds) > 1 and bare == list(range(1, len(bare) + 1))
    scored |= any(each.meaning in ("points", "place") and each.numeric for each in fields)
    if not scored or sum(map(_may_be_a_player, fields)) >= 2:
        return []
    worded = [each for each in fields if each.cells and not each.numeric]
    unknown = [each for each in worded if each.role == "left_out" and not each.meaning]
    teams = [each for each in worded if each.heading.casefold() in ("team", "equipo", "équipe")]
    return (teams or unknown)[:1]


def _guess_opponents(fields: list[Field], seats: list[Field]) -> None:
    free = [each for each in fields if each.role == "left_out" and each.numeric]
    scores = [each for each in free if each.meaning in ("winner", "loser", "points")]
    for each in seats:
        each.role = "player"
    for each in scores if len(scores) == len(seats) else ():
        each.role = "points"


def _guess_long(fields: list[Field], players: list[Field], certain: bool) -> bool:
    free = [each for each in fields if each.role in ("left_out", "round") and each not in players]
    rounds = [each for each in free if _heads_a_round(each)]
    free = [each for each in free if each.role == "left_out"]

    def meaning(*meanings: Meaning) -> list[Field]:
        return [each for each in free if each.meaning in meanings and each.numeric]

    places = [
        each
        for each in free
        if each.meaning in ("place", "points")
        and each.mostly(sum(place_in(cell) is not None for cell in each.cells.values()))
        and (each.meaning == "place" or not each.numeric)
    ]
    by_round = any(each.role == "round" for each in fields)
    points, totals = meaning("points"), meaning("total", "running")
    unknown = [each for each in free if _may_be_a_player(each)]
    if len(players) > 1 and len(points) == len(players):
        scores = points
    else:
        players = players[:1]
        numbered = [each for each in points if any(map(str.isdigit, each.heading))]
        single = (points + totals if by_round else meaning("total") + points + totals)[:1]
        scores = rounds or (numbered if len(numbered) > 1 else single)
        dated = any(each.role in ("date", "title", "round") for each in fields)
        if not (scores or places) and (len(unknown) == 1 or not dated):
            scores = unknown
    has_winner = any(each.role == "winner" for each in fields)
    if not (certain or scores or places or (has_winner and not unknown)):
        return False
    roles: dict[Role, list[Field]] = {"player": players, "points": scores, "place": places[:1]}
    for role, columns in roles.items():
        for each in columns:
            each.role = role
    return True


def _may_be_a_player(column: Field) -> bool:
    if column.role != "left_out" or not column.numeric or not column.heading:
        return False
    if column.meaning == "player":
        return any(map(str.isdigit, column.heading))
    if column.meaning == "date" and folded(column.heading) not in ("dia", "day"):
        # It counts the weeks or the nights, beside the dates themselves.
        return False
    if column.meaning in ("round", "winner", "date"):
        return counted(column.heading) is None
    is_label = counted(column.heading) or is_date(column.heading)
    is_value = number_in(column.heading) is not None
    return not (is_label or is_value) and (
        column.meaning is None and column.says in (None, "points", "total", "running")
    )


def _guess_wide(fields: list[Field]) -> None:
    columns = [each for each in fields if _may_be_a_player(each)]
    by_name: dict[str, list[Field]] = {}
    for each in columns:
        by_name.setdefault(identity(each.name), []).append(each)
    scored = {name for name, own in by_name.items() if any(e.says == "points" for e in own)}
    players = []
    for own in by_name.values():
        # Of “North” and “North total”, the first has the points.
        best = min(own, key=lambda each: (each.says != "points", each.says is not None))
        players += [each for each in own if each.says == best.says]
    players.sort(key=lambda each: each.index)
    if len(scored) >= 2:
        players = [each for each in players if each.says == "points"]
    elif sum(each.says is None for each in players) >= 2:
        players = [each for each in players if each.name == each.heading]
    counters = _counters(players)
    players = [each for each in players if each.index not in counters]
    for each in players:
        each.role = "scores"
    for each in _sums(players):
        has_twin = len(by_name[identity(each.name)]) > 1
        each.role = "left_out"
        each.may_be_a_sum = not has_twin and sum(map(bool, each.numbers.values())) < _SURELY_SUMS


def _counters(columns: list[Field]) -> set[int]:
    """Columns that count the rows, give the year, are alone in holding money, or say yes or no."""
    found = set()
    for each in columns:
        numbers = list(each.numbers.values())
        counts = all(later - earlier == 1 for earlier, later in pairwise(numbers))
        at_an_end = each is columns[0] or each is columns[-1]
        if counts and len(numbers) >= (3 if each.index == 0 and numbers[0] == 1 else 5):
            others = [list(other.numbers.values()) for other in columns[:3] if other is not each]
            if at_an_end and len(columns) > 2 and not any(map(_rises, others)):
                found.add(each.index)
    money = [each for each in columns if any(map(is_money, each.cells.values()))]
    if len(money) == 1 and len(columns) > 2:
        found.add(money[0].index)
    years = [each for each in columns if all(1990 <= n <= 2100 for n in each.numbers.values())]
    if len(years) == 1 and all(
        each is years[0] or max(each.numbers.values()) < 1000 for each in columns
    ):
        found.add(years[0].index)
    if sum(median(each.numbers.values()) > 5 for each in columns) >= 2:
        flags = (each for each in columns if set(each.numbers.values()) == {0, 1})
        found |= {each.index for each in flags if len(each.numbers) > 5}
    return found


def _sums(columns: list[Field]) -> list[Field]:
    """Columns that keep a running total of the one before, or add up all the others."""
    running = [each for before, each in pairwise(columns) if _accumulates(each, before)]
    rest = [each for each in columns if each not in running]
    ends = (rest[0], rest[-1]) if len(rest) >= 3 else ()
    return running + [each for each in ends if _adds_up(each, rest)]


def _rises(numbers: list[float]) -> bool:
    return len(numbers) > 2 and len({b - a for a, b in pairwise(numbers)}) == 1 < len(set(numbers))


def _accumulates(column: Field, before: Field) -> bool:
    sums = dict(zip(before.numbers, accumulate(before.numbers.values()), strict=True))
    return (
        len(column.numbers) >= 3
        and column.numbers != before.numbers
        and all(abs(sums.get(row, 1e9) - number) < 0.005 for row, number in column.numbers.items())
    )


def _adds_up(column: Field, columns: list[Field]) -> bool:
    return sum(map(bool, column.numbers.values())) >= 3 and all(
        abs(sum(each.numbers.get(row, 0) for each in columns) - 2 * number) < 0.005
        for row, number in column.numbers.items()
    )
