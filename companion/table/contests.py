"""Who was placed against whom in a game, and what that adds up to for each player.

A logged `crown_champion` is checked by these rules at every import, so they must not change.
"""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction

from companion.games.sides import Side
from companion.table.past import PastGame

__all__ = ()


@dataclass
class Tally:
    games: int = 0
    crowns: int = 0
    # The games that were contests, and the sum of the places in those.
    contests: int = 0
    places: int = 0

    @property
    def win_rate(self) -> float:
        return self.crowns / self.games

    @property
    def average_place(self) -> float | None:
        return self.places / self.contests if self.contests else None

    @property
    def merit(self) -> tuple[int, bool, Fraction]:
        """Crowns, and then the average place. Higher is better."""
        return self.crowns, self.contests > 0, Fraction(-self.places, self.contests or 1)


def contest(past: PastGame) -> dict[Side, int]:
    """Each side's place, by today's ids. Empty unless the game set some against others."""
    game = past.game
    has_all_chosen = getattr(game, "chosen_winners", None) and past.took_part <= set(past.winners)
    if not past.winners or has_all_chosen:
        return {}
    today = past.table_today.today
    side_of = {today(p): side for side in game.all_sides for p in side if p in game.took_part}
    members: defaultdict[Side | int, list[int]] = defaultdict(list)
    places: dict[Side | int, int] = {}
    for row in past.standings:
        if row.place and row.player in past.took_part:
            side = side_of.get(row.player, row.player)
            members[side].append(row.player)
            places.setdefault(side, row.place)
    if any(len(side) > 1 for side in members.values()):
        # Where only one partner was named as the winner, the places of the sides have gaps.
        order = sorted(places.values())
        places = {side: order.index(at) + 1 for side, at in places.items()}
    return {tuple(members[side]): at for side, at in places.items()} if len(places) > 1 else {}


def tallies(games: Iterable[PastGame]) -> dict[int, Tally]:
    """Of games that count."""
    found: defaultdict[int, Tally] = defaultdict(Tally)
    for past in games:
        for player in past.took_part:
            found[player].games += 1
        for player in past.winners:
            found[player].crowns += 1
        for side, place in contest(past).items():
            for player in side:
                found[player].contests += 1
                found[player].places += place
    return dict(found)
