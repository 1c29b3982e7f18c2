"""Starting scores: a handicap, or what makes up for the rounds that someone missed."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import NamedTuple, Self

from msgspec import field
from msgspec.structs import replace

from companion.games.actions import Move, Names
from companion.games.refusals import AgainstRules, disagreement
from companion.games.sheet import not_in_round
from companion.games.totals import TotalsGame
from companion.games.words import Phrase, say

__all__ = ()

LARGEST_START = 999_999


class SetStart(Move, frozen=True, kw_only=True, tag="set_start"):
    is_news = True

    player: int
    points: int
    # For someone who came back: the round that they came back for.
    round: int | None = None
    was: int | None = None

    @classmethod
    def read_typed(cls, fields: Mapping[str, object]) -> Mapping[str, object]:
        # A form's `points` are the keypad's.
        typed = "".join(str(fields.get("start", "")).replace("−", "-").split())
        try:
            return {**fields, "points": int(typed)}
        except ValueError:
            raise AgainstRules(say("“%(text)s” is not a whole number.", text=typed[:20])) from None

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
    points: int
    # Whether the player had played before this round.
    is_return: bool


class WithStarts(TotalsGame, frozen=True, kw_only=True):
    # By round and player. None until someone sets it, so that it follows corrections.
    starts: dict[int, dict[int, int | None]] = field(default_factory=dict)

    def starts_in(self, number: int, before: Mapping[int, int]) -> Mapping[int, int]:
        return {
            player: self._fair_start(player, number, before) if points is None else points
            for player, points in self.starts.get(number, {}).items()
        }

    def _fair_start(self, player: int, number: int, before: Mapping[int, int]) -> int:
        """Where the lowest wins, it must not pay to miss rounds."""
        if self.merit(1) > self.merit(0):
            return 0
        if player in before:
            missed = map(self.gains_in, self._rounds_missed(player, number))
            return sum(max(gains.values()) for gains in missed)
        playing = [total for other, total in before.items() if not self.misses(other, number - 1)]
        return max(playing or before.values(), default=0)

    def _rounds_missed(self, player: int, back: int) -> Iterator[int]:
        """Those that others have played since the player's last score or start, latest first."""
        for number in range(back - 1, 0, -1):
            if player in self.entered_in(number):
                return
            if self.entered_in(number):
                yield number
            if player in self.starts.get(number, {}):
                return

    def joined(self, player: int) -> Self:
        game, back = super().joined(player), max(self.round, len(self.rounds))
        if self.over or not game.takes_part(player) or player in self.starts.get(back, {}):
            return game
        is_late = any(self._rounds_missed(player, back))
        return game._with_start(player, back, None) if is_late else game

    @cached_property
    def start_list(self) -> list[StartingScore]:
        """Those that there are, by round. Everyone else began with 0."""
        rounds = self.tally.rounds
        return [
            StartingScore(player, number, points, number > self.first_round_of(player))
            for number in sorted(self.starts)
            if number <= len(rounds)
            for player, points in rounds[number - 1].starts.items()
        ]

    def first_round_of(self, player: int) -> int:
        scored = (number for number, scores in enumerate(self.entered, 1) if player in scores)
        started = (number for number, starts in self.starts.items() if player in starts)
        return min(filter(None, (next(scored, None), *started)), default=1)

    def start_of(self, player: int, number: int) -> int:
        found = (s.points for s in self.start_list if (s.player, s.round) == (player, number))
        return next(found, 0)

    def check(self, move: Move, names: Names) -> Move | None:
        if not isinstance(move, SetStart):
            return super().check(move, names)
        name, first = names[move.player], self.first_round_of(move.player)
        number = first if move.round is None else move.round
        if move.player not in self.players or not 1 <= number <= len(self.tally.rounds):
            raise AgainstRules(not_in_round(name, move.round or self.round))
        if number != first and move.player not in self.starts.get(number, {}):
            raise AgainstRules(say("%(name)s started in round %(round)s.", name=name, round=first))
        if abs(move.points) > LARGEST_START:
            raise AgainstRules(say("A starting score must be between −999,999 and 999,999."))
        held = self.start_of(move.player, number)
        if held == move.points:
            return None
        accepted = replace(move, round=number, was=held)
        if move.was not in (None, held):
            subject = say("%(name)s’s starting score", name=name)
            raise disagreement(subject, held, move.points, accepted)
        return accepted

    def apply(self, move: Move) -> Self:
        if isinstance(move, SetStart):
            return self._with_start(move.player, move.round or 1, move.points)
        return super().apply(move)

    def _with_start(self, player: int, number: int, points: int | None) -> Self:
        in_round = self.starts.get(number, {}) | {player: points}
        return replace(self, starts=self.starts | {number: in_round})
