"""Turns sheets into a PDF, a preview or a picture.

A sheet is a dictionary that templates/print/main.typ lays out on one page. It holds phrases,
typed text and pictures, so it is the same for every language, paper and ink, and counting sheets
draws nothing.
"""

import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from gettext import NullTranslations
from typing import Literal

from companion.games.words import ENGLISH, Phrase
from companion.printing.lettering import Typed, needs_system_fonts
from companion.printing.press import PRESS

Sheet = Mapping[str, object]
Paper = Literal["a4", "letter"]

_LETTER_REGIONS = frozenset(
    ("BZ", "CA", "CL", "CO", "CR", "GT", "MX", "NI", "PA", "PH", "PR", "SV", "US", "VE")
)
PREVIEW_PIXELS = (720, 480)
_PICTURE_PPI = 140


@dataclass(frozen=True)
class Style:
    paper: Paper = "a4"
    outlines: bool = False
    language: NullTranslations = ENGLISH


@dataclass(frozen=True)
class Picture:
    """SVG that `draw` makes of `subject`, once it is known whether outlines are wanted."""

    draw: Callable[[str, bool], str]
    subject: str


def paper_of(region: str | None) -> Paper:
    return "letter" if region and region.upper() in _LETTER_REGIONS else "a4"


def pdf(sheets: Sequence[Sheet], style: Style, title: Phrase) -> bytes:
    """One page to a sheet."""
    return _print(sheets, style, {"layout": "pages", "title": title}, {"format": "pdf"})


def preview(sheets: Sequence[Sheet], style: Style) -> bytes:
    """A PNG of the same pages, small and side by side."""
    layout = {"layout": "preview", "size": PREVIEW_PIXELS}
    return _print(sheets, style, layout, {"format": "png", "ppi": 72})


def picture(sheet: Sheet, style: Style) -> bytes:
    """A PNG of one sheet without the paper's margins, to share."""
    return _print([sheet], style, {"layout": "picture"}, {"format": "png", "ppi": _PICTURE_PPI})


def _print(
    sheets: Sequence[Sheet],
    style: Style,
    layout: Mapping[str, object],
    options: Mapping[str, object],
) -> bytes:
    words: list[str] = []

    def resolve(value: object) -> str | None:
        if isinstance(value, Picture):
            return value.draw(value.subject, style.outlines)
        if isinstance(value, Phrase):
            text: str | None = value.spoken(style.language)
        elif isinstance(value, Typed):
            text = value.lettered()
        else:
            raise TypeError(f"A sheet cannot hold a {type(value).__name__}")
        words.append(text or "")
        return text

    job = {
        **layout,
        "sheets": sheets,
        "paper": style.paper,
        "outlines": style.outlines,
        "language": style.language.info().get("language", "en")[:2] or "en",
    }
    inputs = {"job": json.dumps(job, default=resolve, ensure_ascii=False)}
    return PRESS.run(
        "main.typ",
        {**options, "sys_inputs": inputs},
        system_fonts=needs_system_fonts("".join(words)),
        secret=any(sheet.get("secret") for sheet in sheets),
    )
