"""Hearts: 26 points a round, and nobody wants them."""

from collections import Counter
from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from companion.games.actions import Names
from companion.games.game import Audience, Feat
from companion.games.hearts.passing import PASSES, pass_in
from companion.games.hearts.prints import PRINTS
from companion.games.hearts.rules import lessons
from companion.games.house_rules import Choice, Number, target_told
from companion.games.notepad import NotepadRules, Worth
from companion.games.points import Points
from companion.games.quorum import WithQuorum
from companion.games.refusals import AgainstRules
from companion.games.rounds import SheetRound
from companion.games.scores import ClearScore, Score
from companion.games.starts import SetStart
from companion.games.totals import PlayOn, SetDealer
from companion.games.words import Phrase, say

__all__ = ()

ALL_POINTS = 26
MOONS = Feat(say("Moons shot"), sum)


class Hearts(WithQuorum, frozen=True, kw_only=True, tag="hearts"):
    name = say("Hearts")
    blurb = say("Dodge the hearts and the queen of spades.")
    emblem = "hearts"
    prints = PRINTS
    has_notepad = True
    lessons = staticmethod(lessons)
    fewest_players = 3
    most_players = 6
    moves = (Score, ClearScore, SetStart, SetDealer, PlayOn)
    house_rules = (
        Number("target", say("Ends at a total of"), 1, 9999, usual=100, telling=target_told),
        Choice(
            "moon",
            say("Shooting the moon"),
            {"others": say("gives the others 26"), "self": say("takes 26 off your total")},
        ),
    )

    def merit(self, total: Points) -> Points:
        return -total

    def ends_at(self, totals: Sequence[Points]) -> bool:
        return max(totals, default=0) >= int(self.rules["target"] or 0)

    def round_total(self, number: int) -> int:
        return ALL_POINTS

    def most_in(self, number: int) -> int:
        return ALL_POINTS

    def shooter_in(self, number: int) -> int | None:
        taken = self.entered_in(number)
        return next((player for player in taken if taken[player].points == ALL_POINTS), None)

    def gains_in(self, number: int) -> dict[int, Points]:
        taken, shooter = super().gains_in(number), self.shooter_in(number)
        if shooter is None:
            return taken
        if self.rules["moon"] == "self":
            return taken | {shooter: -ALL_POINTS}
        return dict.fromkeys(taken, ALL_POINTS) | {shooter: 0}

    def check_points(self, move: Score, points: Points, round_: SheetRound, names: Names) -> None:
        if move.cards is not None or points not in range(ALL_POINTS + 1):
            raise AgainstRules(say("A player takes 0 to 26 points."))

    def notepad_rules(self) -> NotepadRules:
        moon = Worth(-ALL_POINTS) if self.rules["moon"] == "self" else Worth(0, others=ALL_POINTS)
        return replace(
            super().notepad_rules(),
            worth=[*map(Worth, range(ALL_POINTS)), moon],
            bounds=(None, int(self.rules["target"] or 0)),
        )

    @property
    def passing(self) -> str | None:
        if self.open_round is None or self.lacks_players:
            return None
        return pass_in(self.round, len(self.open_round.asked))

    @property
    def passing_told(self) -> Phrase | None:
        return PASSES[self.passing] if self.passing else None

    def prompt(self, to: Audience) -> Phrase:
        round_, passing = self.open_round, self.passing_told
        if not (round_ and round_.dealer and passing and self.takes_part(to.me)) or round_.begun:
            return super().prompt(to)
        if round_.dealer == to.me:
            return say("You deal. %(passing)s", passing=passing)
        return say("%(name)s deals. %(passing)s", name=to.names[round_.dealer], passing=passing)

    def public_with(self, rounds: Sequence[object]) -> dict[str, object]:
        return super().public_with(rounds) | {"pass": self.passing}

    def feats(self) -> Mapping[Feat, Mapping[int, Points]]:
        counted = (each for each in self.rounds if each.complete and each.gains)
        moons = Counter(self.shooter_in(each.number) for each in counted)
        return {MOONS: {player: moons[player] for player in self.players}}
