"""The viewer's clock. A server on the internet may stand in another time zone."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import date, datetime, tzinfo

from flask import request

from companion.games.refusals import Malformed
from companion.table.dates import When, day_of
from companion.table.past import PastGame
from companion.table.state import Table
from companion.table.tonight import Night, latest_night, zone_at
from companion.web.query import clock_offset

__all__ = ()


def viewers_offset() -> int:
    """Minutes ahead of UTC, from the cookie that loaded.js sets. Without one, the server's own."""
    with suppress(Malformed):
        if (offset := clock_offset(request.cookies)) is not None:
            return offset
    return servers_offset()


def servers_offset() -> int:
    ahead = datetime.now().astimezone().utcoffset()
    return round(ahead.total_seconds() / 60) if ahead else 0


def viewers_day(when: When) -> date:
    offset = viewers_offset()
    # Only for the server's own zone do we know when summer time was.
    if offset == servers_offset() and isinstance(when, datetime) and when.tzinfo:
        with suppress(OSError):  # Windows knows nothing before 1970
            return when.astimezone().date()
    return day_of(when, zone_at(offset))


def viewers_today() -> date:
    return datetime.now(zone_at(viewers_offset())).date()


def tables_offset(by_date: Sequence[PastGame]) -> int:
    """That of whoever wrote down the latest date with no zone, or else the server's."""
    for past in reversed(by_date):
        if past.offset is None or past.struck:
            continue
        # A mistyped year must not set the clock for decades.
        if day_of(past.at) <= datetime.now(zone_at(past.offset)).date():
            return past.offset
    return servers_offset()


def tables_night(table: Table, by_date: Sequence[PastGame], viewers: tzinfo) -> Night | None:
    """It has the same games for everyone. Only the day of its first time is the viewer's."""
    night = latest_night(table, by_date, zone_at(tables_offset(by_date)))
    return night._replace(day=day_of(night.span[0], viewers)) if night and night.span else night
