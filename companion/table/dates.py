"""When a game was played: an instant, a time by an unknown clock, or only a day."""

from datetime import UTC, date, datetime, time, tzinfo
from typing import TypeAlias

from companion.games.refusals import AgainstRules
from companion.games.words import say

__all__ = ()

When: TypeAlias = date | datetime

YEARS = range(1900, 3000)
WIDEST_OFFSET = 14 * 60
_DATE_LENGTH = len("2026-03-06")


def read_when(text: str) -> When:
    """From ISO 8601."""
    text = text.strip().upper()
    try:
        is_day = len(text) <= _DATE_LENGTH
        when = date.fromisoformat(text) if is_day else datetime.fromisoformat(text)
    except ValueError:
        raise AgainstRules(
            say("“%(text)s” is not a date. Write it as 2026-03-06.", text=text[:40])
        ) from None
    if when.year not in YEARS:
        raise AgainstRules(say("The year must be between 1900 and 2999."))
    return when.replace(microsecond=0) if isinstance(when, datetime) else when


def check_offset(offset: int) -> None:
    if abs(offset) > WIDEST_OFFSET:
        raise AgainstRules(
            say(
                "“%(rule)s” must be a whole number from %(least)s to %(most)s.",
                rule="offset",
                least=-WIDEST_OFFSET,
                most=WIDEST_OFFSET,
            )
        )


def is_instant(when: When) -> bool:
    return isinstance(when, datetime) and when.tzinfo is not None


def day_of(when: When, zone: tzinfo | None = None) -> date:
    """An instant falls on the day that it was in `zone`, or else in its own. Others never move."""
    if not isinstance(when, datetime):
        return when
    return (when.astimezone(zone) if zone and when.tzinfo else when).date()


def in_order(when: When) -> datetime:
    """An instant to sort by. A day stands at its noon, and an unknown clock is taken for UTC."""
    if not isinstance(when, datetime):
        return datetime.combine(when, time(12), UTC)
    return when if when.tzinfo else when.replace(tzinfo=UTC)


def on_the_clock(when: When, zone: tzinfo | None = None) -> datetime:
    """To sort by beside the days of `day_of`. In every zone, a day comes before its times."""
    if not isinstance(when, datetime):
        return datetime.combine(when, time())
    return (when.astimezone(zone) if zone and when.tzinfo else when).replace(tzinfo=None)
