"""Turns sheets into a PDF, a preview or a picture.

A sheet is a dictionary that templates/print/main.typ lays out on one page. It holds phrases,
typed text and pictures, so it is the same for every language, paper and ink, and counting sheets
draws nothing.
"""

import hashlib
import json
import threading
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from gettext import NullTranslations
from typing import Literal, NamedTuple

from cachetools import LRUCache, cached

from companion.games.words import ENGLISH, Phrase
from companion.printing.lettering import Typed, needs_system_fonts
from companion.printing.typesetter import TYPESETTER

Sheet = Mapping[str, object]
Paper = Literal["a4", "letter"]

_LETTER_REGIONS = frozenset(
    ("BZ", "CA", "CL", "CO", "CR", "GT", "MX", "NI", "PA", "PH", "PR", "SV", "US", "VE")
)
PREVIEW_PIXELS = (720, 480)
# Any more would be specks.
_MOST_SHEETS_PREVIEWED = 48
_PICTURE_PPI = 140
_KEPT_PREVIEW_BYTES = 3 * 1024 * 1024
_DRAWING = threading.Lock()


@dataclass(frozen=True)
class PrintStyle:
    paper: Paper = "a4"
    outlines: bool = False
    language: NullTranslations = ENGLISH


@dataclass(frozen=True)
class Picture:
    """SVG that `draw` makes of `subject`, once it is known whether outlines are wanted."""

    draw: Callable[[str, bool], str]
    subject: str


class Job(NamedTuple):
    """`data` is the JSON that templates/print/main.typ reads.

    It only names the pictures: encoding their megabytes would hold the GIL, and so the tables.
    """

    data: str
    pictures: Mapping[str, Picture]
    outlines: bool
    system_fonts: bool
    secret: bool
    # What was typed and has become a line to write on, secrets aside.
    write_ins: tuple[str, ...] = ()

    @property
    def digest(self) -> str:
        """Changes with anything that the print shows."""
        return hashlib.sha256(self.data.encode()).hexdigest()

    def inputs(self) -> dict[str, str]:
        # A picture is drawn once and kept, and a crowd must not all draw it at once.
        with _DRAWING:
            drawn = [(name, p.draw(p.subject, self.outlines)) for name, p in self.pictures.items()]
        # One input, because typst takes several in a random order and then reuses no earlier work.
        return {"job": "\n".join([self.data, *map("\t".join, drawn)])}

    def run(self, **options: object) -> bytes:
        options["sys_inputs"] = self.inputs()
        return TYPESETTER.run(
            "main.typ", options, system_fonts=self.system_fonts, secret=self.secret
        )


def paper_of(region: str | None) -> Paper:
    return "letter" if region and region.upper() in _LETTER_REGIONS else "a4"


def pdf(sheets: Sequence[Sheet], style: PrintStyle, title: Phrase) -> bytes:
    """One page to a sheet."""
    return make_job(sheets, style, layout="pages", title=title).run(format="pdf")


def preview(sheets: Sequence[Sheet], style: PrintStyle) -> bytes:
    """A PNG of the same pages, small and side by side."""
    job = make_job(sheets[:_MOST_SHEETS_PREVIEWED], style, layout="preview", size=PREVIEW_PIXELS)
    return _draw_preview(job) if job.secret else _kept_preview(job)


def picture(sheet: Sheet, style: PrintStyle) -> bytes:
    """A PNG of one sheet without the paper's margins, to share."""
    return make_job([sheet], style, layout="picture").run(format="png", ppi=_PICTURE_PPI)


def _draw_preview(job: Job) -> bytes:
    return job.run(format="png", ppi=72)


_kept_preview = cached(
    LRUCache(_KEPT_PREVIEW_BYTES, getsizeof=len),
    key=lambda job: job.digest,
    lock=threading.Lock(),
)(_draw_preview)


def make_job(sheets: Sequence[Sheet], style: PrintStyle, **layout: object) -> Job:
    words: list[str] = []
    write_ins: list[str] = []
    pictures: dict[str, Picture] = {}

    def resolve(value: object) -> str | None:
        if isinstance(value, Picture):
            name = f"{value.draw.__name__} {value.subject}"
            pictures[name] = value
            return name
        if isinstance(value, Phrase):
            text: str | None = value.spoken(style.language)
        elif isinstance(value, Typed):
            text = value.lettered()
            if text is None and not value.secret:
                write_ins.append(value.text)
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
    data = json.dumps(job, default=resolve)
    return Job(
        data,
        pictures,
        style.outlines,
        system_fonts=needs_system_fonts("".join(words)),
        secret=any(sheet.get("secret") for sheet in sheets),
        write_ins=tuple(write_ins),
    )
