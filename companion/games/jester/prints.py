"""What Kill the Jester has printed."""

from companion.games.prints import Prints

PRINTS = Prints()
