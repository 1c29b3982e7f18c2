"""Starting scores: a handicap, or what makes up for the rounds that someone missed."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cached_property
from typing import NamedTuple, Self

from msgspec import field
from msgspec.structs import replace

from companion.games.actions import Move, Names
from companion.games.game import Chart, rekeyed
from companion.games.points import MOST_POINTS, Points, add_up, checked_points, read_sum
from companion.games.refusals import AgainstRules, disagreement
from companion.games.running import RunningTotals
from companion.games.words import Phrase, say

__all__ = ()


class SetStart(Move, frozen=True, kw_only=True, tag="set_start"):
    is_news = True
    is_for_side = True

    player: int
    points: Points
    # For someone who came back: the round that they came back for.
    round: int | None = None
    was: Points | None = None

    @classmethod
    def read_typed(cls, fields: Mapping[str, object]) -> Mapping[str, object]:
        # A form's `points` are the keypad's.
        return {**fields, "points": read_sum(str(fields.get("start", fields.get("points", ""))))}

    def told(self, names: Names, by: int | None) -> Phrase:
        return say(
            "%(name)s starts with %(points)s, not %(was)s",
            name=names[self.player],
            points=self.points,
            was=self.was,
        )


class StartingScore(NamedTuple):
    player: int
    round: int
    points: Points
    # Whether the player had played before this round.
    is_return: bool


class WithStarts(RunningTotals, frozen=True, kw_only=True):
    """Starts are worked out, so that they follow corrections, unless someone has set them."""

    first_starts: dict[int, Points] = field(default_factory=dict)
    # By round and player.
    return_starts: dict[int, dict[int, Points]] = field(default_factory=dict)

    def with_ids(self, today: Callable[[int], int]) -> Self:
        return replace(
            super().with_ids(today),
            first_starts=rekeyed(self.first_starts, today),
            return_starts={n: rekeyed(starts, today) for n, starts in self.return_starts.items()},
        )

    @property
    def usual_start(self) -> int:
        return 0

    @property
    def makes_up_for_missed_rounds(self) -> bool:
        """Where the lowest wins, it would otherwise pay to miss them."""
        return self.lowest_wins

    def starts_in(
        self, number: int, playing: Iterable[int], before: Mapping[int, Points]
    ) -> Mapping[int, Points]:
        starts = {}
        for player in playing:
            if player not in before:
                starts[player] = self.first_starts.get(player, self._late_start(number, before))
            elif self.misses(player, number - 1) and any(self._rounds_missed(player, number)):
                set_by_hand = self.return_starts.get(number, {})
                starts[player] = set_by_hand.get(player, self._cost_of_missing(player, number))
        return starts

    def _late_start(self, number: int, before: Mapping[int, Points]) -> Points:
        if not (before and self.makes_up_for_missed_rounds):
            return self.usual_start
        playing = [total for other, total in before.items() if not self.misses(other, number - 1)]
        return max(playing or before.values())

    def _cost_of_missing(self, player: int, back: int) -> Points:
        if not self.makes_up_for_missed_rounds:
            return 0
        first_left_out = self.ended_in or back
        missed = [self.gains_in(n) for n in self._rounds_missed(player, back) if n < first_left_out]
        return add_up(max(gains.values(), default=0) for gains in missed)

    def _rounds_missed(self, player: int, back: int) -> Iterator[int]:
        """Those that others played while the player was away, latest first."""
        for number in range(back - 1, 0, -1):
            if player in self.entered_in(number) or not self.misses(player, number):
                return
            if self.entered_in(number):
                yield number

    @cached_property
    def starts(self) -> list[StartingScore]:
        """Everyone's, by round."""
        starts: list[StartingScore] = []
        for round_ in (each for each in self.tally.rounds if each.starts):
            known = {each.player for each in starts}
            starts += [
                StartingScore(player, round_.number, points, player in known)
                for player, points in round_.starts.items()
                if player not in self.forgotten
            ]
        return starts

    @property
    def unusual_starts(self) -> list[StartingScore]:
        return [each for each in self.starts if each.round > 1 or each.points != self.usual_start]

    def chart(self) -> Chart:
        return super().chart()._replace(start=self.usual_start)

    def short_chart(self, points: int) -> Chart:
        return super().short_chart(points)._replace(start=self.usual_start)

    def start_of(self, player: int, number: int | None = None) -> StartingScore | None:
        """The player's start in that round, or else their first."""
        own = (each for each in self.starts if each.player == player)
        return next((each for each in own if number in (None, each.round)), None)

    def check(self, move: Move, names: Names) -> Move | None:
        if not isinstance(move, SetStart):
            return super().check(move, names)
        move = replace(move, player=self.scorer_for(move.player))
        name, held = self.scorer_names(names)[move.player], self.start_of(move.player, move.round)
        if held is None:
            number = self.round if move.round is None else move.round
            raise AgainstRules(
                say("%(name)s has no start in round %(round)s.", name=name, round=number)
            )
        if abs(move.points) > MOST_POINTS:
            raise AgainstRules(say("A starting score must be between −9,999,999 and 9,999,999."))
        move = replace(move, points=checked_points(move.points))
        self.check_whole(move.points)
        if held.points == move.points:
            return None
        accepted = replace(move, round=held.round if held.is_return else None, was=held.points)
        if move.was not in (None, held.points):
            subject = say("%(name)s’s starting score", name=name)
            raise disagreement(subject, held.points, move.points, accepted)
        return accepted

    def apply(self, move: Move) -> Self:
        if not isinstance(move, SetStart):
            return super().apply(move)
        start = {move.player: move.points}
        if move.round is None:
            return replace(self, first_starts=self.first_starts | start)
        in_round = self.return_starts.get(move.round, {}) | start
        return replace(self, return_starts=self.return_starts | {move.round: in_round})
