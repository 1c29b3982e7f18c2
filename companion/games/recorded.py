"""A finished game that was scored somewhere else: on paper, in a spreadsheet or in another app."""

import math
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import accumulate
from typing import Literal, Self, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from companion.games.actions import Move, Names
from companion.games.game import Chart, Feat, Game, RoundResult
from companion.games.outcome import Outcome, Standing, places
from companion.games.points import Points, add_up, check_size, checked_points, exact
from companion.games.refusals import AgainstRules
from companion.games.running import MOST_ROUNDS
from companion.games.scores import Score, with_points
from companion.games.sheet import RUNNING_TOTALS, not_in_round, other_score_held
from companion.games.sides import Side, Sides
from companion.games.text import comparable
from companion.games.words import Phrase, say

__all__ = ()

MOST_RESULTS = 100
Wins: TypeAlias = Literal["highest", "lowest"]


class Result(Struct, frozen=True, omit_defaults=True):
    player: int
    points: Points | None = None
    place: int | None = None
    # Each round's own points, where they are known. They add up to `points`.
    rounds: tuple[Points | None, ...] = ()

    @property
    def by_round(self) -> tuple[Points | None, ...]:
        return self.rounds or (self.points,)


class Rewrite(Move, frozen=True, kw_only=True, tag="rewrite"):
    results: tuple[Result, ...]
    # None leaves it as it is.
    wins: Wins | None = None
    winners: tuple[int, ...] | None = None

    def told(self, names: Names, by: int | None) -> Phrase:
        return say("The result was changed")


class Recorded(Game, frozen=True, kw_only=True, tag="recorded"):
    """It is not in the registry, since nobody can start one."""

    name = say("Card game")
    emblem = "jack"
    score_label = say("Total")
    moves = (Score, Rewrite)

    lines: tuple[Result, ...]
    wins: Wins = "highest"
    # None if the points or places decide.
    chosen_winners: tuple[int, ...] | None = None
    sides: Sides = ()

    @cached_property
    def over(self) -> bool:
        return True

    @property
    def family(self) -> str:
        return f"{self.kind()} {self.wins} {comparable(str(self.title))}"

    @property
    def round_count(self) -> int:
        return max(len(line.by_round) for line in self.lines)

    @property
    def all_sides(self) -> Sides:
        return self.sides

    def side_of(self, player: int) -> Side:
        return next((side for side in self.sides if player in side), (player,))

    def line_of(self, player: int) -> Result | None:
        return next((line for line in self.lines if line.player == player), None)

    def total_of(self, row: Standing) -> Points | None:
        return self._totals.get(row.player)

    @cached_property
    def _totals(self) -> dict[int, Points]:
        return {line.player: line.points for line in self.lines if line.points is not None}

    @cached_property
    def standings(self) -> list[Standing]:
        winners, placed = self.chosen_winners, self._places()
        rows = [
            Standing(line.player, placed.get(line.player), line.points or 0) for line in self.lines
        ]
        return [
            row._replace(title="king") if row.place == 1 and winners != () else row
            for row in sorted(rows, key=lambda row: row.place or math.inf)
        ]

    def _places(self) -> dict[int, int]:
        """Named winners come first. Then a written place counts, and then the points."""
        written = {line.player: line.place for line in self.lines if line.place}
        has_partners = any(len(side) > 1 for side in self.sides)
        if len(written) == len(self.lines) and not (self.chosen_winners or has_partners):
            return written
        merits: dict[int, tuple[Points, ...]] = {}
        for line in self.lines:
            if line.player in (self.chosen_winners or ()):
                merits[line.player] = (3,)
            elif line.place:
                merits[line.player] = (2, -line.place)
            elif line.points is not None:
                merits[line.player] = (1, line.points if self.wins == "highest" else -line.points)
            elif self.chosen_winners:
                merits[line.player] = (0,)
        return self._placed_by_side(merits) if has_partners else places(merits)

    def _placed_by_side(self, merits: Mapping[int, tuple[Points, ...]]) -> dict[int, int]:
        """A side is as good as its best line. Named winners share their place with nobody else."""
        winners = self.chosen_winners or ()
        party_of = {x.player: (self.side_of(x.player), x.player in winners) for x in self.lines}
        worst_first = sorted(merits, key=merits.__getitem__)
        placed = places({party_of[player]: merits[player] for player in worst_first})
        return {player: placed[party] for player, party in party_of.items() if party in placed}

    @property
    def _by_points_alone(self) -> Self:
        lines = tuple(replace(line, place=None) for line in self.lines)
        return replace(self, lines=lines, chosen_winners=None)

    @property
    def points_decide(self) -> bool:
        """Places and winners that only repeat what the points say give way to a correction."""
        is_cooperative = len(self.side_of(self.lines[0].player)) == len(self.lines) > 1
        is_same = set(self.standings) == set(self._by_points_alone.standings)
        return bool(self._totals) and is_same and not is_cooperative

    def columns(self) -> Mapping[Phrase, Mapping[int, Points]]:
        return {self.score_label: self._totals} if self._totals else {}

    @cached_property
    def outcome(self) -> Outcome:
        return Outcome(True, self.standings, self.columns())

    def results(self) -> Iterator[RoundResult]:
        placed = {row.player: row.place for row in self.standings}
        for index in range(self.round_count):
            for line in self.lines:
                if index == 0 and not line.rounds:
                    yield RoundResult(1, line.player, line.points, place=placed[line.player])
                elif index < len(line.rounds) and line.rounds[index] is not None:
                    yield RoundResult(index + 1, line.player, line.rounds[index])

    def chart(self) -> Chart:
        totals: dict[int, Sequence[Points | None]] = {}
        for line in self.lines:
            missed = (None,) * (self.round_count - len(line.rounds))
            so_far = accumulate(points or 0 for points in line.rounds)
            totals[line.player] = [*map(exact, so_far), *missed]
        return Chart(RUNNING_TOTALS, totals)

    def feats(self) -> Mapping[Feat, Mapping[int, Points]]:
        best = Feat(say("Best score"), max if self.wins == "highest" else min)
        return {best: self._totals} if self._totals else {}

    def check(self, move: Move, names: Names) -> Move | None:
        if isinstance(move, Score):
            return self._check_score(with_points(move), names)
        assert isinstance(move, Rewrite)
        move = replace(move, results=checked_results(move.results, move.winners))
        if move.winners is None and not any(x.points is not None or x.place for x in move.results):
            raise _undecided()
        return None if self.apply(move) == self else move

    def _check_score(self, move: Score, names: Names) -> Score | None:
        line = self.line_of(move.player)
        if line is None or not 1 <= move.round <= len(line.by_round):
            raise AgainstRules(not_in_round(names[move.player], move.round))
        held = line.by_round[move.round - 1]
        if held == move.points:
            return None
        if move.was != held:
            raise other_score_held(move, held, names[move.player])
        _checked_points(move.points)
        return Score(round=move.round, player=move.player, points=move.points, was=held)

    def apply(self, move: Move) -> Self:
        if isinstance(move, Score):
            game = self._by_points_alone if self.points_decide else self
            lines = (_scored(x, move) if x.player == move.player else x for x in game.lines)
            return replace(game, lines=tuple(lines))
        if isinstance(move, Rewrite):
            players = {line.player for line in move.results}
            sides = (tuple(filter(players.__contains__, side)) for side in self.sides)
            return replace(
                self,
                lines=move.results,
                wins=move.wins or self.wins,
                chosen_winners=move.winners,
                sides=tuple(filter(None, sides)),
            )
        return self


