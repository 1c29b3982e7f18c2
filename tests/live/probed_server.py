"""The command, printing each connection's TCP_NODELAY. It runs without uvloop, as on Windows."""

import socket
import sys

from companion import cli
from companion.live.connection import LimitedProtocol

received = LimitedProtocol.data_received


def report(protocol, data):
    connection = protocol.transport.get_extra_info("socket")
    print("nodelay", bool(connection.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)))
    received(protocol, data)


if __name__ == "__main__":
    sys.modules["uvloop"] = None
    LimitedProtocol.data_received = report
    sys.exit(cli.main())
