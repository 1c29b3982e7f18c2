"""Which columns of a wide sheet are players' scores, and which only count or add up."""

from itertools import accumulate, pairwise
from statistics import median

from companion.games.text import folded
from companion.transfer.gathering import identity
from companion.transfer.sheets.dates import is_date
from companion.transfer.sheets.fields import Field
from companion.transfer.sheets.headings import (
    counted,
)
from companion.transfer.sheets.numbers import is_money, number_in

__all__ = ()

# So many rows don't add up by chance.
_SURELY_SUMS = 10


def guess_scorers(fields: list[Field]) -> None:
    columns = [each for each in fields if may_be_a_player(each)]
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


def may_be_a_player(column: Field) -> bool:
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


def _rises(numbers: list[float]) -> bool:
    return len(numbers) > 2 and len({b - a for a, b in pairwise(numbers)}) == 1 < len(set(numbers))


def _sums(columns: list[Field]) -> list[Field]:
    """Columns that keep a running total of the one before, or add up all the others."""
    running = [each for before, each in pairwise(columns) if _accumulates(each, before)]
    rest = [each for each in columns if each not in running]
    ends = (rest[0], rest[-1]) if len(rest) >= 3 else ()
    return running + [each for each in ends if adds_up(each, [e for e in rest if e is not each])]


def _accumulates(column: Field, before: Field) -> bool:
    sums = dict(zip(before.numbers, accumulate(before.numbers.values()), strict=True))
    return (
        len(column.numbers) >= 3
        and column.numbers != before.numbers
        and all(abs(sums.get(row, 1e9) - number) < 0.005 for row, number in column.numbers.items())
    )


def adds_up(column: Field, parts: list[Field]) -> bool:
    return sum(map(bool, column.numbers.values())) >= 3 and all(
        abs(sum(each.numbers.get(row, 0) for each in parts) - number) < 0.005
        for row, number in column.numbers.items()
    )
