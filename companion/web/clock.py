"""The viewer's clock. A server on the internet may stand in another time zone."""

from contextlib import suppress
from datetime import date, datetime

from flask import request

from companion.games.refusals import Malformed
from companion.table.dates import When, day_of
from companion.table.tonight import zone_at
from companion.web.query import clock_offset

__all__ = ()


def viewers_offset() -> int:
    """Minutes ahead of UTC, from the cookie that loaded.js sets. Without one, the server's own."""
    with suppress(Malformed):
        if (offset := clock_offset(request.cookies)) is not None:
            return offset
    return _servers_offset()


def _servers_offset() -> int:
    ahead = datetime.now().astimezone().utcoffset()
    return round(ahead.total_seconds() / 60) if ahead else 0


def viewers_day(when: When) -> date:
    offset = viewers_offset()
    # Only for the server's own zone do we know when summer time was.
    if offset == _servers_offset() and isinstance(when, datetime) and when.tzinfo:
        return when.astimezone().date()
    return day_of(when, zone_at(offset))


def viewers_today() -> date:
    return datetime.now(zone_at(viewers_offset())).date()
