"""Short names for a picture, of which no two are the same."""

from collections import Counter
from collections.abc import Iterable

from companion.games.actions import Names
from companion.games.text import characters

__all__ = ()

_ISOLATES = "\u2068\u2069"


def distinct_labels(names: Names, room: int) -> dict[int, str]:
    """Each about as wide as `room` ordinary letters, at most.

    A name keeps its start. If another starts alike it also keeps its end, and if that is alike too,
    it gets its player's number.
    """
    labels = {player: _shortened(name, room) for player, name in names.items()}
    for player in _alike(labels):
        labels[player] = _shortened(names[player], room, at_end=room // 2)
    for player in _alike(labels):
        labels[player] = f"{_shortened(names[player], room - 3)} {player}"
    return labels


def _alike(labels: dict[int, str]) -> list[int]:
    uses = Counter(labels.values())
    return [player for player, label in labels.items() if uses[label] > 1]


def _shortened(name: str, room: int, at_end: int = 0) -> str:
    letters = list(characters(name.strip(_ISOLATES)))
    if sum(map(_width, letters)) <= room:
        return "".join(letters)
    start = _as_many_as_fit(letters, room - at_end - 1)
    end = _as_many_as_fit(reversed(letters), at_end)[::-1]
    return f"{''.join(start).rstrip()}…{''.join(end).lstrip()}"


def _as_many_as_fit(letters: Iterable[str], room: float) -> list[str]:
    kept = []
    for letter in letters:
        room -= _width(letter)
        if room < 0:
            break
        kept.append(letter)
    return kept


def _width(letter: str) -> float:
    """A generous guess, as the font is not known. Emoji and East Asian scripts come late."""
    if letter in "MWmw@" or letter >= "\u2600":
        return 1.7
    return 1.2 if letter.isupper() else 1
