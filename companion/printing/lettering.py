"""What people typed, made safe to typeset, and whether this machine's fonts can set it."""

import hashlib
import threading
import unicodedata
from dataclasses import dataclass, field

import regex
from cachetools import LRUCache, cached

from companion.printing.typesetter import TYPESETTER, TypesettingError

# Controls, and the marks that would turn the text around a name. ZWJ and ZWNJ shape letters: kept.
_UNWANTED = regex.compile(r"[\p{Cc}\p{Cs}\p{Bidi_Control}\ufeff]")
# No script stacks this many marks on a letter; more would climb into the line above.
_TOWER_OF_MARKS = regex.compile(r"(\p{Mn}{4})\p{Mn}+")
_BEYOND_BUILT_IN_FONTS = regex.compile(r"[^ -~\xa0-\u017e–—‘’‚“”„†…\u202f\u2068\u2069]")


@dataclass(frozen=True)
class Typed:
    """Text from a player. Where no font can set it, the sheet gets a line to write on."""

    text: str = field(repr=False)
    secret: bool = False

    def lettered(self) -> str | None:
        text = tidied(self.text)
        if not text or not (_try_fonts(text, secret=True) if self.secret else can_set(text)):
            return None
        return f"\u2068{text}\u2069"


def tidied(text: str) -> str:
    text = _UNWANTED.sub("", regex.sub(r"[\t\n\r\u2028\u2029]", " ", text))
    return _TOWER_OF_MARKS.sub(r"\1", unicodedata.normalize("NFC", text)).strip()


def needs_system_fonts(text: str) -> bool:
    return _BEYOND_BUILT_IN_FONTS.search(text) is not None


def _digest(text: str) -> bytes:
    return hashlib.sha256(text.encode(errors="surrogatepass")).digest()


# By a digest, as a text may be of any length.
@cached(LRUCache(1024), key=_digest, lock=threading.Lock())
def can_set(text: str) -> bool:
    return _try_fonts(tidied(text), secret=False)


def _try_fonts(text: str, *, secret: bool) -> bool:
    if not needs_system_fonts(text):
        return True
    # typst prints an empty box in silence, except in PDF/A, where a missing glyph is an error.
    options = {"sys_inputs": {"text": f"\u2068{text}\u2069"}, "pdf_standards": ["a-2b"]}
    try:
        TYPESETTER.run("font-trial.typ", options, system_fonts=True, secret=secret)
    except TypesettingError:
        return False
    return True
