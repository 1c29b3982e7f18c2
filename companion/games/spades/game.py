"""Spades: two pairs bid, and every trick too many is a bag."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import NamedTuple, Self

from msgspec.structs import replace

from companion.games.game import Feat
from companion.games.house_rules import Number, target_told
from companion.games.points import Points
from companion.games.sides import Side, Sides
from companion.games.spades.prints import PRINTS
from companion.games.spades.rules import lessons
from companion.games.tricks import TrickGame
from companion.games.words import say

__all__ = ()

TRICKS = 13
NIL = 100
BAGS_A_PENALTY, PENALTY = 10, 100
LOSING_TOTAL = -200
NILS_MADE = Feat(say("Nils made"), sum)


class SideResult(NamedTuple):
    # Before any penalty for bags.
    points: int
    bags: int


def side_result(side: Side, bids: Mapping[int, int], took: Mapping[int, int]) -> SideResult:
    nils = [took[player] for player in side if not bids[player]]
    contract = sum(bids[player] for player in side)
    extra = sum(took[player] for player in side if bids[player]) - contract
    bags = max(extra, 0) + sum(nils)
    for_contract = 10 * contract if extra >= 0 else -10 * contract
    return SideResult(for_contract + sum(-NIL if tricks else NIL for tricks in nils) + bags, bags)


class Spades(TrickGame, frozen=True, kw_only=True, tag="spades"):
    name = say("Spades")
    blurb = say("Bid your tricks with a partner. Spades are trumps.")
    emblem = "spades"
    prints = PRINTS
    lessons = staticmethod(lessons)
    fewest_players = 4
    most_players = 4
    side_count = 2
    house_rules = (
        Number("target", say("Ends at a total of"), 1, 9999, usual=500, telling=target_told),
    )

    def in_sides(self, sides: Sides) -> Self:
        """Partners sit opposite. If they do already, nobody moves, however they were listed."""
        first, second = sorted(sorted(map(self.players.index, side)) for side in sides)
        seats = (first[0], second[0], first[1], second[1])
        return replace(self, sides=sides, players=tuple(self.players[seat] for seat in seats))

    def left(self, player: int) -> Self:
        """It takes four hands, so someone else plays theirs. They win or lose with their side."""
        return self

    def reseated(self, seating: Sequence[int]) -> Self:
        game = super().reseated(seating)
        partners_face = game.players[2] in self.side_of(game.players[0])
        return game if partners_face else self

    def round_total(self, number: int) -> int:
        return TRICKS

    def ends_at(self, totals: Sequence[Points]) -> bool:
        low, high = min(totals), max(totals)
        return low != high and (high >= int(self.rules["target"] or 0) or low <= LOSING_TOTAL)

    @cached_property
    def _bags_before(self) -> list[dict[Side, int]]:
        """Each side's bags, before each round in turn."""
        bags = [dict.fromkeys(self.sides, 0)]
        for number in range(1, len(self.entered) + 1):
            took, held = self.took_in(number), bags[-1]
            new = {s: side_result(s, self.bids[number], took).bags if took else 0 for s in held}
            bags.append({side: (held[side] + new[side]) % BAGS_A_PENALTY for side in held})
        return bags

    def bags_of(self, player: int) -> int:
        counted = next((each.number for each in reversed(self.rounds) if each.gains), 0)
        return self._bags_before[counted][self.side_of(player)]

    def worth(
        self, number: int, bids: Mapping[int, int], took: Mapping[int, int]
    ) -> dict[int, Points]:
        gains: dict[int, Points] = {}
        for side, held in self._bags_before[number - 1].items():
            points, bags = side_result(side, bids, took)
            gains[side[0]] = points - PENALTY * ((held + bags) // BAGS_A_PENALTY)
        return gains

    def is_made(self, number: int, player: int) -> bool:
        """A nil is a player's own. Any other bid is made or lost with the side's contract."""
        bids, took = self.bids.get(number, {}), self.took_in(number)
        if not took:
            return False
        if not bids[player]:
            return not took[player]
        return sum(took[each] - bids[each] for each in self.side_of(player) if bids[each]) >= 0

    def contract_of(self, number: int, side: Side) -> int | None:
        """Once both partners have bid."""
        bids = self.bids.get(number, {})
        return sum(bids[player] for player in side) if bids.keys() >= set(side) else None

    def public_with(self, rounds: Sequence[object]) -> dict[str, object]:
        bags = [{"player": player, "bags": self.bags_of(player)} for player in self.players]
        return super().public_with(rounds) | {"bags": bags}

    def feats(self) -> Mapping[Feat, Mapping[int, Points]]:
        played = [(self.bids[r.number], self.took_in(r.number)) for r in self.rounds if r.gains]
        nils = {p: sum(bids[p] == took[p] == 0 for bids, took in played) for p in self.players}
        return {**super().feats(), NILS_MADE: nils}
