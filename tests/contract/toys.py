"""Games that exist only here, written as docs/architecture.md tells a newcomer to."""

import re
from pathlib import Path

from msgspec.structs import replace

from companion.games.actions import Move
from companion.games.house_rules import Choice, Number
from companion.games.jester.game import KillTheJester
from companion.games.prints import Prints, ScoreSheet
from companion.games.refusals import AgainstRules
from companion.games.scores import ClearScore, Score
from companion.games.tools import Tool
from companion.games.totals import TotalsGame
from companion.games.words import say
from tests.support.machine import ROOT

TEMPLATES = Path(__file__).with_name("templates")


def from_the_manual(name):
    manual = (ROOT / "docs/architecture.md").read_text(encoding="utf-8")
    defined = {"__name__": __name__}
    exec(re.search(r"```python\n(.*?)```", manual, re.DOTALL)[1], defined)
    return defined[name]


Whist = from_the_manual("Whist")


class DrawTrumps(Move, frozen=True, kw_only=True, tag="draw"):
    """King's Court has a `draw` too, with other fields."""

    round: int
    suit: str

    def told(self, names, by):
        return say("Trumps: %(suit)s", suit=self.suit)


class Partners(TotalsGame, frozen=True, kw_only=True, tag="partners"):
    name = say("Partners")
    blurb = say("Two sides race to a target.")
    emblem = "knight"
    fewest_players = 4
    most_players = 6
    side_count = 2
    moves = (DrawTrumps, Score, ClearScore)
    house_rules = (Number("target", say("Target"), 1, 500, usual=100),)
    tools = (Tool("target", say("What do we need?"), lambda asked: asked.rules, in_menu=True),)
    prints = Prints(score_sheet=lambda party: ScoreSheet(say("Add up."), say("Deal"), [say("Sum")]))

    trumps: tuple[str, ...] = ()

    def ends_at(self, totals):
        return any(total >= self.rules["target"] for total in totals)

    def check(self, move, names):
        if not isinstance(move, DrawTrumps):
            return super().check(move, names)
        if move.round != len(self.trumps) + 1:
            raise AgainstRules(say("Trumps are drawn once a round."))
        return move

    def check_points(self, move, points, round_, names):
        if points < 0:
            raise AgainstRules(say("Points are never taken away."))

    def apply(self, move):
        if isinstance(move, DrawTrumps):
            return replace(self, trumps=(*self.trumps, move.suit))
        return super().apply(move)


class JesterWithAnotherRule(KillTheJester, frozen=True, kw_only=True):
    """Has gained a house rule, whose default is not how the game was played before."""

    house_rules = (
        *KillTheJester.house_rules,
        Choice("wins", say("Wins"), {"low": say("low"), "high": say("high")}, formerly="high"),
    )

    def merit(self, total):
        return -total if self.rules["wins"] == "low" else total


class JesterVersion3(KillTheJester, frozen=True, kw_only=True):
    """A larger bonus, and a stricter check."""

    rules_version = 3
    survivor_bonus = 500

    @classmethod
    def earlier_versions(cls):
        return KillTheJester.versions()

    def check_points(self, move, points, round_, names):
        if points > 20:
            raise AgainstRules(say("Nobody draws that much."))
        super().check_points(move, points, round_, names)
