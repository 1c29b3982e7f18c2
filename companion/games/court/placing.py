"""Who has a place, in which order the players are listed, and why the winner won."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from math import inf
from typing import TypeAlias

from companion.games.actions import Names
from companion.games.court.state import CourtState, Hand
from companion.games.outcome import Standing, places
from companion.games.words import Phrase, say, say_count

__all__ = ()

# Each player's points, or their longest reign and their wins.
Merits: TypeAlias = Mapping[int, tuple[int, ...]]


def contenders(game: CourtState, played: Sequence[Hand]) -> set[int]:
    """Those who have held cards, less those who have left and missed a hand since."""
    held_cards = set(game.dealt).union(*(hand.dealt for hand in played))
    if not (held_cards or game.over):
        return set(game.everyone) - game.departures.keys()
    return held_cards - {
        player
        for player, hands_before in game.departures.items()
        if any(player not in hand.dealt for hand in played[hands_before:])
    }


def average_finishes(played: Sequence[Hand]) -> dict[int, float]:
    finishes = defaultdict(list)
    for hand in played:
        for place, player in enumerate(hand.order, 1):
            finishes[player].append(place)
    return {player: sum(each) / len(each) for player, each in finishes.items()}


def listed(
    merits: Merits, contending: set[int], averages: Mapping[int, float], *, crowned: bool
) -> list[Standing]:
    """Best first, and those without a place last. A player's score is their last merit."""
    placed = places({player: merits[player] for player in merits if player in contending})
    rows = [
        Standing(player, place, merits[player][-1], "king" if crowned and place == 1 else None)
        for player, place in sorted(placed.items(), key=lambda p: (p[1], averages.get(p[0], inf)))
    ]
    others = places({player: merits[player] for player in merits if player not in contending})
    return rows + [Standing(player, None, merits[player][-1]) for player in others]


def why_crowned(merits: Merits, rows: Sequence[Standing], names: Names) -> Phrase:
    best = merits[rows[0].player]
    reason = _what_decided(best, [merits[row.player] for row in rows[1:] if row.place])
    gone = [names[row.player] for row in rows if not row.place and merits[row.player] >= best]
    if not gone:
        return reason
    return say_count(
        "%(reason)s %(names)s left before the end, and so has no place.",
        "%(reason)s %(names)s left before the end, and so have no place.",
        len(gone),
        reason=reason,
        names=gone,
    )


def _what_decided(best: tuple[int, ...], rivals: Sequence[tuple[int, ...]]) -> Phrase:
    if len(best) == 1:
        return say("The most points: %(points)s.", points=best[0])
    reign, wins = best
    if best in rivals:
        return say("Their reigns are just as long, and they have just as many wins.")
    if any(rival[0] == reign for rival in rivals):
        return say("The longest reign is a tie, so the most wins decide: %(wins)s.", wins=wins)
    return say_count(
        "The longest reign: %(num)s win.", "The longest reign: %(num)s wins in a row.", reign
    )
