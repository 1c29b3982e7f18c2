"""A round of Kill the Jester: its scores, and who drew the joker."""

from collections.abc import Mapping
from dataclasses import dataclass

from companion.games.actions import Names
from companion.games.rounds import Entered, SheetRound
from companion.games.words import Phrase, say


@dataclass(frozen=True)
class JesterRound(SheetRound):
    jester: int | None = None
    jesters_set_aside: tuple[int, ...] = ()
    may_be_jester: tuple[int, ...] = ()

    @property
    def begun(self) -> bool:
        return bool(self.scores or self.jester)

    @property
    def blank(self) -> bool:
        return super().blank and not self.jesters_set_aside

    @property
    def lacks_only_scores(self) -> bool:
        return self.jester is not None

    def lack(self, names: Names) -> Phrase:
        return super().lack(names) if self.jester else say("It has no Jester yet.")

    def counts(self, player: int) -> bool:
        """A house rule may turn the Jester's score into 0."""
        return player in self.gains and self.gains[player] == self.scores[player].points

    def role_of(self, player: int) -> str | None:
        return "jester" if player == self.jester else None

    def public(self) -> dict[str, object]:
        shown = {"jester": self.jester, **super().public()}
        if self.jesters_set_aside:
            shown["jesters_set_aside"] = self.jesters_set_aside
        return shown


def all_set_aside(number: int, entered: Mapping[int, Entered]) -> JesterRound:
    """A round that lies beyond the end of the game as it now stands."""
    return JesterRound(number, asked=(), scores={}, set_aside=entered, complete=True, gains={})
