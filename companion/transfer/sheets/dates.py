"""Dates in any usual spelling, and whether a file puts the day or the month first."""

import re
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from functools import cache
from itertools import pairwise
from typing import Literal, NamedTuple, TypeAlias

from companion.games.refusals import Malformed
from companion.games.text import folded
from companion.games.words import Phrase, say
from companion.table.dates import YEARS

__all__ = ()

Order: TypeAlias = Literal["dmy", "mdy", "ymd"]

_LONGEST = 60
_ISO = re.compile(r"\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d.*)?")
_TIME = re.compile(
    r"(?<![\d:])(\d{1,2})[:h](\d\d)(?::(\d\d)(?:\.\d+)?)?"
    r" ?(?:([ap])\.? ?m\b\.?)? ?"
    # After GMT+1 or MEZ, as online forms write them, the time stays what the players' clock showed.
    r"(?:(?:utc|gmt)[-+−][\d:]{1,5}$|(utc|gmt|z)\b|[a-z]{2,3}[tz]$)?"
)
# In “14. Aug 26 am Freitag”, 26 is no hour.
_WHOLE_HOUR = re.compile(r"(?<= )(\d\d?(?= ?(?:h|uhr)\b)|(?:1[0-2]|0?\d)(?= ?[ap]m\b)) ?")
# As 3/11, Nov 3 and 11-03 are.
_PLAINLY_A_DAY = re.compile(r"/|[^\W\d]|\b0\d")
_PAST_THE_TWELFTH = re.compile(r"(?:1[3-9]|[23]\d)\.")
_FIRST_ROUNDS = re.compile(r"1\.1|1-\d+")
_IN_FIGURES = re.compile(r"\d\d?[.-]\d\d?\.?")
_SERIAL = re.compile(r"[2-7]\d{4}(?:[.,]\d+)?")
_FILLERS = {"st", "nd", "rd", "th", "er", "o", "of", "the", "at", "de", "del", "le", "a", "las"}
_FILLERS |= {"den", "am", "um", "uhr", "h", "t", "du", "vom", "on"}


class _Written(NamedTuple):
    """A date whose day and month may yet change places."""

    year: int
    month: int
    day: int
    clock: time | None = None
    # What stands between day and month, if nothing else tells which is which.
    between: str = ""
    # It begins and ends with two digits, and either could be the year.
    is_short: bool = False

    def read(self, order: Order) -> str | None:
        year, month, day = self[:3]
        if self.between and order == "mdy":
            month, day = day, month
        elif self.is_short and order == "ymd":
            year, day = _full_year(day), year % 100
        try:
            when = date(year, month, day)
        except ValueError:
            return None
        if when.year not in YEARS:
            return None
        # Midnight with no zone is how a spreadsheet holds a plain date.
        if self.clock is None or self.clock == time():
            return when.isoformat()
        return datetime.combine(when, self.clock).isoformat(timespec="seconds")


def _full_year(digits: int) -> int:
    return digits + (2000 if digits < 70 else 1900)


@cache
def _names() -> tuple[dict[str, int], set[str]]:
    """The months and weekdays of our languages, in full and cut short."""
    from babel.dates import get_day_names, get_month_names

    months, weekdays = {"mrz": 3, "janner": 1, "setiembre": 9}, set()
    for language in ("en", "de", "es", "fr"):
        for number, name in get_month_names("wide", locale=language).items():
            months |= {folded(name)[:length]: number for length in (3, 4, 20)}
        for name in get_day_names("wide", locale=language).values():
            weekdays |= {folded(name)[:length] for length in (2, 3, 4, 5, 20)}
    # Both juin and juillet begin so.
    del months["jui"]
    return months, weekdays


def _parse(cell: str, serials: bool) -> _Written | None:
    text = unicodedata.normalize("NFKC", cell)
    if len(text) > _LONGEST:
        return None
    if _ISO.fullmatch(text):
        with suppress(ValueError):
            return _exactly(datetime.fromisoformat(text))
    try:
        if serials and _SERIAL.fullmatch(text):
            seconds = round(float(text.replace(",", ".")) * 86400)
            return _exactly(datetime(1899, 12, 30) + timedelta(seconds=seconds))
        if serials and re.fullmatch(r"\d{8}", text):
            return _Written(int(text[:4]), int(text[4:6]), int(text[6:]))
        return _spelled(text.lower())
    except ValueError:
        return None


def _exactly(when: datetime) -> _Written:
    return _Written(when.year, when.month, when.day, when.timetz())


def _spelled(text: str) -> _Written | None:
    clock, text = None, _WHOLE_HOUR.sub(r"\1:00 ", text)
    if found := _TIME.search(text):
        hour = int(found[1]) % 12 + 12 * (found[4] == "p") if found[4] else int(found[1])
        zone = "Z" if found[5] else ""
        clock = time.fromisoformat(f"{hour:02}:{found[2]}:{found[3] or '00'}{zone}")
        text = f"{text[: found.start()]} {text[found.end() :]}"
    digits = re.findall(r"\d+", text)
    if len(digits) not in (2, 3) or any(len(each) not in (1, 2, 4) for each in digits):
        return None
    months, weekdays = _names()
    words = re.findall(r"[^\W\d]+", folded(text))
    if any(not (word in months or word in weekdays or word in _FILLERS) for word in words):
        return None
    if len(digits[0]) == 4:
        year, *rest = map(int, digits)
    elif len(digits[-1]) > 1:
        *rest, year = map(int, digits)
        year = year if len(digits[-1]) == 4 else _full_year(year)
    else:
        return None
    if len(rest) == 1:
        # The last, since “mar.” before it is a Tuesday.
        named = [months[word] for word in words if word in months]
        return _Written(year, named[-1], rest[0], clock) if named else None
    if len(digits[0]) == 4:
        return _Written(year, rest[0], rest[1], clock)
    between = re.search(r"\d(\D)", text)
    is_short = len(digits[0]) == len(digits[-1]) == 2
    return _Written(year, rest[1], rest[0], clock, between[1] if between else "/", is_short)


