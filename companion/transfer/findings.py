"""What was understood of someone else's file. Players are still names here, not ids."""

from typing import Literal, TypeAlias

from msgspec import Struct

from companion.games.points import Points
from companion.games.words import Phrase

__all__ = ()

ALL_SHEETS = "all"

Role: TypeAlias = Literal[
    "scores",  # one player's column, in a wide sheet
    "date",
    "title",
    "game",  # a number or label that tells one game from the next
    "round",
    "player",
    "points",
    "place",
    "winner",
    "left_out",
]


class Options(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """What the person has said about the file. What is None is guessed."""

    dates: Literal["dmy", "mdy", "ymd"] | None = None
    rows: Literal["rounds", "games"] | None = None
    totals: Literal["each", "running"] | None = None
    # As usual, the lowest total wins Hearts and its like, and the highest wins the rest.
    wins: Literal["highest", "lowest", "usual"] | None = None
    # The mark before decimals, where 1.234 could be read either way.
    decimals: Literal["point", "comma"] | None = None
    # What a column with a name is, if its numbers add up other columns.
    sums: Literal["player", "skip"] | None = None
    # For scores and dates that can't be read, such as 1O.
    typos: Literal["skip"] | None = None
    # For games that the file doesn't name.
    title: str | None = None
    # These count from 1, as a spreadsheet does. A sheet may also be a name, or ALL_SHEETS.
    sheet: int | str | None = None
    header: int | None = None
    columns: dict[int, Role] = {}


class FoundResult(Struct, frozen=True, omit_defaults=True):
    name: str
    # The total, or None where there are only places or winners.
    points: Points | None = None
    place: int | None = None
    # Each round's own points, which add up to `points`. None for a round that they missed.
    rounds: tuple[Points | None, ...] = ()


class FoundGame(Struct, frozen=True, kw_only=True, omit_defaults=True):
    # The same whenever this game is read again, and different for each game of one file.
    # A sheet's title comes after a slash, since a later import may add it or leave it out.
    key: str
    # Empty if the file doesn't say.
    title: str = ""
    # ISO 8601: a date, a time with no zone, or a time with one.
    at: str | None = None
    wins: Literal["highest", "lowest"] = "highest"
    # No name comes twice.
    results: tuple[FoundResult, ...]
    # Names. None if the points or places decide, and empty if nobody won.
    winners: tuple[str, ...] | None = None
    # Those who played together. A cooperative game has one side.
    sides: tuple[tuple[str, ...], ...] = ()
    # The file says that it doesn't count.
    struck: bool = False
    # In one of our own exports, the number that it had at its table.
    number: int = 0


class Column(Struct, frozen=True):
    number: int
    heading: str
    role: Role
    samples: tuple[str, ...]


class Doubt(Struct, frozen=True):
    """An option that the file does not settle. The games are read by the likelier answer."""

    option: str
    # Names the place and the value in doubt.
    question: Phrase


class Findings(Struct, frozen=True, kw_only=True):
    games: tuple[FoundGame, ...]
    # Each option that has a bearing on this file, as it was given or guessed.
    used: Options
    doubts: tuple[Doubt, ...] = ()
    # Each row, column, sheet or play that was left out, and why.
    left_out: tuple[Phrase, ...] = ()
    columns: tuple[Column, ...] = ()
    sheets: tuple[str, ...] = ()
    # The numbers of those that have games.
    scored_sheets: tuple[int, ...] = ()
    # Its dates are like 26-01-03.
    year_may_lead: bool = False
