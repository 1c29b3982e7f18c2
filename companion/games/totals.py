"""Games in which each round adds to a running total.

The class is built up in steps: `running` adds up rounds while people come and go, `starts` gives
them starting scores, and `sums` checks a round's total. Here come the deal and playing on.
"""

from collections.abc import Callable, Sequence
from typing import Self

from msgspec import field
from msgspec.structs import replace

from companion.games.actions import Move, Names
from companion.games.game import rekeyed
from companion.games.house_rules import Rules
from companion.games.notepad import NotepadRules
from companion.games.refusals import AgainstRules, game_over
from companion.games.running import MOST_ROUNDS, TotalsRound
from companion.games.sheet import not_in_round
from companion.games.sums import WithSums
from companion.games.words import Phrase, say

__all__ = ("MOST_ROUNDS", "PlayOn", "SetDealer", "TotalsGame", "TotalsRound")


class SetDealer(Move, frozen=True, kw_only=True, tag="set_dealer"):
    is_news = True

    round: int
    player: int

    def told(self, names: Names, by: int | None) -> Phrase:
        return say("Round %(round)s: %(name)s deals", round=self.round, name=names[self.player])


class PlayOn(Move, frozen=True, kw_only=True, tag="play_on"):
    is_news = True
    can_amend = False

    def told(self, names: Names, by: int | None) -> Phrase:
        return say("One more round, to break the tie")


class TotalsGame(WithSums, frozen=True, kw_only=True):
    """A subclass says when the game ends, and may say what a round's scores are worth."""

    # Whether each who came or went after the end is here now. It matters if the game reopens.
    here_since_the_end: dict[int, bool] = field(default_factory=dict)

    @property
    def may_play_on(self) -> bool:
        return PlayOn in self.moves and self.is_tied and self._round_after_the_end <= MOST_ROUNDS

    @property
    def _round_after_the_end(self) -> int:
        return self.last_counted_round.number + 1 if self.last_counted_round else 1

    @property
    def may_deal(self) -> list[int]:
        """Who could be made the dealer just now."""
        if self.over or SetDealer not in self.moves:
            return []
        return [player for player in self.players if not self.misses(player, self.round)]

    def check(self, move: Move, names: Names) -> Move | None:
        if isinstance(move, SetDealer):
            return self._check_dealer(move, names)
        if not isinstance(move, PlayOn):
            return super().check(move, names)
        if self.plays_until and not self.over:
            return None
        if not self.may_play_on:
            raise AgainstRules(say("Only a game that ended on a tie can be played on."))
        return move

    def _check_dealer(self, move: SetDealer, names: Names) -> SetDealer | None:
        if self.open_round is None:
            raise game_over()
        if move.round != self.round:
            raise AgainstRules(say("The table is at round %(round)s.", round=self.round))
        if move.player not in self.may_deal:
            raise AgainstRules(not_in_round(names[move.player], move.round))
        return None if move.player == self.open_round.dealer else move

    def apply(self, move: Move) -> Self:
        if isinstance(move, SetDealer):
            game = replace(self, dealers=self.dealers | {move.round: move.player})
            return self.handed_on(game, move.round)
        if isinstance(move, PlayOn):
            last = self._round_after_the_end
            game = replace(self.without_rounds_from(last), plays_until=last, ended_in=None)
        else:
            game = super().apply(move)
        return game._caught_up() if self.here_since_the_end and not game.over else game

    def with_ids(self, today: Callable[[int], int]) -> Self:
        here = rekeyed(self.here_since_the_end, today)
        return replace(super().with_ids(today), here_since_the_end=here)

    def without_rounds_from(self, number: int) -> Self:
        return replace(self, entered=self.entered[: number - 1])

    def _caught_up(self) -> Self:
        game = replace(self, here_since_the_end={})
        for player, is_here in self.here_since_the_end.items():
            game = game.joined(player) if is_here else game.left(player)
        return game

    def with_rules(self, changed: Rules) -> Self:
        """A later end takes the place of the one more round."""
        game = super().with_rules(changed)
        by_the_rules = replace(game, plays_until=None)
        return game if by_the_rules.over else by_the_rules

    def notepad_rules(self) -> NotepadRules:
        rules, last = super().notepad_rules(), self.plays_until or self.last_round
        sums = [self.round_total(number) or 0 for number in range(1, last + 1)]
        # The last one stands for all later rounds.
        while len(sums) > 1 and sums[-1] == sums[-2]:
            sums.pop()
        if self.round_total(1) is None:
            return replace(rules, last_round=last)
        return replace(
            rules,
            asks=[replace(ask, sum="equal") for ask in rules.asks],
            last_round=last,
            sums=sums,
            sum_is_most=self.most_in(1) is not None,
        )

    def asked_next(self, asked: Sequence[int]) -> list[int]:
        if not self.absences:
            return list(asked)
        playing = (player for player in self.players if not self.misses(player, self.round + 1))
        scorers = dict.fromkeys(map(self.scorer_for, playing))
        return [player for player in dict.fromkeys([*asked, *scorers]) if player in scorers]

    def public_for_json(self) -> dict[str, object]:
        return self.public_with([each.public_json for each in self.rounds])

    def public_with(self, rounds: Sequence[object]) -> dict[str, object]:
        starts = [
            {"player": each.player, "round": each.round, "points": each.points}
            for each in self.unusual_starts
        ]
        dealer = self.open_round and self.open_round.dealer
        return (
            super().public_with(rounds)
            | {"dealer": dealer}
            | ({"starts": starts} if starts else {})
        )

    def joined(self, player: int) -> Self:
        return self._noting(player, is_here=True) if self.over else super().joined(player)

    def left(self, player: int) -> Self:
        return self._noting(player, is_here=False) if self.over else super().left(player)

    def _noting(self, player: int, *, is_here: bool) -> Self:
        return replace(self, here_since_the_end=self.here_since_the_end | {player: is_here})

    def reseated(self, seating: Sequence[int]) -> Self:
        """Those who have dealt already stay the dealers of their rounds."""
        players = tuple(sorted(self.players, key=seating.index))
        if self.over or players == self.players:
            return self
        dealt = self.tally.rounds[: max(self.round, len(self.rounds))] if self.rounds else ()
        dealers = self.dealers | {each.number: each.dealer for each in dealt if each.dealer}
        return replace(self, players=players, dealers=dealers)
