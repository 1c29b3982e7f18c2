"""Which games a table is offered, and what one tap on Start would begin."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from msgspec.structs import replace

from companion.games.actions import Names
from companion.games.game import Game
from companion.games.house_rules import Rules
from companion.games.refusals import Refusal
from companion.games.registry import CATCH_ALL_KIND, GAMES, LEADING_KINDS
from companion.games.sides import Sides, checked_sides, opposite
from companion.games.words import Phrase, say
from companion.table.setups import Setup, distinct, ready_setups
from companion.table.state import Table
from companion.web.forms import write_action

__all__ = ()


@dataclass(frozen=True)
class StartOffer:
    setup: Setup
    players: Sequence[int]
    is_everyone: bool = True
    # Those who were still waiting for a seat when the same game ended.
    queue: Sequence[int] = ()

    @property
    def game(self) -> type[Game]:
        return GAMES[self.setup.kind]

    @cached_property
    def rules(self) -> Rules:
        return self.game.fitted(len(self.players), self.game.usual_rules() | self.setup.rules)

    @cached_property
    def _has_the_same_sides(self) -> bool:
        return sorted(p for side in self.setup.sides for p in side) == sorted(self.players)

    @property
    def needs_new_sides(self) -> bool:
        return bool(self.setup.sides) and not self._has_the_same_sides

    @property
    def sides(self) -> Sides:
        if self._has_the_same_sides:
            return self.setup.sides
        # A game that has no name and needs no sides may be another one altogether.
        return opposite(
            self.players, self.setup.side_count if self.setup.is_named else self.game.side_count
        )

    @property
    def needs_more(self) -> bool:
        return len(self.players) < max(self.game.fewest_players, self.setup.side_count)

    @cached_property
    def obstacle(self) -> Phrase | None:
        """Why these players can't start it."""
        try:
            self.game.check_start(self.players, self.rules)
            if self.sides and not self._has_the_same_sides:
                checked_sides(self.players, len(self.sides), None)
        except Refusal as refusal:
            return refusal.reason
        return None

    def told(self, names: Names) -> list[Phrase]:
        """What differs from the usual."""
        told = self.game.start_told(len(self.players), self.rules)
        sides = [[names[player] for player in side] for side in self.sides]
        if len(sides) == 2:
            return [*told, say("%(some)s against %(others)s", some=sides[0], others=sides[1])]
        return told + [say("%(names)s play together", names=side) for side in sides if side[1:]]

    def action(self, **variant: object) -> str:
        rules = self.game.unusual(self.rules)
        who = {"players": None if self.is_everyone else self.players, "queue": self.queue or None}
        sides = _side_fields(self.sides)
        return write_action("start", rules | variant, kind=self.setup.kind, **who, **sides)

    @property
    def fields(self) -> dict[str, object]:
        """For the form in which it can be changed first."""
        # Sides that the seating gives must follow whoever is ticked there.
        by_seating = self.game.side_count and not self._has_the_same_sides
        return self._rule_fields | _side_fields(() if by_seating else self.sides)

    @property
    def fields_as_last_time(self) -> dict[str, object]:
        return self._rule_fields | _side_fields(self.setup.sides)

    @property
    def _rule_fields(self) -> dict[str, object]:
        return {f"rule.{name}": value for name, value in self.setup.rules.items()}


def _side_fields(sides: Sides) -> dict[str, object]:
    """Someone who plays alone has no number."""
    together = [side for side in sides if side[1:]]
    numbers = {player: number for number, side in enumerate(together, 1) for player in side}
    return {f"side.{p}": numbers.get(p, "") for side in sides for p in side}


def _always_shown(table: Table) -> list[Setup]:
    return [table.setup_for(GAMES[kind]) for kind in (*LEADING_KINDS, CATCH_ALL_KIND)]


def _as_of_today(table: Table, setup: Setup) -> Setup:
    """Its sides may hold names that have been merged since."""
    if not table.merged:
        return setup
    return replace(setup, sides=tuple(tuple(map(table.today, side)) for side in setup.sides))


def _offer(table: Table, setup: Setup, players: Sequence[int]) -> StartOffer:
    last = table.game
    queue = last.queue_again(players) if last and last.kind() == setup.kind else ()
    return StartOffer(_as_of_today(table, setup), players, players == table.present, queue)


def first_offers(table: Table) -> list[StartOffer]:
    *leading, catch_all = _always_shown(table)
    played = [each for each in table.recent_setups if each.key != catch_all.key]
    return [_offer(table, each, table.present) for each in distinct([*leading, *played, catch_all])]


def further_offers(table: Table, past: Iterable[Table]) -> list[StartOffer]:
    """Every other game, then all else that the table has played, then the ready set-ups."""
    shown = {each.key for each in _always_shown(table)}
    played = [each.setup for each in past if each.setup][::-1]
    setups = distinct([*map(table.setup_for, GAMES.values()), *played, *ready_setups()])
    return [_offer(table, each, table.present) for each in setups if each.key not in shown]


def offer_again(table: Table) -> StartOffer | None:
    return _offer(table, table.setup, table.playing) if table.setup else None
