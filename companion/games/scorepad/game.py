"""A score pad for whatever else is played that night."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Self

from msgspec.structs import replace

from companion.games.actions import Move, Names
from companion.games.game import Feat, Game
from companion.games.house_rules import Rules
from companion.games.notepad import NotepadRules
from companion.games.points import Points, check_size
from companion.games.refusals import AgainstRules
from companion.games.rounds import SheetRound
from companion.games.running import RunningTotals
from companion.games.scorepad.crowning import Crown, WithCrowning
from companion.games.scorepad.prints import PRINTS
from companion.games.scorepad.rules import HOUSE_RULES, READY_SETUPS, WINS, check_target
from companion.games.scores import ClearScore, Score
from companion.games.starts import SetStart
from companion.games.sums import RestZero
from companion.games.text import comparable
from companion.games.totals import MOST_ROUNDS, PlayOn, SetDealer, TotalsRound
from companion.games.words import Phrase, say

# A score is wild if it has three digits and is this many times any in the last few rounds.
_WILD_TIMES, _RECENT_ROUNDS, _SCORES_TO_GO_BY = 5, 10, 3


class _PadRound(TotalsRound):
    """The first release gave a pad's rounds these too, and programs may read them."""

    jester = None
    jesters_set_aside = may_be_jester = ()

    def public(self) -> dict[str, object]:
        return {"jester": None, **super().public()}


class ScorePad(WithCrowning, frozen=True, kw_only=True, tag="scorepad"):
    name = say("Score pad")
    blurb = say("Keep score for any other game.")
    emblem = "jack"
    prints = PRINTS
    has_notepad = True
    fewest_players = 1
    most_players = 20
    any_sides = True
    takes_negatives = True
    takes_decimals = True
    round_class = _PadRound
    rules_version = 2
    moves = (Score, ClearScore, RestZero, SetStart, SetDealer, PlayOn, Crown)
    house_rules = HOUSE_RULES
    ready_setups = READY_SETUPS

    @classmethod
    def earlier_versions(cls) -> tuple[type[Game], ...]:
        return (_Version1,)

    @classmethod
    def check_start(cls, players: Sequence[int], given: Mapping[str, object]) -> Rules:
        rules = super().check_start(players, given)
        cls.check_end(rules)
        return rules

    @classmethod
    def check_end(cls, rules: Rules) -> None:
        check_target(rules)

    def check_rules(self, changed: Rules, names: Names) -> None:
        self.check_end(self.rules | changed)
        super().check_rules(changed, names)

    @classmethod
    def start_told(cls, players: int, rules: Rules) -> list[Phrase]:
        told = super().start_told(players, rules | {"name": None})
        # Whoever counts down may well expect the lowest to win.
        if rules.get("count") == "down" and rules.get("wins") == WINS.default:
            told.append(cls.rule_told(WINS, rules))
        return told

    def rules_told(self) -> tuple[Phrase, ...]:
        return tuple(self.start_told(len(self.players), self.rules))

    @classmethod
    def title_under(cls, rules: Rules) -> Phrase | str:
        return str(rules.get("name") or "") or cls.name

    @property
    def family(self) -> str:
        name = comparable(str(self.rules["name"] or ""))
        return f"{self.kind()} {self.rules['wins']} {self.rules['count']} {name}"

    def scorer_for(self, player: int) -> int:
        return self.side_of(player)[0] if self.sides else player

    @property
    def usual_start(self) -> int:
        return int(self.rules["start"] or 0)

    def round_total(self, number: int) -> int | None:
        total = self.rules["round_total"]
        return total if isinstance(total, int) else None

    def gains_in(self, number: int) -> dict[int, Points]:
        scores = super().gains_in(number)
        return (
            {p: -points for p, points in scores.items()}
            if self.rules["count"] == "down"
            else scores
        )

    def shown_gain(self, round_: SheetRound, player: int) -> Points | None:
        """Nobody writes a minus before each score that is taken off."""
        return round_.scores[player].points if player in round_.gains else None

    def merit(self, total: Points) -> Points:
        return -total if self.rules["wins"] == "lowest" else total

    @property
    def last_round(self) -> int:
        return int(self.rules["rounds"] or MOST_ROUNDS)

    def ends_at(self, totals: Sequence[Points]) -> bool:
        target = self.rules["target"]
        if not isinstance(target, int):
            return False
        return any(
            total <= target if target < self.usual_start else total >= target for total in totals
        )

    def notepad_rules(self) -> NotepadRules:
        target = self.rules["target"]
        rules = replace(super().notepad_rules(), sign=-1 if self.rules["count"] == "down" else 1)
        if not isinstance(target, int):
            return rules
        return replace(
            rules, bounds=(target, None) if target < self.usual_start else (None, target)
        )

    def feats(self) -> Mapping[Feat, Mapping[int, Points]]:
        if self.rules["count"] == "up":
            return super().feats()
        best = Feat(say("Best round"), max if self.lowest_wins else min)
        return {best: {player: -gain for player, gain in self.best_rounds().items()}}

    def doubt(self, move: Move) -> Phrase | None:
        if not isinstance(move, Score) or abs(points := move.points or 0) < 100:
            return None
        recent = self.entered[-_RECENT_ROUNDS:]
        sizes = [abs(entry.points) for each in recent for entry in each.values() if entry.points]
        # A correction opens with its digits, so new ones may have been typed after the old.
        fewest = 1 if move.was else _SCORES_TO_GO_BY
        if len(sizes) < fewest or abs(points) <= _WILD_TIMES * max(sizes):
            return None
        return say("That is a lot for one round. Is it right?")

    def check_points(self, move: Score, points: Points, round_: SheetRound, names: Names) -> None:
        if move.cards is not None:
            raise AgainstRules(say("The score pad takes points, not cards."))
        check_size(points)


class _Version1(ScorePad, frozen=True, kw_only=True):
    """Whoever left had no place, a latecomer began with 0, and a target could be 0.

    Comings and goings after the end counted at once, and a new seating not at all.
    """

    rules_version = 1

    @classmethod
    def check_end(cls, rules: Rules) -> None:
        pass

    @cached_property
    def unplaced(self) -> frozenset[int]:
        return self.tally.dropouts

    @property
    def makes_up_for_missed_rounds(self) -> bool:
        return False

    def joined(self, player: int) -> Self:
        return RunningTotals.joined(self, player)

    def left(self, player: int) -> Self:
        return RunningTotals.left(self, player)

    def reseated(self, seating: Sequence[int]) -> Self:
        return self
