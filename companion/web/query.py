"""Reading the options in an address or a form. A bad one is refused by name."""

import re
from collections.abc import Collection, Mapping
from datetime import date
from typing import TypeVar

from companion.games.refusals import Malformed
from companion.games.words import say
from companion.table.dates import WIDEST_OFFSET

__all__ = ()

Option = TypeVar("Option", bound=str)


def whole_number(fields: Mapping[str, str], option: str, least: int, most: int) -> int | None:
    typed = fields.get(option, "").strip()
    if not typed:
        return None
    if not (
        typed.removeprefix("-").isdecimal() and len(typed) < 10 and least <= int(typed) <= most
    ):
        raise Malformed(
            say(
                "“%(rule)s” must be a whole number from %(least)s to %(most)s.",
                rule=option,
                least=least,
                most=most,
            )
        )
    return int(typed)


def not_one_of(option: str, allowed: Collection[str]) -> Malformed:
    return Malformed(
        say("“%(rule)s” must be one of: %(allowed)s.", rule=option, allowed=", ".join(allowed))
    )


def is_yes(fields: Mapping[str, str], option: str) -> bool:
    return one_of(fields, option, ("yes", "no")) == "yes"


def one_of(fields: Mapping[str, str], option: str, allowed: Collection[Option]) -> Option | None:
    typed = re.sub(r"[\s_-]+", " ", fields.get(option, "").strip().lower())
    if not typed:
        return None
    for value in allowed:
        if re.sub(r"[_-]+", " ", value.lower()) == typed:
            return value
    raise not_one_of(option, allowed)


def clock_offset(fields: Mapping[str, str]) -> int | None:
    """How many minutes the viewer's clock is ahead of UTC."""
    return whole_number(fields, "offset", -WIDEST_OFFSET, WIDEST_OFFSET)


def day(fields: Mapping[str, str], option: str) -> date | None:
    typed = fields.get(option, "").strip()
    try:
        return date.fromisoformat(typed) if typed else None
    except ValueError:
        raise Malformed(
            say("“%(option)s” must be a date, such as 2026-03-06.", option=option)
        ) from None
