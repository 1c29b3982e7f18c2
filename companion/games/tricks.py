"""Games in which everyone bids, and then says how many tricks they took."""

import dataclasses
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Self

from msgspec import field
from msgspec.structs import replace

from companion.games.actions import Move, Names
from companion.games.game import Audience, rekeyed
from companion.games.notepad import Ask, NotepadRules
from companion.games.points import Points
from companion.games.quorum import WithQuorum
from companion.games.refusals import AgainstRules, disagreement
from companion.games.rounds import Due, SheetRound
from companion.games.scores import ClearScore, Score, emptied
from companion.games.sheet import not_in_round
from companion.games.totals import PlayOn, SetDealer, TotalsRound
from companion.games.words import Phrase, say

__all__ = ()

FOLLOW_SUIT = say(
    "Going left, everyone plays one card. Play the first card’s suit if you can, or else any card."
)


def _with_typed_tricks(fields: Mapping[str, object]) -> Mapping[str, object]:
    """The keypad calls its number `points`."""
    if "tricks" in fields:
        return fields
    typed = str(fields.get("points", "")).strip()
    if not re.fullmatch(r"-?\d{1,9}", typed):
        raise AgainstRules(say("Type how many tricks, such as 3."))
    return {**fields, "tricks": int(typed)}


class Bid(Move, frozen=True, kw_only=True, tag="bid"):
    round: int
    player: int
    tricks: int
    was: int | None = None

    @classmethod
    def read_typed(cls, fields: Mapping[str, object]) -> Mapping[str, object]:
        return _with_typed_tricks(fields)

    def told(self, names: Names, by: int | None) -> Phrase:
        values = {"round": self.round, "name": names[self.player], "tricks": self.tricks}
        if self.was is None:
            return say("Round %(round)s: %(name)s bid %(tricks)s", **values)
        return say("Round %(round)s: %(name)s bid %(tricks)s, not %(was)s", was=self.was, **values)


class Took(Score, frozen=True, kw_only=True, tag="took"):
    """The sheet holds the tricks as a score's points."""

    tricks: int

    @classmethod
    def read_typed(cls, fields: Mapping[str, object]) -> Mapping[str, object]:
        if fields.get("was") and not str(fields.get("tricks", fields.get("points", ""))).strip():
            raise emptied(fields)
        return {**_with_typed_tricks(fields), "points": None}

    def with_number(self, points: Points) -> Self:
        return replace(self, points=points, tricks=int(points))

    def told_alone(self, names: Names) -> Phrase:
        values = {"round": self.round, "name": names[self.player], "tricks": self.tricks}
        if self.was is None:
            return say("Round %(round)s: %(name)s took %(tricks)s", **values)
        return say("Round %(round)s: %(name)s took %(tricks)s, not %(was)s", was=self.was, **values)


@dataclasses.dataclass(frozen=True)
class TrickRound(TotalsRound):
    """Its `scores` are the tricks that were taken."""

    bids: Mapping[int, int] = dataclasses.field(default_factory=dict)

    @property
    def begun(self) -> bool:
        return bool(self.scores or (self.bids and self.asked))

    @property
    def blank(self) -> bool:
        return super().blank and not self.bids

    @property
    def bidders(self) -> tuple[int, ...]:
        """From the dealer's left."""
        seat = self.asked.index(self.dealer) + 1 if self.dealer in self.asked else 0
        return self.asked[seat:] + self.asked[:seat]

    @property
    def yet_to_bid(self) -> tuple[int, ...]:
        return tuple(player for player in self.bidders if player not in self.bids)

    def lack(self, names: Names) -> Phrase:
        return say("Its tricks have not all been entered.")

    def public(self) -> dict[str, object]:
        tricks = {player: each.points for player, each in (self.scores or self.set_aside).items()}
        return {
            "dealer": self.dealer,
            "cards": self.must_make,
            "bids": [{"player": p, "tricks": self.bids[p]} for p in sorted(self.bids)],
            "took": [{"player": p, "tricks": tricks[p]} for p in sorted(tricks)],
            "scores": [{"player": p, "points": self.gains[p]} for p in sorted(self.gains)],
        }