def is_date(cell: str, serials: bool = False) -> bool:
    """`serials` lets a plain number be a date, as it may under a heading that says so."""
    written = _parse(cell, serials)
    return bool(written and (written.read("dmy") or written.read("mdy")))


def is_day(cell: str) -> bool:
    """A date, with or without its year."""
    return is_date(cell) or is_date(f"{cell} 2000")


def is_in_figures(heading: str) -> bool:
    """As 1.2, 3.11. and 7-12 are, which may be days or count rounds."""
    return bool(_IN_FIGURES.fullmatch(heading))


def days_among(headings: Iterable[str], *, are_games: bool = False) -> set[str]:
    """Headings in figures are taken for days only where something says so."""
    days = set(filter(is_day, headings))
    if any(is_date(day) or _PLAINLY_A_DAY.search(day) for day in days):
        return days
    if any(map(_FIRST_ROUNDS.fullmatch, days)):
        return set()
    return days if are_games or any(map(_PAST_THE_TWELFTH.match, days)) else set()


class Calendar:
    """Reads all the dates of one file in the same order."""

    def __init__(self, cells: Iterable[str], order: Order | None) -> None:
        written = {cell: _parse(cell, serials=True) for cell in dict.fromkeys(cells) if cell}
        unsure = {cell: each for cell, each in written.items() if each and each.between}
        self.in_doubt: str | None = None
        self.year_may_lead = bool(unsure) and all(each.is_short for each in unsure.values())
        if order == "ymd" and (long := [c for c, each in unsure.items() if not each.is_short]):
            raise Malformed(say("“%(cell)s” does not begin with a year.", cell=long[0]))
        self.order_used = (order or self._guess(unsure)) if unsure else None
        self._dates = {
            cell: each.read(self.order_used or "dmy") for cell, each in written.items() if each
        }

    def _guess(self, unsure: dict[str, _Written]) -> Order:
        order = self._day_or_month(unsure)
        if self.year_may_lead and _year_seems_to_lead(list(unsure.values()), order):
            self.in_doubt = next(iter(unsure))
            return "ymd"
        return order

    def _day_or_month(self, unsure: dict[str, _Written]) -> Order:
        both = {cell: (each.read("dmy"), each.read("mdy")) for cell, each in unsure.items()}
        only_dmy = [cell for cell, (dmy, mdy) in both.items() if dmy and not mdy]
        only_mdy = [cell for cell, (dmy, mdy) in both.items() if mdy and not dmy]
        if only_dmy or only_mdy:
            if only_dmy and only_mdy:
                self.in_doubt = min(only_dmy, only_mdy, key=len)[0]
            return "dmy" if len(only_dmy) >= len(only_mdy) else "mdy"
        # Nobody writes the month first with dots.
        differing = [c for c, (dmy, mdy) in both.items() if dmy != mdy and unsure[c].between != "."]
        if not differing:
            return "dmy"
        self.in_doubt = differing[0]
        # Game nights follow one another closely.
        return min(("dmy", "mdy"), key=lambda order: _days_travelled(unsure.values(), order))

    @property
    def has_dates(self) -> bool:
        return any(self._dates.values())

    def read(self, cell: str) -> str | None:
        return self._dates.get(cell)

    def question(self, row: int | None = None) -> Phrase | None:
        if self.in_doubt is None:
            return None
        if self.order_used == "ymd":
            return (
                say(
                    "Does “%(cell)s” in row %(row)s begin with the year?",
                    cell=self.in_doubt,
                    row=row,
                )
                if row
                else say("Does “%(cell)s” begin with the year?", cell=self.in_doubt)
            )
        if row:
            return say(
                "Does “%(cell)s” in row %(row)s have the day or the month first?",
                cell=self.in_doubt,
                row=row,
            )
        return say("Does “%(cell)s” have the day or the month first?", cell=self.in_doubt)


def _year_seems_to_lead(dates: list[_Written], otherwise: Order) -> bool:
    """Most dates like 13/01/25 could be read so, but then they are years apart or yet to come."""
    days = [each.read("ymd") for each in dates]
    if not all(day and int(day[:4]) <= date.today().year + 1 for day in days):
        return False
    travelled, usually = _days_travelled(dates, "ymd"), _days_travelled(dates, otherwise)
    first = dates[0]
    looks_so = first.between == "-" or _full_year(first.day) >= first.year + 10
    return travelled * 2 < usually or (travelled <= usually + 1 and looks_so)


def _days_travelled(dates: Iterable[_Written], order: Order) -> int:
    days = [date.fromisoformat(at[:10]) for each in dates if (at := each.read(order))]
    return sum(abs((later - earlier).days) for earlier, later in pairwise(days))
