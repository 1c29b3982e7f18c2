"""Which way the three cards go."""

from companion.games.words import say

PASSES = {
    "left": say("Pass to the left."),
    "right": say("Pass to the right."),
    "across": say("Pass across."),
    "none": say("No passing."),
}


def pass_in(number: int, players: int) -> str:
    turns = [each for each in PASSES if each != "across" or players == 4]
    return turns[(number - 1) % len(turns)]
