"""Filling a server with connections. The same checks run here and under Wine."""

import select
import socket
from contextlib import ExitStack, closing
from http.client import HTTPConnection


def _get(stack, server, path, times=1):
    """Each on a connection of its own, which stays open."""
    connections = [HTTPConnection("127.0.0.1", server.port, timeout=60) for _ in range(times)]
    for connection in connections:
        stack.enter_context(closing(connection)).request("GET", path)
    return [stack.enter_context(connection.getresponse()) for connection in connections]


def check_that_all_phones_fit(server, most_streams):
    """Like a browser, each keeps a spare connection beside its stream."""
    table = server.table("A B C")
    with ExitStack() as stack:
        spares = _get(stack, server, "/healthz", most_streams)
        assert {spare.read() for spare in spares} == {b"ok\n"}
        streams = _get(stack, server, f"{table.page}/events", most_streams)
        assert {stream.status for stream in streams} == {200}
        assert b"Too many phones" in _get(stack, server, f"{table.page}/events")[0].read()
        table.start("jester")
        for stream in streams:
            assert any(line.replace(b" ", b"") == b"id:1\n" for line in stream)
    assert server.errors == ""


def check_that_a_flood_is_refused(server, most_connections):
    with ExitStack() as stack:
        silent = [
            stack.enter_context(socket.create_connection(("127.0.0.1", server.port), timeout=15))
            for _ in range(most_connections + 30)
        ]
        assert silent[-1].recv(1) == b""
        closed = select.poll()
        for each in silent:
            closed.register(each, select.POLLIN)
        assert len(closed.poll(0)) == 30
        silent[0].sendall(b"GET /healthz HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n")
        assert silent[0].recv(12) == b"HTTP/1.1 200"
        # That one is idle now, so it makes way.
        assert server.http.get("/healthz").status_code == 200
    assert server.errors == ""
