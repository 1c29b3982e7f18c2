"""House rules, declared once for the checks, the start screen and the rules card."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from types import EllipsisType
from typing import Any, ClassVar, NamedTuple, TypeAlias

from companion.games.refusals import AgainstRules, Malformed
from companion.games.text import fits, tidy
from companion.games.words import Phrase, say, say_count

RuleValue: TypeAlias = str | int | bool | None
Rules: TypeAlias = dict[str, RuleValue]


@dataclass(frozen=True)
class HouseRule:
    field: ClassVar[str]
    name: str
    label: Phrase
    _: KW_ONLY
    # For a rule that is added with a new default: the value that plays as the game did before.
    formerly: RuleValue | EllipsisType = ...
    # Says the rule as people would, given its value or the label of its option.
    telling: Callable[[Any], Phrase] | None = None

    @property
    def default(self) -> RuleValue:
        return None

    @property
    def unlogged(self) -> RuleValue:
        """Its value in a game that was started before the rule existed."""
        return self.default if self.formerly is ... else self.formerly

    def checked(self, value: object) -> RuleValue:
        raise NotImplementedError

    def from_form(self, text: str) -> RuleValue:
        return text

    def told(self, value: RuleValue) -> Phrase:
        if self.telling:
            return self.telling(value)
        return say("%(rule)s: %(value)s", rule=self.label, value=value)

    def told_as_changed(self, value: RuleValue) -> Phrase:
        return say("%(rule)s: not set", rule=self.label) if value is None else self.told(value)

    def _expect(self, value: object, kind: type) -> None:
        if type(value) is not kind:
            raise Malformed(
                say("The house rule “%(rule)s” has the wrong type of value.", rule=self.name)
            )


@dataclass(frozen=True)
class Choice(HouseRule):
    """One of a few values. The first is the default, and each goes on from the label."""

    field = "choice"
    options: Mapping[RuleValue, Phrase]
    # For a game's variants: what each one means.
    meanings: Mapping[RuleValue, Phrase] | None = None

    @property
    def default(self) -> RuleValue:
        return next(iter(self.options))

    def checked(self, value: object) -> RuleValue:
        self._expect(value, type(self.default))
        for option in self.options:
            if str(option).lower() == str(value).strip().lower():
                return option
        allowed = ", ".join(str(option).lower() for option in self.options)
        raise AgainstRules(
            say("“%(rule)s” must be one of: %(allowed)s.", rule=self.name, allowed=allowed)
        )

    def from_form(self, text: str) -> RuleValue:
        return next((option for option in self.options if str(option) == text), text)

    def told(self, value: RuleValue) -> Phrase:
        if self.telling:
            return self.telling(self.options[value])
        return say("%(rule)s %(option)s", rule=self.label, option=self.options[value])


@dataclass(frozen=True)
class Number(HouseRule):
    field = "number"
    least: int
    most: int
    usual: int | None = None
    # Whether a blank leaves it to the game, which goes by the number of players.
    is_automatic: bool = False

    @property
    def default(self) -> RuleValue:
        return self.usual

    def told_as_changed(self, value: RuleValue) -> Phrase:
        if value is None and self.is_automatic:
            return say("%(rule)s: %(value)s", rule=self.label, value=say("to fit"))
        return super().told_as_changed(value)

    def checked(self, value: object) -> RuleValue:
        self._expect(value, int)
        if not (isinstance(value, int) and self.least <= value <= self.most):
            raise self._out_of_range()
        return value

    def from_form(self, text: str) -> RuleValue:
        try:
            return int(text.replace("−", "-")) if text.strip() else None
        except ValueError:
            raise self._out_of_range() from None

    def _out_of_range(self) -> AgainstRules:
        return AgainstRules(
            say(
                "“%(rule)s” must be a whole number from %(least)s to %(most)s.",
                rule=self.label,
                least=self.least,
                most=self.most,
            )
        )


@dataclass(frozen=True)
class Line(HouseRule):
    field = "line"
    longest: int

    def checked(self, value: object) -> RuleValue:
        self._expect(value, str)
        line = tidy(str(value))
        if not fits(line, self.longest):
            raise AgainstRules(
                say(
                    "“%(rule)s” can have at most %(most)s characters.",
                    rule=self.label,
                    most=self.longest,
                )
            )
        return line or None


class Preset(NamedTuple):
    """Several house rules that are one choice."""

    label: Phrase
    rules: Rules


class ReadySetup(NamedTuple):
    rules: Rules
    side_count: int = 0


def target_told(target: int) -> Phrase:
    return say("It ends at %(target)s points", target=target)


def rounds_told(rounds: int) -> Phrase:
    return say_count("%(num)s round", "%(num)s rounds", rounds)


def from_form(declared: Sequence[HouseRule], typed: Mapping[str, str]) -> Rules:
    return {rule.name: rule.from_form(typed[rule.name]) for rule in declared if rule.name in typed}


def complete(declared: Sequence[HouseRule], given: Mapping[str, object]) -> Rules:
    """Every declared rule, with the checked value that was given or else its default."""
    known = [rule.name for rule in declared]
    for name in given:
        if name not in known:
            raise AgainstRules(
                say(
                    "This game has no house rule “%(rule)s”. It has %(known)s.",
                    rule=name[:40],
                    known=known,
                )
            )
    return {
        rule.name: rule.default if given.get(rule.name) is None else rule.checked(given[rule.name])
        for rule in declared
    }
