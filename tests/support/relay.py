"""A stretch of network on loopback, which counts what it carries and can be slow or dead."""

import socket
import threading
import time
from contextlib import suppress


class Relay:
    def __init__(self, server_port):
        self.server_port = server_port
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.port = self.listener.getsockname()[1]
        self.bytes_down, self.requests = 0, []
        # Gives the seconds that each packet takes, one way.
        self.delay = lambda: 0
        self._sockets, self._dead = [], set()
        self._swallow_new = self.swallow_answers = False
        self._acceptor = threading.Thread(target=self._accept, daemon=True)
        self._acceptor.start()

    def go_silent(self, *, new_connections_too=False):
        """Connections stay open but carry nothing, as when a phone has slept."""
        self._swallow_new = new_connections_too
        self._dead.update(self._sockets)

    def recover(self):
        self._swallow_new = self.swallow_answers = False

    def cut(self):
        for each in self._sockets:
            with suppress(OSError):
                each.shutdown(socket.SHUT_RDWR)

    def close(self):
        self._sockets.append(self.listener)
        self.cut()
        # It may be in the middle of opening one more.
        self._acceptor.join(timeout=5)
        self.cut()
        for each in self._sockets:
            each.close()

    def _accept(self):
        with suppress(OSError):
            while True:
                phone, _ = self.listener.accept()
                self._sockets.append(phone)
                if not self._swallow_new:
                    self._connect(phone)

    def _connect(self, phone):
        server = socket.create_connection(("127.0.0.1", self.server_port))
        self._sockets.append(server)
        for ends in ((phone, server, True), (server, phone, False)):
            threading.Thread(target=self._carry, args=ends, daemon=True).start()

    def _carry(self, source, target, upward):
        with suppress(OSError):
            while data := source.recv(65536):
                if source in self._dead or (self.swallow_answers and not upward):
                    continue
                if not upward:
                    self.bytes_down += len(data)
                elif data.startswith((b"GET ", b"POST ")):
                    self.requests.append(data.split()[1].decode())
                time.sleep(self.delay())
                target.sendall(data)
            if source not in self._dead:
                target.shutdown(socket.SHUT_WR)
