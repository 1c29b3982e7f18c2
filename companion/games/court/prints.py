"""What King's Court has printed."""

from companion.games.prints import Prints

PRINTS = Prints()
