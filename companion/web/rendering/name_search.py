"""Finding a name among many, a page at a time."""

from collections.abc import Container, Mapping, Sequence
from difflib import get_close_matches
from itertools import chain
from typing import NamedTuple

from companion.table.likeness import plain, spellings
from companion.table.roster import Player, Roster

__all__ = ()

NAMES_A_PAGE = 20
_LONGEST_SEARCH = 100
_MOST_LEADING = 3


class Found(NamedTuple):
    players: Sequence[Player]
    search: str
    page: int
    pages: int
    # Whether there are so many names that a search is worth its room.
    is_long: bool


def found_page(
    roster: Roster, query: Mapping[str, str], besides: int | None = None, last: Container[int] = ()
) -> Found:
    """By the query's `q` and `page`, also under a name that was merged away.

    In alphabetical order, but those that resemble the player `besides` lead, and `last` follow.
    """
    search = query.get("q", "")[:_LONGEST_SEARCH]
    players = [player for player in roster.players if player.id != besides]
    written = {
        player.id: [each for name in roster.known_as[player.id] for each in spellings(name)]
        for player in players
    }
    words = [spellings(word) for word in search.split()]
    matching = [p for p in players if _holds_all(" ".join(written[p.id]), words)]
    if not matching:
        near = _resembling(search, written, most=len(players) + 1)
        matching = [player for player in players if player.id in near]
    first = _resembling(roster.by_id[besides].name if besides else search, written, _MOST_LEADING)
    matching.sort(
        key=lambda player: (player.id in last, player.id not in first, plain(player.name))
    )
    pages = max(1, -(-len(matching) // NAMES_A_PAGE))
    wanted = query.get("page", "")[:6]
    page = min(max(int(wanted), 1), pages) if wanted.isdecimal() else 1
    shown = matching[(page - 1) * NAMES_A_PAGE : page * NAMES_A_PAGE]
    return Found(shown, search, page, pages, is_long=len(players) > NAMES_A_PAGE // 2)


def _holds_all(text: str, words: Sequence[frozenset[str]]) -> bool:
    return all(any(spelling in text for spelling in word) for word in words)


def _resembling(name: str, written: Mapping[int, list[str]], most: int) -> set[int]:
    if not name:
        return set()
    close = set(get_close_matches(plain(name), set(chain(*written.values())), most))
    return {player for player, names in written.items() if close.intersection(names)}
