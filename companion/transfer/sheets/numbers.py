"""Scores and places as people and spreadsheets write them."""

import math
import re
import unicodedata
from collections.abc import Iterable
from typing import Literal, TypeAlias

from companion.transfer.sheets.cells import Number

__all__ = ()

Mark: TypeAlias = Literal["point", "comma"]

_UNIT = re.compile(r" ?(?:pts?|pkte?|points?|punkte?|puntos?|ptos|p)\.?$", re.I)
_CURRENCY = re.compile(r"(?<![\d.,])[€$£¥] ?| ?[€$£¥](?!\d)\.?")
# As in 120* or 130 (won).
_REMARK = re.compile(r"(?<=\d) ?(?:[*!†✓✔🏆👑\ufe0f]+|\((?P<words>[^\d()]+)\))$")
# Normalising would make 102 of 10².
_FOOTNOTE = re.compile("[⁰¹²³⁴-⁹]")
_PLUS = re.compile(r"(?<=\d) ?\+ ?(?=\d)")
_SIGNED = re.compile(r"\((?P<owed>.+)\)|(?P<before>[-+]?) ?(?P<digits>.+?)(?P<after>-?)")
_PLAIN = re.compile(r"(?:\d+[.,]?\d*|[.,]\d+)(?:e[-+]?\d{1,2})?", re.I)
_EITHER_WAY = re.compile(r"[1-9]\d{0,2}([.,])\d{3}")
_GROUPED = re.compile(r"([1-9]\d{0,2}([., '’])\d{3}(?:\2\d{3})*)(?:(?!\2)([.,])(\d+))?")
_PLACE = re.compile(
    r"[#=t]?-? ?(\d{1,3})(?:[.,]0+)? ?(?:st|nd|rd|th|e|er|re|ere|ère|eme|ème|\.?[oa°]|\.|=)?"
    r"(?: \(?(?:ex[- ]?(?:ae|æ)quo|tied?)\)?)?",
    re.I,
)
_LONGEST = 40


def _signed(cell: str) -> tuple[int, str]:
    text = unicodedata.normalize("NFKC", cell).replace("−", "-").replace("–", "-")
    found = _SIGNED.fullmatch(
        _UNIT.sub("", _CURRENCY.sub("", _REMARK.sub("", text.removeprefix("'"))))
    )
    if not found or len(text) > _LONGEST:
        return 1, ""
    if found["owed"]:
        return -1, found["owed"]
    return (-1 if "-" in (found["before"], found["after"]) else 1), found["digits"]


def number_in(cell: str, decimals: Mark | None = None) -> float | None:
    """1.234 is a thousand and more, unless the point is known to be the decimal mark."""
    if isinstance(cell, Number) or (cell.isdecimal() and len(cell) < _LONGEST):
        return value if math.isfinite(value := float(cell)) else None
    if not any(map(str.isdigit, cell)) or _FOOTNOTE.search(cell):
        return None
    if len(cell) <= _LONGEST and len(terms := _PLUS.split(cell)) > 1:
        values = [number_in(term, decimals) for term in terms]
        return None if None in values else sum(filter(None, values))
    sign, digits = _signed(cell)
    either_way = _EITHER_WAY.fullmatch(digits)
    is_fraction = either_way and _mark(either_way[1]) == decimals
    if not is_fraction and (grouped := _GROUPED.fullmatch(digits)):
        return sign * float(f"{grouped[1].replace(grouped[2], '')}.{grouped[4] or 0}")
    if _PLAIN.fullmatch(digits):
        return sign * float(digits.replace(",", "."))
    return None


def is_number(cell: str) -> bool:
    return number_in(cell) is not None


def is_money(cell: str) -> bool:
    return _CURRENCY.search(cell) is not None


def is_more_than_a_number(cell: str) -> bool:
    return bool(_REMARK.search(cell) or _PLUS.search(cell))


def remark_in(cell: str) -> str:
    found = _REMARK.search(cell)
    return (found and found["words"]) or ""


def is_mistyped(cell: str) -> bool:
    """Of a cell that is no score: whether it was meant as one, unlike “sick” or #DIV/0!."""
    return any(map(str.isdigit, cell)) and not cell.startswith(("#DIV/", "Err:"))


def place_in(cell: str) -> int | None:
    found = _PLACE.fullmatch(unicodedata.normalize("NFKC", cell))
    return int(found[1]) if found else None


def _mark(character: str) -> Mark:
    return "point" if character == "." else "comma"


def _other(character: str) -> Mark:
    return "comma" if character == "." else "point"


def marks_in(cells: Iterable[str]) -> tuple[set[Mark], dict[str, Mark]]:
    """The decimal marks that some cells prove, and the cells that could be read either way.

    Each of those comes with the decimal mark that makes it a whole number.
    """
    proven: set[Mark] = set()
    unsure: dict[str, Mark] = {}
    for cell in cells:
        if isinstance(cell, Number) or not ("." in cell or "," in cell):
            continue
        _, digits = _signed(cell)
        if found := _EITHER_WAY.fullmatch(digits):
            unsure[cell] = _other(found[1])
        elif found := _GROUPED.fullmatch(digits):
            if found[3] or found[2] in ".,":
                proven.add(_mark(found[3]) if found[3] else _other(found[2]))
        elif _PLAIN.fullmatch(digits) and digits[-1].isdigit():
            proven.add("point" if "." in digits else "comma")
    return proven, unsure
