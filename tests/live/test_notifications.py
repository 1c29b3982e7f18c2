from queue import Queue
from types import SimpleNamespace

import pytest
from sqlalchemy import event

from companion.games.refusals import Conflict
from companion.games.words import say
from companion.store import hosting, notifications, writing
from companion.store.catching_up import CatchUp
from companion.store.notifications import Notifications
from companion.web.site import site_of
from tests.support.machine import on_both_databases  # noqa: F401

NEVER = 3600


@pytest.fixture
def hall(rooms, make_app):
    """Three watched tables, and a way to change them as another process would."""
    elsewhere = site_of(make_app()).rooms
    tables = [writing.create_table(rooms, ["A"])[0] for _ in range(3)]
    shown, heard = {room.id: room.revision for room in tables}, Queue()

    def on_change(table_id, room):
        if room.revision > shown[table_id]:
            shown[table_id] = room.revision
            heard.put(table_id)

    rooms.on_change = on_change
    return SimpleNamespace(
        tables=tables,
        watching=(rooms, lambda: shown, shown.get),
        change=lambda room: hosting.set_lock(elsewhere, elsewhere.current(room), locked=True),
        heard=heard,
    )


@pytest.fixture
def thread(hall):
    thread = Notifications(*hall.watching)
    yield thread
    thread.stop()


def test_catching_up_reads_only_the_tables_that_are_behind(rooms, hall, monkeypatch):
    catch_up, queries, read, by_id = CatchUp(*hall.watching), [], [], rooms.by_id
    event.listen(rooms.database.engine, "before_cursor_execute", lambda *a: queries.append(a[2]))
    monkeypatch.setattr(rooms, "by_id", lambda table_id: read.append(table_id) or by_id(table_id))
    catch_up.all_tables()
    assert (sum(query.startswith("SELECT") for query in queries), read) == (1, [])
    monkeypatch.setattr("companion.store.catching_up._IDS_AT_ONCE", 2)
    hall.change(hall.tables[2])
    catch_up.all_tables()
    assert read == [hall.tables[2].id]


@pytest.mark.parametrize("failure", [KeyError, lambda code: Conflict(say("%(x)s", x=code))])
def test_an_unreadable_table_is_logged_once_and_holds_up_no_other(
    rooms, hall, monkeypatch, caplog, failure
):
    broken, sound, _ = hall.tables
    catch_up, by_id = CatchUp(*hall.watching), rooms.by_id

    def read(table_id):
        if table_id == broken.id:
            raise failure(broken.code)
        return by_id(table_id)

    monkeypatch.setattr(rooms, "by_id", read)
    hall.change(broken)
    for _ in range(2):
        hall.change(sound)
        catch_up.all_tables()
        assert hall.heard.get_nowait() == sound.id
    assert (caplog.text.count("Can't refresh"), broken.code in caplog.text) == (1, False)
    monkeypatch.setattr(rooms, "by_id", by_id)
    catch_up.all_tables()
    assert hall.heard.get_nowait() == broken.id


def test_the_thread_outlives_any_error(hall, thread, monkeypatch, caplog):
    room, all_tables = hall.tables[0], CatchUp.all_tables
    failures = [RuntimeError(room.code)] * 2

    def fail_at_first(catch_up):
        if failures:
            raise failures.pop()
        all_tables(catch_up)

    monkeypatch.setattr(CatchUp, "all_tables", fail_at_first)
    hall.change(room)
    thread.start()
    assert hall.heard.get(timeout=30) == room.id
    assert ("RuntimeError" in caplog.text, room.code in caplog.text) == (True, False)


def test_a_change_does_not_wait_for_the_periodic_check(rooms, hall, thread, monkeypatch):
    monkeypatch.setattr(notifications, "PING_SECONDS", NEVER)
    if rooms.database.shared:  # only LISTEN is left
        monkeypatch.setattr(notifications, "_POLL_SECONDS", NEVER)
        monkeypatch.setattr(notifications, "_PROBE_SECONDS", 30)
    thread.start()
    for room in hall.tables:
        hall.change(room)
        assert hall.heard.get(timeout=30) == room.id


def test_the_periodic_check_finds_what_was_missed(rooms, hall, thread, monkeypatch):
    room, by_id, failures = hall.tables[0], rooms.by_id, [OSError()] * 3

    def fail_at_first(table_id):
        if failures:
            raise failures.pop()
        return by_id(table_id)

    monkeypatch.setattr(notifications, "PING_SECONDS", 0)
    monkeypatch.setattr(rooms, "by_id", fail_at_first)
    hall.change(room)
    thread.start()
    assert hall.heard.get(timeout=30) == room.id


def test_a_process_does_not_read_back_its_own_changes(postgres_url, make_app, monkeypatch):
    monkeypatch.setattr(notifications, "PING_SECONDS", NEVER)
    monkeypatch.setattr(notifications, "_PROBE_SECONDS", 30)
    here, elsewhere = (site_of(make_app(database_url=postgres_url)).rooms for _ in range(2))
    ours, theirs, an_older_releases = (writing.create_table(here, ["A"])[0] for _ in range(3))
    read = Queue()
    monkeypatch.setattr(CatchUp, "all_tables", lambda _: read.put("all"))
    monkeypatch.setattr(CatchUp, "one_table", lambda _, table_id: read.put(table_id))
    thread = Notifications(here, set)
    thread.start()
    try:
        assert read.get(timeout=30) == "all"
        hosting.set_lock(here, ours, locked=True)
        hosting.set_lock(elsewhere, theirs, locked=True)
        with elsewhere.database.writing() as connection:
            connection.exec_driver_sql(f"NOTIFY companion, '{an_older_releases.id}'")
        assert [read.get(timeout=30) for _ in range(2)] == [theirs.id, an_older_releases.id]
    finally:
        thread.stop()
