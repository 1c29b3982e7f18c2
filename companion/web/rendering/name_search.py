"""Finding a name among many, a page at a time."""

import unicodedata
from collections.abc import Mapping, Sequence
from difflib import get_close_matches
from typing import NamedTuple

from companion.games.text import comparable
from companion.table.state import Player

__all__ = ()

NAMES_A_PAGE = 20
_LONGEST_SEARCH = 100


class Found(NamedTuple):
    players: Sequence[Player]
    search: str
    page: int
    pages: int
    # Whether there are so many names that a search is worth its room.
    is_long: bool


def found_page(players: Sequence[Player], query: Mapping[str, str], like: str = "") -> Found:
    """By the query's `q` and `page`. In alphabetical order, after any that resemble `like`."""
    search = query.get("q", "")[:_LONGEST_SEARCH]
    plain = {player.id: _plain(player.name) for player in players}
    words = _plain(search).split()
    matching = [p for p in players if all(word in plain[p.id] for word in words)]
    if not matching:
        near = _resembling(search, plain)
        matching = [player for player in players if plain[player.id] in near]
    first = _resembling(like or search, plain)
    matching.sort(key=lambda player: (plain[player.id] not in first, plain[player.id]))
    pages = max(1, -(-len(matching) // NAMES_A_PAGE))
    wanted = query.get("page", "")[:6]
    page = min(max(int(wanted), 1), pages) if wanted.isdecimal() else 1
    shown = matching[(page - 1) * NAMES_A_PAGE : page * NAMES_A_PAGE]
    return Found(shown, search, page, pages, is_long=len(players) > NAMES_A_PAGE // 2)


def _resembling(name: str, plain: Mapping[int, str]) -> set[str]:
    return set(get_close_matches(_plain(name), plain.values())) if name else set()


def _plain(name: str) -> str:
    """Without case or accents."""
    letters = unicodedata.normalize("NFD", comparable(name))
    return "".join(each for each in letters if not unicodedata.combining(each))
