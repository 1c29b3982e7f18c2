"""The moves that write and clear a score."""

from collections.abc import Mapping
from contextlib import suppress

from msgspec import ValidationError, convert
from msgspec.structs import replace

from companion.games.actions import Move, Names
from companion.games.cards import POINTS, read_card
from companion.games.refusals import AgainstRules, Malformed, Offer
from companion.games.words import Phrase, say

_BITS_WORTH_NAMING = 128


class Score(Move, frozen=True, kw_only=True, tag="score"):
    round: int
    player: int
    points: int | None = None
    cards: tuple[str, ...] | None = None
    was: int | None = None

    @classmethod
    def read_typed(cls, fields: Mapping[str, object]) -> Mapping[str, object]:
        if fields.get("cards"):
            return fields
        typed = "".join(str(fields.get("points", "")).replace("−", "-").split())
        if not typed and fields.get("was"):
            raise _emptied(fields)
        try:
            return {**fields, "points": int(typed)}
        except ValueError:
            raise AgainstRules(say("Type the score as a whole number.")) from None

    def told(self, names: Names, by: int | None) -> Phrase:
        values = {"round": self.round, "name": names[self.player], "points": self.points}
        if self.was is None:
            return say("Round %(round)s: %(name)s scored %(points)s", **values)
        return say(
            "Round %(round)s: %(name)s scored %(points)s, not %(was)s", was=self.was, **values
        )


class ClearScore(Move, frozen=True, kw_only=True, tag="clear_score"):
    round: int
    player: int
    was: int | None = None

    def told(self, names: Names, by: int | None) -> Phrase:
        return say(
            "Round %(round)s: the %(was)s of %(name)s was cleared",
            round=self.round,
            name=names[self.player],
            was=self.was,
        )


def _emptied(fields: Mapping[str, object]) -> AgainstRules:
    """A saved score is removed only on purpose."""
    offers = []
    with suppress(ValidationError):
        clear = convert({**fields, "type": "clear_score"}, ClearScore, strict=False)
        offers.append(Offer(say("Remove the score"), (clear,)))
    return AgainstRules(
        say("There is no number. The table still has %(was)s.", was=str(fields["was"])[:20]), offers
    )


def with_points(move: Score) -> Score:
    if move.cards is None:
        if move.points is None:
            raise Malformed(say("A score needs points or cards."))
        if move.points.bit_length() > _BITS_WORTH_NAMING:
            raise AgainstRules(say("That number is far too large for a score."))
        return move
    cards = tuple(map(read_card, move.cards))
    points = sum(POINTS[card] for card in cards)
    if move.points not in (None, points):
        raise Malformed(say("Those cards add up to %(points)s points.", points=points))
    return replace(move, points=points, cards=cards)
