"""The rounds of a score sheet, as they count now."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from msgspec import Struct


class Entered(Struct, frozen=True, omit_defaults=True):
    points: int
    cards: tuple[str, ...] = ()


@dataclass(frozen=True)
class Round:
    """A round as it counts now, worked out from all that was ever entered."""

    number: int
    asked: tuple[int, ...]
    scores: Mapping[int, Entered]
    set_aside: Mapping[int, Entered]
    complete: bool
    # What each score adds to the total, which a house rule may make less than was entered.
    gains: Mapping[int, int]
    jester: int | None = None
    jesters_set_aside: tuple[int, ...] = ()
    may_be_jester: tuple[int, ...] = ()

    @cached_property
    def missing(self) -> tuple[int, ...]:
        return tuple(player for player in self.asked if player not in self.scores)

    @property
    def blank(self) -> bool:
        return not (self.scores or self.set_aside or self.jester or self.jesters_set_aside)

    def public(self) -> dict[str, object]:
        shown: dict[str, object] = {"jester": self.jester, "scores": _listed(self.scores)}
        if self.set_aside:
            shown["set_aside"] = _listed(self.set_aside)
        if self.jesters_set_aside:
            shown["jesters_set_aside"] = self.jesters_set_aside
        return shown


@dataclass(frozen=True)
class Tally:
    # Includes the open round, even while it is blank.
    rounds: Sequence[Round]
    played_out: bool
    dropouts: frozenset[int]
    bonus: Mapping[int, int] = field(default_factory=dict)
    killed: frozenset[int] = frozenset()


def all_set_aside(number: int, entered: Mapping[int, Entered]) -> Round:
    """A round that lies beyond the end of the game as it now stands."""
    return Round(number, asked=(), scores={}, set_aside=entered, complete=True, gains={})


def unless_complete(round_: Round) -> Round:
    """For a game that was ended early. Such a round counts again if it is ever filled in."""
    if round_.complete:
        return round_
    return replace(round_, scores={}, set_aside=round_.scores, gains={})


def _listed(scores: Mapping[int, Entered]) -> list[dict[str, int]]:
    return [{"player": player, "points": scores[player].points} for player in sorted(scores)]
