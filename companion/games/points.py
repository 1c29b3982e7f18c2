"""Scores with up to two decimals, added exactly, and the sums that people type."""

import math
import re
from collections.abc import Iterable
from typing import TypeAlias

from companion.games.refusals import AgainstRules
from companion.games.words import say

__all__ = ()

# A whole number is always an int, so that it stays one in JSON.
Points: TypeAlias = int | float

MOST_POINTS = 9_999_999
LONGEST_SUM = 80
_TERM = r"(?:\d+(?:\.\d*)?|\.\d+)"
_SUM = re.compile(f"[-+]?{_TERM}(?:[-+]{_TERM})*")
_THOUSANDS = re.compile(r"(?<![\d.])[1-9]\d{0,2}(?:\.\d{3})+(?!\d)")


class MarkedThousands(AgainstRules):
    """1,250 is a thousand and more in one country, and little more than one in the next."""

    def __init__(self, unmarked: str) -> None:
        super().__init__(
            say(
                "For thousands, type %(number)s with no comma or point. Only two decimals fit.",
                number=unmarked,
            )
        )
        self.unmarked = unmarked


def exact(points: Points) -> Points:
    """Rounded to hundredths, which takes away all that floats get wrong at the size of scores."""
    if isinstance(points, int):
        return points
    rounded = round(points, 2)
    return int(rounded) if rounded.is_integer() else rounded


def add_up(points: Iterable[Points]) -> Points:
    return exact(math.fsum(points))


def checked_points(points: Points) -> Points:
    if isinstance(points, float) and not (math.isfinite(points) and exact(points) == points):
        raise AgainstRules(say("A score can have two decimals at most."))
    return exact(points)


def check_size(points: Points) -> None:
    if abs(points) > MOST_POINTS:
        raise AgainstRules(say("A score must be between −9,999,999 and 9,999,999."))


def plain_sum(typed: str) -> str:
    """With a hyphen for each minus and a point for each decimal comma.

    Spaces go, except between two numbers, where dropping one would turn 12 5 into 125.
    """
    text = re.sub(r"(?<!\d) | (?!\d)| (?=\d{3}\b)", "", " ".join(typed.split()))
    return text.replace("−", "-").replace("–", "-").replace(",", ".")


def terms_of(typed: str) -> list[Points]:
    """The numbers of a sum such as 12+5−3, or of a single one."""
    text = plain_sum(typed)
    if len(text) > LONGEST_SUM:
        raise AgainstRules(say("A sum can have %(most)s characters at most.", most=LONGEST_SUM))
    if text.endswith(("+", "-")):
        raise AgainstRules(say("The sum is not finished. For a minus score, put the − first."))
    unmarked = _THOUSANDS.sub(lambda number: number[0].replace(".", ""), text)
    if not _SUM.fullmatch(unmarked):
        raise AgainstRules(say("Type the score as a number, or as a sum such as 12+5."))
    if re.search(r"\.\d{3}", unmarked):
        raise AgainstRules(say("A score can have two decimals at most."))
    if unmarked != text:
        raise MarkedThousands(unmarked)
    terms = re.findall(f"[-+]?{_TERM}", text)
    return [exact(float(term)) if "." in term else int(term) for term in terms]


def read_sum(typed: str) -> Points:
    return exact(sum(terms_of(typed)))
