"""Rules can change, and what was played by the old ones stays as it was."""

import pytest
from sqlalchemy import update

from companion.games.jester.game import KillTheJester
from companion.games.registry import GAMES
from companion.store.models import EntryRow
from companion.table.state import LOG_FORMAT
from companion.web.site import site_of
from tests.contract import toys
from tests.support.phone import Phone, words
from tests.support.tables import ApiTable

OLD_RESULT = {"B": 40, "A": 37, "C": 27}


def play_jester(table, most=40):
    table.start("jester").round(f"A 12, B {most}, C 7", jester="B")
    table.round("A 15, C 20", jester="C")
    return table


def send(phone, export):
    return phone.request("POST", "/api/imports", json=export)


@pytest.fixture
def stored(release):
    return play_jester(play_jester(ApiTable(Phone(release()), "A B C")))


def test_a_larger_bonus_changes_only_new_games(release, stored):
    phone = Phone(release(toys.JesterVersion3))
    table = ApiTable(phone, code=stored.code)
    assert table.column("total") == OLD_RESULT
    table.do("score", round=1, player="B", points=41, was=40)  # too much by the new rules
    assert play_jester(table, most=20).column("total")["A"] == 527
    chronicle = phone.reads(f"{table.page}/chronicle")
    assert (chronicle.count("B rises as the Ghost King"), chronicle.count("Long live A")) == (2, 1)
    log = phone.get(f"{table.page}/export.json").json["log"]
    assert [e["action"]["rules_version"] for e in log if e["action"]["type"] == "start"] == [
        2,
        2,
        3,
    ]


def test_an_import_checks_each_game_by_its_own_version(release, stored):
    export = stored.via.get(f"{stored.page}/export.json").json
    phone = Phone(release(toys.JesterVersion3))
    start = export["log"][1]["action"]
    del start["rules_version"]
    status, created = send(phone, export)
    assert ApiTable(phone, code=created["code"]).column("total") == OLD_RESULT
    for version, cause in ((3, "Nobody draws that much"), (4, "Update it"), (0, "Update it")):
        start["rules_version"] = version
        status, body = send(phone, export)
        assert (status, cause in body["error"]) == (422, True)


def test_a_sender_cannot_choose_older_rules(release):
    table = ApiTable(Phone(release(toys.JesterVersion3)), "A B C")
    table.do("start", kind="jester", rules_version=1)
    assert table.send("score", round=1, player=1, points=21)[0] == 422


def test_what_a_newer_release_stored_is_refused_and_hides_no_other_table(release, monkeypatch):
    phone = Phone(release(toys.JesterVersion3, toys.Partners))
    usual, by_rules, by_game, by_format = (phone.start_table("A B C D") for _ in range(4))
    by_rules.start("jester")
    by_game.start("partners")
    rooms = site_of(phone.client.application).rooms
    of_table = EntryRow.table_id == rooms.by_code(by_format.code).id
    with rooms.database.writing() as connection:
        connection.execute(update(EntryRow).where(of_table).values(format=LOG_FORMAT + 1))
    monkeypatch.delitem(GAMES, "partners")
    phone.client.application = release(KillTheJester)
    for table in (by_rules, by_game, by_format):
        answer = phone.get(table.page)
        assert (answer.status_code, "from a newer Paper Crown" in words(answer)) == (422, True)
    assert usual.page in phone.get("/").text


def test_a_house_rule_from_a_newer_release_is_never_dropped(release):
    table = ApiTable(Phone(release(toys.JesterWithAnotherRule)), "A B C").start("jester")
    export = table.via.get(f"{table.page}/export.json").json
    phone = Phone(release(KillTheJester))
    assert "from a newer Paper Crown" in phone.request("GET", table.api)[1]["error"]
    assert "Update it" in send(phone, export)[1]["error"]
