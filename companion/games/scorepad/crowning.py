"""Ending a game by choosing its winners: after a tie, or where there are no points."""

from collections.abc import Iterator, Mapping
from dataclasses import replace as with_fields
from functools import cached_property
from typing import Self

from msgspec.structs import replace

from companion.games.actions import Move, Names
from companion.games.game import RoundResult
from companion.games.outcome import Outcome, Standing, places
from companion.games.points import Points
from companion.games.refusals import AgainstRules
from companion.games.totals import TotalsGame
from companion.games.words import Phrase, say

__all__ = ()


class Crown(Move, frozen=True, kw_only=True, tag="crown"):
    is_news = True

    players: tuple[int, ...]

    @classmethod
    def read_typed(cls, fields: Mapping[str, object]) -> Mapping[str, object]:
        ticked = [name.removeprefix("player.") for name in fields if name.startswith("player.")]
        return {"players": ticked, **fields}

    def told(self, names: Names, by: int | None) -> Phrase:
        if not self.players:
            return say("The game was ended, and nobody won")
        return say("The crown was given to %(names)s", names=[names[p] for p in self.players])


class WithCrowning(TotalsGame, frozen=True, kw_only=True):
    # None unless the table has chosen them.
    chosen_winners: tuple[int, ...] | None = None

    def check(self, move: Move, names: Names) -> Move | None:
        if not isinstance(move, Crown):
            return super().check(move, names)
        if not set(self.players).issuperset(move.players):
            raise AgainstRules(say("Only someone who played can win."))
        sides = {self.side_of(player) for player in move.players}
        winners = tuple(player for player in self.players if self.side_of(player) in sides)
        return None if winners == self.chosen_winners else replace(move, players=winners)

    def apply(self, move: Move) -> Self:
        if not isinstance(move, Crown):
            return super().apply(move)
        # Ended even if it was played out, so that no correction opens it again.
        return replace(self if self.ended_in else self.ended(), chosen_winners=move.players)

    @property
    def may_play_on(self) -> bool:
        return self.chosen_winners is None and super().may_play_on

    @property
    def has_points(self) -> bool:
        return self.chosen_winners is None or any(each.gains for each in self.rounds)

    @cached_property
    def standings(self) -> list[Standing]:
        rows, winners = super().standings, self.chosen_winners
        if winners is None:
            return rows
        if not winners:
            return [row._replace(title=None) for row in rows]
        placed = places(
            {
                self.side_of(row.player): self._merits(row, is_winner=row.player in winners)
                for row in rows
                if row.player in winners
                or row.place
                or (not self.has_points and self.takes_part(row.player))
            }
        )
        crowned = [
            Standing(
                row.player,
                placed.get(self.side_of(row.player)),
                row.score,
                "king" if row.player in winners else None,
            )
            for row in rows
        ]
        return sorted(crowned, key=lambda row: row.place or len(rows) + 1)

    def _merits(self, row: Standing, *, is_winner: bool) -> tuple[Points, ...]:
        return (1, 0) if is_winner else (0, self.merit(row.score))

    def columns(self) -> Mapping[Phrase, Mapping[int, Points]]:
        return super().columns() if self.has_points else {}

    def results(self) -> Iterator[RoundResult]:
        yield from super().results()
        if not self.has_points:
            for row in self.standings:
                if row.place or self.takes_part(row.player):
                    yield RoundResult(1, row.player, place=row.place)

    @cached_property
    def outcome(self) -> Outcome:
        outcome = super().outcome
        return outcome if self.chosen_winners is None else with_fields(outcome, played=True)
