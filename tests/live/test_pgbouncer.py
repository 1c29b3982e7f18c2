import os
import socket
import subprocess
from contextlib import ExitStack
from queue import Queue

import pytest
from sqlalchemy import make_url

from companion.store import writing
from companion.store.notifications import Notifications
from companion.table.reading import read_action
from companion.web.site import site_of
from tests.live.events import news
from tests.support.machine import program
from tests.support.phone import Phone
from tests.support.server import Stream
from tests.support.tables import ApiTable


@pytest.fixture
def pooled(postgres_url, tmp_path):
    """Starts a real PgBouncer on loopback, and gives the database's address through it."""
    pgbouncer, direct = program("pgbouncer"), make_url(postgres_url)

    def start(mode):
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        login = f"user={direct.username}" + f" password={direct.password}" * bool(direct.password)
        config = tmp_path / "pgbouncer.ini"
        config.write_text(
            f"[databases]\n* = host={direct.host} port={direct.port or 5432} {login}\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
            f"auth_type = any\npool_mode = {mode}\nlog_connections = 0\nlog_disconnections = 0\n"
        )
        # It refuses to run as root.
        user = ["--user=nobody"] if os.getuid() == 0 else []
        process = subprocess.Popen([pgbouncer, *user, config], stderr=subprocess.PIPE, text=True)
        stack.enter_context(process)
        stack.callback(process.kill)
        assert any("process up" in line for line in process.stderr), "PgBouncer did not start"
        return direct.set(host="127.0.0.1", port=port).render_as_string(hide_password=False)

    with ExitStack() as stack:
        yield start


@pytest.mark.parametrize("mode", ["session", "transaction"])
def test_phones_stay_current_through_pgbouncer(pooled, start_server, mode):
    options = (f"--database-url={pooled(mode)}", "--secret=shared by both processes")
    one, two = start_server(*options), start_server(*options)
    here = one.table("A")
    there = ApiTable(two, code=here.code)
    with Stream(two.http, f"{here.page}/events") as phone:
        news(phone)
        for number, table in enumerate((here, there, here)):
            table.do("add_player", name=f"Guest {number}")
            assert f"Guest {number}" in news(phone)["data"]
        one.request("DELETE", here.api, headers=here.as_host)
        assert news(phone)["event"] == "gone"
    assert one.errors == ""


def test_without_listen_a_change_does_not_wait_for_the_periodic_check(
    pooled, make_app, monkeypatch
):
    monkeypatch.setattr("companion.store.notifications.PING_SECONDS", 3600)
    rooms, heard = site_of(make_app(database_url=pooled("transaction"))).rooms, Queue()
    rooms.on_change = lambda table_id, room: heard.put(table_id)
    watched = []
    thread = Notifications(rooms, lambda: watched)
    thread.start()
    try:
        for _ in range(2):
            watched[:] = [writing.create_table(rooms, ["A"])[0].id]
            while heard.get(timeout=30) not in watched:
                pass
    finally:
        thread.stop()


def test_a_run_of_taps_leaves_no_prepared_statement_in_the_pool(pooled, make_app):
    import psycopg

    url = pooled("transaction")
    rooms = site_of(make_app(database_url=url)).rooms
    room, _ = writing.create_table(rooms, ["A"])
    for name in "BCDEFGHIJK":
        room = writing.record(rooms, room, name, read_action({"type": "add_player", "name": name}))
    # The pool lends the connection that was used last.
    with psycopg.connect(url) as next_client:
        assert next_client.execute("SELECT name FROM pg_prepared_statements").fetchall() == []


@pytest.mark.parametrize("mode", [None, "session", "transaction"])
def test_a_wait_for_a_lock_ends_with_a_reason(request, postgres_url, make_app, monkeypatch, mode):
    import psycopg

    url = request.getfixturevalue("pooled")(mode) if mode else postgres_url
    table = ApiTable(Phone(make_app(database_url=url)), "Ada")
    with psycopg.connect(postgres_url) as other, monkeypatch.context() as patch:
        patch.setattr("companion.store.database.LOCK_WAIT_SECONDS", 0.05)
        # Lets go by itself, so that a wait without end fails the test rather than hang it.
        other.execute("SET idle_in_transaction_session_timeout = '30s'")
        other.execute("LOCK TABLE entries IN EXCLUSIVE MODE")
        status, answer = table.send("add_player", name="Ben")
    assert (status, "locked the database" in answer["error"]) == (503, True)
    assert table.do("add_player", name="Ben")["version"] == 1
