"""What every reader collects on its way: names, titles, and notes of what it left out."""

import hashlib
import re
import unicodedata
from collections.abc import Container
from functools import lru_cache
from itertools import count
from typing import cast

from companion.games.text import characters, comparable, fits, is_visible, tidy
from companion.games.words import Phrase, say_count
from companion.table.names import LONGEST_NAME
from companion.table.revising import LONGEST_TITLE
from companion.transfer.limits import LONGEST_CELL, check_counts

__all__ = ()

MOST_NOTES = 200
_COLOUR_CODE = re.compile(r"\x1b\[[\d;]*m")


class Notes:
    """A file that is wrong throughout gets a page of notes, and a count of the rest."""

    def __init__(self) -> None:
        self._kept: list[Phrase] = []
        self._more = 0

    def add(self, note: Phrase) -> None:
        if len(self._kept) < MOST_NOTES:
            self._kept.append(note)
        else:
            self._more += 1

    def all(self) -> tuple[Phrase, ...]:
        """In the order of their rows."""
        kept = sorted(self._kept, key=lambda note: cast(int, note.values.get("row", 0)))
        if not self._more:
            return tuple(kept)
        rest = say_count(
            "%(num)s more thing was left out.", "%(num)s more things were left out.", self._more
        )
        return (*kept, rest)


class Roster:
    """The players of a file. Each is known by their `identity` until all have been met."""

    def __init__(self) -> None:
        self._players: dict[str, str] = {}
        self._spellings: dict[str, str] = {}

    def meet(self, name: str) -> str:
        player = self._players.get(name)
        if player is None:
            player = self._players[name] = identity(name)
            held = self._spellings.get(player, name)
            self._spellings[player] = better_spelling(held, name)
            check_counts(names=len(self._spellings))
        return player

    def meet_another(self, name: str, taken: Container[str]) -> str:
        """A player of this name who is none of those taken: North, North 2, North 3."""
        spellings = (f"{name} {number}" if number > 1 else name for number in count(1))
        return self.meet(next(each for each in spellings if identity(each) not in taken))

    def spelling(self, player: str) -> str:
        return self._spellings[player]

    def names(self) -> dict[str, str]:
        """Each player's one name, short enough for a table and like nobody else's."""
        names = {p: name for p, name in self._spellings.items() if fits(name, LONGEST_NAME)}
        taken = set(names)
        numbers = count(2)
        for player in sorted(self._spellings.keys() - taken):
            name = shortened(self._spellings[player], LONGEST_NAME)
            while identity(name) in taken:
                name = f"{shortened(self._spellings[player], LONGEST_NAME - 5)} {next(numbers)}"
            names[player] = name
            taken.add(identity(name))
        return names


@lru_cache(maxsize=4096)
def identity(text: str) -> str:
    """The same for names or titles that differ only in case, spacing or a closing full stop."""
    return comparable(text).rstrip(". ") or text


def better_spelling(held: str, other: str) -> str:
    def merit(text: str) -> tuple[int, ...]:
        capitals = sum(word[0].isupper() for word in text.split())
        is_plain = unicodedata.is_normalized("NFKC", text) and not text.endswith(".")
        return (not text.islower(), not text.isupper(), capitals, is_plain)

    return held if held == other else max(held, other, key=merit)


def plain_text(text: str) -> str:
    """One tidy line, or nothing if there is nothing to see."""
    line = tidy(_COLOUR_CODE.sub("", text[:LONGEST_CELL]))
    return line if is_visible(line) else ""


def shortened(text: str, most: int) -> str:
    if fits(text, most):
        return text
    return "".join(characters(text)[: most - 1])[: most * 8].rstrip() + "…"


def title_of(text: str) -> str:
    return shortened(plain_text(text), LONGEST_TITLE)


def quoted(cell: str) -> str:
    """As much of a cell as a sentence can quote."""
    return shortened(str(cell), 40)


class Keys:
    """Keys made of what a game holds. Games that are alike are told apart by counting them."""

    def __init__(self) -> None:
        self._seen: dict[str, int] = {}

    def of(self, *content: object, title: str = "") -> str:
        digest, ending = _digest(content), title and f"/{_digest(title)}"
        count = self._seen[digest + ending] = self._seen.get(digest + ending, 0) + 1
        return f"{digest}-{count}{ending}"


def _digest(content: object) -> str:
    return hashlib.sha256(ascii(content).encode()).hexdigest()[:16]
