import csv
import io
import json
import re
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.table.state import LOG_FORMAT
from companion.transfer.archive import write_archive
from tests.support.machine import on_both_databases  # noqa: F401
from tests.support.phone import Phone, words
from tests.support.tables import ApiTable, random_evening


@pytest.fixture
def phone(app):
    return Phone(app)


@pytest.fixture
def table(phone):
    table = ApiTable(phone, "Zoë", "=1+1", '@Bo, "Jr"').start("scorepad", name="-Golf", rounds=1)
    for player, points in enumerate((-5, 7, 0), 1):
        table.do("score", round=1, player=player, points=points)
    table.court().do("step", hand=1, step="deal")
    return table


@pytest.fixture
def export(phone, table):
    return phone.get(f"{table.page}/export.json").data


def send(phone, file):
    return phone.request("POST", "/api/imports", data=file, mimetype="application/json")


def record_of(phone, table):
    games = range(1, (table.game or {"number": 0})["number"] + 1)
    pages = ["log", "chronicle", "fame", *(f"chronicle/{number}" for number in games)]
    files = [phone.get(f"{table.page}/export.{ending}").data for ending in ("json", "csv")]
    return table.state | {"code": None}, files, [phone.reads(f"{table.page}/{p}") for p in pages]


@given(seed=st.integers(0, 10**6))
@settings(max_examples=8)
def test_export_then_import_keeps_state_history_and_statistics(phone, seed):
    evening = random_evening(seed, 110, trouble=0.2)
    original = ApiTable(phone, "A B C D E")
    for entry in json.loads(write_archive(evening.log))["log"][1:]:
        original.do(entry["action"].pop("type"), **entry["action"])
    status, created = send(phone, phone.get(f"{original.page}/export.json").data)
    assert (status, created["code"] != original.code) == (201, True), created
    copy = ApiTable(phone, code=created["code"])
    assert record_of(phone, copy) == record_of(phone, original)
    assert copy.state == evening.state | {"code": copy.code}


def test_an_export_holds_no_secret(table, export, rooms):
    room = rooms.by_code(table.code)
    for secret in (table.code, table.host_key, room.watch_key, room.host_key_hash):
        assert secret.encode() not in export


def test_the_page_imports_and_makes_the_phone_host(app, table, export):
    other = Phone(app)
    answer = other.post("/import", file=(io.BytesIO(export), "x.json"))
    assert "Hosting" in other.reads(f"{answer.location}/host")
    assert "cut off in line 1" in words(other.post("/import", file=(io.BytesIO(export[:99]), "x")))


@pytest.mark.parametrize(
    "save",
    [
        lambda file: b"\xef\xbb\xbf" + file,
        lambda file: file.replace(b"\n", b"\r\n"),
        lambda file: json.dumps(json.loads(file), indent=4, sort_keys=True).encode(),
        lambda file: file.decode().encode("utf-16"),
        lambda file: unicodedata.normalize("NFD", file.decode()).encode(),
    ],
    ids=["byte-order mark", "CRLF", "re-indented", "UTF-16", "accents split"],
)
def test_how_a_file_was_saved_makes_no_difference(phone, export, save):
    _, created = send(phone, save(export))
    assert "warning" not in created["imported"]
    assert phone.get(f"/t/{created['code']}/export.json").data == export


def altered(change):
    def alter(file):
        data = json.loads(file)
        change(data)
        return json.dumps(data).encode()

    return alter


