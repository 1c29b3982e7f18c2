"""Spades: two pairs bid, and every trick too many is a bag."""

import dataclasses
from collections.abc import Mapping, Sequence
from functools import cache
from typing import NamedTuple, Self

from msgspec.structs import replace

from companion.games.game import Feat
from companion.games.house_rules import Number, target_told
from companion.games.notepad import NotepadRules, NotepadStart, Worth
from companion.games.points import Points
from companion.games.sides import Side, Sides
from companion.games.spades.prints import PRINTS
from companion.games.spades.rules import lessons
from companion.games.totals import TotalsRound
from companion.games.tricks import TrickGame, TrickRound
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


@cache
def _every_result() -> list[list[list[list[Worth]]]]:
    """By one partner's bid, the other's, and then the tricks of each."""

    def worth(bids: tuple[int, int], took: tuple[int, int]) -> Worth:
        points, bags = side_result((0, 1), dict(enumerate(bids)), dict(enumerate(took)))
        return Worth(points, carried=bags)

    def by_tricks(bids: tuple[int, int]) -> list[list[Worth]]:
        return [
            [worth(bids, (one, other)) for other in range(TRICKS - one + 1)]
            for one in range(TRICKS + 1)
        ]

    return [[by_tricks((one, other)) for other in range(TRICKS + 1)] for one in range(TRICKS + 1)]


@dataclasses.dataclass(frozen=True)
class SpadesRound(TrickRound):
    # What each side holds after this round.
    bags: Mapping[Side, int] = dataclasses.field(default_factory=dict)


class Spades(TrickGame, frozen=True, kw_only=True, tag="spades"):
    name = say("Spades")
    blurb = say("Bid your tricks with a partner. Spades are trumps.")
    emblem = "spades"
    prints = PRINTS
    has_notepad = True
    lessons = staticmethod(lessons)
    fewest_players = 4
    most_players = 4
    side_count = 2
    round_class = SpadesRound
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

    def worth(
        self, number: int, bids: Mapping[int, int], took: Mapping[int, int]
    ) -> dict[int, Points]:
        return {side[0]: side_result(side, bids, took).points for side in self.sides}

    def next_round(self, previous: TotalsRound | None, last_begun: int) -> TotalsRound:
        """Bags go from round to round as totals do, and cost their penalty on the way."""
        round_ = super().next_round(previous, last_begun)
        assert isinstance(round_, SpadesRound)
        bags = dict(previous.bags) if isinstance(previous, SpadesRound) else {}
        gains, totals = dict(round_.gains), dict(round_.totals)
        if took := self.took_in(round_.number):
            for side in self.sides:
                held = bags.get(side, 0) + side_result(side, round_.bids, took).bags
                penalties, bags[side] = divmod(held, BAGS_A_PENALTY)
                gains[side[0]] -= PENALTY * penalties
                totals[side[0]] -= PENALTY * penalties
        return dataclasses.replace(round_, bags=bags, gains=gains, totals=totals)

    def bags_of(self, player: int) -> int:
        latest = self.last_counted_round
        return latest.bags[self.side_of(player)] if isinstance(latest, SpadesRound) else 0

    def notepad_rules(self) -> NotepadRules:
        return replace(
            super().notepad_rules(),
            worth=_every_result(),
            penalty=(BAGS_A_PENALTY, PENALTY),
            bounds=(LOSING_TOTAL, int(self.rules["target"] or 0)),
        )

    def notepad_start(self) -> NotepadStart | None:
        start = super().notepad_start()
        bags = {side[0]: self.bags_of(side[0]) for side in self.sides}
        return start and replace(start, carried=bags)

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
