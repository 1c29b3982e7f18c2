"""King's Court as the table sees it: house rules, standings and records."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from msgspec.structs import replace

from companion.games.actions import Move, Names
from companion.games.court import checks, draw, fitting, notepad, placing, prompts, seating, tally
from companion.games.court.moves import (
    AppDraw,
    ConfirmSwap,
    CorrectHand,
    Draw,
    Finish,
    Order,
    Step,
)
from companion.games.court.prints import PRINTS
from companion.games.court.ranks import court_ranks, squire_number
from companion.games.court.rules import HOUSE_RULES, PRESIDENT, card_order, decks_for, goal_of
from companion.games.court.state import CourtState, Hand
from companion.games.court.tools import REFEREE, SWAP_HELPER
from companion.games.decks import AddDeck
from companion.games.game import Audience, Chart, Feat, Game, RoundResult, Shuffle, Unfinished
from companion.games.house_rules import HouseRule, Rules
from companion.games.notepad import NotepadRules, NotepadStart
from companion.games.outcome import Standing
from companion.games.roles import hat_name
from companion.games.rounding import to_tenths
from companion.games.words import Phrase, say

HANDS_WON = Feat(say("Hands won"), sum)
LONGEST_REIGN = Feat(say("Longest reign"), max)
TIMES_AS_JESTER = Feat(say("Times as Jester"), sum)
COMEBACKS = Feat(say("From Jester to King"), sum)
_POINTS = say("Points")
_AVERAGE = say("Average finish")
_ROWS_IN_VIEW = 6
_STEP_LABELS = {
    "deal": say("Cards dealt"),
    "king_swap": say("King’s swap"),
    "prince_swap": say("Prince’s swap"),
}


class ChecklistItem(NamedTuple):
    step: str
    label: Phrase
    done: bool
    # By the house rule, the two who must each confirm it, once they are known.
    confirmers: tuple[int, ...] | None


class Court(CourtState, frozen=True, kw_only=True, tag="court"):
    name = say("King’s Court")
    blurb = say("Shed your cards first and keep the crown.")
    emblem = "king"
    tools = (REFEREE, SWAP_HELPER)
    prints = PRINTS
    score_label = say("Wins")
    moves = (Draw, AppDraw, Order, Step, ConfirmSwap, Finish, CorrectHand, AddDeck)
    house_rules = HOUSE_RULES
    presets = (PRESIDENT,)
    rules_version = 2

    @classmethod
    def earlier_versions(cls) -> tuple[type[Game], ...]:
        return (_CourtVersion1,)

    @classmethod
    def check_start(cls, players: Sequence[int], given: Mapping[str, object]) -> Rules:
        # Those beyond the most that can play may be able to take turns.
        rules = super().check_start(players[: cls.most_players], given)
        fitting.check_start(len(players), rules)
        return rules

    @classmethod
    def fitted(cls, players: int, rules: Rules) -> Rules:
        return fitting.fitted(players, rules)

    @classmethod
    def start_told(cls, players: int, rules: Rules) -> list[Phrase]:
        return cls.unusual_told(rules | {"decks": decks_for(players, rules)})

    @classmethod
    def unusual_told(cls, rules: Rules) -> list[Phrase]:
        # One deck goes without saying.
        return super().unusual_told(rules | {"decks": None} if rules.get("decks") == 1 else rules)

    @classmethod
    def rule_told(cls, rule: HouseRule, rules: Rules) -> Phrase:
        if rule.name == "target":
            return say("It ends when someone reaches %(target)s", target=goal_of(rules))
        return super().rule_told(rule, rules)

    @staticmethod
    def strongest_first(rules: Rules) -> tuple[str, ...]:
        return card_order(rules)[::-1]

    def check_rules(self, changed: Rules, names: Names) -> None:
        fitting.check_change(self, changed)

    def unfinished(self, names: Names) -> Unfinished | None:
        if self.over or not self.gone_out:
            return None
        question = say(
            "%(name)s went out first in hand %(hand)s, but it is not finished. Does it count?",
            name=names[self.gone_out[0]],
            hand=self.hand,
        )
        return Unfinished(self.hand, question, say("Count the win"), say("Leave the hand out"))

    def with_chance(self, move: Move, shuffle: Shuffle) -> Move:
        if isinstance(move, AppDraw) and self.drawing:
            return replace(move, cards=tuple(draw.draw_the_rest(self.draws, shuffle, self.decks)))
        return move

    def check(self, move: Move, names: Names) -> Move | None:
        return checks.check(self, move, names)

    @cached_property
    def played(self) -> tuple[Hand, ...]:
        """The finished hands, and this one as soon as someone has won it."""
        return (*self.hands, Hand(self.dealt, self.gone_out)) if self.gone_out else self.hands

    @cached_property
    def reigns(self) -> dict[int, int]:
        longest = dict.fromkeys(self.everyone, 0)
        for player, run in groupby(hand.order[0] for hand in self.played):
            longest[player] = max(longest[player], len(list(run)))
        return longest

    @cached_property
    def wins(self) -> dict[int, int]:
        won = Counter(hand.order[0] for hand in self.played)
        return {player: won[player] for player in self.everyone}

    @property
    def by_points(self) -> bool:
        return self.rules["scoring"] == "points"

    def points_in(self, number: int) -> dict[int, int]:
        """What a played hand gave those who went out in it."""
        still_in = len(self.still_in) if number == self.hand else 0
        return tally.points_in(self.played[number - 1].order, still_in)

    @cached_property
    def points(self) -> dict[int, int]:
        totals = dict.fromkeys(self.everyone, 0)
        for number in range(1, len(self.played) + 1):
            for player, points in self.points_in(number).items():
                totals[player] += points
        return totals

    @cached_property
    def average_finishes(self) -> dict[int, float]:
        """What orders those who share a place, which it does only where reigns count."""
        return {} if self.by_points else placing.average_finishes(self.played)

    def _merits(self) -> placing.Merits:
        if self.by_points:
            return {player: (points,) for player, points in self.points.items()}
        return {player: (self.reigns[player], wins) for player, wins in self.wins.items()}

    def _contenders(self) -> set[int]:
        return placing.contenders(self, self.played)

    @cached_property
    def standings(self) -> list[Standing]:
        crowned = self.over and bool(self.played)
        rows = placing.listed(
            self._merits(), self._contenders(), self.average_finishes, crowned=crowned
        )
        return [row for row in rows if row.player not in self.forgotten]

    def columns(self) -> Mapping[Phrase, Mapping[int, int]]:
        if self.by_points:
            return {_POINTS: self.points}
        return {LONGEST_REIGN.label: self.reigns, self.score_label: self.wins}

    @cached_property
    def deciding_column(self) -> tuple[Phrase, Mapping[int, int]]:
        return next(iter(self.columns().items()))

    def tie_columns(self) -> Mapping[Phrase, Mapping[int, float]]:
        places = [row.place for row in self.standings if row.place]
        if not self.average_finishes or len(set(places)) == len(places):
            return {}
        return {
            _AVERAGE: {player: to_tenths(mean) for player, mean in self.average_finishes.items()}
        }

    def why_crowned(self, names: Names) -> Phrase | None:
        if not self.winners:
            return None
        return placing.why_crowned(self._merits(), self.standings, names)

    def hat_name(self, player: int, role: str) -> Phrase:
        if player not in self.seats or role != "squire":
            return super().hat_name(player, role)
        return hat_name(role, squire_number(self.seats.index(player), len(self.seats)))

    @property
    def former_seats(self) -> dict[int, tuple[int, str]]:
        return seating.former_seats(self)

    @cached_property
    def chairs(self) -> list[seating.Chair]:
        return seating.chairs(self)

    @property
    def gone_with_a_score(self) -> list[int]:
        """Those who have left, and whose wins or points stay on the board."""
        gone = self.departures
        return [p for p in gone if self.wins[p] or (self.by_points and self.points[p])]

    @property
    def is_large(self) -> bool:
        """Whether a phone has too little room for all the seats."""
        return len(self.seats) > _ROWS_IN_VIEW

    @property
    def chapter(self) -> Phrase:
        if hands := self.rules["hands"]:
            return say("Hand %(hand)s of %(hands)s", hand=self.hand, hands=hands)
        return say("Hand %(hand)s", hand=self.hand)

    @property
    def topic(self) -> str:
        return "crown" if self.over else self.next_step or self.phase

    @cached_property
    def draw_is_open(self) -> bool:
        """Whether a card can still be drawn or changed."""
        return self.drawing or seating.draw_decides(self)

    def checklist(self) -> list[ChecklistItem]:
        """The steps before this hand. Each keeps its place once it is done."""
        needs_both = self.rules["confirm"] == "both"
        return [
            ChecklistItem(
                step,
                label=_STEP_LABELS[step],
                done=number < self.steps_done,
                confirmers=self._confirmers(step) if needs_both and step != "deal" else None,
            )
            for number, step in enumerate(self.steps)
        ]

    def _confirmers(self, step: str) -> tuple[int, ...]:
        return self.sides(step) if len(self.seats) >= self.fewest_players else ()

    def prompt(self, to: Audience) -> Phrase:
        return prompts.prompt(self, to)

    def notepad_rules(self) -> NotepadRules:
        return notepad.rules(self, LONGEST_REIGN.label)

    def notepad_start(self) -> NotepadStart | None:
        unplaced = [row.player for row in self.standings if not row.place]
        return notepad.start(self, unplaced)

    def skipped_before(self, move: Move) -> Move | None:
        return notepad.skipped_before(self, move)

    def role_of(self, player: int) -> str | None:
        return super().role_of(player) if self.over else self.ranks.get(player)

    def public(self) -> dict[str, object]:
        return {
            "phase": self.phase,
            "hand": self.hand,
            "deal": self.deal,
            "waiting_for": [player for player in self.draws if player in self.owed],
            "next_step": self.next_step,
            "ranks": [{"player": player, "rank": rank} for player, rank in self.ranks.items()],
            "standings": self._public_standings(),
            "draws": [{"player": player, "cards": cards} for player, cards in self.draws.items()],
            "confirmed": self.confirmed,
            "gone_out": self.gone_out,
            "hands": [hand.order for hand in self.hands],
            "half_played": {"hand": self.hand, "order": self.gone_out} if self.gone_out else None,
            "queue": self.queue,
        }

    def _public_standings(self) -> list[dict[str, object]]:
        # Programs get those who share a place in the order in which they joined.
        rows = sorted(
            self.standings_of_all_ids,
            key=lambda row: (not row.place, row.place or 0, self.everyone.index(row.player)),
        )
        return [
            {
                "player": row.player,
                "wins": self.wins[row.player],
                "longest_reign": self.reigns[row.player],
                "place": row.place,
                **({"points": row.score} if self.by_points else {}),
            }
            for row in rows
        ]

    def results(self) -> Iterator[RoundResult]:
        for number, hand in enumerate(self.played, 1):
            points = self.points_in(number) if self.by_points else {}
            for player, rank in zip(hand.dealt, court_ranks(len(hand.dealt)), strict=True):
                place = hand.order.index(player) + 1 if player in hand.order else None
                yield RoundResult(number, player, points.get(player), role=rank, place=place)

    def chart(self) -> Chart:
        lines: dict[int, list[int | None]] = {
            row.player: [None] * len(self.played) for row in self.standings
        }
        for result in self.results():
            lines[result.player][result.round - 1] = result.place
        return Chart(say("Place in each hand"), lines, low_is_up=True)

    def feats(self) -> Mapping[Feat, Mapping[int, int]]:
        jesters = Counter(hand.dealt[-1] for hand in self.played)
        risen = Counter(hand.order[0] for hand in self.played if hand.order[0] == hand.dealt[-1])
        return {
            HANDS_WON: self.wins,
            LONGEST_REIGN: self.reigns,
            TIMES_AS_JESTER: {player: jesters[player] for player in self.everyone},
            COMEBACKS: {player: risen[player] for player in self.everyone},
        }


class _CourtVersion1(Court, frozen=True, kw_only=True, tag="court"):
    """Everyone had a place, even those who had only waited or had long gone."""

    rules_version = 1

    def _contenders(self) -> set[int]:
        return set(self.everyone)
