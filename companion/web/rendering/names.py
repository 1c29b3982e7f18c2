"""Names for narrow places, shortened so that no two of them read the same."""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import lru_cache
from itertools import takewhile

from companion.games.actions import Names
from companion.games.text import characters

__all__ = ()

_ISOLATES = "\u2068\u2069"


def short_names(names: Names, most: int) -> Names:
    """Each is at most `most` letters wide. Those that nothing else tells apart get a number."""
    if all(len(name) <= most and name.isascii() for name in names.values()):
        return names
    return dict(zip(names, _shortened(tuple(names.values()), most), strict=True))


@lru_cache(maxsize=128)
def _shortened(names: tuple[str, ...], most: int) -> tuple[str, ...]:
    spelled = [characters(name.strip(_ISOLATES)) for name in names]
    cut = [_cut(letters, most) for letters in spelled]
    alike = defaultdict(list)
    for index in sorted(range(len(names)), key=spelled.__getitem__):
        alike[cut[index]].append(index)
    short = list(cut)
    for group in alike.values():
        for place, index in enumerate(group):
            # In sorted order, the most similar name is a neighbour.
            nearest = [spelled[other] for other in group[max(0, place - 1) : place + 2]]
            if len(group) > 1 and _width(spelled[index]) > most:
                short[index] = _told_apart(spelled[index], nearest, most)
    while clashing := _clashing(short):
        for index in clashing:
            short[index] = f"{''.join(_start(spelled[index], most - 3))}#{index + 1}"
    # A right-to-left name keeps the marks around it.
    return tuple(
        name.replace(name.strip(_ISOLATES), brief) for name, brief in zip(names, short, strict=True)
    )


def _clashing(short: Sequence[str]) -> list[int]:
    times = Counter(short)
    return [index for index, brief in enumerate(short) if times[brief] > 1]


def _cut(letters: Sequence[str], most: int) -> str:
    if _width(letters) <= most:
        return "".join(letters)
    fitting = _start(letters, most)
    if letters[len(fitting)] == " ":
        return "".join(fitting)
    return f"{''.join(_start(letters, most - 1)).rstrip()}…"


def _told_apart(letters: list[str], alike: list[list[str]], most: int) -> str:
    """The start of the name, and then the place where it differs from the most similar one."""
    differs_at = max(_in_common(letters, other) for other in alike if other is not letters)
    room = max(2, most // 3)
    tail = _start(letters[max(0, min(differs_at, len(letters) - room)) :], room)
    if differs_at < len(letters) and letters[differs_at] not in tail:
        tail = _start(letters[differs_at:], room)
    head = _start(letters, most - 1 - _width(tail))
    return f"{''.join(head).rstrip()}…{''.join(tail).strip()}"


def _in_common(one: Sequence[str], other: Sequence[str]) -> int:
    return len(list(takewhile(bool, map(str.__eq__, one, other))))


def _start(letters: Sequence[str], most: int) -> Sequence[str]:
    fitting = (count for count in range(len(letters), 0, -1) if _width(letters[:count]) <= most)
    return letters[: next(fitting, 0)]


def _width(letters: Sequence[str]) -> int:
    return sum(2 if unicodedata.east_asian_width(each[0]) in "WF" else 1 for each in letters)
