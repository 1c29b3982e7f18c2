"""What the table needs from a game. A game is an immutable value."""

from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from functools import cache, cached_property
from typing import ClassVar, NamedTuple, Self, TypeAlias, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from companion.games import house_rules
from companion.games.actions import Action, Move, Names
from companion.games.house_rules import HouseRule, Preset, ReadySetup, Rules
from companion.games.notepad import NotepadRules, NotepadStart
from companion.games.outcome import Outcome, Standing
from companion.games.points import Points
from companion.games.prints import Prints
from companion.games.refusals import AgainstRules
from companion.games.roles import ROLE_NAMES, styled
from companion.games.sides import Side, Sides, checked_grouping, checked_sides
from companion.games.tools import Tool
from companion.games.words import Phrase, say

Shuffle: TypeAlias = Callable[[list[str]], None]
_Value = TypeVar("_Value")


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


class Feat(NamedTuple):
    """A column of the hall of fame, and how the figures of several games become one."""

    label: Phrase
    combine: Callable[[Iterable[Points]], Points]


class RoundResult(NamedTuple):
    """One player's part in one round or hand."""

    round: int
    player: int
    points: Points | None = None
    role: str | None = None
    place: int | None = None
    counted: bool = True

    @property
    def decides(self) -> bool:
        """Whether it bears on the standings."""
        return self.counted and (self.points is not None or self.place is not None)


class Chart(NamedTuple):
    """One line per player, with a gap where they did not play."""

    title: Phrase
    lines: Mapping[int, Sequence[Points | None]]
    low_is_up: bool = False
    # The round of each point, if some rounds are left out.
    rounds: Sequence[int] = ()
    # What totals begin with.
    start: int = 0


class Unfinished(NamedTuple):
    """A round or hand that has begun. A person who ends the game is asked what becomes of it."""

    round: int
    question: Phrase
    # The buttons' labels. There is none to count a round that can't be counted as it stands.
    to_count: Phrase | None
    to_leave_out: Phrase


