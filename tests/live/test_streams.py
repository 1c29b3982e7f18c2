import asyncio
import signal
import socket
import sys
import threading
from contextlib import ExitStack, suppress
from types import SimpleNamespace

import httpx
import pytest

from companion.app import create_asgi_app
from companion.live.asgi import THREADS
from companion.live.hub import Hub
from companion.live.stream import stream
from companion.store.feed import Board, Feed
from tests.support.phone import Phone
from tests.support.server import Server, Stream
from tests.support.tables import ApiTable


@pytest.fixture
def table(server):
    return server.table("A B C")


@pytest.fixture
def new_phone(server):
    with ExitStack() as stack:
        options = {"base_url": server.url, "trust_env": False, "verify": False}
        yield lambda: stack.enter_context(httpx.Client(**options))


def test_the_first_board_comes_at_once_and_then_one_for_each_version(server, table):
    with Stream(server.http, f"{table.page}/events") as events:
        assert events.response.headers["content-type"].startswith("text/event-stream")
        first = events.next(beats=True)
        assert (first["event"], first["id"]) == ("board", "0")
        table.send("add_player", name="a")  # refused
        table.start("jester")
        board = events.next()
        assert (board["id"], "Who drew the joker?" in board["data"]) == ("1", True)
        assert events.next(beats=True)["event"] == "beat"


def test_the_hosts_changes_end_the_streams_they_concern(server, table, new_phone):
    removed, kept = new_phone(), new_phone()
    for phone in (removed, kept):
        phone.get(table.page)
    watch = server.request("GET", f"{table.api}/access", headers=table.as_host)[1]["watch"]
    paths = {removed: table.page, kept: table.page, server.http: watch}
    first, second, screen = streams = [Stream(c, f"{path}/events") for c, path in paths.items()]
    assert [each.next()["id"] for each in streams] == ["0"] * 3
    server.request("DELETE", f"{table.api}/phones/1", headers=table.as_host)
    assert (first.next()["event"], first.next()) == ("gone", None)
    table.start("court")
    assert (second.next()["id"], screen.next()["id"]) == ("1", "1")
    code = server.request("POST", f"{table.api}/code", headers=table.as_host)[1]["code"]
    assert [(s.next()["event"], s.next()) for s in (second, screen)] == [("gone", None)] * 2
    with Stream(kept, f"/t/{code}/events") as again:
        again.next()
        server.request("DELETE", f"/api/tables/{code}", headers=table.as_host)
        assert (again.next()["event"], again.next()) == ("gone", None)


def test_streams_past_the_limit_are_refused_until_one_closes(start_server):
    server = start_server("--streams-per-address=2")
    path = f"{server.table('A').page}/events"
    with Stream(server.http, path) as first, Stream(server.http, path):
        assert "Too many phones" in server.request("GET", path)[1]["error"]
        first.response.close()
        for _ in range(200):  # until the server has noticed
            with Stream(server.http, path) as third:
                if third.response.status_code == 200:
                    break
        assert third.response.status_code == 200


def raw(server, request):
    connection = socket.create_connection(("127.0.0.1", server.port), timeout=20)
    connection.sendall(request.replace("\n", "\r\n").encode())
    return connection


POST = "POST /api/tables HTTP/1.1\nHost: localhost\nContent-Type: application/json\n"


def test_stalled_clients_hold_nobody_up_and_are_dropped(server, table):
    with ExitStack() as stack:
        stalled = [
            stack.enter_context(raw(server, f"{POST}Content-Length: 99\n\n{{")) for _ in range(40)
        ]
        for _ in range(40):
            stack.enter_context(raw(server, "GET / HTTP/1.1\nHo"))
        assert table.do("add_player", name="D")["version"] == 1
        stalled[0].setblocking(False)
        with pytest.raises(BlockingIOError):
            stalled[0].recv(1)  # still stalled, so the action did not wait for it
        assert stalled[1].recv(99).startswith(b"HTTP/1.1 408")


