"""What games that are scored round by round have in common."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import ClassVar, Self

from msgspec.structs import replace

from companion.games.actions import Move, Names
from companion.games.game import Audience, Chart, Game, RoundResult, Standing, places
from companion.games.refusals import AgainstRules, disagreement, game_over
from companion.games.rounds import Entered, Round, Tally
from companion.games.scores import ClearScore, Score, with_points
from companion.games.words import Phrase, say, say_count


class SheetGame(Game, frozen=True, kw_only=True):
    score_label = say("Total")
    takes_cards: ClassVar[bool] = False
    takes_negatives: ClassVar[bool] = False

    players: tuple[int, ...]
    entered: tuple[dict[int, Entered], ...] = ()
    # Once the table has ended the game: the first round that was not played through.
    ended_in: int | None = None

    def work_out(self) -> Tally:
        raise NotImplementedError

    def check_points(self, move: Score, points: int, round_: Round, names: Names) -> None:
        raise NotImplementedError

    def title_for(self, player: int, place: int) -> str | None:
        raise NotImplementedError

    def merit(self, total: int) -> int:
        return total

    @cached_property
    def tally(self) -> Tally:
        return self.work_out()

    @cached_property
    def over(self) -> bool:
        return self.tally.played_out or self.ended_in is not None

    @cached_property
    def rounds(self) -> Sequence[Round]:
        """The sheet: all rounds up to the last that has anything in it."""
        rounds = self.tally.rounds
        return rounds[: max((each.number for each in rounds if not each.blank), default=0)]

    @cached_property
    def open_round(self) -> Round | None:
        return None if self.over else next(r for r in self.tally.rounds if not r.complete)

    @cached_property
    def round(self) -> int:
        if self.open_round:
            return self.open_round.number
        return max((each.number for each in self.rounds if each.scores or each.jester), default=1)

    @cached_property
    def standings(self) -> list[Standing]:
        totals = {player: self.tally.bonus.get(player, 0) for player in self.players}
        for each in self.rounds:
            for player, gain in each.gains.items():
                totals[player] += gain
        dropouts = self.tally.dropouts
        placed = places({p: (self.merit(totals[p]),) for p in self.players if p not in dropouts})
        return [
            Standing(p, place, totals[p], self.title_for(p, place) if self.over else None)
            for p, place in placed.items()
        ] + [Standing(p, None, totals[p]) for p in self.players if p in dropouts]

    def prompt(self, to: Audience) -> Phrase:
        missing = self.open_round.missing if self.open_round else ()
        names = to.names_in_turn(missing)
        if not names:
            return say("Waiting for someone to join.")
        if to.me not in missing:
            return say_count(
                "Waiting for the score of %(names)s.",
                "Waiting for the scores of %(names)s.",
                len(names),
                names=names,
            )
        if len(names) > 1:
            return say("Enter your score. Also waiting for %(names)s.", names=names[1:])
        return say("Enter your score.")

    def ended(self) -> Self:
        last_is_open = bool(self.rounds) and not self.rounds[-1].complete
        return replace(self, ended_in=len(self.rounds) + (not last_is_open))

    def first_round_after(self, player: int) -> int:
        """The first round that someone who leaves now misses.

        A correction may have reopened a round that lies before those they have played.
        """
        played = (each.number + each.complete for each in self.rounds if player in each.scores)
        return max([self.round, *played])

    def entered_in(self, number: int) -> dict[int, Entered]:
        return self.entered[number - 1] if number <= len(self.entered) else {}

    def reachable_round(self, number: int, *, filling_blank: bool) -> Round:
        """The round, if it is one that can be written in."""
        if not 1 <= number <= max(self.round, len(self.rounds)):
            if self.over:
                raise game_over()
            raise AgainstRules(say("The table is at round %(round)s.", round=self.round))
        if filling_blank and self.ended_in is not None and number >= self.ended_in:
            raise game_over()
        if number > len(self.tally.rounds):
            raise game_over()
        return self.tally.rounds[number - 1]

    def check(self, move: Move, names: Names) -> Move | None:
        if not isinstance(move, Score | ClearScore):
            return None
        if isinstance(move, Score):
            move = with_points(move)
        points = move.points if isinstance(move, Score) else None
        blank = move.round < 1 or move.player not in self.entered_in(move.round)
        round_ = self.reachable_round(move.round, filling_blank=blank)
        name = names[move.player]
        if move.player not in round_.scores and move.player not in round_.asked:
            raise AgainstRules(not_in_round(name, move.round))
        held = None if blank else self.entered_in(move.round)[move.player].points
        if held == points:
            return None
        if move.was != held:
            raise disagreement(
                say("Round %(round)s, %(name)s", round=move.round, name=name),
                _or_blank(held),
                _or_blank(points),
                replace(move, was=held),
            )
        if isinstance(move, Score) and points is not None:
            self.check_points(move, points, round_, names)
        else:
            # What is cleared must be possible to enter again.
            self.reachable_round(move.round, filling_blank=True)
        return move

    def apply(self, move: Move) -> Self:
        if not isinstance(move, Score | ClearScore):
            return self
        entered = list(self.entered) + [{} for _ in range(move.round - len(self.entered))]
        scores = entered[move.round - 1] = dict(entered[move.round - 1])
        if isinstance(move, Score):
            scores[move.player] = Entered(move.points or 0, move.cards or ())
        else:
            scores.pop(move.player, None)
        return replace(self, entered=tuple(entered))

    def public(self) -> dict[str, object]:
        return {
            "round": self.round,
            "waiting_for": self.open_round.missing if self.open_round else (),
            "rounds": [each.public() for each in self.rounds],
            "standings": [
                {
                    "player": row.player,
                    "total": row.score,
                    "place": row.place,
                    "title": row.title,
                    "out": row.player in self.tally.killed,
                }
                for row in self.standings
            ],
        }

    def results(self) -> Iterator[RoundResult]:
        for each in self.rounds:
            for player in self.players:
                entry = each.scores.get(player) or each.set_aside.get(player)
                role = "jester" if player == each.jester else None
                if entry:
                    counted = each.gains.get(player) == entry.points
                    yield RoundResult(each.number, player, entry.points, role, counted=counted)
                elif role:
                    yield RoundResult(each.number, player, role=role)

    def chart(self) -> Chart:
        played = [each for each in self.rounds if each.scores]
        lines: dict[int, list[int | None]] = {}
        for row in self.standings:
            total = 0
            line = lines[row.player] = []
            for each in played:
                total += each.gains.get(row.player, 0)
                line.append(total)
            if line:
                line[-1] = row.score
        return Chart(say("Running totals"), lines)

    def best_rounds(self) -> dict[int, int]:
        gains = {p: [r.gains[p] for r in self.rounds if p in r.gains] for p in self.players}
        return {player: max(each, key=self.merit) for player, each in gains.items() if each}


def not_in_round(name: str, number: int) -> Phrase:
    return say("%(name)s is not playing in round %(round)s.", name=name, round=number)


def _or_blank(points: int | None) -> int | Phrase:
    return say("no score") if points is None else points
