"""The ranks at a court of any size."""


def court_ranks(players: int) -> tuple[str, ...]:
    """High to low. Fewer than three only occur while a deal waits."""
    if players <= 2:
        return ("king", "jester")[:players]
    if players == 3:
        return ("king", "squire", "jester")
    return ("king", "prince", "knight", *("squire",) * (players - 4), "jester")
