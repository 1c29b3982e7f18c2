"""The moves that write and clear a score."""

from collections.abc import Mapping
from typing import Self

from msgspec import ValidationError, convert
from msgspec.structs import replace

from companion.games.actions import Move, Names
from companion.games.cards import POINTS, read_card
from companion.games.points import (
    MarkedThousands,
    Points,
    checked_points,
    plain_sum,
    read_sum,
    terms_of,
)
from companion.games.refusals import AgainstRules, Malformed, Offer
from companion.games.words import Phrase, say

# No refusal repeats a number this long, and no float is made of it.
_WORTH_NAMING = 2**128


class Score(Move, frozen=True, kw_only=True, tag="score"):
    is_for_side = True

    round: int
    player: int
    points: Points | None = None
    cards: tuple[str, ...] | None = None
    # The sum that was typed, to be shown again for a correction.
    terms: str | None = None
    was: Points | None = None
    # In a round that must add up: whether to fill in the scores that this one decides, and whose
    # score is to take the difference. The table logs what came of these as `also`.
    fill: bool = False
    balance: int | None = None
    also: tuple[tuple[int, Points], ...] = ()

    @classmethod
    def read_typed(cls, fields: Mapping[str, object]) -> Mapping[str, object]:
        if fields.get("cards"):
            return fields
        typed = plain_sum(str(fields.get("points", "")))
        if not typed and fields.get("was"):
            raise emptied(fields)
        try:
            return {**fields, **_read_points(typed)}
        except MarkedThousands as refusal:
            meant = _read_points(refusal.unmarked)
            label = say("Use %(sent)s", sent=meant["points"])
            refusal.offers = _offer(label, Score, {**fields, **meant})
            raise

    def with_number(self, points: Points) -> Self:
        return replace(self, points=points, cards=None, terms=None)

    @property
    def is_news(self) -> bool:
        return bool(self.also) or super().is_news

    def told(self, names: Names, by: int | None) -> Phrase:
        own = self.told_alone(names)
        if not self.also:
            return own
        others = [say("%(name)s %(points)s", name=names[p], points=n) for p, n in self.also]
        return say("%(score)s. That leaves %(others)s", score=own, others=others)

    def told_alone(self, names: Names) -> Phrase:
        values = {"round": self.round, "name": names[self.player], "points": self.points}
        if self.was is None:
            return say("Round %(round)s: %(name)s scored %(points)s", **values)
        return say(
            "Round %(round)s: %(name)s scored %(points)s, not %(was)s", was=self.was, **values
        )


class ClearScore(Move, frozen=True, kw_only=True, tag="clear_score"):
    is_for_side = True

    round: int
    player: int
    was: Points | None = None

    def told(self, names: Names, by: int | None) -> Phrase:
        return say(
            "Round %(round)s: the %(was)s of %(name)s was cleared",
            round=self.round,
            name=names[self.player],
            was=self.was,
        )


def _read_points(typed: str) -> dict[str, object]:
    is_sum = len(terms_of(typed)) > 1
    return {"points": read_sum(typed), **({"terms": typed} if is_sum else {})}


def _offer(label: Phrase, move: type[Move], fields: Mapping[str, object]) -> tuple[Offer, ...]:
    """To send that move for the same place, if the form names one."""
    given = {name: value for name, value in fields.items() if value != "" and name != "type"}
    try:
        return (Offer(label, (convert(given, move, strict=False),)),)
    except ValidationError:
        return ()


def emptied(fields: Mapping[str, object]) -> AgainstRules:
    """A saved score is removed only on purpose."""
    return AgainstRules(
        say("There is no number. The table still has %(was)s.", was=str(fields["was"])[:20]),
        _offer(say("Remove the score"), ClearScore, fields),
    )


def with_points(move: Score) -> Score:
    if move.cards is None:
        if move.points is None:
            raise Malformed(say("A score needs points or cards."))
        if abs(move.points) >= _WORTH_NAMING:
            raise AgainstRules(say("That number is far too large for a score."))
        points = checked_points(move.points)
        if move.terms is None:
            return replace(move, points=points)
        if (total := read_sum(move.terms)) != points:
            raise Malformed(say("That sum comes to %(points)s.", points=total))
        return replace(move, points=points, terms=plain_sum(move.terms))
    cards = tuple(map(read_card, move.cards))
    points = sum(POINTS[card] for card in cards)
    if move.points not in (None, points):
        raise Malformed(say("Those cards add up to %(points)s points.", points=points))
    return replace(move, points=points, cards=cards, terms=None)
