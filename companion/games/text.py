"""Tidying and measuring a line of text that someone typed.

Without `concurrent=False`, regex drops the GIL and takes it straight back. That restarts every
other thread's wait for it, so a replay or an import would hold up other tables for seconds.
"""

import unicodedata

import regex

# Controls and direction overrides. Joiners stay: emoji and Persian need them.
_UNWANTED = regex.compile(r"[\p{Cc}\p{Cs}\u202a-\u202e\u2066-\u2069\ufeff]")
_IGNORABLE = regex.compile(r"\p{Default_Ignorable_Code_Point}")
_VISIBLE = regex.compile(r"[^\s\p{Z}\p{Cf}\p{M}\p{Default_Ignorable_Code_Point}\u2800]")
_CHARACTER = regex.compile(r"\X")
# The longest emoji has 10 code points; a pile of accents could have any number.
_CODE_POINTS_PER_CHARACTER = 16


def tidy(text: str) -> str:
    words = (_UNWANTED.sub("", word, concurrent=False) for word in text.split())
    return unicodedata.normalize("NFC", " ".join(filter(None, words)))


def is_visible(text: str) -> bool:
    return _VISIBLE.search(text, concurrent=False) is not None


def characters(text: str) -> list[str]:
    """As a reader counts them: an accented letter or a whole emoji is one."""
    return _CHARACTER.findall(text, concurrent=False)


def fits(text: str, limit: int) -> bool:
    """Whether it has at most `limit` characters, as a reader counts them."""
    if len(text) > limit * _CODE_POINTS_PER_CHARACTER:
        return False
    return len(characters(text)) <= limit


def comparable(text: str) -> str:
    """The same for two texts that differ only in case, spacing or Unicode form."""
    plain = unicodedata.normalize("NFKC", _IGNORABLE.sub("", text, concurrent=False))
    return " ".join(unicodedata.normalize("NFKC", plain.casefold()).split())


def folded(text: str) -> str:
    """In lower case and without accents."""
    parts = unicodedata.normalize("NFKD", text.casefold())
    return "".join(each for each in parts if not unicodedata.combining(each))
