"""What a game has printed, as plain data."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Prints:
    """A game that leaves this empty has nothing of its own in the print shop."""
