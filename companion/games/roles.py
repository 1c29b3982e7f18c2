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


def styled(role: str, queenly: bool) -> str:
    """The role as it is called for someone who chose Queen and Princess."""
    return _QUEENLY.get(role, role) if queenly else role
