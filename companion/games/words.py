"""Sentences that are written once and put into each reader's language later."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from gettext import NullTranslations

ENGLISH = NullTranslations()


@dataclass(frozen=True)
class Phrase:
    """English text with `%(name)s` places. A value may be a phrase, or a list to enumerate."""

    text: str
    values: Mapping[str, object] = field(default_factory=dict, hash=False)
    plural: str | None = None
    count: int = 1

    def spoken(self, language: NullTranslations) -> str:
        if self.plural is None:
            pattern = language.gettext(self.text)
        else:
            pattern = language.ngettext(self.text, self.plural, self.count)
        return pattern % {key: _spell(value, language) for key, value in self.values.items()}

    def __str__(self) -> str:
        return self.spoken(ENGLISH)


def say(text: str, /, **values: object) -> Phrase:
    """Mark a literal for translation. Write a percent sign as `%%`."""
    return Phrase(text, values)


def say_count(singular: str, plural: str, count: int, /, **values: object) -> Phrase:
    """Like `say`, for text that depends on a number, which it may show as `%(num)s`."""
    return Phrase(singular, {"num": count, **values}, plural, count)


_AND = say("%(some)s and %(last)s")
_DECIMAL = say("%(whole)s.%(decimals)s")


def listed(items: Sequence[object], language: NullTranslations) -> str:
    """Enumerate as people do: "A, B and C"."""
    words = [_spell(item, language) for item in items]
    if len(words) < 2:
        return "".join(words)
    return language.gettext(_AND.text) % {"some": ", ".join(words[:-1]), "last": words[-1]}


def _spell(value: object, language: NullTranslations) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, Phrase):
        return value.spoken(language)
    if isinstance(value, (list, tuple)):
        return listed(value, language)
    return with_decimals(value, language) if isinstance(value, float) else str(value)


def with_decimals(number: float, language: NullTranslations) -> str:
    whole, _, decimals = str(number).partition(".")
    return language.gettext(_DECIMAL.text) % {"whole": whole, "decimals": decimals}
