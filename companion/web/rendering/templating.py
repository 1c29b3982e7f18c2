"""Setting up Flask's templates: their language, filters and globals."""

import re
from functools import cache
from gettext import NullTranslations
from typing import Any

from flask import Flask, Response, render_template, url_for
from jinja2 import StrictUndefined
from jinja2.ext import Extension
from markupsafe import Markup

from companion.games.cards import CARDS, POINTS
from companion.games.registry import GAMES
from companion.games.roles import ROLE_NAMES
from companion.games.words import Phrase, listed, with_decimals
from companion.printing.typesetter import can_print
from companion.resources import HTMX_INTEGRITY, HTMX_URL, TEMPLATES
from companion.store import codes
from companion.web import forms
from companion.web.rendering import art, drawings, score_sheet, starting
from companion.web.rendering.assets import STAMP, asset, inline_styles
from companion.web.rendering.buttons import action_button
from companion.web.rendering.environment import Environment
from companion.web.rendering.figures import as_place
from companion.web.rendering.languages import (
    current_language,
    current_translations,
    own_names,
    spoken,
)
from companion.web.site import changeable_url, site

__all__ = ()


class _DropIndentation(Extension):
    """A line break between tags vanishes; elsewhere it becomes one space.

    Templates can then be indented freely, while a live update stays small and on one line.
    """

    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        source = re.sub(r"(?<=[>}])\n\s*(?=[<{])", "", source.rstrip())
        return re.sub(r"\n\s*", " ", source)


def install(app: Flask) -> None:
    app.jinja_environment = Environment
    app.template_folder = TEMPLATES
    app.jinja_options = {
        "extensions": [_DropIndentation],
        "undefined": StrictUndefined,
        "cache_size": -1,
    }
    app.jinja_env.filters.update(
        t=_translated,
        listed=lambda items: listed(list(items), current_translations()),
        code=codes.shown,
        signed=_signed,
        as_place=as_place,
    )
    app.jinja_env.globals.update(
        _=_gettext,
        ngettext=_ngettext,
        action=forms.write_action,
        action_button=action_button,
        actions=forms.encode,
        turn=forms.write_fields,
        asset=asset,
        can_print=can_print,
        changeable_url=changeable_url,
        arms=art.arms,
        emblem=art.emblem,
        shield=art.shield,
        htmx=_htmx,
        language=current_language,
        languages=own_names,
        drawings=drawings,
        sheet_page=score_sheet.sheet_page,
        span=score_sheet.span,
        first_offers=starting.first_offers,
        offer_again=starting.offer_again,
        STAMP=STAMP,
        STYLES={name: Markup(styles) for name, styles in inline_styles().items()},
        CARDS=CARDS,
        POINTS=POINTS,
        GAMES=GAMES,
        ROLE_NAMES=ROLE_NAMES,
    )


def _gettext(text: str, /, **values: object) -> Markup:
    if values:
        return Markup(current_translations().gettext(text)) % values
    return _label(current_translations(), text)


@cache
def _label(language: NullTranslations, text: str) -> Markup:
    """Most of a board's texts have nothing to fill in. They come from our templates, so are few."""
    return Markup(language.gettext(text)) % {}


def _ngettext(singular: str, plural: str, count: int, /, **values: object) -> Markup:
    return Markup(current_translations().ngettext(singular, plural, count)) % {
        "num": count,
        **values,
    }


def _signed(number: object) -> str:
    if isinstance(number, float):
        number = with_decimals(number, current_translations())
    return str(number).replace("-", "\N{MINUS SIGN}")


def _translated(value: object) -> object:
    return spoken(value) if isinstance(value, Phrase) else value


def _htmx() -> dict[str, str]:
    if site().settings.htmx_file:
        return {"src": url_for("assets.local_htmx")}
    return {"src": HTMX_URL, "integrity": HTMX_INTEGRITY}


def page(template: str, /, status: int = 200, **values: Any) -> Response:
    """A template that extends base.html. A table's pages pass their TableView as `table`."""
    html = render_template(template, **{"table": None, "problem": None, **values})
    return Response(html, status, mimetype="text/html")
