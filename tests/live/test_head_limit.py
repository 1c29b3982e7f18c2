"""The protocol alone, so that the tests decide exactly how the bytes are split."""

import asyncio
import gc
import weakref
from unittest.mock import Mock

import pytest
import uvicorn
from uvicorn.server import ServerState

from companion.games.refusals import REFUSAL
from companion.live.connection import LARGEST_HEAD, LimitedProtocol

POST = b"POST / HTTP/1.1\r\n"
CHUNKED = POST + b"Transfer-Encoding: chunked\r\n\r\n"
BEFORE = {
    "nothing": b"",
    "a head": b"GET / HTTP/1.1\r\n\r\n",
    "a body": POST + b"Content-Length: 7\r\n\r\na\r\n\r\nb\r",
    "a long body": POST + b"Content-Length: 70000\r\n\r\n" + b"x" * 70_000,
    "chunks": CHUNKED + b"5\r\n\r\n\r\n\r\r\n0\r\n\r\n",
    "a long chunk": CHUNKED + b"11170\r\n" + b"x" * 70_000 + b"\r\n0\r\nTrailer: 1\r\n\r\n",
}


def head(size, start=POST + b"Content-Length: 4\r\nX:", filler=b"x", end=b"x\r\n\r\n"):
    return start + filler * (size - len(start) - len(end)) + end


def outcomes(*packets):
    """For each request, the body that the application got or the status of its refusal."""
    seen = []

    async def app(scope, receive, send):
        body = (await receive())["body"]
        seen.append(scope[REFUSAL].status if REFUSAL in scope else body)
        await send({"type": "http.response.start", "status": 204})
        await send({"type": "http.response.body"})

    async def connect():
        state = ServerState()
        protocol = LimitedProtocol(uvicorn.Config(app, ws="none", log_config=None), state, {})
        protocol.connection_made(Mock(is_closing=lambda: False, get_extra_info=lambda name: None))
        for packet in packets:
            protocol.data_received(packet)
        while state.tasks:
            await asyncio.wait(state.tasks, timeout=30)
        protocol.connection_lost(None)

    asyncio.run(connect())
    return seen


@pytest.mark.parametrize("before", BEFORE.values(), ids=BEFORE)
@pytest.mark.parametrize(("size", "last"), [(LARGEST_HEAD, b"body"), (LARGEST_HEAD + 1, 431)])
def test_the_limit_is_exact_however_the_bytes_are_split(before, size, last):
    data = before + head(size) + b"body"
    expected = [*outcomes(before), last]
    assert len(expected) == 1 + bool(before)
    for edge in (len(before), len(before) + size):
        for cut in range(max(0, edge - 6), edge + 5):
            assert outcomes(data[:cut], data[cut:]) == expected, cut
    for step in (1, 1460, len(data)):
        assert outcomes(*(data[at : at + step] for at in range(0, len(data), step))) == expected


@pytest.mark.parametrize(
    "oversized",
    [
        head(131_000),
        head(131_000, filler=b" "),
        head(131_000, start=b"GET /", end=b" HTTP/1.1\r\n\r\n"),
        POST + b"X: x\r\n" * 20_000 + b"\r\n",
        b"\r\n" * 40_000,
        CHUNKED + b"0\r\nX: " + b"x" * 131_000 + b"\r\n\r\n",
    ],
    ids=["one header", "spaces", "address", "many headers", "blank lines", "trailer"],
)
def test_every_part_counts_and_nothing_after_it_is_served(oversized):
    assert outcomes(oversized + BEFORE["a head"]) == [431]


def test_small_heads_do_not_add_up():
    assert outcomes((head(1000) + b"body") * 100) == [b"body"] * 100


def test_what_follows_a_request_to_upgrade_is_not_a_request():
    upgrade = b"GET / HTTP/1.1\r\nConnection: upgrade\r\nUpgrade: h2c\r\n\r\n"
    assert outcomes(upgrade + BEFORE["a head"]) == [b""]


def test_a_closed_connection_is_freed_without_the_garbage_collector():
    async def connect_and_hang_up():
        config = uvicorn.Config(Mock(), ws="none", log_config=None, interface="asgi3")
        protocol = LimitedProtocol(config, ServerState(), {})
        protocol.connection_made(Mock(get_extra_info=lambda name: None))
        protocol.connection_lost(None)
        return weakref.ref(protocol)

    gc.disable()
    try:
        assert asyncio.run(connect_and_hang_up())() is None
    finally:
        gc.enable()
