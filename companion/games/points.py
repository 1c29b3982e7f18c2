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
    if not _SUM.fullmatch(text):
        raise AgainstRules(say("Type the score as a number, or as a sum such as 12+5."))
    # 1.000 may mean a thousand, so it must not pass for 1.
    if re.search(r"\.\d{3}", text):
        raise AgainstRules(say("A score can have two decimals at most."))
    terms = re.findall(f"[-+]?{_TERM}", text)
    return [exact(float(term)) if "." in term else int(term) for term in terms]
