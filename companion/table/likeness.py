"""When two ways of writing a name may well mean one person."""

from functools import lru_cache

import regex

from companion.games.text import comparable, folded

__all__ = ()

_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ø": "oe", "å": "aa"})
# Unicode doesn't take these apart into a letter and an accent.
_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe"})
_APOSTROPHE = regex.compile("['’‘ʼ`´]")
_REMARK = regex.compile(r"\([^()]*\)|\[[^\[\]]*\]|\+ ?\d+\b")
_ORNAMENT = regex.compile(r"[^\p{L}\p{N}\p{Mn}\p{Mc}]")


def plain(name: str) -> str:
    """Without case, accents or apostrophes."""
    return folded(comparable(_APOSTROPHE.sub("", name))).translate(_LETTERS)


@lru_cache(maxsize=4096)
def spellings(name: str) -> frozenset[str]:
    """Müller is typed as muller or as mueller."""
    spelt_out = comparable(_APOSTROPHE.sub("", name)).translate(_UMLAUTS)
    return frozenset((plain(name), plain(spelt_out)))


def likenesses(name: str) -> set[str]:
    """Names are alike if they share one. Emoji, punctuation and remarks make no difference."""
    bare = {_ORNAMENT.sub("", _REMARK.sub("", each)) for each in spellings(name)}
    return bare - {""} or {comparable(name)}
