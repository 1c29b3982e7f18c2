"""What can go wrong with a laptop's SQLite file."""

import sqlite3
import threading
import time
from contextlib import closing, suppress
from itertools import count

import httpx
import pytest
from sqlalchemy import event

from companion.app import close
from companion.settings import StartupError
from companion.store.database import DATABASE_FILE
from tests.support.phone import Phone, words
from tests.support.tables import ApiTable


def run_sql(path, statement):
    with closing(sqlite3.connect(path)) as database, database:
        database.execute(statement)


def overwrite_a_page(path):
    content = path.read_bytes()
    path.write_bytes(content[:8192] + b"\xff" * 8192 + content[16384:])


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda path: path.write_bytes(b"a shopping list" * 99), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:10_000]), "damaged"),
        (overwrite_a_page, "damaged"),
        (lambda path: run_sql(path, "DROP TABLE alembic_version"), "another program"),
        (lambda path: run_sql(path, "UPDATE alembic_version SET version_num = 'x'"), "newer"),
    ],
)
def test_a_bad_database_is_refused_untouched(app, make_app, settings, spoil, cause):
    ApiTable(Phone(app), "A B C")
    close(app)
    path = settings.data / DATABASE_FILE
    spoil(path)
    before = path.read_bytes()
    with pytest.raises(StartupError, match=cause):
        make_app()
    assert path.read_bytes() == before


def test_commits_wait_for_the_disk(rooms):
    with rooms.database.reading() as connection:
        assert connection.exec_driver_sql("PRAGMA journal_mode").scalar() == "wal"
        assert connection.exec_driver_sql("PRAGMA synchronous").scalar() == 2


def test_a_full_disk_is_explained_and_changes_nothing(app, rooms):
    table = ApiTable(Phone(app), "A")

    def fill_the_disk(connection, *_):
        connection.execute("PRAGMA max_page_count = 1")

    event.listen(rooms.database.engine, "checkout", fill_the_disk)
    for number in range(200):
        before = table.state
        status, body = table.send("rename", player=1, name=str(number))
        if status != 200:
            break
    assert (status, "disk is full" in body["error"]) == (503, True)
    assert table.state == before
    event.remove(rooms.database.engine, "checkout", fill_the_disk)
    rooms.database.engine.dispose()
    assert table.do("rename", player=1, name="Ada")["version"] == before["version"] + 1


def test_a_locked_database_is_explained_and_still_shows_the_scores(make_app, settings, monkeypatch):
    monkeypatch.setattr("companion.store.database.LOCK_WAIT_SECONDS", 0.05)
    app = make_app()
    phone = Phone(app)
    table = ApiTable(phone, "Ada")
    with closing(sqlite3.connect(settings.data / DATABASE_FILE)) as other:
        other.execute("BEGIN IMMEDIATE")
        answer = phone.tap(table, "type=add_player", name="Ben")
        assert (answer.status_code, "locked the database" in words(answer)) == (503, True)
        assert 'value="Ben"' in answer.text
    assert table.state["version"] == 0


def test_no_confirmed_action_is_lost_to_kill_9(server):
    tables = [server.table("A") for _ in range(4)]
    confirmed, numbers = {table.code: [] for table in tables}, count()

    def keep_writing(table):
        http = httpx.Client(base_url=server.url, trust_env=False, verify=False)
        with http, suppress(httpx.TransportError):
            while True:
                name = str(next(numbers))
                action = {"type": "rename", "id": name, "player": 1, "name": name}
                http.post(f"{table.api}/actions", json=action).raise_for_status()
                confirmed[table.code].append(name)

    for crash in range(8):
        writers = [threading.Thread(target=keep_writing, args=(table,)) for table in tables]
        wanted = sum(map(len, confirmed.values())) + 20 + 7 * crash
        for writer in writers:
            writer.start()
        while sum(map(len, confirmed.values())) < wanted and writers[0].is_alive():
            time.sleep(0.001)
        server.kill()
        for writer in writers:
            writer.join()
        server.start()
        for table in tables:
            log = server.http.get(f"{table.page}/export.json").json()["log"]
            assert {entry["id"] for entry in log} >= set(confirmed[table.code])
            assert table.state["version"] == len(log) - 1
    assert sum(map(len, confirmed.values())) > 300