@pytest.mark.parametrize(
    ("spoil", "status", "cause"),
    [
        (lambda file: file[: len(file) // 2], 400, "cut off in line"),
        (lambda file: b"%PDF-1.7\n\xe2\xe3", 400, "a PDF"),
        (lambda file: b'{"name": "package"}', 400, "not a spreadsheet or an export"),
        (lambda file: b"", 400, "empty"),
        (lambda file: file.replace(b'"id":""', b'"id"""'), 400, "line 2, at character 18"),
        (lambda file: file.replace(b"Golf", b"G\xf6lf"), 400, "damaged in line 3"),
        (altered(lambda data: data.pop("version")), 400, "Its “version” is missing"),
        (altered(lambda data: data["log"][2].pop("at")), 400, "entry 2. Its “at” is missing"),
        (altered(lambda data: data["log"].__setitem__(2, 7)), 400, "entry 2. Part of it"),
        (lambda file: file + b" " * 1_100_000, 413, "1 MB"),
        (altered(lambda data: data.update(format_version=LOG_FORMAT + 1)), 422, "newer"),
        (altered(lambda data: data["log"].pop()), 422, "incomplete"),
        (altered(lambda data: data.update(log=[], version=-1)), 422, "incomplete"),
        (altered(lambda data: data["log"].reverse()), 422, "entry 0"),
        (altered(lambda data: data["log"][0]["action"].update(names=["A", "a"])), 422, "already"),
        (altered(lambda data: data["log"][1]["action"].update(kind="x")), 422, "no such game"),
        (altered(lambda data: data["log"][2]["action"].update(player=9)), 422, "entry 2"),
        (altered(lambda data: data["log"][2]["action"].update(points="x")), 400, "“points”"),
        (altered(lambda data: data["log"][3].update(id=data["log"][2]["id"])), 422, "entry 3"),
        (altered(lambda data: data["log"][3].update(by=77)), 422, "entry 3"),
        (altered(lambda data: data["log"][3].update(at="0001-01-01T00:00:00Z")), 422, "entry 3"),
        (altered(lambda d: d["log"][3].update(action={"type": "undo", "of": 1})), 422, "entry 3"),
    ],
)
def test_a_bad_file_is_refused_with_the_cause(make_app, rooms, export, spoil, status, cause):
    answered, body = send(Phone(make_app(import_megabytes=1)), spoil(export))
    assert (answered, cause in body["error"]) == (status, True), body
    assert len(rooms.listed(None, 0, 9)) == 1


@given(st.data())
@settings(max_examples=80)
def test_no_damage_brings_out_a_parsers_words(phone, export, data):
    start = data.draw(st.integers(40, len(export) - 3))
    end = data.draw(st.sampled_from([start + 1, start + 9, len(export)]))
    patch = data.draw(st.sampled_from([b"", b'"', b"7", b"[", b"\xff", b"null", b"\\ud800"]))
    status, body = send(phone, export[:start] + patch + export[end:])
    assert status in (201, 400, 422)
    assert not re.search(r"JSON|Expected|byte|`|\$\.", body.get("error", ""))


def test_a_changed_export_is_told_of(app, phone, export, rooms):
    changed = export.replace(b'"points":7', b'"points":70')
    status, created = send(phone, changed)
    assert (status, "has been changed" in created["imported"]["warning"]) == (201, True)
    warned = phone.post("/import", file=(io.BytesIO(changed), "x.json"))
    assert "has been changed" in words(warned)
    assert len(rooms.listed(None, 0, 9)) == 2
    fields = dict(re.findall(r'name="(packed|form_id)" value="([^"]*)"', warned.text))
    assert "70" in phone.reads(phone.post("/import", **fields).location + "/chronicle/1")


def test_an_export_without_a_checksum_comes_in_silently(phone, export):
    older = altered(lambda data: data.pop("checksum"))(export)
    assert "warning" not in send(phone, older)[1]["imported"]
    assert phone.post("/import", file=(io.BytesIO(older), "x.json")).status_code == 303


def test_an_import_that_takes_too_long_is_given_up(phone, export, monkeypatch):
    monkeypatch.setattr("companion.web.routes.transfer.IMPORT_SECONDS", -1)
    status, body = send(phone, export)
    assert (status, "companion import" in body["error"]) == (413, True)


def test_the_spreadsheet(phone, table):
    table.hand("=1+1 Zoë")
    file = phone.get(f"{table.page}/export.csv").data
    assert file.startswith(b"\xef\xbb\xbfgame,kind,")
    rows = list(csv.DictReader(io.StringIO(file.decode("utf-8-sig"))))
    columns = ("game", "title", "player", "points", "role", "place", "game_title")
    assert [tuple(row[name] for name in columns) for row in rows] == [
        ("1", "'-Golf", "Zoë", "-5", "", "", ""),
        ("1", "'-Golf", "'=1+1", "7", "", "", "king"),
        ("1", "'-Golf", '\'@Bo, "Jr"', "0", "", "", ""),
        ("2", "King’s Court", "Zoë", "", "king", "2", ""),
        ("2", "King’s Court", "'=1+1", "", "squire", "1", ""),
        ("2", "King’s Court", '\'@Bo, "Jr"', "", "jester", "3", ""),
    ]


def test_a_formula_after_a_semicolon_is_text_too(phone, table):
    table.do("rename", player=1, name="x; =1+1")
    assert b",x;' =1+1," in phone.get(f"{table.page}/export.csv").data
