"""The rounds of a score sheet, as they count now."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Generic, NamedTuple, TypeVar

from msgspec import Raw, Struct, json

from companion.games.actions import Names
from companion.games.points import Points
from companion.games.words import Phrase, say


class Entered(Struct, frozen=True, omit_defaults=True):
    points: Points
    cards: tuple[str, ...] = ()
    terms: str | None = None


@dataclass(frozen=True)
class SheetRound:
    """A round as it counts now, worked out from all that was ever entered."""

    number: int
    asked: tuple[int, ...]
    scores: Mapping[int, Entered]
    set_aside: Mapping[int, Entered]
    complete: bool
    # What each score adds to the total, which need not be the number that was entered.
    gains: Mapping[int, Points]

    @cached_property
    def missing(self) -> tuple[int, ...]:
        return tuple(player for player in self.asked if player not in self.scores)

    @property
    def begun(self) -> bool:
        """Whether anything in it counts."""
        return bool(self.scores)

    @property
    def blank(self) -> bool:
        return not (self.begun or self.set_aside)

    @property
    def lacks_only_scores(self) -> bool:
        return True

    def lack(self, names: Names) -> Phrase:
        """What keeps it from being complete."""
        return say("There is no score for %(names)s.", names=[names[p] for p in self.missing])

    def added_for(self, player: int) -> Points:
        """All that this round adds to the player's total."""
        return self.gains.get(player, 0)

    def counts(self, player: int) -> bool:
        """False for a score that is kept but struck out."""
        return player in self.gains

    def role_of(self, player: int) -> str | None:
        """The part, if any, that this round gave the player."""
        return None

    def public(self) -> dict[str, object]:
        shown: dict[str, object] = {"scores": _listed(self.scores)}
        if self.set_aside:
            shown["set_aside"] = _listed(self.set_aside)
        return shown

    @cached_property
    def public_json(self) -> Raw:
        # Kept, because the API lists every round after every action.
        return Raw(json.encode(self.public()))


AnyRound = TypeVar("AnyRound", bound=SheetRound)


@dataclass(frozen=True)
class Tally(Generic[AnyRound]):
    # Includes the open round, even while it is blank.
    rounds: Sequence[AnyRound]
    played_out: bool
    # Those who left before the end.
    dropouts: frozenset[int]
    bonus: Mapping[int, int] = field(default_factory=dict)
    # Those whom the rules have put out. They still take a place.
    killed: frozenset[int] = frozenset()


class Due(NamedTuple):
    """What the keypad asks for next."""

    move: str
    round: int
    asked: Sequence[int]
    missing: Sequence[int]
    # Whether they go in this order, rather than a phone's own player first and then by seat.
    in_turn: bool = False
    # Whether the last one fills itself in.
    fills: bool = False


def unless_complete(round_: AnyRound) -> AnyRound:
    """For a game that was ended early. Such a round counts again if it is ever filled in."""
    if round_.complete:
        return round_
    return replace(round_, scores={}, set_aside=round_.scores, gains={})


def _listed(scores: Mapping[int, Entered]) -> list[dict[str, Points]]:
    return [{"player": player, "points": scores[player].points} for player in sorted(scores)]
