"""Games in which each round adds to a running total, and people come and go between rounds."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import count
from typing import ClassVar, Self, TypeAlias

from msgspec import field
from msgspec.structs import replace

from companion.games.actions import Move
from companion.games.game import Chart, rekeyed
from companion.games.house_rules import Rules
from companion.games.points import Points, add_up, exact
from companion.games.rounds import SheetRound, Tally, unless_complete
from companion.games.scores import ClearScore, Score
from companion.games.sheet import RUNNING_TOTALS, SheetGame

__all__ = ()

MOST_ROUNDS = 999
# The spans of rounds that a player misses: the first, and the one that they are back for.
Absences: TypeAlias = tuple[tuple[int, int | None], ...]


@dataclass(frozen=True)
class TotalsRound(SheetRound):
    # After this round, for all who have been in one so far.
    totals: Mapping[int, Points]
    # What those who start in this round, or come back for it, bring along.
    starts: Mapping[int, Points]
    dealer: int | None = None
    # What its entries must add up to.
    must_make: int | None = None

    @property
    def lacks_only_scores(self) -> bool:
        return self.must_make in (None, add_up(each.points for each in self.scores.values()))

    def added_for(self, player: int) -> Points:
        return self.starts.get(player, 0) + super().added_for(player)


class RunningTotals(SheetGame[TotalsRound], frozen=True, kw_only=True):
    round_class: ClassVar[type[TotalsRound]] = TotalsRound

    absences: dict[int, Absences] = field(default_factory=dict)

    # Where the table has said who deals, by round. From there the deal moves left.
    dealers: dict[int, int] = field(default_factory=dict)
    # After a tie: the round that ends the game, whatever its rules say.
    plays_until: int | None = None

    @classmethod
    def begin(cls, players: tuple[int, ...], rules: Rules) -> Self:
        return cls(rules=rules, players=players)

    def with_ids(self, today: Callable[[int], int]) -> Self:
        return replace(
            super().with_ids(today),
            absences=rekeyed(self.absences, today),
            dealers={number: today(player) for number, player in self.dealers.items()},
        )

    @property
    def last_round(self) -> int:
        return MOST_ROUNDS

    def ends_at(self, totals: Sequence[Points]) -> bool:
        """Whether a round that leaves the sides with these totals is the last."""
        return False

    def round_total(self, number: int) -> int | None:
        """What that round's entries must add up to."""
        return None

    def gains_in(self, number: int) -> dict[int, Points]:
        return {player: entry.points for player, entry in self.entered_in(number).items()}

    def starts_in(
        self, number: int, playing: Iterable[int], before: Mapping[int, Points]
    ) -> Mapping[int, Points]:
        """Points that some of its players get ahead of this round, given the totals so far."""
        return {}

    def title_for(self, player: int, place: int) -> str | None:
        return "king" if place == 1 and any(each.scores for each in self.rounds) else None

    def work_out(self) -> Tally[TotalsRound]:
        rounds = list(self._settled)
        all_complete = True
        written = range(len(self.entered), 0, -1)
        last_begun = next((number for number in written if self.entered_in(number)), 0)
        for number in count(len(rounds) + 1):
            round_ = self.next_round(rounds[-1] if rounds else None, last_begun)
            rounds.append(round_)
            all_complete &= round_.complete
            played_out = all_complete and self._is_last(round_)
            if (
                played_out
                or number > len(self.entered)
                or number == (self.plays_until or self.last_round)
            ):
                break
        dropouts = {player for player in self.players if self._away_since(player) <= number}
        if self.ended_in:
            rounds = [unless_complete(each) for each in rounds]
        if played_out or self.ended_in:
            scorers = {player for each in rounds for player in each.gains}
            scored = {partner for player in scorers for partner in self.side_of(player)}
            # A latecomer's 0 must not win a game of lowest totals.
            dropouts |= set(self.players) - scored if scored else set()
        rounds += map(self._unplayed, range(number + 1, last_begun + 1))
        return Tally(rounds, played_out, frozenset(dropouts))

    def next_round(self, previous: TotalsRound | None, last_begun: int) -> TotalsRound:
        number, before = (previous.number + 1, previous.totals) if previous else (1, {})
        scores, gains = self.entered_in(number), self.gains_in(number)
        playing = [player for player in self.players if not self.misses(player, number)]
        if not playing and number > last_begun:
            # All who were in it have left, so it falls to those who have come since.
            playing = [p for p in self.players if self._is_here(p)]
        asked = tuple(dict.fromkeys(map(self.scorer_for, playing)))
        complete = number <= last_begun and all(player in scores for player in asked)
        starts = self.starts_in(number, dict.fromkeys((*asked, *scores)), before)
        totals = dict(before)
        for player, points in (*starts.items(), *gains.items()):
            totals[player] = exact(totals.get(player, 0) + points)
        return self.round_class(
            number,
            asked,
            scores,
            set_aside={},
            complete=complete,
            gains=gains,
            totals=totals,
            starts=starts,
            dealer=self._dealer(number, playing, previous.dealer if previous else None),
            must_make=self.round_total(number),
        )

    def _dealer(self, number: int, playing: Sequence[int], previous: int | None) -> int | None:
        if self.dealers.get(number) in playing:
            return self.dealers[number]
        seat = self.players.index(previous) + 1 if previous else 0
        in_turn = self.players[seat:] + self.players[:seat]
        return next((player for player in in_turn if player in playing), None)

    def _unplayed(self, number: int) -> TotalsRound:
        """A round that lies beyond the end of the game as it now stands."""
        return self.round_class(
            number,
            asked=(),
            scores={},
            set_aside=self.entered_in(number),
            complete=True,
            gains={},
            totals={},
            starts={},
        )

    def _is_last(self, round_: TotalsRound) -> bool:
        if self.plays_until:
            return round_.number == self.plays_until
        sides = {self.side_of(player) for player in round_.totals}
        totals = [add_up(round_.totals.get(player, 0) for player in side) for side in sides]
        return round_.number == self.last_round or self.ends_at(totals)

    def misses(self, player: int, number: int) -> bool:
        return player in self.absences and any(
            first <= number and (back is None or number < back)
            for first, back in self.absences[player]
        )

    def _is_here(self, player: int) -> bool:
        return self._away_since(player) > MOST_ROUNDS

    def _away_since(self, player: int) -> int:
        spans = self.absences.get(player, ())
        return spans[-1][0] if spans and spans[-1][1] is None else MOST_ROUNDS + 1

    @cached_property
    def open_round(self) -> TotalsRound | None:
        unsettled = self.tally.rounds[len(self._settled) :]
        return None if self.over else next(each for each in unsettled if not each.complete)

    @cached_property
    def totals(self) -> Mapping[int, Points]:
        return super().totals if self.over else self.tally.rounds[-1].totals

    @cached_property
    def unplaced(self) -> frozenset[int]:
        """Also those who came back too late for the round that ended the game."""
        last = self.last_counted_round
        if not (last and self.tally.played_out):
            return super().unplaced
        return super().unplaced | {p for p in self.players if self.gain_in(last, p) is None}

    def short_chart(self, points: int) -> Chart:
        played = [each for each in self.rounds if each.scores]
        if self.over or len(played) <= points:
            return self.chart()
        numbers = range(len(played), 0, -math.ceil(len(played) / points))[::-1]
        shown = [played[number - 1].totals for number in numbers]
        sides = {row.player: self.side_of(row.player) for row in self.standings}
        lines = {
            player: [add_up(totals.get(each, 0) for each in side) for totals in shown]
            for player, side in sides.items()
        }
        return Chart(RUNNING_TOTALS, lines, rounds=numbers)

    def apply(self, move: Move) -> Self:
        game = super().apply(move)
        if not isinstance(move, Score | ClearScore):
            return game
        if not self.entered_in(move.round) and self.misses(move.player, move.round):
            game = game._all_back_for(move.round)
        return self.handed_on(game, move.round)

    def _all_back_for(self, number: int) -> Self:
        """Once a round that fell to those who came later has begun, they are all in it."""
        absences = {
            player: tuple((first, back and min(back, max(first, number))) for first, back in spans)
            for player, spans in self.absences.items()
            if self._is_here(player)
        }
        return replace(self, absences=self.absences | absences)

    def joined(self, player: int) -> Self:
        seated = sum(map(self._is_here, self.players))
        if self.over:
            if player in self.tally.dropouts or player not in self.absences:
                return self
        elif seated >= self.most_players or (self.sides and player not in self.players):
            return self
        back = self._unless_dealt(max(self.round, len(self.rounds)))
        if player not in self.players:
            return self._with_absences(player, ((1, back),))
        spans = tuple((first, until or back) for first, until in self.absences.get(player, ()))
        return self._with_absences(player, spans)

    def left(self, player: int) -> Self:
        if player not in self.players or self.ended_in or not self._is_here(player):
            return self
        first_missed = self._unless_dealt(self.first_round_after(player))
        return self._with_absences(player, (*self.absences.get(player, ()), (first_missed, None)))

    def _unless_dealt(self, number: int) -> int:
        """That round or a later one: those that must add up keep their players once begun."""
        if self.over or self.round_total(number) is None:
            return number
        return max(number, len(self.rounds) + 1)

    def _with_absences(self, player: int, spans: Absences) -> Self:
        players = self.players if player in self.players else (*self.players, player)
        game = replace(self, players=players, absences={**self.absences, player: spans})
        return self.handed_on(game, self.round)

    @cached_property
    def _settled(self) -> Sequence[TotalsRound]:
        """Leading rounds, all complete, that an earlier state has worked out already.

        They spare a move in round 900 from adding up the 899 before it. They are no field, so a
        state that is stored, or changed by other means, simply works everything out again.
        """
        return ()

    def handed_on(self, game: Self, first_changed: int) -> Self:
        """Gives `game` this state's settled rounds, up to the first in which the two differ."""
        settled = self._settled
        if len(settled) < first_changed - 1 and self.open_round:
            settled = self.tally.rounds[: self.open_round.number - 1]
        kept = min(len(settled), first_changed - 1)
        # A round without scores is complete only as long as a later one has begun.
        while kept and not settled[kept - 1].scores:
            kept -= 1
        vars(game)["_settled"] = settled if kept == len(settled) else settled[:kept]
        return game
