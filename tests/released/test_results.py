"""Games keep their results under every later release. Never change the files in `results/`."""

import csv
import io
from pathlib import Path

import pytest

from companion.games.registry import GAMES
from tests.support.phone import Phone

RESULTS = Path(__file__).with_name("results")
KEPT = {path.stem for path in RESULTS.glob("*.json")}


def rows(file):
    return list(csv.DictReader(io.StringIO(file.decode("utf-8-sig"))))


def test_every_version_of_every_game_is_kept():
    versions = {f"{v.kind()}-{v.rules_version}" for game in GAMES.values() for v in game.versions()}
    assert versions == KEPT, "run python -m tools.keep_results"


@pytest.mark.parametrize("name", sorted(KEPT))
def test_kept_games_come_out_as_they_did(app, name):
    phone, export = Phone(app), (RESULTS / f"{name}.json").read_bytes()
    status, table = phone.request("POST", "/api/imports", data=export, mimetype="application/json")
    assert status == 201, table
    then = rows((RESULTS / f"{name}.csv").read_bytes())
    now = rows(phone.get(f"/t/{table['code']}/export.csv").data)
    assert len({row["game"] for row in then if row["game_title"]}) >= 3
    assert [{column: row[column] for column in then[0]} for row in now] == then, (
        "these rules have changed, so they need a new rules_version"
    )
