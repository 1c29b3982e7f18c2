"""A score pad for whatever else is played that night."""

from collections.abc import Sequence
from functools import cached_property

from companion.games.actions import Move, Names
from companion.games.game import Game
from companion.games.house_rules import Choice, Line, Number, Rules, rounds_told
from companion.games.refusals import AgainstRules
from companion.games.rounds import SheetRound
from companion.games.scorepad.starts import SetStart, WithStarts
from companion.games.scorepad.prints import PRINTS
from companion.games.scores import ClearScore, Score
from companion.games.text import comparable
from companion.games.totals import MOST_ROUNDS, TotalsRound
from companion.games.words import Phrase, say

MOST_POINTS = 99_999
# A score is wild if it has three digits and is this many times any in the last few rounds.
_WILD_TIMES, _RECENT_ROUNDS, _SCORES_TO_GO_BY = 5, 10, 3


def _name_told(name: str) -> Phrase:
    return say("We play %(name)s", name=name)


def _target_told(target: int) -> Phrase:
    return say("It ends at %(target)s points", target=target)


class _PadRound(TotalsRound):
    """The first release gave a pad's rounds these too, and programs may read them."""

    jester = None
    jesters_set_aside = may_be_jester = ()

    def public(self) -> dict[str, object]:
        return {"jester": None, **super().public()}


class ScorePad(WithStarts, frozen=True, kw_only=True, tag="scorepad"):
    name = say("Score pad")
    blurb = say("Keep score for any other game.")
    emblem = "jack"
    prints = PRINTS
    fewest_players = 1
    most_players = 20
    takes_negatives = True
    round_class = _PadRound
    rules_version = 2
    moves = (Score, ClearScore, SetStart)
    house_rules = (
        Line("name", say("Name of the game"), 40, telling=_name_told),
        Choice(
            "wins",
            say("The winner has"),
            {"highest": say("the highest total"), "lowest": say("the lowest total")},
        ),
        Number("target", say("Ends at a total of"), -999_999, 999_999, telling=_target_told),
        Number("rounds", say("Ends after round"), 1, MOST_ROUNDS, telling=rounds_told),
    )

    @classmethod
    def earlier_versions(cls) -> tuple[type[Game], ...]:
        return (_Version1,)

    @classmethod
    def title_under(cls, rules: Rules) -> Phrase | str:
        return str(rules.get("name") or "") or cls.name

    @property
    def family(self) -> str:
        return f"{self.kind()} {self.rules['wins']} {comparable(str(self.rules['name'] or ''))}"

    def merit(self, total: int) -> int:
        return -total if self.rules["wins"] == "lowest" else total

    @property
    def last_round(self) -> int:
        return int(self.rules["rounds"] or MOST_ROUNDS)

    def ends_at(self, totals: Sequence[int]) -> bool:
        target = self.rules["target"]
        if not isinstance(target, int):
            return False
        return any(total <= target if target < 0 else total >= target for total in totals)

    def public_for_json(self) -> dict[str, object]:
        return self._public_with([each.public_json for each in self.rounds])

    def _public_with(self, rounds: Sequence[object]) -> dict[str, object]:
        starts = [
            {"player": each.player, "round": each.round, "points": each.points}
            for each in self.unusual_starts
        ]
        return super()._public_with(rounds) | ({"starts": starts} if starts else {})

    def doubt(self, move: Move) -> Phrase | None:
        if not isinstance(move, Score) or abs(points := move.points or 0) < 100:
            return None
        recent = self.entered[-_RECENT_ROUNDS:]
        sizes = [abs(entry.points) for each in recent for entry in each.values() if entry.points]
        if len(sizes) < _SCORES_TO_GO_BY or abs(points) <= _WILD_TIMES * max(sizes):
            return None
        return say("That is a lot for one round. Is it right?")

    def check_points(self, move: Score, points: int, round_: SheetRound, names: Names) -> None:
        if move.cards is not None:
            raise AgainstRules(say("The score pad takes points, not cards."))
        if abs(points) > MOST_POINTS:
            raise AgainstRules(say("A score must be between −99,999 and 99,999."))


class _Version1(ScorePad, frozen=True, kw_only=True):
    """Whoever left had no place, and a latecomer began with 0."""

    rules_version = 1

    @cached_property
    def unplaced(self) -> frozenset[int]:
        return self.tally.dropouts

    @property
    def makes_up_for_missed_rounds(self) -> bool:
        return False
