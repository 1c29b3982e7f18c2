"""The first release's hall of fame. The pages now use `table.league`."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import permutations

from companion.games.game import Feat, Game
from companion.games.points import Points
from companion.games.words import Phrase


@dataclass(frozen=True)
class Hall:
    """The records of some games. Players come with the most crowned first."""

    title: Phrase | str
    emblem: str
    games: dict[int, int]
    crowns: Counter[int]
    feats: dict[Feat, dict[int, Points]]
    # How often the first player of a pair was placed above the second.
    ahead: Counter[tuple[int, int]]

    def rivals(self, player: int) -> list[int]:
        return [r for r in self.games if self.ahead[player, r] or self.ahead[r, player]]


def halls(games: Iterable[Game]) -> list[Hall]:
    """One hall for each family of games, in the order they were first played."""
    families: defaultdict[str, list[Game]] = defaultdict(list)
    for game in counted(games):
        families[game.family].append(game)
    return [hall(family) for family in families.values()]


def counted(games: Iterable[Game]) -> list[Game]:
    """Games that are over and in which anything was played."""
    return [game for game in games if game.over and game.outcome.played]


def hall(games: Sequence[Game]) -> Hall:
    played: Counter[int] = Counter()
    crowns: Counter[int] = Counter()
    ahead: Counter[tuple[int, int]] = Counter()
    figures: defaultdict[Feat, defaultdict[int, list[Points]]] = defaultdict(
        lambda: defaultdict(list)
    )
    for game in games:
        winners, standings = game.outcome.winners, game.outcome.standings
        took_part = game.took_part
        played.update(took_part)
        crowns.update(winners)
        placed = {r.player: r.place for r in standings if r.place and r.player in took_part}
        if winners:
            ahead.update((a, b) for a, b in permutations(placed, 2) if placed[a] < placed[b])
        for feat, values in game.feats().items():
            for player in took_part & values.keys():
                figures[feat][player].append(values[player])
    best_first = sorted(played, key=lambda player: (-crowns[player], played[player], player))
    return Hall(
        title=games[-1].title,
        emblem=games[-1].emblem,
        games={player: played[player] for player in best_first},
        crowns=crowns,
        feats={
            feat: {player: feat.combine(values) for player, values in by_player.items()}
            for feat, by_player in figures.items()
        },
        ahead=ahead,
    )
