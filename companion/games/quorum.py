"""Games whose cards are all dealt before a round, and which too few can't play."""

from functools import cached_property

from msgspec.structs import replace

from companion.games.actions import Move, Names
from companion.games.game import Audience
from companion.games.notepad import NotepadRules
from companion.games.refusals import AgainstRules
from companion.games.rounds import Due
from companion.games.scores import Score
from companion.games.totals import TotalsGame
from companion.games.words import Phrase, say

__all__ = ()


class WithQuorum(TotalsGame, frozen=True, kw_only=True):
    @property
    def lacks_players(self) -> bool:
        """Then the next round waits. One that has begun keeps its players."""
        round_ = self.open_round
        return bool(round_ and not round_.begun and len(round_.asked) < self.fewest_players)

    @cached_property
    def due(self) -> Due | None:
        return None if self.lacks_players else super().due

    def prompt(self, to: Audience) -> Phrase:
        return say("Too few players are left.") if self.lacks_players else super().prompt(to)

    def check(self, move: Move, names: Names) -> Move | None:
        if isinstance(move, Score):
            self.check_quorum(move.round)
        return super().check(move, names)

    def notepad_rules(self) -> NotepadRules:
        return replace(super().notepad_rules(), fewest=self.fewest_players)

    def check_quorum(self, number: int) -> None:
        if self.lacks_players and number == self.round:
            raise AgainstRules(self.why_waiting)

    @property
    def why_waiting(self) -> Phrase:
        return say(
            "%(game)s needs %(fewest)s players. Wait until someone is back, or end the game.",
            game=self.name,
            fewest=self.fewest_players,
        )

    def first_round_after(self, player: int) -> int:
        """They hold cards in the latest round, even if a correction has reopened an earlier one."""
        return max(super().first_round_after(player), len(self.rounds))
