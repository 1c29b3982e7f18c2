import pytest

from tests.support.server import Server, Stream
from tests.support.tables import ApiTable


@pytest.fixture
def pair(postgres_url, tmp_path):
    """Two servers that start, and migrate, at the same moment."""
    options = (f"--database-url={postgres_url}", "--secret=shared by both processes")
    servers = [Server(tmp_path / name, *options).launch() for name in ("one", "two")]
    try:
        yield [server.wait_until_ready() for server in servers]
    finally:
        for server in servers:
            server.kill()


def test_a_game_goes_on_when_one_of_two_processes_is_killed(pair):
    one, two = pair
    here = one.table("A B C")
    there = ApiTable(two, code=here.code)
    with Stream(two.http, f"{here.page}/events") as phone:
        with Stream(one.http, f"{here.page}/events") as other:
            here.start("jester").round("A 12, B 40")
            there.round("C 7", jester="B")
            assert phone.until(5)["data"] == other.until(5)["data"]
        one.kill()
        there.round("A 15, C 20", jester="C")
        assert "B rises as the Ghost King!" in phone.until(8)["data"]
    one.start()
    assert here.column("total") == {"A": 37, "B": 40, "C": 27}


def test_a_phone_needs_no_sticky_session(pair):
    one, two = pair
    table = one.table("A")
    one.http.get(table.page)
    one.request("POST", f"{table.api}/lock", json={"locked": True}, headers=table.as_host)
    assert two.http.get(table.page).status_code == 403
    two.http.cookies = one.http.cookies
    assert two.http.get(table.page).status_code == 200
    with Stream(two.http, f"{table.page}/events") as phone:
        phone.next()
        one.request("DELETE", table.api, headers=table.as_host)
        assert phone.next()["event"] == "gone"


def test_phones_catch_up_after_the_database_connection_drops(pair, postgres_url):
    import psycopg

    one, two = pair
    table = one.table("A")
    with Stream(two.http, f"{table.page}/events") as phone:
        phone.next()
        for version in (1, 2):
            with psycopg.connect(postgres_url, autocommit=True) as admin:
                admin.execute(
                    "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity "
                    "WHERE datname = current_database() AND pid <> pg_backend_pid()"
                )
            table.do("add_player", name=f"Guest {version}")
            assert f"Guest {version}" in phone.until(version)["data"]
    assert table.code not in one.errors + two.errors
