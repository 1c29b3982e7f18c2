"""The ranks and titles. Each key is also the name of an emblem."""

from companion.games.words import say

ROLE_NAMES = {
    "king": say("King"),
    "queen": say("Queen"),
    "prince": say("Prince"),
    "princess": say("Princess"),
    "knight": say("Knight"),
    "squire": say("Squire"),
    "jester": say("Jester"),
    "ghost_king": say("Ghost King"),
    "jack": say("Jack"),
}

_QUEENLY = {"king": "queen", "prince": "princess"}


def court_ranks(players: int) -> tuple[str, ...]:
    """King's Court's ranks, high to low. Fewer than three only occur while a deal waits."""
    if players <= 2:
        return ("king", "jester")[:players]
    if players == 3:
        return ("king", "squire", "jester")
    return ("king", "prince", "knight", *("squire",) * (players - 4), "jester")


def styled(role: str, queenly: bool) -> str:
    """The role as it is called for someone who chose Queen and Princess."""
    return _QUEENLY.get(role, role) if queenly else role
