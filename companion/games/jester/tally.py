"""Who plays each round of Kill the Jester, what counts, and when the game is played out."""

from dataclasses import replace
from itertools import count
from typing import ClassVar

from msgspec import Struct, field

from companion.games.jester.rounds import JesterRound, all_set_aside
from companion.games.rounds import Tally, unless_complete
from companion.games.sheet import SheetGame

SURVIVOR_BONUS = 10


class Departure(Struct, frozen=True, omit_defaults=True):
    """Kept even when it changes nothing, because a correction may bring the player back in."""

    # The first round that the player is not asked for.
    round: int
    mid_round: bool = False
    after_game: bool = False


class JesterSheet(SheetGame[JesterRound], frozen=True, kw_only=True):
    survivor_bonus: ClassVar[int] = SURVIVOR_BONUS

    # All who were named in each round. The earliest who is still alive counts, so that
    # taking a correction back restores the game as it was.
    jesters: tuple[tuple[int, ...], ...] = ()
    departures: dict[int, Departure] = field(default_factory=dict)
    # Whether the table ended it without the unfinished round, as a Pacifist game always ends.
    leaves_out: bool = False

    @property
    def pacifist(self) -> bool:
        return self.rules["mode"] == "pacifist"

    def named_in(self, number: int) -> tuple[int, ...]:
        return self.jesters[number - 1] if number <= len(self.jesters) else ()

    def is_left_out(self, round_: JesterRound) -> bool:
        return bool(self.ended_in) and (self.pacifist or self.leaves_out) and not round_.complete

    def unused_jester(self, round_: JesterRound) -> int | None:
        """Who was named in a round that has no Jester who counts."""
        if round_.jester:
            return round_.jester if self.is_left_out(round_) else None
        return next((p for p in round_.jesters_set_aside if p not in self.forgotten), None)

    @property
    def round_reached(self) -> int:
        """The round in play, or at the end the last that counts."""
        counting = (each for each in self.rounds[: self.round] if not self.is_left_out(each))
        return max((each.number for each in counting), default=1) if self.over else self.round

    def work_out(self) -> Tally[JesterRound]:
        written = max(len(self.entered), len(self.jesters))
        rounds: list[JesterRound] = []
        killed: set[int] = set()
        gone: set[int] = set()
        for number in count(1):
            alive = tuple(player for player in self.players if player not in killed)
            gone |= self._leaving(number, alive, after_game=False)
            round_ = self._round(number, alive, gone)
            # Leaving after the game only matters once a correction has made it longer.
            late = self._leaving(number, alive, after_game=True)
            if late and not self._ends_before(round_) and not self.ended_in:
                gone |= late
                round_ = self._round(number, alive, gone)
            if self._ends_before(round_):
                break
            rounds.append(round_)
            if round_.jester and not self.pacifist:
                killed.add(round_.jester)
                gone -= {round_.jester} & set(round_.asked)
            if number > written:
                break
        played_out = all(each.complete for each in rounds)
        survivors = round_.asked if played_out and not self.pacifist else ()
        if self.ended_in and (self.pacifist or self.leaves_out):
            rounds = [unless_complete(each) for each in rounds]
        rounds += [self._unplayed(number) for number in range(len(rounds) + 1, written + 1)]
        return Tally(
            rounds,
            played_out,
            dropouts=frozenset(gone),
            bonus=dict.fromkeys(survivors, self.survivor_bonus),
            killed=frozenset(killed),
        )

    def _leaving(self, number: int, alive: tuple[int, ...], *, after_game: bool) -> set[int]:
        return {
            player
            for player, left in self.departures.items()
            if player in alive and left.round == number and left.after_game == after_game
        }

    def _round(self, number: int, alive: tuple[int, ...], gone: set[int]) -> JesterRound:
        entered, named = self.entered_in(number), self.named_in(number)
        scores = {player: entry for player, entry in entered.items() if player in alive}
        jester = next((player for player in named if player in alive), None)
        # Whoever drew the joker was killed before they left, whichever was tapped first.
        fell = (
            jester if jester and not self.pacifist and self._left_during(jester, number) else None
        )
        asked = tuple(player for player in alive if player not in gone or player == fell)
        zeroed = jester if self.rules["jester_scores"] == "zero" else None
        return JesterRound(
            number,
            asked,
            scores,
            set_aside={player: entry for player, entry in entered.items() if player not in alive},
            complete=not asked or (jester is not None and all(p in scores for p in asked)),
            gains={p: 0 if p == zeroed else entry.points for p, entry in scores.items()},
            jester=jester,
            jesters_set_aside=tuple(player for player in named if player != jester),
            may_be_jester=tuple(p for p in alive if p in asked or self._left_during(p, number)),
        )

    def _left_during(self, player: int, number: int) -> bool:
        left = self.departures.get(player)
        return left is not None and left.round == number and left.mid_round

    def _ends_before(self, round_: JesterRound) -> bool:
        if self.pacifist and round_.number > int(self.rules["rounds"] or 0):
            return True
        if len(round_.asked) > (0 if self.pacifist else 1):
            return False
        return not (round_.begun and round_.may_be_jester != round_.asked)

    def _unplayed(self, number: int) -> JesterRound:
        round_ = all_set_aside(number, self.entered_in(number))
        return replace(round_, jesters_set_aside=self.named_in(number))
