"""The ranks and titles. Each key is also the name of an emblem."""

from companion.games.words import Phrase, say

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


def hat_name(role: str, number: int | None) -> Phrase:
    """`number` tells several of one role apart."""
    name = ROLE_NAMES[role]
    return say("%(role)s %(number)s", role=name, number=number) if number else name
