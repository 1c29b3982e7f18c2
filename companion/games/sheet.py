"""What games that are scored round by round have in common."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import ClassVar, Generic, Self

from msgspec.structs import replace

from companion.games.actions import Move, Names
from companion.games.game import Audience, Chart, Feat, Game, RoundResult, Unfinished
from companion.games.house_rules import Rules
from companion.games.outcome import Standing, places
from companion.games.refusals import AgainstRules, disagreement, game_over
from companion.games.rounds import AnyRound, Entered, SheetRound, Tally
from companion.games.scores import ClearScore, Score, with_points
from companion.games.sides import Side, Sides
from companion.games.words import Phrase, say, say_count

RUNNING_TOTALS = say("Running totals")
# What fits in a prompt's one line. The sheet shows who is awaited in any case.
_LETTERS_OF_NAMES = 14


class SheetGame(Game, Generic[AnyRound], frozen=True, kw_only=True):
    score_label = say("Total")
    takes_cards: ClassVar[bool] = False
    takes_negatives: ClassVar[bool] = False

    players: tuple[int, ...]
    sides: Sides = ()
    entered: tuple[dict[int, Entered], ...] = ()
    # Once the table has ended the game: the first round that was not played through.
    ended_in: int | None = None

    def work_out(self) -> Tally[AnyRound]:
        raise NotImplementedError

    def check_points(self, move: Score, points: int, round_: SheetRound, names: Names) -> None:
        raise NotImplementedError

    def title_for(self, player: int, place: int) -> str | None:
        raise NotImplementedError

    def merit(self, total: int) -> int:
        return total

    def in_sides(self, sides: Sides) -> Self:
        return replace(self, sides=sides)

    def side_of(self, player: int) -> Side:
        return next((side for side in self.sides if player in side), (player,))

    @cached_property
    def tally(self) -> Tally[AnyRound]:
        return self.work_out()

    @cached_property
    def over(self) -> bool:
        return self.tally.played_out or self.ended_in is not None

    @cached_property
    def rounds(self) -> Sequence[AnyRound]:
        """The sheet: all rounds up to the last that has anything in it."""
        rounds = self.tally.rounds
        return rounds[: next((each.number for each in reversed(rounds) if not each.blank), 0)]

    @cached_property
    def open_round(self) -> AnyRound | None:
        return None if self.over else next(r for r in self.tally.rounds if not r.complete)

    @cached_property
    def round(self) -> int:
        if self.open_round:
            return self.open_round.number
        return next((each.number for each in reversed(self.rounds) if each.begun), 1)

    @cached_property
    def totals(self) -> Mapping[int, int]:
        """Each player's own points, for those who have any."""
        totals = Counter(self.tally.bonus)
        for each in self.rounds:
            totals.update(each.gains)
        return totals

    @cached_property
    def unplaced(self) -> frozenset[int]:
        """Those who left and missed a round that counts, and at the end, all who never scored."""
        latest = next(
            (each for each in reversed(self.rounds) if each.complete and each.gains), None
        )
        unplaced = self.tally.dropouts.difference(latest.gains if latest else ())
        if not self.over:
            return unplaced
        return unplaced | {p for p in self.players if not any(p in r.gains for r in self.rounds)}

    @cached_property
    def standings(self) -> list[Standing]:
        """A side places as one, and its total stands on each of its players' lines."""
        unplaced = self.unplaced
        side_of = {player: self.side_of(player) for player in self.players}
        total = {side: sum(self.totals.get(p, 0) for p in side) for side in side_of.values()}
        still_in = [side for side in total if not unplaced.issuperset(side)]
        placed = places({side: (self.merit(total[side]),) for side in still_in})
        return [
            Standing(p, place, total[side], self.title_for(p, place) if self.over else None)
            for side, place in placed.items()
            for p in side
            if p not in unplaced
        ] + [Standing(p, None, total[side_of[p]]) for p in self.players if p in unplaced]

    def takes_part(self, player: int | None) -> bool:
        """False for someone at the table who is not in this game, or no longer."""
        return player is None or (player in self.players and player not in self.tally.dropouts)

    def prompt(self, to: Audience) -> Phrase:
        if to.me and to.me not in self.players:
            return say("You join the next game.")
        if not self.takes_part(to.me):
            return say("You missed a round, so you join the next game.")
        missing = self.open_round.missing if self.open_round else ()
        names = to.names_in_turn(missing)
        if not names:
            return say("Waiting for someone to join.")
        if to.me in missing:
            return say("Enter your score.")
        if len(names) == 1 or len("".join(names)) <= _LETTERS_OF_NAMES:
            return say("Waiting for %(names)s.", names=names)
        return say("Waiting for %(count)s scores.", count=len(names))

    def check_rules(self, changed: Rules, names: Names) -> None:
        after = self.with_rules(changed).tally.rounds
        for was, now in zip(self.rounds, after, strict=False):
            if was.begun and not (now.begun or now.asked):
                raise AgainstRules(
                    say(
                        "Round %(round)s has been played, and the game would end before it. "
                        "Choose a later end.",
                        round=was.number,
                    )
                )
            if was.scores.keys() != now.scores.keys() or (was.complete and not now.complete):
                raise AgainstRules(
                    say(
                        "By those rules, others would have played round %(round)s. "
                        "Undo that round first, or use them in the next game.",
                        round=was.number,
                    )
                )

    @property
    def _unfinished_rounds(self) -> list[AnyRound]:
        return [each for each in self.rounds if each.begun and not each.complete]

    def unfinished(self, names: Names) -> Unfinished | None:
        rounds = self._unfinished_rounds
        if not rounds:
            return None
        question = say_count(
            "Round %(rounds)s is not finished. %(lack)s",
            "Rounds %(rounds)s are not finished. %(lack)s",
            len(rounds),
            rounds=[each.number for each in rounds],
            lack=rounds[0].lack(names),
        )
        can_count = all(each.lacks_only_scores for each in rounds)
        return Unfinished(
            rounds[0].number,
            question,
            to_count=say("Count 0 for the rest") if can_count else None,
            to_leave_out=say_count("Leave the round out", "Leave the rounds out", len(rounds)),
        )

    def wound_up(self, *, count: bool) -> Self:
        game = self
        for each in self._unfinished_rounds if count else ():
            for player in each.missing:
                game = game.apply(Score(round=each.number, player=player, points=0))
        return game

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

    def reachable_round(self, number: int, *, filling_blank: bool) -> AnyRound:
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
            raise NotImplementedError(f"{type(self).__name__} does not check {move.type_name()}")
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
        return self._public_with([each.public() for each in self.rounds])

    def _public_with(self, rounds: Sequence[object]) -> dict[str, object]:
        return {
            **({"sides": self.sides} if self.sides else {}),
            "round": self.round,
            "waiting_for": self.open_round.missing if self.open_round else (),
            "rounds": rounds,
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
                role = each.role_of(player)
                if each.counts(player):
                    yield RoundResult(each.number, player, each.gains[player], role)
                elif entry:
                    yield RoundResult(each.number, player, entry.points, role, counted=False)
                elif role:
                    yield RoundResult(each.number, player, role=role)

    def chart(self) -> Chart:
        played = [each for each in self.rounds if each.scores]
        lines: dict[int, list[int | None]] = {}
        for row in self.standings:
            total, side = 0, self.side_of(row.player)
            line = lines[row.player] = []
            for each in played:
                total += sum(each.added_for(player) for player in side)
                line.append(total)
            if line:
                line[-1] = row.score
        return Chart(RUNNING_TOTALS, lines)

    def feats(self) -> Mapping[Feat, Mapping[int, int]]:
        best = max if self.merit(1) > self.merit(0) else min
        return {Feat(say("Best round"), best): self.best_rounds()}

    def best_rounds(self) -> dict[int, int]:
        gains = {p: [r.gains[p] for r in self.rounds if p in r.gains] for p in self.players}
        return {player: max(each, key=self.merit) for player, each in gains.items() if each}


def not_in_round(name: str, number: int) -> Phrase:
    return say("%(name)s is not playing in round %(round)s.", name=name, round=number)


def _or_blank(points: int | None) -> int | Phrase:
    return say("no score") if points is None else points
