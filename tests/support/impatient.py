"""The command, with short patience for stalled clients."""

from companion import cli
from companion.live import asgi, connection

if __name__ == "__main__":
    asgi.BODY_SECONDS = 2
    connection.HEAD_SECONDS = 2
    connection.STALL_SECONDS = 0.3
    cli.main()
