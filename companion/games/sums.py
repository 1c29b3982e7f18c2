"""Rounds whose entries must add up, and entries that follow from the others."""

from collections.abc import Mapping
from functools import cached_property
from typing import Self

from msgspec.structs import replace

from companion.games.actions import Move, Names
from companion.games.house_rules import Rules
from companion.games.points import Points, add_up, checked_points, exact
from companion.games.refusals import AgainstRules, Offer
from companion.games.rounds import Due
from companion.games.running import TotalsRound
from companion.games.scores import ClearScore, Score
from companion.games.sheet import not_in_round
from companion.games.starts import WithStarts
from companion.games.words import Phrase, say

__all__ = ()

_MOST_OFFERS = 6


class RestZero(Move, frozen=True, kw_only=True, tag="rest_zero"):
    is_news = True

    round: int

    def told(self, names: Names, by: int | None) -> Phrase:
        return say("Round %(round)s: the rest scored 0", round=self.round)


class WithSums(WithStarts, frozen=True, kw_only=True):
    @cached_property
    def due(self) -> Due | None:
        due = super().due
        return due and due._replace(fills=self.round_total(due.round) is not None)

    def with_the_rest(self, move: Score, round_: TotalsRound, names: Names) -> Score:
        alone = super().with_the_rest(move, round_, names)
        if round_.must_make is None:
            return alone
        entries = _points_of(round_) | {move.player: move.points or 0}
        left = exact(round_.must_make - add_up(entries.values()))
        also = dict(move.also) or self._decided_by(move, round_, entries, left)
        for player, points in also.items():
            if player == move.player or player not in (*round_.asked, *round_.scores):
                raise AgainstRules(not_in_round(names.get(player, "?"), move.round))
            self.reachable_round(move.round, filling_blank=player not in entries)
            other = replace(alone.with_number(points), player=player)
            self.check_points(other, points, round_, names)
            also[player] = checked_points(points)
        is_whole = (entries | also).keys() >= set(round_.asked)
        cannot_fit = move.fill and left < 0 and not (also or self.takes_negatives)
        made = add_up((entries | also).values())
        if cannot_fit or (is_whole and made != round_.must_make):
            offers = self._ways_out(alone, round_, left, names, is_whole=is_whole)
            reason = wrong_sum(made, round_.must_make)
            if move.round != self.round:
                reason = _in_round(move.round, reason)
            raise AgainstRules(reason, offers[:_MOST_OFFERS])
        return replace(alone, also=tuple(also.items()))

    def _decided_by(
        self, move: Score, round_: TotalsRound, entries: Mapping[int, Points], left: Points
    ) -> dict[int, Points]:
        if move.balance is not None and move.balance in entries and left:
            return {move.balance: exact(entries[move.balance] + left)}
        missing = [player for player in round_.asked if player not in entries] if move.fill else []
        if len(missing) == 1 and (left >= 0 or self.takes_negatives):
            return {missing[0]: left}
        return dict.fromkeys(missing, 0) if not (left or self.takes_negatives) else {}

    def _ways_out(
        self, move: Score, round_: TotalsRound, left: Points, names: Names, *, is_whole: bool
    ) -> list[Offer]:
        """The number that would fit, or else this entry, with the slip put down to another."""
        offers, fitting = [], exact((move.points or 0) + left)
        if is_whole and move.was is None and (fitting >= 0 or self.takes_negatives):
            offers.append(Offer(say("Use %(sent)s", sent=fitting), (move.with_number(fitting),)))
        for player, held in _points_of(round_).items():
            if player == move.player or (held + left < 0 and not self.takes_negatives):
                continue
            values = {"name": names[player], "points": held}
            if is_whole:
                label = say(
                    "%(name)s has %(new)s, not %(points)s", new=exact(held + left), **values
                )
                offers.append(Offer(label, (replace(move, balance=player),)))
            else:
                clear = ClearScore(round=move.round, player=player, was=held)
                offers.append(
                    Offer(say("Take away the %(points)s of %(name)s", **values), (clear, move))
                )
        return offers

    def check(self, move: Move, names: Names) -> Move | None:
        if not isinstance(move, RestZero):
            return super().check(move, names)
        round_ = self.reachable_round(move.round, filling_blank=True)
        if not round_.missing:
            return None
        if not round_.scores:
            raise AgainstRules(say("First enter a score in round %(round)s.", round=move.round))
        _check_sum(round_)
        return move

    def apply(self, move: Move) -> Self:
        if not isinstance(move, RestZero):
            return super().apply(move)
        game = self
        for player in self.tally.rounds[move.round - 1].missing:
            game = game.apply(Score(round=move.round, player=player, points=0))
        return game

    def the_rest_of(self, round_: TotalsRound) -> list[int]:
        """Whoever is not in a round that must add up was gone before its cards were dealt."""
        return super().the_rest_of(round_) if round_.must_make is None else list(round_.missing)

    def check_rules(self, changed: Rules, names: Names) -> None:
        super().check_rules(changed, names)
        for was, now in zip(self.rounds, self.with_rules(changed).rounds, strict=False):
            if now.complete and now.scores and now.must_make != was.must_make:
                _check_sum(now)


def _points_of(round_: TotalsRound) -> dict[int, Points]:
    """Also what the end of the game has set aside, which counts again if the round is filled."""
    return {player: entry.points for player, entry in (round_.scores or round_.set_aside).items()}


def _check_sum(round_: TotalsRound) -> None:
    made = add_up(_points_of(round_).values())
    if round_.must_make is not None and made != round_.must_make:
        raise AgainstRules(_in_round(round_.number, wrong_sum(made, round_.must_make)))


def _in_round(number: int, reason: Phrase) -> Phrase:
    return say("Round %(round)s: %(reason)s", round=number, reason=reason)


def wrong_sum(made: Points, wanted: int) -> Phrase:
    values = {"made": made, "wanted": wanted, "difference": exact(abs(made - wanted))}
    if made > wanted:
        return say(
            "That adds up to %(made)s, which is %(difference)s more than %(wanted)s.", **values
        )
    return say("That adds up to %(made)s, which is %(difference)s less than %(wanted)s.", **values)
