"""The actions that add to a table's past, or put it right."""

from typing import Any, Self

import msgspec
from msgspec import Struct

from companion.games.actions import Action, Move, Names
from companion.games.recorded import Recorded, Result, Wins
from companion.games.registry import GAMES
from companion.games.sides import Sides
from companion.games.words import Phrase, say, say_count
from companion.table.dates import When, read_when

__all__ = ()


class Record(Action, frozen=True, kw_only=True, tag="record"):
    title: str
    at: str
    results: tuple[Result, ...]
    wins: Wins = "highest"
    winners: tuple[int, ...] | None = None
    sides: Sides = ()
    struck: bool = False
    # What an imported game is known by, so that it comes in only once.
    key: str | None = None
    # Minutes that the writer's clock was ahead of UTC, where `at` has no zone of its own.
    offset: int | None = None
    # Given by the table.
    number: int = 0

    def as_game(self) -> Recorded:
        return Recorded(
            rules={},
            given_title=self.title,
            lines=self.results,
            wins=self.wins,
            chosen_winners=self.winners,
            sides=self.sides,
        )

    def told(self, names: Names, by: int | None) -> Phrase:
        return say("%(game)s was added to the chronicle", game=self.title)


class Newcomer(Struct, frozen=True, omit_defaults=True):
    id: int
    name: str
    present: bool = False


class ImportGames(Action, frozen=True, kw_only=True, tag="import"):
    """Games with the new names in them, as one entry, so that one undo takes them back."""

    is_news = True

    newcomers: tuple[Newcomer, ...] = ()
    games: tuple[Record, ...]

    def told(self, names: Names, by: int | None) -> Phrase:
        if self.games[0].key is None:
            return self.games[0].told(names, by)
        return say_count(
            "%(num)s game was imported", "%(num)s games were imported", len(self.games)
        )


class Correction(Action, frozen=True, kw_only=True):
    """A change to the finished game of that number."""

    number: int


class Amend(Correction, frozen=True, kw_only=True, tag="amend"):
    is_news = True

    # A move, as JSON. What its name means depends on the game.
    action: dict[str, Any]
    # Given by the table.
    kind: str | None = None

    @classmethod
    def of(cls, number: int, move: Move, kind: str | None = None) -> Self:
        return cls(number=number, action=msgspec.json.decode(msgspec.json.encode(move)), kind=kind)

    @property
    def move(self) -> Move:
        """Once its `kind` is known."""
        move = GAMES.get(str(self.kind), Recorded).move_named(self.action["type"])
        assert move is not None
        return msgspec.convert(self.action, move)

    def told(self, names: Names, by: int | None) -> Phrase:
        change = self.move.told(names, by)
        return say("Game %(number)s was corrected. %(change)s", number=self.number, change=change)


class Relabel(Correction, frozen=True, kw_only=True, tag="relabel"):
    """What is left out stays as it is."""

    title: str | None = None
    at: str | None = None
    # As in a record: the clock by which `at` was written.
    offset: int | None = None

    @property
    def new_date(self) -> When | None:
        """Pages show it beside what is `told`, since only the phone knows how it writes dates."""
        return read_when(self.at) if self.at else None

    def told(self, names: Names, by: int | None) -> Phrase:
        values = {"number": self.number, "title": self.title}
        if self.at is None:
            return say("Game %(number)s is now called %(title)s", **values)
        if self.title is None:
            return say("Game %(number)s has a new date", **values)
        return say("Game %(number)s is now called %(title)s and has a new date", **values)


class Strike(Correction, frozen=True, kw_only=True, tag="strike"):
    struck: bool = True

    def told(self, names: Names, by: int | None) -> Phrase:
        if self.struck:
            return say("Game %(number)s was struck out", number=self.number)
        return say("Game %(number)s counts again", number=self.number)


class RemovePlayer(Action, frozen=True, kw_only=True, tag="remove_player"):
    is_news = True

    player: int

    def told(self, names: Names, by: int | None) -> Phrase:
        return say("%(name)s was removed", name=names[self.player])


class MergePlayers(Action, frozen=True, kw_only=True, tag="merge_players"):
    is_news = True

    player: int
    into: int
    # Given by the table, since afterwards both go by one name.
    name: str | None = None
    # Given by the table: whether the name that stays takes over the other's style, and its arms.
    with_style: bool = False
    with_arms: bool = False

    def told(self, names: Names, by: int | None) -> Phrase:
        return say("%(name)s was merged into %(into)s", name=self.name, into=names[self.into])
