"""Which games the league is of, as an address says it."""

from collections.abc import Mapping, Sequence
from datetime import date, datetime
from typing import NamedTuple

from babel.dates import format_date

from companion.games.game import Game
from companion.games.refusals import Malformed
from companion.games.words import Phrase, say
from companion.table.career import by_title, namesake
from companion.table.dates import day_of
from companion.table.league import between, title_key
from companion.table.past import PastGame
from companion.table.state import Table
from companion.table.tonight import zone_at
from companion.web import query
from companion.web.clock import tables_night, tables_offset, viewers_offset
from companion.web.rendering.languages import current_language, in_words

__all__ = ()

PERIODS = ("tonight", "month", "year", "all", "dates")


class Choices(NamedTuple):
    period: str = "all"
    # A day of the month or year. None means the latest in which a game counts.
    on: date | None = None
    first: date | None = None
    last: date | None = None
    title: str = ""
    # The viewer's, if it is known.
    offset: int | None = None


def read_choices(fields: Mapping[str, str]) -> Choices:
    first, last = read_dates(fields)
    return Choices(
        period=query.one_of(fields, "period", PERIODS) or ("dates" if first or last else "all"),
        on=query.day(fields, "on"),
        first=first,
        last=last,
        title=fields.get("title", "").strip(),
        offset=query.clock_offset(fields),
    )


def read_dates(fields: Mapping[str, str]) -> tuple[date | None, date | None]:
    first, last = query.day(fields, "from"), query.day(fields, "to")
    if first and last and first > last:
        raise Malformed(say("“from” is later than “to”. Swap the two dates."))
    return first, last


def title_as_read(game: Game) -> str:
    return in_words(game.title)


class Selection:
    """The games that were chosen, and what the filter shows of the others."""

    def __init__(self, table: Table, by_date: Sequence[PastGame], choices: Choices) -> None:
        self.choices, self.period = choices, choices.period
        self.offset = viewers_offset() if choices.offset is None else choices.offset
        self.zone = zone_at(self.offset)
        self.now = datetime.now(self.zone)
        self.night = tables_night(table, by_date, self.zone)
        self.night_offset = tables_offset(by_date)
        at_the_table = self.now.astimezone(zone_at(self.night_offset))
        self.is_last_time = bool(self.night and self.night.is_over(at_the_table))

        counted = [past for past in by_date if past.counts]
        groups = by_title(counted, title_as_read)
        self.titles = sorted(groups, key=title_key)
        self.title = _title_meant(choices.title, groups)
        titled = groups.get(self.title, []) if self.title else counted

        # For a month or a year: its first day, and those of its neighbours that have games.
        self.on: date | None = None
        self.earlier: date | None = None
        self.later: date | None = None
        self.games = self._in_period(titled)

    def _in_period(self, games: list[PastGame]) -> list[PastGame]:
        if self.period == "tonight":
            numbers = {past.number for past in self.night.games} if self.night else set()
            return [past for past in games if past.number in numbers]
        if self.period == "dates":
            return between(games, self.choices.first, self.choices.last, self.zone)
        if self.period == "all":
            return games
        starts = [self._start_of(day_of(past.at, self.zone)) for past in games]
        today = self.now.date()
        latest = max((start for start in starts if start <= today), default=today)
        self.on = on = self._start_of(self.choices.on or latest)
        self.earlier = max((start for start in starts if start < on), default=None)
        self.later = min((start for start in starts if start > on), default=None)
        return [past for past, start in zip(games, starts, strict=True) if start == on]

    def _start_of(self, day: date) -> date:
        return day.replace(day=1, month=1 if self.period == "year" else day.month)

    @property
    def heading(self) -> Phrase | str:
        if self.on:
            return format_date(
                self.on, "y" if self.period == "year" else "LLLL y", current_language()
            )
        if self.period == "tonight":
            return say("Last time") if self.is_last_time else say("Tonight")
        return say("All time") if self.period == "all" else say("Any dates")

    @property
    def span(self) -> list[date]:
        """For chosen dates with games: the first and the last, or the only one."""
        if self.period != "dates" or not self.games:
            return []
        first = self.choices.first or self.day(self.games[0].at)
        return sorted({first, self.choices.last or self.day(self.games[-1].at)})

    def day(self, when: date) -> date:
        return day_of(when, self.zone)

    def query(self, **changes: object) -> dict[str, object]:
        """For an address that makes the same choices but for these, less the zone."""
        chosen: dict[str, object] = {"period": self.period, "title": self.title}
        if "period" not in changes:
            chosen |= {"on": self.on, "from": self.choices.first, "to": self.choices.last}
        return {name: value for name, value in (chosen | changes).items() if value}


def _title_meant(typed: str, groups: Mapping[str, Sequence[PastGame]]) -> str:
    """An address from someone who reads English means the same game here."""
    english = {title_key(str(namesake(group).title)): title for title, group in groups.items()}
    return (english | {title_key(title): title for title in groups}).get(title_key(typed), typed)
