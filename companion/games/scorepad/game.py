"""A score pad for whatever else is played that night."""

from collections import Counter
from collections.abc import Mapping
from itertools import count
from typing import Self

from msgspec import field
from msgspec.structs import replace

from companion.games.actions import Names
from companion.games.game import Feat
from companion.games.house_rules import Choice, Line, Number, Rules
from companion.games.refusals import AgainstRules
from companion.games.rounds import Round, Tally, all_set_aside, unless_complete
from companion.games.scores import ClearScore, Score
from companion.games.sheet import SheetGame
from companion.games.text import comparable
from companion.games.words import Phrase, say

MOST_POINTS = 99_999
MOST_ROUNDS = 999


class ScorePad(SheetGame, frozen=True, kw_only=True, tag="scorepad"):
    name = say("Score pad")
    blurb = say("Keep score for any other game.")
    emblem = "jack"
    fewest_players = 1
    most_players = 20
    takes_negatives = True
    moves = (Score, ClearScore)
    house_rules = (
        Line("name", say("Name of the game"), 40),
        Choice(
            "wins",
            say("The winner has"),
            {"highest": say("the highest total"), "lowest": say("the lowest total")},
        ),
        Number("target", say("Ends at a total of"), -999_999, 999_999),
        Number("rounds", say("Ends after round"), 1, MOST_ROUNDS),
    )

    # For each player, the spans of rounds that they miss: the first, and the one they are back for.
    absences: dict[int, tuple[tuple[int, int | None], ...]] = field(default_factory=dict)

    @classmethod
    def begin(cls, players: tuple[int, ...], rules: Rules) -> Self:
        return cls(rules=rules, players=players)

    @property
    def title(self) -> Phrase | str:
        return str(self.rules["name"] or "") or self.name

    @property
    def family(self) -> str:
        return f"{self.kind()} {self.rules['wins']} {comparable(str(self.rules['name'] or ''))}"

    def merit(self, total: int) -> int:
        return -total if self.rules["wins"] == "lowest" else total

    def work_out(self) -> Tally:
        rounds: list[Round] = []
        totals: Counter[int] = Counter()
        all_complete = True
        last_begun = max((n for n, scores in enumerate(self.entered, 1) if scores), default=0)
        for number in count(1):
            scores = self.entered_in(number)
            asked = tuple(player for player in self.players if not self._misses(player, number))
            gains = {player: entry.points for player, entry in scores.items()}
            complete = number <= last_begun and all(player in scores for player in asked)
            rounds.append(Round(number, asked, scores, {}, complete, gains))
            totals.update(gains)
            all_complete &= complete
            played_out = all_complete and self._is_last(number, totals)
            if played_out or number > len(self.entered) or number == self._last_round:
                break
        if self.ended_in:
            rounds = [unless_complete(each) for each in rounds]
        unplayed = range(len(rounds) + 1, len(self.entered) + 1)
        rounds += [all_set_aside(later, self.entered_in(later)) for later in unplayed]
        dropouts = {player for player in self.players if self._away_since(player) <= number}
        scored = {player for each in rounds for player in each.gains}
        if scored and (played_out or self.ended_in):
            # A latecomer's 0 must not win a game of lowest totals.
            dropouts |= set(self.players) - scored
        return Tally(rounds, played_out, frozenset(dropouts))

    @property
    def _last_round(self) -> int:
        return int(self.rules["rounds"] or MOST_ROUNDS)

    def _is_last(self, number: int, totals: Mapping[int, int]) -> bool:
        target = self.rules["target"]
        if not isinstance(target, int):
            return number == self._last_round
        reached = any(
            total <= target if target < 0 else total >= target for total in totals.values()
        )
        return reached or number == self._last_round

    def _misses(self, player: int, number: int) -> bool:
        spans = self.absences.get(player, ())
        return any(first <= number and (back is None or number < back) for first, back in spans)

    def _away_since(self, player: int) -> int:
        spans = self.absences.get(player, ())
        return spans[-1][0] if spans and spans[-1][1] is None else MOST_ROUNDS + 1

    def check_points(self, move: Score, points: int, round_: Round, names: Names) -> None:
        if move.cards is not None:
            raise AgainstRules(say("The score pad takes points, not cards."))
        if abs(points) > MOST_POINTS:
            raise AgainstRules(say("A score must be between −99,999 and 99,999."))

    def joined(self, player: int) -> Self:
        seated = len(self.players) - len(self.tally.dropouts)
        if self.over:
            if player in self.tally.dropouts or player not in self.absences:
                return self
        elif seated >= self.most_players:
            return self
        back = max(self.round, len(self.rounds))
        if player not in self.players:
            absences = self.absences | {player: ((1, back),)}
            return replace(self, players=(*self.players, player), absences=absences)
        spans = tuple((first, until or back) for first, until in self.absences.get(player, ()))
        return replace(self, absences=self.absences | {player: spans})

    def left(self, player: int) -> Self:
        if player not in self.players or self.ended_in or self._away_since(player) <= MOST_ROUNDS:
            return self
        first = self.first_round_after(player)
        spans = (*self.absences.get(player, ()), (first, None))
        return replace(self, absences=self.absences | {player: spans})

    def title_for(self, player: int, place: int) -> str | None:
        return "king" if place == 1 and any(each.scores for each in self.rounds) else None

    def feats(self) -> Mapping[Feat, Mapping[int, int]]:
        best = min if self.rules["wins"] == "lowest" else max
        return {Feat(say("Best round"), best): self.best_rounds()}
