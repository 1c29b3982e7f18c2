"""Each phone's language. A catalogue in companion/locales is all that a new one needs."""

import io
from contextlib import suppress
from datetime import date
from functools import cache, lru_cache
from gettext import GNUTranslations, NullTranslations

from babel import Locale, UnknownLocaleError
from babel.dates import format_date
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from flask import g, request, session
from werkzeug.http import parse_accept_header

from companion.games.words import ENGLISH, Phrase
from companion.resources import PACKAGE

CATALOGUES = PACKAGE / "locales"
LANGUAGES = ("en", *sorted(path.stem for path in CATALOGUES.glob("*.po")))


@cache
def translations(language: str) -> NullTranslations:
    if language == "en":
        return ENGLISH
    compiled = io.BytesIO()
    with (CATALOGUES / f"{language}.po").open("rb") as source:
        write_mo(compiled, read_po(source, locale=language))
    compiled.seek(0)
    return GNUTranslations(compiled)


@cache
def own_names() -> dict[str, str]:
    """What each language calls itself."""
    return {
        code: (Locale.parse(code).get_display_name() or code).capitalize() for code in LANGUAGES
    }


def current_language() -> str:
    if "language" not in g:
        chosen, header = session.get("language"), request.headers.get("Accept-Language", "")
        g.language = chosen if chosen in LANGUAGES else _preferred(header[:200])
    return str(g.language)


@lru_cache(maxsize=256)
def _preferred(header: str) -> str:
    # By order of preference: someone who lists de-AT before en wants German.
    wanted = (
        tag.lower().replace("_", "-").split("-")[0] for tag, q in parse_accept_header(header) if q
    )
    return next((language for language in wanted if language in LANGUAGES), "en")


def current_translations() -> NullTranslations:
    try:
        return translations(g.language)
    except AttributeError:
        return translations(current_language())


def long_date(day: date) -> str:
    """As the phone's country writes it in the page's language. Britain puts the day first."""
    language = current_language()
    for tag in request.accept_languages.values():
        if tag.startswith(f"{language}-"):
            with suppress(ValueError, UnknownLocaleError):
                return format_date(day, "long", Locale.parse(tag, sep="-"))
            break
    return format_date(day, "long", language)


def spoken(phrase: Phrase) -> str:
    return phrase.spoken(current_translations())


def in_words(text: Phrase | str) -> str:
    """For what may be ours to translate, or typed by someone, as a game's title may."""
    return spoken(text) if isinstance(text, Phrase) else text
