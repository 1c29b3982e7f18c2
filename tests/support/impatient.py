"""The command, with short patience for stalled clients."""

from companion import cli
from companion.live import connection

if __name__ == "__main__":
    connection.HEAD_SECONDS = 2
    connection.STALL_SECONDS = 0.3
    cli.main()
