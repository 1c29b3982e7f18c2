"""How a table has played a game, so that it can be offered again."""

from collections.abc import Iterable
from typing import Self

from msgspec import Struct

from companion.games.game import Game
from companion.games.house_rules import Rules
from companion.games.registry import GAMES
from companion.games.sides import Sides
from companion.games.text import comparable
from companion.games.words import Phrase

__all__ = ()


class Setup(Struct, frozen=True, omit_defaults=True):
    kind: str
    # Only those that differ from the defaults.
    rules: Rules = {}
    # Of equal sides, which other players can form too.
    side_count: int = 0
    # As they were last time.
    sides: Sides = ()

    @classmethod
    def of(cls, game: type[Game], rules: Rules, sides: Sides = ()) -> Self:
        are_equal = len(set(map(len, sides))) == 1
        return cls(game.kind(), game.unusual(rules), len(sides) if are_equal else 0, sides)

    @property
    def is_named(self) -> bool:
        return isinstance(self.title, str)

    @property
    def title(self) -> Phrase | str:
        return GAMES[self.kind].title_under(self.rules)

    @property
    def key(self) -> tuple[str, str]:
        """A later set-up with the same key takes this one's place."""
        return self.kind, comparable(str(self.title)) if self.is_named else ""


def distinct(setups: Iterable[Setup]) -> list[Setup]:
    """The first of each key."""
    first: dict[tuple[str, str], Setup] = {}
    for setup in setups:
        first.setdefault(setup.key, setup)
    return list(first.values())


def ready_setups() -> list[Setup]:
    return [
        Setup(kind, ready.rules, ready.side_count)
        for kind, game in GAMES.items()
        for ready in game.ready_setups
    ]