def _scored(line: Result, move: Score) -> Result:
    if not line.rounds:
        return replace(line, points=move.points)
    rounds = (*line.rounds[: move.round - 1], move.points, *line.rounds[move.round :])
    return replace(line, rounds=rounds, points=add_up(filter(None, rounds)))


def check_decided(results: Sequence[Result], winners: Sequence[int] | None) -> None:
    """What a person enters must say how each player did. A file is taken as it is."""
    have_points = all(each.points is not None for each in results)
    if winners is None and not (have_points or all(each.place is not None for each in results)):
        raise _undecided()


def _undecided() -> AgainstRules:
    return AgainstRules(say("Give everyone points, or everyone a place, or say who won."))


def checked_results(results: Sequence[Result], winners: Sequence[int] | None) -> tuple[Result, ...]:
    players = {each.player for each in results}
    if not 1 <= len(results) <= MOST_RESULTS:
        raise AgainstRules(say("A game needs 1 to %(most)s players.", most=MOST_RESULTS))
    if len(players) < len(results):
        raise AgainstRules(say("Name each player only once."))
    if not players.issuperset(winners or ()):
        raise AgainstRules(say("Only someone who played can win."))
    return tuple(map(_checked_result, results))


def _checked_result(result: Result) -> Result:
    if result.place is not None and not 1 <= result.place <= MOST_RESULTS:
        raise AgainstRules(say("A place must be between 1 and %(most)s.", most=MOST_RESULTS))
    if len(result.rounds) > MOST_ROUNDS:
        raise AgainstRules(say("A game can have at most %(most)s rounds.", most=MOST_ROUNDS))
    if all(points is None for points in result.rounds):
        return replace(result, points=_checked_points(result.points), rounds=())
    rounds = tuple(map(_checked_points, result.rounds))
    total = add_up(filter(None, rounds))
    if result.points not in (None, total):
        raise AgainstRules(say("That sum comes to %(points)s.", points=total))
    return replace(result, points=total, rounds=rounds)


def _checked_points(points: Points | None) -> Points | None:
    if points is None:
        return None
    check_size(points)
    return checked_points(points)
