"""One player's form, records and rivals, from games that count, in the order of their dates."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import compress
from typing import NamedTuple, TypeAlias

from companion.games.game import Feat, Game
from companion.games.points import Points, exact
from companion.games.recorded import Recorded
from companion.games.rounding import to_whole
from companion.games.words import Phrase, say
from companion.table.contests import contest
from companion.table.league import title_key
from companion.table.past import PastGame
from companion.table.ratings import Ratings

__all__ = ()

# Gives a game's title as the viewer reads it.
Reader: TypeAlias = Callable[[Game], str]

# The house rules that turn a game's figures round, so that its records can't be compared.
_WAYS = {
    "wins": {"highest": say("The highest wins"), "lowest": say("The lowest wins")},
    "count": {"up": say("Counted up"), "down": say("Counted down")},
}


class Showing(NamedTuple):
    past: PastGame
    # None where the game was no contest for this player.
    place: int | None
    rating: float
    change: int


class Records(NamedTuple):
    title: str
    # How these games differ from others of the same title.
    unlike: list[Phrase]
    emblem: str
    games: int
    crowns: int
    feats: dict[Feat, Points]


class Rival(NamedTuple):
    player: int
    ahead: int
    level: int
    behind: int


def form(games: Iterable[PastGame], player: int) -> list[Showing]:
    ratings, showings = Ratings(), []
    for past in games:
        before, places = ratings[player], contest(past)
        if places:
            ratings.add(places)
        if player in past.took_part:
            place = next((place for side, place in places.items() if player in side), None)
            now = ratings[player]
            showings.append(Showing(past, place, now, to_whole(now) - to_whole(before)))
    return showings


def rivals(games: Iterable[PastGame], player: int) -> list[Rival]:
    """The most often met first. Partners are no rivals."""
    met: defaultdict[int, Counter[int]] = defaultdict(Counter)
    for places in (contest(past) for past in games if player in past.took_part):
        own = next((side for side in places if player in side), None)
        for side, place in places.items():
            if own and side != own:
                for other in side:
                    met[other][(place > places[own]) - (place < places[own])] += 1
    by_meetings = sorted(met, key=lambda other: (-met[other].total(), other))
    return [Rival(other, met[other][1], met[other][0], met[other][-1]) for other in by_meetings]


def by_title(games: Iterable[PastGame], read: Reader) -> dict[str, list[PastGame]]:
    """The most played first, each group under its best spelling."""
    groups: defaultdict[str, list[PastGame]] = defaultdict(list)
    for past in games:
        groups[title_key(read(past.game))].append(past)
    most_first = sorted(groups.values(), key=len, reverse=True)
    return {read(namesake(group)): group for group in most_first}


def namesake(group: Sequence[PastGame]) -> Game:
    """One of our own games if there is one, and otherwise the latest."""
    games = (past.game for past in group)
    return next((game for game in games if isinstance(game.title, Phrase)), group[-1].game)


def records(games: Iterable[PastGame], player: int, read: Reader) -> list[Records]:
    found = []
    for title, group in by_title((p for p in games if player in p.took_part), read).items():
        ways: defaultdict[tuple[Phrase | None, ...], list[PastGame]] = defaultdict(list)
        for past in group:
            ways[_way(past.game)].append(past)
        differs = [len(set(filter(None, parts))) > 1 for parts in zip(*ways, strict=True)]
        # “Hearts” needs no telling that it is Hearts.
        own_name = namesake(group).title
        for way, alike in ways.items():
            unlike = [part for part in compress(way, differs) if part and part != own_name]
            crowns = sum(player in past.winners for past in alike)
            emblem = alike[-1].game.emblem
            found.append(Records(title, unlike, emblem, len(alike), crowns, _feats(alike, player)))
    return found


def _way(game: Game) -> tuple[Phrase | None, ...]:
    """How it was scored."""
    kind, rules = game.name, game.rules
    if isinstance(game, Recorded):
        kind, rules = say("Added afterwards"), {"wins": game.wins}
    return kind, *(told.get(str(rules.get(name))) for name, told in _WAYS.items())


def _feats(games: Iterable[PastGame], player: int) -> dict[Feat, Points]:
    figures: defaultdict[Feat, list[Points]] = defaultdict(list)
    for past in games:
        then = past.id_then(player)
        for feat, values in past.game.feats().items():
            if then in values:
                figures[feat].append(values[then])
    return {feat: exact(feat.combine(values)) for feat, values in figures.items()}
