"""How many connections this system can serve at once."""

import sys

__all__ = ()

# Windows' select() takes 512 sockets, and a 513th would end the server. Two are the server's own.
MOST_CONNECTIONS = 500 if sys.platform == "win32" else sys.maxsize
# The rest are for taps and page loads.
MOST_STREAMS = MOST_CONNECTIONS * 4 // 5