def test_an_unfinished_head_and_a_listener_that_never_reads_are_dropped(tmp_path):
    class Impatient(Server):
        module = "tests.support.impatient"

    with ExitStack() as stack:
        server = Impatient(tmp_path, "--streams=1").start()
        stack.callback(server.kill)
        unfinished = stack.enter_context(raw(server, "GET / HTTP/1.1\nHo"))
        table = server.table(*(f"Player {number}" for number in range(200)))
        path = f"{table.page}/events"
        assert stack.enter_context(raw(server, f"GET {path} HTTP/1.1\nHost: pi\n\n")).recv(1)
        statuses = []
        while 200 not in statuses and len(statuses) < 2000:
            table.do("rename", player=1, name=str(len(statuses)))
            with Stream(server.http, path) as another:
                statuses.append(another.response.status_code)
        assert (statuses[0], statuses[-1]) == (429, 200)
        with suppress(ConnectionResetError):
            assert unfinished.recv(1) == b""


@pytest.mark.parametrize(
    ("request_text", "status"),
    [
        (f"{POST}Content-Length: 9999999999\n\n", b"413"),
        (f"{POST}Transfer-Encoding: chunked\n\n11170\n{' ' * 70_000}\n", b"413"),
        (f'{POST}Transfer-Encoding: chunked\n\ne\n{{"players":[]}}\n0\n\n', b"201"),
        (f"GET / HTTP/1.1\nHost: localhost\nX: {'x' * 70_000}", b"431"),
    ],
    ids=["declared", "chunked", "chunked and small", "head"],
)
def test_size_is_refused_without_waiting_for_the_rest(server, request_text, status):
    with raw(server, request_text) as connection:
        assert connection.recv(99).split()[1] == status


@pytest.mark.skipif(sys.platform == "win32", reason="Windows can't send these signals")
@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM])
def test_it_stops_cleanly_with_phones_connected(server, table, new_phone, how):
    with Stream(new_phone(), f"{table.page}/events") as events:
        events.next()
        with raw(server, f"{POST}Content-Length: 99\n\n"):
            assert server.stop(how) == 0
        assert events.next() is None
    assert server.errors == ""


def test_a_listener_that_stops_reading_gets_only_the_latest_board():
    def room(version):
        return SimpleNamespace(id=1, revision=version, table=SimpleNamespace(version=version))

    async def follow():
        hub, sent, reading = Hub(), [], asyncio.Event()
        feed = Feed(room(0), lambda room: Board(b"board", str(room.revision)))

        async def send(message):
            sent.append(message["body"])
            await reading.wait()
            if len(sent) == 2:
                hub.close()

        with hub.listening(feed, "phone") as (channel, alarm):
            task = asyncio.create_task(stream(hub, channel, alarm, feed, asyncio.Future, send))
            for version in (*range(1, 500), 7):
                await asyncio.sleep(0)
                hub.update(1, room(version))
            reading.set()
            await task
        return sent, list(hub.watched())

    sent, watched = asyncio.run(follow())
    assert [event.split(b"\n")[1] for event in sent if event] == [b"id: 0", b"id: 499"]
    assert watched == []


def test_a_crowd_that_waits_for_one_table_leaves_threads_for_the_others(app, rooms, monkeypatch):
    slow, other = (ApiTable(Phone(app), "A") for _ in range(2))
    go_on, by_code = threading.Event(), rooms.by_code

    def held_up(code):
        assert code != slow.code or go_on.wait(30)
        return by_code(code)

    async def visit():
        transport = httpx.ASGITransport(create_asgi_app(app))
        async with httpx.AsyncClient(transport=transport, base_url="http://localhost") as http:
            paths = [slow.page, f"{slow.page}/sheet", f"{slow.page}/hat", slow.api] * THREADS
            crowd = asyncio.gather(*map(http.get, paths))
            await asyncio.sleep(0.1)
            served = await http.get(other.page)
            go_on.set()
            return {answer.status_code for answer in [served, *await crowd]}

    monkeypatch.setattr(rooms, "by_code", held_up)
    assert asyncio.run(visit()) == {200}
