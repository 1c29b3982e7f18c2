"""The ranks at a court of any size."""


def court_ranks(players: int) -> tuple[str, ...]:
    """High to low. Fewer than three only occur while a deal waits."""
    if players <= 2:
        return ("king", "jester")[:players]
    if players == 3:
        return ("king", "squire", "jester")
    return ("king", "prince", "knight", *("squire",) * (players - 4), "jester")


EACH_RANK = court_ranks(5)


def squire_number(seat: int, players: int) -> int | None:
    """Several Squires are counted from the highest. The throne is seat 0."""
    return seat - 2 if players > 5 and 2 < seat < players - 1 else None
