"""What games that are scored round by round have in common."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import ClassVar, Generic, Self

from msgspec.structs import replace

from companion.games.actions import Move, Names
from companion.games.game import (
    Audience,
    Chart,
    Feat,
    Game,
    RoundResult,
    Unfinished,
    rekeyed,
    without,
)
from companion.games.house_rules import Rules
from companion.games.notepad import Ask, NotepadRules, NotepadStart
from companion.games.outcome import Standing, places
from companion.games.points import Points, add_up
from companion.games.refusals import AgainstRules, Conflict, Malformed, disagreement, game_over
from companion.games.rounds import AnyRound, Due, Entered, SheetRound, Tally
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
    # Decimals, and sums such as 12+5.
    takes_decimals: ClassVar[bool] = False
    # Whether `notepad_rules` tells the whole of how the game is scored.
    has_notepad: ClassVar[bool] = False

    players: tuple[int, ...]
    sides: Sides = ()
    entered: tuple[dict[int, Entered], ...] = ()
    # Once the table has ended the game: the first round that was not played through.
    ended_in: int | None = None

    def work_out(self) -> Tally[AnyRound]:
        raise NotImplementedError

    def check_points(self, move: Score, points: Points, round_: SheetRound, names: Names) -> None:
        raise NotImplementedError

    def title_for(self, player: int, place: int) -> str | None:
        raise NotImplementedError

    def merit(self, total: Points) -> Points:
        return total

    @property
    def lowest_wins(self) -> bool:
        return self.merit(1) < self.merit(0)

    def in_sides(self, sides: Sides) -> Self:
        return replace(self, sides=sides)

    @property
    def all_sides(self) -> Sides:
        return self.sides

    def forgetting(self, player: int) -> Self:
        """A side of one stays, since exports number the sides."""
        sides = tuple(without(side, player) or side for side in self.sides)
        return replace(super().forgetting(player), sides=sides)

    def with_ids(self, today: Callable[[int], int]) -> Self:
        return replace(
            super().with_ids(today),
            players=tuple(map(today, self.players)),
            sides=tuple(tuple(map(today, side)) for side in self.sides),
            entered=tuple(rekeyed(scores, today) for scores in self.entered),
        )

    def scorer_for(self, player: int) -> int:
        """Whose place on the sheet holds this player's score."""
        return player

    def sharing_score_of(self, player: int) -> list[int]:
        scorer = self.scorer_for(player)
        return [each for each in self.side_of(player) if self.scorer_for(each) == scorer]

    def has_entered(self, round_: SheetRound, players: Sequence[int]) -> bool:
        return all(self.scorer_for(player) in round_.scores for player in players)

    def scorer_names(self, names: Names) -> Names:
        # With &, a side reads as one name, also beside a verb or in a list of sides.
        joined = {
            side[0]: " & ".join(names[player] for player in self.sharing_score_of(side[0]))
            for side in self.sides
        }
        return {**names, **joined} if joined else names

    def most_in(self, number: int) -> int | None:
        """The largest entry of that round, if every entry from 0 up to it gets a key of its own."""
        return None

    def shown_gain(self, round_: SheetRound, player: int) -> Points | None:
        return round_.gains.get(player)

    @cached_property
    def due(self) -> Due | None:
        round_ = self.open_round
        if round_ is None:
            return None
        return Due(Score.type_name(), round_.number, round_.asked, round_.missing)

    @property
    def awaited(self) -> tuple[int, ...]:
        missing = self.due.missing if self.due else ()
        return tuple(player for player in self.players if self.scorer_for(player) in missing)

    def needs(self, player: int) -> bool:
        return len(self.side_of(player)) > 1 or player in self.left(player).awaited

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
    def totals(self) -> Mapping[int, Points]:
        """Each player's own points."""
        return {
            player: add_up(
                [self.tally.bonus.get(player, 0), *(r.added_for(player) for r in self.tally.rounds)]
            )
            for player in self.players
        }

    def gain_in(self, round_: SheetRound, player: int) -> Points | None:
        """The player's own, or else their side's, which stands with its first player."""
        own = round_.gains.get(player)
        return round_.gains.get(self.side_of(player)[0]) if own is None and self.sides else own

    @property
    def last_counted_round(self) -> AnyRound | None:
        return next((each for each in reversed(self.rounds) if each.complete and each.gains), None)

    @cached_property
    def unplaced(self) -> frozenset[int]:
        """Those who left and missed a round that counts, and at the end, all who never scored."""
        gone, latest = self.tally.dropouts, self.last_counted_round
        unplaced = {
            player
            for player in gone
            if gone.issuperset(self.side_of(player))
            and (latest is None or self.gain_in(latest, player) is None)
        }
        if self.over:
            unplaced |= set(self.players) - self.best_rounds().keys()
        return frozenset(unplaced)

    @cached_property
    def standings(self) -> list[Standing]:
        """A side places as one, and its total stands on each of its players' lines."""
        unplaced = self.unplaced
        side_of = {player: self.side_of(player) for player in self.players}
        total = {side: add_up(self.totals.get(p, 0) for p in side) for side in side_of.values()}
        still_in = [side for side in total if not unplaced.issuperset(side)]
        placed = places({side: (self.merit(total[side]),) for side in still_in})
        rows = [
            Standing(p, place, total[side], self.title_for(p, place) if self.over else None)
            for side, place in placed.items()
            for p in side
            if p not in unplaced
        ] + [Standing(p, None, total[side_of[p]]) for p in self.players if p in unplaced]
        return [row for row in rows if row.player not in self.forgotten]

    def takes_part(self, player: int | None) -> bool:
        """False for someone at the table who is not in this game, or no longer."""
        return player is None or (player in self.players and player not in self.tally.dropouts)

    def prompt(self, to: Audience) -> Phrase:
        if to.me and to.me not in self.players:
            return say("You join the next game.")
        if not self.takes_part(to.me):
            return say("You missed a round, so you join the next game.")
        missing = self.awaited
        names = to.names_in_turn(missing)
        if not names:
            return say("Waiting for someone to join.")
        if to.me in missing:
            return say("Enter your score.")
        count = len(set(map(self.scorer_for, missing)))
        if count == 1 or len("".join(names)) <= _LETTERS_OF_NAMES:
            return say("Waiting for %(names)s.", names=names)
        return say("Waiting for %(count)s scores.", count=count)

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
            lack=rounds[0].lack(self.scorer_names(names)),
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
            for player in self.the_rest_of(each):
                game = game.apply(Score(round=each.number, player=player, points=0))
        return game

    def the_rest_of(self, round_: AnyRound) -> list[int]:
        """Who gets 0 if it is counted as it stands. That must cost no leaver their place."""
        leavers = self.tally.dropouts - self.unplaced
        lacking = {self.scorer_for(player) for player in leavers} - round_.scores.keys()
        return sorted({*round_.missing, *lacking})

    def why_crowned(self, names: Names) -> Phrase | None:
        """Said where the sheet shows a better total than the winner's."""
        best = [self.merit(row.score) for row in self.standings if row.player in self.winners]
        passed_over = [
            names[row.player]
            for row in self.standings
            if best and row.place is None and self.merit(row.score) > max(best)
            if row.player in self.best_rounds()
        ]
        if not passed_over:
            return None
        return say("No place for %(names)s, who missed the last round.", names=passed_over)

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
        move, names = replace(move, player=self.scorer_for(move.player)), self.scorer_names(names)
        if isinstance(move, Score):
            self.check_whole(move.points)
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
            raise self._weighed(other_score_held(move, held, name), move, round_, names)
        if isinstance(move, Score) and points is not None:
            self.check_points(move, points, round_, names)
            return self.with_the_rest(move, round_, names)
        # What is cleared must be possible to enter again.
        self.reachable_round(move.round, filling_blank=True)
        return move

    def _weighed(self, conflict: Conflict, move: Move, round_: AnyRound, names: Names) -> Conflict:
        """An impossible score is not offered in place of the table's, and a wild one is doubted."""
        try:
            if isinstance(move, Score) and move.points is not None:
                self.check_points(move, move.points, round_, names)
        except AgainstRules as impossible:
            refusal = Conflict(_in_turn(conflict.reason, impossible.reason))
            refusal.way_back = say("Leave it")
            return refusal
        doubt = self.doubt(move)
        return Conflict(_in_turn(conflict.reason, doubt), conflict.offers) if doubt else conflict

    def check_whole(self, points: Points | None) -> None:
        if isinstance(points, float) and not self.takes_decimals:
            raise Malformed(say("In this game, points are whole numbers."))

    def with_the_rest(self, move: Score, round_: AnyRound, names: Names) -> Score:
        """A score that is right by itself, with whatever it decides about the round's others."""
        return replace(move, fill=False, balance=None, also=())

    def apply(self, move: Move) -> Self:
        if not isinstance(move, Score | ClearScore):
            return self
        entered = list(self.entered) + [{} for _ in range(move.round - len(self.entered))]
        scores = entered[move.round - 1] = dict(entered[move.round - 1])
        if isinstance(move, Score):
            scores[move.player] = Entered(move.points or 0, move.cards or (), move.terms)
            scores |= {player: Entered(points) for player, points in move.also}
        else:
            scores.pop(move.player, None)
        return replace(self, entered=tuple(entered))

    def notepad_rules(self) -> NotepadRules:
        return NotepadRules(
            asks=[Ask(Score.type_name(), say("Points"))],
            round_label=say("Round"),
            lowest_wins=self.lowest_wins,
        )

    def notepad_start(self) -> NotepadStart | None:
        round_, due = self.open_round, self.due
        if not (self.has_notepad and round_ and due and due.asked):
            return None
        # No new round can begin while an earlier one has a gap.
        if len(self.rounds) > round_.number:
            return None
        sides = tuple(
            dict.fromkeys(self.side_of(p) for p in self.players if p not in self.forgotten)
        )
        later = self.asked_next(due.asked)
        gone = self.tally.dropouts.union(player for player in due.asked if player not in later)
        totals: dict[int, Points | None] = {
            side[0]: add_up(self.totals.get(p, 0) - round_.gains.get(p, 0) for p in side)
            for side in sides
        }
        return NotepadStart(
            round=round_.number,
            sides=sides,
            # What a latecomer starts with depends on the totals by then.
            totals=totals | {player: None for player in later if player not in due.asked},
            asked=due.asked,
            later=None if later == list(due.asked) else later,
            entered=list(self.held_in(round_)),
            unplaced=sorted(self.unplaced),
            gone=[side[0] for side in sides if gone.issuperset(side)],
        )

    def asked_next(self, asked: Sequence[int]) -> list[int]:
        """After the open round, as far as comings and goings have decided that."""
        return list(asked)

    def held_in(self, round_: AnyRound) -> Iterator[tuple[str, int, Points]]:
        for player, entry in round_.scores.items():
            yield Score.type_name(), player, entry.points

    def public(self) -> dict[str, object]:
        return self.public_with([each.public() for each in self.rounds])

    def public_with(self, rounds: Sequence[object]) -> dict[str, object]:
        return {
            **({"sides": self.sides} if self.sides else {}),
            "round": self.round,
            "waiting_for": self.awaited,
            "rounds": rounds,
            "standings": [
                {
                    "player": row.player,
                    "total": row.score,
                    "place": row.place,
                    "title": row.title,
                    "out": row.player in self.tally.killed,
                }
                for row in self.standings_of_all_ids
            ],
        }

    def results(self) -> Iterator[RoundResult]:
        for each in self.rounds:
            for player in self.players:
                entry = each.scores.get(player) or each.set_aside.get(player)
                role, gain = each.role_of(player), self.gain_in(each, player)
                if gain is not None and (each.counts(player) or player not in each.gains):
                    yield RoundResult(each.number, player, gain, role)
                elif entry:
                    yield RoundResult(each.number, player, entry.points, role, counted=False)
                elif role:
                    yield RoundResult(each.number, player, role=role)

    def chart(self) -> Chart:
        played = [each for each in self.rounds if each.scores]
        lines: dict[int, list[Points | None]] = {}
        for row in self.standings:
            total: Points = 0
            side = self.side_of(row.player)
            line = lines[row.player] = []
            for each in played:
                total = add_up([total, *map(each.added_for, side)])
                line.append(total)
            if line:
                line[-1] = row.score
        return Chart(RUNNING_TOTALS, lines)

    def feats(self) -> Mapping[Feat, Mapping[int, Points]]:
        best = min if self.lowest_wins else max
        return {Feat(say("Best round"), best): self.best_rounds()}

    def best_rounds(self) -> dict[int, Points]:
        """For those who have a score that counts."""
        best = {}
        for player in self.players:
            gains = [self.gain_in(each, player) for each in self.rounds]
            if counted := [gain for gain in gains if gain is not None]:
                best[player] = max(counted, key=self.merit)
        return best


def not_in_round(name: str, number: int) -> Phrase:
    return say("%(name)s is not playing in round %(round)s.", name=name, round=number)


def _in_turn(first: Phrase, second: Phrase) -> Phrase:
    return say("%(first)s %(second)s", first=first, second=second)


def other_score_held(move: Score | ClearScore, held: Points | None, name: str) -> Conflict:
    sent = move.points if isinstance(move, Score) else None
    return disagreement(
        say("Round %(round)s, %(name)s", round=move.round, name=name),
        say("no score") if held is None else held,
        say("no score") if sent is None else sent,
        replace(move, was=held),
    )
