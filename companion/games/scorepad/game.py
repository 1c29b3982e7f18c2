"""A score pad for whatever else is played that night."""

from collections.abc import Sequence

from companion.games.actions import Move, Names
from companion.games.house_rules import Choice, Line, Number, rounds_told
from companion.games.refusals import AgainstRules
from companion.games.rounds import SheetRound
from companion.games.scorepad.prints import PRINTS
from companion.games.scores import ClearScore, Score
from companion.games.text import comparable
from companion.games.totals import MOST_ROUNDS, TotalsGame, TotalsRound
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


class ScorePad(TotalsGame, frozen=True, kw_only=True, tag="scorepad"):
    name = say("Score pad")
    blurb = say("Keep score for any other game.")
    emblem = "jack"
    prints = PRINTS
    fewest_players = 1
    most_players = 20
    takes_negatives = True
    round_class = _PadRound
    moves = (Score, ClearScore)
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

    @property
    def title(self) -> Phrase | str:
        return str(self.rules["name"] or "") or self.name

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
