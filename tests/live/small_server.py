"""The command on Windows' kind of loop, with room for few connections."""

import sys

from companion import cli
from companion.live import capacity

if __name__ == "__main__":
    sys.modules["uvloop"] = None
    capacity.MOST_CONNECTIONS, capacity.MOST_STREAMS = 10, 8
    sys.exit(cli.main())
