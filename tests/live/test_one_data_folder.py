import re

import pytest

from companion import cli
from tests.live.events import news
from tests.support.server import Stream
from tests.support.tables import ApiTable


@pytest.fixture
def pair(start_server):
    return start_server(), start_server()


def test_each_server_shows_what_the_other_one_did(pair):
    one, two = pair
    here = one.table("A")
    path = f"{here.page}/events"
    with Stream(one.http, path) as near, Stream(two.http, path) as far:
        assert (news(near)["id"], news(far)["id"]) == ("0", "0")
        for version, table in enumerate((here, ApiTable(two, code=here.code)), 1):
            table.do("add_player", name=f"Guest {version}")
            assert (news(near)["id"], news(far)["id"]) == (str(version),) * 2
        one.request("POST", f"{here.api}/code", headers=here.as_host)
        assert news(far)["event"] == "gone"


def test_an_imported_table_is_followed_until_the_other_server_deletes_it(pair, tmp_path, capsys):
    one, two = pair
    (tmp_path / "x.json").write_bytes(one.http.get(f"{one.table('A').page}/export.json").content)
    assert cli.main(["import", str(tmp_path / "x.json"), f"--data={one.data}"]) == 0
    printed = capsys.readouterr()
    assert printed.err == ""
    code, key = re.search(r"Code: (\S+)\n.*: (\S+)", printed.out).groups()
    table = ApiTable(one, code=code.replace("-", ""))
    with Stream(two.http, f"{table.page}/events") as phone:
        news(phone)
        table.do("add_player", name="B")
        assert news(phone)["id"] == "1"
        one.request("DELETE", table.api, headers={"Authorization": f"Bearer {key}"})
        assert news(phone)["event"] == "gone"
