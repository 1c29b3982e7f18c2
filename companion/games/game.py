"""What the table needs from a game. A game is an immutable value."""

from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import ClassVar, NamedTuple, Self, TypeAlias

from msgspec import Struct

from companion.games import house_rules
from companion.games.actions import Move, Names
from companion.games.house_rules import HouseRule, Rules
from companion.games.prints import Prints
from companion.games.refusals import AgainstRules
from companion.games.roles import styled
from companion.games.words import Phrase, say

Shuffle: TypeAlias = Callable[[list[str]], None]


class Audience(NamedTuple):
    """Whom a prompt is for."""

    me: int | None
    names: Names
    seating: Iterable[int]
    first_shuffler: int | None = None

    def in_turn(self, players: Container[int]) -> list[int]:
        """In seating order, but beginning with the phone's own player."""
        others = [player for player in self.seating if player in players and player != self.me]
        return [self.me, *others] if self.me and self.me in players else others

    def names_in_turn(self, players: Container[int]) -> list[str]:
        return [self.names[player] for player in self.in_turn(players)]


class Standing(NamedTuple):
    player: int
    place: int | None
    score: int
    title: str | None = None


class Feat(NamedTuple):
    """A column of the hall of fame, and how the figures of several games become one."""

    label: Phrase
    combine: Callable[[Iterable[int]], int]


class RoundResult(NamedTuple):
    """One player's part in one round or hand."""

    round: int
    player: int
    points: int | None = None
    role: str | None = None
    place: int | None = None
    counted: bool = True


class Chart(NamedTuple):
    """One line per player, with a gap where they did not play."""

    title: Phrase
    lines: Mapping[int, Sequence[int | None]]
    low_is_up: bool = False


class Game(Struct, frozen=True, kw_only=True, dict=True, tag_field="kind"):
    name: ClassVar[Phrase]
    blurb: ClassVar[Phrase]
    emblem: ClassVar[str]
    score_label: ClassVar[Phrase]
    fewest_players: ClassVar[int]
    most_players: ClassVar[int]
    house_rules: ClassVar[tuple[HouseRule, ...]]
    # The house rule, if any, whose values each get a start button of their own.
    variant_rule: ClassVar[str | None] = None
    moves: ClassVar[tuple[type[Move], ...]]
    prints: ClassVar[Prints] = Prints()

    rules: Rules

    @classmethod
    def kind(cls) -> str:
        return str(cls.__struct_config__.tag)

    @classmethod
    def check_start(cls, players: Sequence[int], given: Mapping[str, object]) -> Rules:
        rules = house_rules.complete(cls.house_rules, given)
        if not cls.fewest_players <= len(players) <= cls.most_players:
            raise AgainstRules(
                say(
                    "%(game)s takes %(fewest)s to %(most)s players, and the table has %(here)s. "
                    "Add someone, or let someone sit out, under Players.",
                    game=cls.name,
                    fewest=cls.fewest_players,
                    most=cls.most_players,
                    here=len(players),
                )
            )
        return rules

    @classmethod
    def rules_from_form(cls, fields: Mapping[str, str]) -> Rules:
        return {
            rule.name: rule.from_form(fields[rule.name])
            for rule in cls.house_rules
            if rule.name in fields
        }

    @classmethod
    def begin(cls, players: tuple[int, ...], rules: Rules) -> Self:
        raise NotImplementedError

    def with_chance(self, move: Move, shuffle: Shuffle) -> Move:
        """Fill in what the move leaves to chance, so that the log holds the outcome."""
        return move

    def check(self, move: Move, names: Names) -> Move | None:
        """The move as it is to be logged, or None if it repeats what holds. May refuse."""
        raise NotImplementedError

    def apply(self, move: Move) -> Self:
        """The game after an accepted move. Never refuses, so old logs always open."""
        raise NotImplementedError

    def joined(self, player: int) -> Self:
        raise NotImplementedError

    def left(self, player: int) -> Self:
        raise NotImplementedError

    def ended(self) -> Self:
        raise NotImplementedError

    @cached_property
    def over(self) -> bool:
        raise NotImplementedError

    @property
    def standings(self) -> Sequence[Standing]:
        """Best first."""
        raise NotImplementedError

    def prompt(self, to: Audience) -> Phrase:
        """What happens next in a running game, and who is being waited for."""
        raise NotImplementedError

    def verdict(self, names: Names) -> Phrase:
        winners = [names[player] for player in self.winners]
        if not winners:
            return say("The game ended with no crown.")
        if len(winners) > 1:
            return say("%(names)s share the crown!", names=winners)
        if self.standings[0].title == "ghost_king":
            return say("%(name)s rises as the Ghost King!", name=winners[0])
        return say("Long live %(name)s!", name=winners[0])

    def public(self) -> dict[str, object]:
        """This game's own part of the JSON state."""
        raise NotImplementedError

    def results(self) -> Iterator[RoundResult]:
        raise NotImplementedError

    def chart(self) -> Chart:
        raise NotImplementedError

    def feats(self) -> Mapping[Feat, Mapping[int, int]]:
        raise NotImplementedError

    def role_of(self, player: int) -> str | None:
        """The hat that this player wears just now."""
        return next((row.title for row in self.standings if row.player == player), None)

    def queenly(self, role: str) -> str:
        """The role as it is called for someone who chose Queen and Princess."""
        return styled(role, queenly=True)

    @property
    def topic(self) -> str:
        """The part of the rules page that applies just now."""
        return "crown" if self.over else "round"

    @property
    def title(self) -> Phrase | str:
        return self.name

    @property
    def family(self) -> str:
        """Games of one family are compared in the hall of fame."""
        return self.kind()

    @property
    def winners(self) -> tuple[int, ...]:
        return tuple(row.player for row in self.standings if row.place == 1 and row.title)

    def rules_told(self) -> tuple[Phrase, ...]:
        """The house rules in force that differ from the defaults."""
        return tuple(
            rule.told(self.rules[rule.name])
            for rule in self.house_rules
            if self.rules[rule.name] != rule.default
        )


def places(merits: Mapping[int, tuple[int, ...]]) -> dict[int, int]:
    """Each player's place, best first. Equals share one, and the next is skipped."""
    best_first = sorted(merits, key=merits.__getitem__, reverse=True)
    ladder = [merits[player] for player in best_first]
    return {player: ladder.index(merits[player]) + 1 for player in best_first}


def without(players: tuple[int, ...], gone: int) -> tuple[int, ...]:
    return tuple(player for player in players if player != gone)