class TrickGame(WithQuorum, frozen=True, kw_only=True):
    """A subclass gives each round's tricks as `round_total`, and says what they are `worth`."""

    round_class = TrickRound
    moves = (Bid, Took, ClearScore, SetDealer, PlayOn)

    # By round and player.
    bids: dict[int, dict[int, int]] = field(default_factory=dict)

    def worth(
        self, number: int, bids: Mapping[int, int], took: Mapping[int, int]
    ) -> dict[int, Points]:
        """What a finished round adds to each total. A side's points go to its first player."""
        raise NotImplementedError

    def barred_bid(self, round_: TrickRound, player: int) -> int | None:
        """The one bid that this player may not make."""
        return None

    def why_barred(self, round_: TrickRound, player: int, names: Names) -> Phrase:
        raise NotImplementedError

    def is_made(self, number: int, player: int) -> bool:
        """Whether the player's bid came true, in a round whose tricks are all in."""
        raise NotImplementedError

    def most_in(self, number: int) -> int | None:
        return self.round_total(number)

    def took_in(self, number: int) -> dict[int, int]:
        """Each player's tricks, once all of that round's are in."""
        took = {player: int(each.points) for player, each in self.entered_in(number).items()}
        return took if took.keys() == self.bids.get(number, {}).keys() else {}

    def gains_in(self, number: int) -> dict[int, Points]:
        took = self.took_in(number)
        return self.worth(number, self.bids[number], took) if took else {}

    def next_round(self, previous: TotalsRound | None, last_begun: int) -> TotalsRound:
        round_ = super().next_round(previous, last_begun)
        assert isinstance(round_, TrickRound)
        return dataclasses.replace(round_, bids=self.bids.get(round_.number, {}))

    def trick_round(self, number: int) -> TrickRound:
        round_ = self.tally.rounds[number - 1]
        assert isinstance(round_, TrickRound)
        return round_

    @cached_property
    def due(self) -> Due | None:
        if self.over or self.lacks_players:
            return None
        round_ = self.trick_round(self.round)
        if round_.yet_to_bid:
            return Due(Bid.type_name(), self.round, round_.bidders, round_.yet_to_bid, in_turn=True)
        missing = [player for player in round_.bidders if player in round_.missing]
        return Due(Took.type_name(), self.round, round_.bidders, missing, in_turn=True, fills=True)

    def prompt(self, to: Audience) -> Phrase:
        if not (self.due and self.due.missing and self.takes_part(to.me)):
            return super().prompt(to)
        round_, player = self.trick_round(self.round), self.due.missing[0]
        if not round_.yet_to_bid:
            values = {"bids": sum(round_.bids.values()), "cards": round_.must_make}
            return say("%(bids)s of %(cards)s bid. Who took how many?", **values)
        if (barred := self.barred_bid(round_, player)) is not None:
            if player == to.me:
                return say("Your bid. It can’t be %(barred)s.", barred=barred)
            return say("%(name)s bids, but not %(barred)s.", name=to.names[player], barred=barred)
        return say("Your bid.") if player == to.me else say("%(name)s bids.", name=to.names[player])

    def check(self, move: Move, names: Names) -> Move | None:
        if isinstance(move, Bid):
            self.check_quorum(move.round)
            return self._check_bid(move, names)
        if isinstance(move, Took):
            move = replace(move, points=move.tricks, cards=None, terms=None)
        return super().check(move, names)

    def _check_bid(self, move: Bid, names: Names) -> Bid | None:
        held, name = self.bids.get(move.round, {}).get(move.player), names[move.player]
        round_ = self.trick_round(
            self.reachable_round(move.round, filling_blank=held is None).number
        )
        if move.player not in round_.asked:
            raise AgainstRules(not_in_round(name, move.round))
        if held == move.tricks:
            return None
        self._check_range(move.round, move.tricks)
        if move.was != held:
            subject = say("%(name)s’s bid in round %(round)s", name=name, round=move.round)
            shown = say("no bid") if held is None else held
            raise disagreement(subject, shown, move.tricks, replace(move, was=held))
        if move.tricks == self.barred_bid(round_, move.player):
            raise AgainstRules(self.why_barred(round_, move.player, names))
        return move

    def check_points(self, move: Score, points: Points, round_: SheetRound, names: Names) -> None:
        if waiting := self.trick_round(round_.number).yet_to_bid:
            raise AgainstRules(
                say("First come the bids of %(names)s.", names=[names[p] for p in waiting])
            )
        self._check_range(round_.number, points)

    def _check_range(self, number: int, tricks: Points) -> None:
        most = self.most_in(number) or 0
        if tricks not in range(most + 1):
            raise AgainstRules(
                say("In round %(round)s, it must be 0 to %(most)s.", round=number, most=most)
            )

    def apply(self, move: Move) -> Self:
        if not isinstance(move, Bid):
            return super().apply(move)
        in_round = self.bids.get(move.round, {}) | {move.player: move.tricks}
        return self.handed_on(replace(self, bids=self.bids | {move.round: in_round}), move.round)

    def notepad_rules(self) -> NotepadRules:
        """A subclass adds what bids and tricks are `worth`."""
        bids = Ask(Bid.type_name(), say("Bid"), rotates=True)
        tricks = Ask(Took.type_name(), say("Took"), sum="equal", rotates=True)
        return replace(super().notepad_rules(), asks=[bids, tricks])

    def held_in(self, round_: TotalsRound) -> Iterator[tuple[str, int, Points]]:
        for player, tricks in self.bids.get(round_.number, {}).items():
            yield Bid.type_name(), player, tricks
        for player, entry in round_.scores.items():
            yield Took.type_name(), player, entry.points

    def with_ids(self, today: Callable[[int], int]) -> Self:
        bids = {number: rekeyed(each, today) for number, each in self.bids.items()}
        return replace(super().with_ids(today), bids=bids)

    def without_rounds_from(self, number: int) -> Self:
        bids = {earlier: each for earlier, each in self.bids.items() if earlier < number}
        return replace(super().without_rounds_from(number), bids=bids)

    @cached_property
    def named(self) -> frozenset[int]:
        return super().named.union(*self.bids.values())

    def public_with(self, rounds: Sequence[object]) -> dict[str, object]:
        return super().public_with(rounds) | {"phase": self.due and self.due.move}
