"""King's Court as the table sees it: house rules, standings and records."""

from collections import Counter
from collections.abc import Iterator, Mapping
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from msgspec.structs import replace

from companion.games.actions import Move, Names
from companion.games.court import checks, draw, prompts, seating
from companion.games.court.moves import AppDraw, ConfirmSwap, CorrectHand, Draw, Finish, Order, Step
from companion.games.court.prints import PRINTS
from companion.games.court.ranks import court_ranks
from companion.games.court.rules import HOUSE_RULES, PRESIDENT
from companion.games.court.state import CourtState, Hand
from companion.games.court.tools import REFEREE, SWAP_HELPER
from companion.games.game import Audience, Chart, Feat, RoundResult, Shuffle
from companion.games.outcome import Standing, places
from companion.games.words import Phrase, say

HANDS_WON = Feat(say("Hands won"), sum)
LONGEST_REIGN = Feat(say("Longest reign"), max)
TIMES_AS_JESTER = Feat(say("Times as Jester"), sum)
COMEBACKS = Feat(say("From Jester to King"), sum)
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
    moves = (Draw, AppDraw, Order, Step, ConfirmSwap, Finish, CorrectHand)
    house_rules = HOUSE_RULES
    presets = (PRESIDENT,)

    def with_chance(self, move: Move, shuffle: Shuffle) -> Move:
        if isinstance(move, AppDraw) and self.drawing:
            return replace(move, cards=tuple(draw.draw_the_rest(self.draws, shuffle)))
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
    def standings(self) -> list[Standing]:
        wins = Counter(hand.order[0] for hand in self.played)
        placed = places({player: (self.reigns[player], wins[player]) for player in self.everyone})
        crowned = self.over and bool(wins)
        return [
            Standing(player, place, wins[player], "king" if crowned and place == 1 else None)
            for player, place in placed.items()
        ]

    def columns(self) -> Mapping[Phrase, Mapping[int, int]]:
        return {LONGEST_REIGN.label: self.reigns, **super().columns()}

    @property
    def former_seats(self) -> dict[int, tuple[int, str]]:
        return seating.former_seats(self)

    @cached_property
    def chairs(self) -> list[seating.Chair]:
        return seating.chairs(self)

    @property
    def topic(self) -> str:
        return "crown" if self.over else self.next_step or self.phase

    @property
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
            "standings": [
                {
                    "player": row.player,
                    "wins": row.score,
                    "longest_reign": self.reigns[row.player],
                    "place": row.place,
                }
                for row in self.standings
            ],
            "draws": [{"player": player, "cards": cards} for player, cards in self.draws.items()],
            "confirmed": self.confirmed,
            "gone_out": self.gone_out,
            "hands": [hand.order for hand in self.hands],
            "queue": self.queue,
        }

    def results(self) -> Iterator[RoundResult]:
        for number, hand in enumerate(self.played, 1):
            for player, rank in zip(hand.dealt, court_ranks(len(hand.dealt)), strict=True):
                place = hand.order.index(player) + 1 if player in hand.order else None
                yield RoundResult(number, player, role=rank, place=place)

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
            HANDS_WON: {row.player: row.score for row in self.standings},
            LONGEST_REIGN: self.reigns,
            TIMES_AS_JESTER: {player: jesters[player] for player in self.everyone},
            COMEBACKS: {player: risen[player] for player in self.everyone},
        }
