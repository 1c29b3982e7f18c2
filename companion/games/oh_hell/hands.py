"""How many cards everyone gets."""

from companion.games.house_rules import Rules


def most_cards(players: int) -> int:
    """One card must be left over, to turn up for trumps."""
    return min(10, 51 // players)


def hand_sizes(players: int, rules: Rules) -> list[int]:
    first = int(rules["cards"] or most_cards(players))
    return [*range(first, 1, -1), *range(1, first + 1)]
