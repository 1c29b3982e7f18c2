"""Dates whose year stands elsewhere: in a column of its own, a caption or the sheet's name."""

import re
from collections.abc import Iterable, Iterator, Mapping
from datetime import date, timedelta
from itertools import pairwise
from typing import TypeVar

from companion.games.text import folded
from companion.transfer.sheets.blocks import Block
from companion.transfer.sheets.dates import Calendar, Order, is_date
from companion.transfer.sheets.fields import Field
from companion.transfer.sheets.headings import counted

__all__ = ()

_Key = TypeVar("_Key")
_YEAR = re.compile(r"\b(?:19[7-9]|20\d)\d\b")
_HALF_A_YEAR = 183
_YEARS = {"year", "jahr", "ano", "annee"}
_MONTHS = {"month", "monat", "mes", "mois"}
_WEEKS = {"week", "woche", "kw", "semana", "semaine"}


def year_in(texts: Iterable[str]) -> int | None:
    return next((int(found[0]) for text in texts if (found := _YEAR.search(text))), None)


def _column(block: Block, headings: set[str]) -> int | None:
    unscored = (each for each in block.fields if each.role in ("left_out", "date"))
    return next((each.index for each in unscored if folded(each.heading) in headings), None)


def dating_fields(block: Block) -> list[Field]:
    return [each for each in block.fields if folded(each.heading) in _YEARS | _MONTHS | _WEEKS]


def from_columns(block: Block) -> Iterator[tuple[int, str, bool]]:
    """Each row that a column of years dates, with that date and whether its day is known."""
    years, months, weeks = (_column(block, each) for each in (_YEARS, _MONTHS, _WEEKS))
    days, year, month = block.column("date"), None, ""
    for row in block.layout.body if years is not None else ():
        day, week = row.at(days), counted(row.at(weeks))
        year, month = year_in([row.at(years)]) or year, row.at(months) or month
        if not year or is_date(day, serials=True) or not row.at(years if days is None else days):
            continue
        if is_date(whole := f"{day} {year}"):
            yield row.number, whole, True
        elif week and 0 < week[1] <= 53:
            monday = date.fromisocalendar(year, 1, 1) + timedelta(weeks=week[1] - 1)
            yield row.number, max(monday, date(year, 1, 1)).isoformat(), False
        elif is_date(whole := f"{year} {month or 1} {day or 1}") and (month or not day):
            yield row.number, whole, bool(day)


def in_season(cells: Mapping[_Key, str], year: int, order: Order | None) -> dict[_Key, str]:
    """The dates that lacked a year. A season begins in this one, and may run on into the next."""
    lacking = {
        cell: f"{cell} {year}" for cell in set(cells.values()) if not is_date(cell, serials=True)
    }
    calendar = Calendar(lacking.values(), order)
    read = {key: calendar.read(lacking[cell]) for key, cell in cells.items() if cell in lacking}
    days = {key: date.fromisoformat(at[:10]) for key, at in read.items() if at}
    before, whole = 1, {}
    for key in reversed(days) if _is_newest_first(days.values()) else days:
        year += before - days[key].month > 6
        before = days[key].month
        whole[key] = f"{cells[key]} {year}"
    return whole


def _is_newest_first(days: Iterable[date]) -> bool:
    """All have one year as yet, so a long step back is a short one on, across New Year."""
    steps = [(later - earlier).days for earlier, later in pairwise(days)]
    back = sum(-_HALF_A_YEAR <= step < 0 for step in steps)
    return back > sum(0 < step <= _HALF_A_YEAR or step < -_HALF_A_YEAR for step in steps)