class Game(Struct, frozen=True, kw_only=True, dict=True, tag_field="kind"):
    """One version of one game's rules, and as an instance, where such a game stands."""

    name: ClassVar[Phrase]
    blurb: ClassVar[Phrase]
    emblem: ClassVar[str]
    score_label: ClassVar[Phrase]
    fewest_players: ClassVar[int]
    most_players: ClassVar[int]
    house_rules: ClassVar[tuple[HouseRule, ...]] = ()
    presets: ClassVar[tuple[Preset, ...]] = ()
    # Other games that this one can keep the score of, ready to start.
    ready_setups: ClassVar[tuple[ReadySetup, ...]] = ()
    # The house rule, if any, whose values each get a start button of their own.
    variant_rule: ClassVar[str | None] = None
    moves: ClassVar[tuple[type[Move], ...]]
    # How many sides it is played in. 0: each for themselves.
    side_count: ClassVar[int] = 0
    # Whether a table may group its players into any sides that it likes.
    any_sides: ClassVar[bool] = False
    tools: ClassVar[tuple[Tool, ...]] = ()
    prints: ClassVar[Prints] = Prints()
    # Raise this, and keep the old rules in `earlier_versions`, when a stored game would
    # otherwise get another result or fail its checks.
    rules_version: ClassVar[int] = 1
    # Raise this when the fields below change so that a stored state would be misread.
    state_version: ClassVar[int] = 1

    rules: Rules
    # What the table has called it afterwards.
    given_title: str = ""
    # Names that turned out to be nobody's. They keep their seats, by which hands may have been
    # sized or the deal passed on, but have no line in `standings`.
    forgotten: tuple[int, ...] = ()

    @classmethod
    def kind(cls) -> str:
        return str(cls.__struct_config__.tag)

    @classmethod
    def earlier_versions(cls) -> tuple[type["Game"], ...]:
        """A subclass for each earlier `rules_version`, which overrides what was different."""
        return ()

    @classmethod
    def versions(cls) -> tuple[type["Game"], ...]:
        return (cls, *cls.earlier_versions())

    @classmethod
    def move_named(cls, name: str) -> type[Move] | None:
        return _moves_by_name(cls).get(name)

    @classmethod
    def usual_rules(cls) -> Rules:
        return house_rules.complete(cls.house_rules, {})

    @classmethod
    def unusual(cls, rules: Rules) -> Rules:
        """Those that differ from the defaults."""
        usual = cls.usual_rules()
        return {name: value for name, value in rules.items() if value != usual[name]}

    @classmethod
    def with_added_rules(cls, logged: Rules) -> Rules:
        """The house rules of a stored game, with any that have been added since it began."""
        return {rule.name: logged.get(rule.name, rule.unlogged) for rule in cls.house_rules}

    @classmethod
    def check_sides(cls, players: Sequence[int], chosen: Sides | None) -> Sides:
        if cls.side_count:
            return checked_sides(players, cls.side_count, chosen)
        if chosen and cls.any_sides:
            return checked_grouping(players, chosen)
        if chosen:
            raise AgainstRules(say("%(game)s is not played in sides.", game=cls.name))
        return ()

    @classmethod
    def check_start(cls, players: Sequence[int], given: Mapping[str, object]) -> Rules:
        rules = house_rules.complete(cls.house_rules, given)
        if not cls.fewest_players <= len(players) <= cls.most_players:
            raise AgainstRules(cls._wrong_number(len(players)))
        return rules

    @classmethod
    def _wrong_number(cls, here: int) -> Phrase:
        if here < cls.fewest_players:
            return say(
                "%(game)s needs %(fewest)s players, not %(here)s. Add someone.",
                game=cls.name,
                fewest=cls.fewest_players,
                here=here,
            )
        return say(
            "%(game)s has room for %(most)s players, not %(here)s. Choose who plays.",
            game=cls.name,
            most=cls.most_players,
            here=here,
        )

    @classmethod
    def fitted(cls, players: int, rules: Rules) -> Rules:
        """The table's house rules, changed as far as a party of this size needs."""
        return rules

    @classmethod
    def start_told(cls, players: int, rules: Rules) -> list[Phrase]:
        """What is unusual about a game that starts so, for the start screen."""
        return cls.unusual_told({name: rules[name] for name in rules if name != cls.variant_rule})

    @classmethod
    def unusual_told(cls, rules: Rules) -> list[Phrase]:
        """Those of these rules that differ from the defaults. A preset stands for its own."""
        presets = [each for each in cls.presets if each.rules.items() <= rules.items()]
        rest = rules.keys() - {name for each in presets for name in each.rules}
        return [each.label for each in presets] + [
            cls.rule_told(rule, rules)
            for rule in cls.house_rules
            if rule.name in rest and rules[rule.name] != rule.default
        ]

    @classmethod
    def rule_told(cls, rule: HouseRule, rules: Rules) -> Phrase:
        """One of these rules, for a game in which its words depend on another."""
        return rule.told(rules[rule.name])

    @classmethod
    def rules_from_form(cls, fields: Mapping[str, str]) -> Rules:
        return house_rules.from_form(cls.house_rules, fields)

    @classmethod
    def begin(cls, players: tuple[int, ...], rules: Rules) -> Self:
        raise NotImplementedError

    def rules_again(self, chosen: Rules) -> Rules:
        """The house rules to offer next time, given those that this game was started with."""
        return chosen

    def check_rules(self, changed: Rules, names: Names) -> None:
        """Refuses house rules that the running game can't take on. Each is valid by itself."""

    def with_rules(self, changed: Rules) -> Self:
        """The running game, under these house rules and the rest of its own."""
        return replace(self, rules=self.rules | changed)

    def in_sides(self, sides: Sides) -> Self:
        """The game that has just begun, played in these sides."""
        raise NotImplementedError

    def queue_again(self, players: Sequence[int]) -> tuple[int, ...]:
        """Those of these players who are to go on waiting in the next such game, longest first."""
        return ()

    def with_queue(self, queue: Sequence[int]) -> Self:
        """The game that has just begun, in which these get a seat last, and in this order."""
        return self

    @property
    def all_sides(self) -> Sides:
        """Empty if each plays for themselves."""
        return ()

    def side_of(self, player: int) -> Side:
        return (player,)

    def sharing_score_of(self, player: int) -> list[int]:
        """The player, with any partners whose score is entered as one with theirs."""
        return [player]

    def scorer_names(self, names: Names) -> Names:
        """The same, but with the side's name for each player who holds a whole side's score."""
        return names

    def names_in(self, action: Action, names: Names) -> Names:
        """Those by which to tell of something that was done in this game."""
        return self.scorer_names(names) if action.is_for_side else names

    def with_chance(self, move: Move, shuffle: Shuffle) -> Move:
        """Fill in what the move leaves to chance, so that the log holds the outcome."""
        return move

    def check(self, move: Move, names: Names) -> Move | None:
        """The move as it is to be logged, or None if it repeats what holds. May refuse."""
        raise NotImplementedError

    def doubt(self, move: Move) -> Phrase | None:
        """A question for a person who has typed something that is possible, but wild."""
        return None

    def apply(self, move: Move) -> Self:
        """The game after an accepted move. Never refuses, so old logs always open."""
        raise NotImplementedError

    def notepad_start(self) -> NotepadStart | None:
        """None while a phone can't go on without the server."""
        return None

    def notepad_rules(self) -> NotepadRules:
        """Asked for only where there is a start. They may depend on house rules and players."""
        raise NotImplementedError

    def skipped_before(self, move: Move) -> Move | None:
        """A step that is due before this move, and that a notepad doesn't ask for."""
        return None

    def joined(self, player: int) -> Self:
        raise NotImplementedError

    def left(self, player: int) -> Self:
        raise NotImplementedError

    def forgetting(self, player: int) -> Self:
        """Without the line of someone who has nothing in the game. Nobody's result changes."""
        return replace(self, forgotten=(*self.forgotten, player))

    def with_ids(self, today: Callable[[int], int]) -> Self:
        """The same game under other ids. Only one that can be played on after its end needs it."""
        return replace(self, forgotten=tuple(map(today, self.forgotten)))

    def reseated(self, seating: Sequence[int]) -> Self:
        """After the table has changed its seating order, which holds everyone."""
        return self

    def unfinished(self, names: Names) -> Unfinished | None:
        return None

    def wound_up(self, *, count: bool) -> Self:
        """With its unfinished round counted as it stands, or left out. `ended` comes next."""
        return self

    def ended(self) -> Self:
        raise NotImplementedError

    @cached_property
    def over(self) -> bool:
        raise NotImplementedError

    @property
    def standings(self) -> Sequence[Standing]:
        """Best first, without the `forgotten`."""
        raise NotImplementedError

    @property
    def standings_of_all_ids(self) -> Sequence[Standing]:
        """For the JSON state, which has always kept every id that the game was played with."""
        return (replace(self, forgotten=()) if self.forgotten else self).standings

    @property
    def standings_by_side(self) -> list[tuple[Standing, list[int]]]:
        """A line for each side, with its players. One who lost their place stands apart."""
        lines: dict[tuple[Side, int | None], tuple[Standing, list[int]]] = {}
        for row in self.outcome.standings:
            _, players = lines.setdefault((self.side_of(row.player), row.place), (row, []))
            players.append(row.player)
        return list(lines.values())

    def columns(self) -> Mapping[Phrase, Mapping[int, Points]]:
        """The figures that decide the places."""
        return {self.score_label: {row.player: row.score for row in self.standings}}

    def total_of(self, row: Standing) -> Points | None:
        """None where the game kept no points."""
        return row.score if self.outcome.columns else None

    @cached_property
    def took_part(self) -> frozenset[int]:
        """Those for whom the game counts as played."""
        placed = {row.player for row in self.outcome.standings if row.place}
        played = {each.player for each in self.results() if each.counted or each.player in placed}
        return frozenset(played).union(self.winners)

    @cached_property
    def named(self) -> frozenset[int]:
        """All who have anything in it, even if that doesn't count, and their partners."""
        players = self.took_part.union(each.player for each in self.results())
        return frozenset(partner for player in players for partner in self.side_of(player))

    def needs(self, player: int) -> bool:
        """Whether the running game would wait for this player even if they left."""
        return False

    def tie_columns(self) -> Mapping[Phrase, Mapping[int, Points]]:
        """Figures that decide no place, but by which those who share one are listed."""
        return {}

    @cached_property
    def outcome(self) -> Outcome:
        """The one result, which all that lies outside the game's own folder goes by."""
        played = any(result.decides for result in self.results())
        return Outcome(played, self.standings, self.columns())

    def prompt(self, to: Audience) -> Phrase:
        """What happens next in a running game, and who is being waited for."""
        raise NotImplementedError

    def verdict(self, names: Names) -> Phrase:
        winners = [names[player] for player in self.winners]
        if not winners:
            return say("The game ended with no crown.")
        if len(winners) > 1 and not self.is_tied:
            return say("Long live %(names)s!", names=winners)
        if len(winners) > 1:
            return say("%(names)s share the crown!", names=winners)
        return say("Long live %(name)s!", name=winners[0])

    def why_crowned(self, names: Names) -> Phrase | None:
        """For the coronation of a game whose standings don't speak for themselves."""
        return None

    def public(self) -> dict[str, object]:
        """This game's own part of the JSON state."""
        raise NotImplementedError

    def public_for_json(self) -> dict[str, object]:
        """The same, where parts may be `msgspec.Raw`, to spare a long game from encoding them."""
        return self.public()

    def results(self) -> Iterator[RoundResult]:
        raise NotImplementedError

    def chart(self) -> Chart:
        raise NotImplementedError

    def short_chart(self, points: int) -> Chart:
        """The chart for a picture with room for so many points. A long game may leave some out."""
        return self.chart()

    def feats(self) -> Mapping[Feat, Mapping[int, Points]]:
        raise NotImplementedError

    def role_of(self, player: int) -> str | None:
        """The hat that this player wears just now."""
        return next((row.title for row in self.standings if row.player == player), None)

    def hat_name(self, player: int, role: str) -> Phrase:
        """What to call the player's hat, which is that role in the style that they chose."""
        return ROLE_NAMES[role]

    def queenly(self, role: str) -> str:
        """The role as it is called for someone who chose Queen and Princess."""
        return styled(role, queenly=True)

    @property
    def topic(self) -> str:
        """The part of the rules page that applies just now."""
        return "crown" if self.over else "round"

    @classmethod
    def title_under(cls, rules: Rules) -> Phrase | str:
        return cls.name

    @property
    def title(self) -> Phrase | str:
        return self.given_title or self.title_under(self.rules)

    @property
    def family(self) -> str:
        """Games of one family are compared in the hall of fame."""
        return self.kind()

    @property
    def winners(self) -> tuple[int, ...]:
        return self.outcome.winners

    @property
    def is_tied(self) -> bool:
        return len({self.side_of(player) for player in self.winners}) > 1

    def rules_told(self) -> tuple[Phrase, ...]:
        """The house rules in force that differ from the defaults."""
        return tuple(self.unusual_told(self.rules))


@cache
def _moves_by_name(game: type[Game]) -> dict[str, type[Move]]:
    return {move.type_name(): move for version in game.versions() for move in version.moves}


def rekeyed(values: Mapping[int, _Value], today: Callable[[int], int]) -> dict[int, _Value]:
    return {today(player): value for player, value in values.items()}


def without(players: tuple[int, ...], gone: int) -> tuple[int, ...]:
    return tuple(player for player in players if player != gone)
