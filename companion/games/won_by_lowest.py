"""The names of games that the lowest total usually wins."""

import re

from companion.games.text import folded

__all__ = ()

# Not Rummy, Uno or Crazy Eights, which groups score either way.
_NAMES = re.compile(
    r"\b(?:hearts|black (?:lady|maria)|schwarze katze|corazones|dame de pique|(?:mini ?)?golf"
    r"|skyjo|cabo|yaniv|chinchon|(?:five|5) crowns|phase ?(?:10|ten)|6 ?nimmt|no thanks"
    r"|mexican train|papayoo|6 qui prend|toma 6|take 5|c(?:oe|œ)urs|non merci|geschenkt"
    r"|train mexicain|tren mexicano)\b"
)


def names_such_a_game(title: str) -> bool:
    return _NAMES.search(folded(title)) is not None


def has_other_words(title: str) -> bool:
    return any(map(str.isalpha, _NAMES.sub("", folded(title))))
