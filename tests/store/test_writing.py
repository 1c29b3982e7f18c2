from concurrent.futures import ThreadPoolExecutor

import pytest

from companion.games.refusals import Conflict
from companion.games.scores import Score
from companion.store import hosting, writing
from companion.store.models import Base
from companion.table.actions import AddPlayer, End, Start
from companion.web.site import site_of
from tests.support.machine import on_both_databases  # noqa: F401


@pytest.fixture
def room(rooms):
    room, _ = writing.create_table(rooms, ["A", "B", "C"])
    return writing.record(rooms, room, "start", Start(kind="jester"))


@pytest.fixture
def race(make_app, room):
    """Send actions at the same moment, through two stores, all from the same stale room."""
    stores = [site_of(make_app()).rooms for _ in range(2)]

    def send(numbered):
        number, (action_id, action) = numbered
        try:
            return writing.record(stores[number % 2], room, action_id, action)
        except Conflict:
            return None

    with ThreadPoolExecutor(8) as threads:
        yield lambda actions: list(threads.map(send, enumerate(actions)))


def test_crossed_actions_all_count(race, rooms, room):
    assert all(race([(f"add {n}", AddPlayer(name=f"P{n}")) for n in range(16)]))
    assert sorted(rooms.current(room).table.by_id) == list(range(1, 20))


def test_one_action_sent_many_times_counts_once(race, rooms, room):
    assert {r.table.version for r in race([("same", AddPlayer(name="D"))] * 8)} == {2}


def test_of_different_values_exactly_one_wins(race):
    answers = race([(str(n), Score(round=1, player=1, points=n)) for n in range(8)])
    assert sum(answer is not None for answer in answers) == 1


def test_a_change_is_on_disk_before_anyone_is_told(make_app, rooms, room):
    elsewhere, found = site_of(make_app()).rooms, []
    rooms.on_change = lambda table_id, _: found.append(elsewhere.by_id(table_id).table.version)
    writing.record(rooms, room, "end", End())
    assert found == [2]


def test_deleting_a_table_leaves_nothing_and_frees_no_id(rooms, room):
    hosting.admit(rooms, room, "phone", "")
    writing.record(rooms, writing.record(rooms, room, "a", End()), "repeat", End())
    hosting.delete_table(rooms, room)
    with rooms.database.reading() as connection:
        assert not any(connection.execute(t.select()).all() for t in Base.metadata.sorted_tables)
    assert writing.create_table(rooms, [])[0].id > room.id
