"""Rendering templates. Each language has its own environment, which needs no request."""

import re
from functools import cache
from typing import Any

from flask import Response, request
from flask_wtf.csrf import generate_csrf
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from jinja2.ext import Extension
from markupsafe import Markup

from companion.games.cards import CARDS, POINTS
from companion.games.registry import GAMES
from companion.games.roles import ROLE_NAMES
from companion.games.words import Phrase, listed
from companion.resources import HTMX_INTEGRITY, HTMX_URL, TEMPLATES
from companion.store import codes
from companion.web import forms
from companion.web.rendering import drawings, pieces
from companion.web.rendering.assets import asset
from companion.web.rendering.languages import current_language, own_names, translations
from companion.web.site import site

# Stands for the CSRF field until a page or a stream fills it in, so that boards can be shared.
# Escaping keeps users' text from ever looking like it.
CSRF_FIELD = Markup("<csrf>")


class _DropIndentation(Extension):
    """A line break between tags vanishes; elsewhere it becomes one space."""

    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        source = re.sub(r"(?<=[>}])\n\s*(?=[<{])", "", source)
        return re.sub(r"\n\s*", " ", source)


@cache
def environment(language: str) -> Environment:
    catalogue = translations(language)

    def translated(value: object) -> object:
        return value.spoken(catalogue) if isinstance(value, Phrase) else value

    env = Environment(
        loader=FileSystemLoader(TEMPLATES),
        extensions=["jinja2.ext.i18n", _DropIndentation],
        autoescape=True,
        auto_reload=False,
        undefined=StrictUndefined,
        finalize=translated,
    )
    env.install_gettext_translations(catalogue, newstyle=True)  # type: ignore[attr-defined]
    env.filters.update(
        t=translated,
        listed=lambda items: listed(list(items), catalogue),
        code=codes.shown,
        short=drawings.shortened,
        do=forms.encode,
        **pieces.FILTERS,
    )
    env.globals.update(
        language=language,
        languages=own_names,
        asset=asset,
        csrf=CSRF_FIELD,
        drawings=drawings,
        CARDS=CARDS,
        POINTS=POINTS,
        EMBLEMS=asset("art/emblems.svg"),
        GAMES=GAMES,
        ROLE_NAMES=ROLE_NAMES,
    )
    return env


@cache
def macros(language: str, template: str) -> Any:
    return environment(language).get_template(template).module


def with_csrf(html: str, token: str) -> str:
    return html.replace(CSRF_FIELD, f'<input type="hidden" name="csrf_token" value="{token}">')


def fragment(template: str, /, **values: Any) -> str:
    html = environment(current_language()).get_template(template).render(values)
    return with_csrf(html, generate_csrf()) if CSRF_FIELD in html else html


def page(template: str, /, status: int = 200, **values: Any) -> Response:
    """A template that extends base.html. Pages of a table pass its scene as `v`."""
    local = site().settings.htmx_file
    htmx = {"src": "/htmx.js"} if local else {"src": HTMX_URL, "integrity": HTMX_INTEGRITY}
    values = {"v": None, "problem": None, "request": request, "htmx": htmx, **values}
    return Response(fragment(template, **values), status, mimetype="text/html")
