import random
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from sqlalchemy import delete, select, update

from companion.games.court.game import Court
from companion.games.scores import Score
from companion.store import checkpoints, log, writing
from companion.store.models import CheckpointRow
from companion.table.actions import AddPlayer, End, Start, Undo
from companion.table.replay import replay
from companion.web.site import site_of
from tests.support.machine import on_both_databases  # noqa: F401


def act(rooms, room, action):
    return writing.record(rooms, room, f"after {room.table.version}", action)


def play(rooms, *kinds):
    room, _ = writing.create_table(rooms, ["A", "B", "C"])
    for kind in kinds:
        room = act(rooms, act(rooms, room, Start(kind=kind)), End())
    return room


@pytest.fixture
def room(rooms):
    return play(rooms, "court", "jester", "court", "court", "jester")


@pytest.fixture
def restarted(make_app):
    return lambda: site_of(make_app()).rooms


@pytest.fixture
def whole_replays(monkeypatch):
    """The tables whose logs were read from their first entry."""
    tables, entries = [], log.entries

    def noting(connection, table_id, first, last=None):
        tables.extend([table_id] if first == 0 else [])
        return entries(connection, table_id, first, last)

    monkeypatch.setattr(log, "entries", noting)
    return tables


def run(rooms, statement):
    with rooms.database.writing() as connection:
        connection.execute(statement)


def stored_versions(rooms):
    with rooms.database.reading() as connection:
        return sorted(connection.scalars(select(CheckpointRow.version)))


@pytest.mark.parametrize(
    "versions", [checkpoints.versions_for(), "a9033280d13f"], ids=["now", "first release"]
)
def test_a_restart_or_an_upgrade_replays_no_earlier_game(
    rooms, room, restarted, whole_replays, versions
):
    run(rooms, update(CheckpointRow).values(versions=versions))
    again = restarted()
    assert again.by_id(room.id).table == room.table
    assert (len(again.games(room)), whole_replays) == (5, [])


@pytest.mark.parametrize(
    "spoil",
    [
        update(CheckpointRow).values(versions="0.1.1"),
        update(CheckpointRow).values(versions="1.9.1"),
        update(CheckpointRow).values(versions="older"),
        update(CheckpointRow).values(state="unreadable"),
        update(CheckpointRow).values(state="[]"),
        delete(CheckpointRow),
    ],
    ids=["version", "rules", "digest", "text", "other JSON", "missing"],
)
def test_a_crowd_waits_for_one_rebuild(rooms, room, restarted, whole_replays, spoil):
    games = rooms.games(room)
    run(rooms, spoil)
    again = restarted()
    with ThreadPoolExecutor(8) as phones:
        seen = list(phones.map(lambda _: again.games(again.by_id(room.id)), range(8)))
    assert seen == [games] * 8
    assert (restarted().games(room), whole_replays) == (games, [room.id])


def test_only_tables_that_played_a_changed_game_are_rebuilt(
    rooms, room, restarted, whole_replays, monkeypatch
):
    other = play(rooms, "jester", "jester")
    whole_replays.clear()
    monkeypatch.setattr(Court, "state_version", 2)
    for _ in range(2):
        again = restarted()
        assert [len(again.games(again.by_id(each.id))) for each in (room, other)] == [5, 2]
    assert whole_replays == [room.id]


def test_others_write_during_a_rebuild_which_keeps_no_undone_start(
    rooms, room, restarted, monkeypatch
):
    again, other = restarted(), play(rooms)
    run(rooms, update(CheckpointRow).where(CheckpointRow.version == 3).values(versions="older"))
    replaying, go_on = threading.Event(), threading.Event()

    def slow_replay(entries, base=None):
        if base is None:
            replaying.set()
            assert go_on.wait(30)
        return replay(entries, base)

    monkeypatch.setattr(checkpoints, "replay", slow_replay)
    with ThreadPoolExecutor(1) as phone:
        games = phone.submit(again.games, room)
        assert replaying.wait(30)
        assert act(again, other, AddPlayer(name="D")).table.version == 1
        for _ in range(2):
            room = act(rooms, room, Undo(of=room.table.undoable))
        go_on.set()
        assert len(games.result()) == 5
    assert stored_versions(rooms) == [1, 3, 5, 7]


def test_undo_in_a_long_game_seldom_replays_and_is_always_right(rooms, restarted, monkeypatch):
    room = act(rooms, play(rooms), Start(kind="scorepad"))
    for turn in range(240):
        room = act(rooms, room, Score(round=turn // 3 + 1, player=turn % 3 + 1, points=turn))
    replays, timeline = [], rooms.history.timeline
    monkeypatch.setattr(rooms.history, "timeline", lambda *at: replays.append(at) or timeline(*at))
    rng, elsewhere = random.Random(1), restarted()
    for step in range(130):
        action = AddPlayer(name=str(step)) if rng.random() < 0.2 else Undo(of=room.table.undoable)
        room = act(rooms, room, action)
        assert room.table == elsewhere.by_id(room.id).table == replay(rooms.entries(room)).table
    assert 1 <= len(replays) <= 2


def test_the_cache_of_tables_is_bounded_by_their_size(restarted, monkeypatch):
    monkeypatch.setattr("companion.store.rooms.CACHED_BYTES", 300_000)
    rooms = restarted()
    small = [play(rooms) for _ in range(20)]
    assert all(rooms.last_known(room.code) for room in small)
    crowds = [writing.create_table(rooms, list(map(str, range(200))))[0] for _ in range(3)]
    kept = [room for room in small + crowds if rooms.last_known(room.code)]
    assert kept == crowds[1:]
