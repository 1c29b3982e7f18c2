"""What earlier releases stored must open, whole. Never change the files in these folders."""

import csv
import io
import json
import shutil
from pathlib import Path

import pytest

from tests.support.phone import Phone
from tests.support.tables import ApiTable

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/expected.json"))
each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)


def cut_to(then, now):
    """`now` without the fields that were added since."""
    if isinstance(then, dict):
        return {name: cut_to(value, now[name]) for name, value in then.items()}
    if isinstance(then, list):
        return [cut_to(*pair) for pair in zip(then, now, strict=True)]
    return now


def rows(file):
    return list(csv.DictReader(io.StringIO(file.decode("utf-8-sig"))))


def assert_whole(release, phone, table):
    state = json.loads((release / "expected.json").read_text())["state"] | {"code": table.code}
    log = json.loads((release / "export.json").read_bytes())["log"]
    scores = rows((release / "export.csv").read_bytes())
    assert cut_to(state, table.state) == state
    assert cut_to(log, phone.get(f"{table.page}/export.json").json["log"]) == log
    assert cut_to(scores, rows(phone.get(f"{table.page}/export.csv").data)) == scores
    assert "Zoë rises as the Ghost King!" in phone.reads(f"{table.page}/chronicle")
    while table.state["undoable"]:
        table.undo()
    assert [player["name"] for player in table.state["players"]] == ["A", "B", "C"]


def test_a_release_is_kept():
    assert RELEASES


@each_release
def test_its_database_opens(release, settings, make_app):
    settings.data.mkdir()
    shutil.copy(release / "companion.sqlite3", settings.data)
    expected, phone = json.loads((release / "expected.json").read_text()), Phone(make_app())
    table = ApiTable(phone, code=expected["state"]["code"])
    as_host = {"Authorization": f"Bearer {expected['host_key']}"}
    assert (
        phone.request("GET", f"{table.api}/access", headers=as_host)[1]["phones"][0]["player"] == 1
    )
    assert_whole(release, phone, table)


@each_release
def test_its_export_imports(release, app):
    phone, file = Phone(app), (release / "export.json").read_bytes()
    status, created = phone.request("POST", "/api/imports", data=file, mimetype="application/json")
    assert status == 201, created
    assert_whole(release, phone, ApiTable(phone, code=created["code"]))
