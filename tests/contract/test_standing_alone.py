"""A game is a folder and a line in the registry, and no game disturbs another."""

import csv
import re

import pytest

from companion.games.registry import GAMES
from companion.games.roles import ROLE_NAMES
from companion.table.actions import TABLE_ACTIONS
from companion.web.rendering.assets import sprite_with
from tests.contract import toys
from tests.support.machine import ROOT
from tests.support.phone import Phone
from tests.support.tables import ApiTable


def is_own(path, kind):
    return kind in path.relative_to(ROOT).parts[:-1]


@pytest.mark.parametrize("kind", GAMES)
def test_only_its_own_folders_and_the_registry_name_a_game(kind):
    # The Jester is also a hat, which all games share, so there only paths give the game away.
    naming = rf"games[./]{kind}\b|GAMES\W+{kind}\b|kind\W+{kind}\b"
    naming += "" if kind in ROLE_NAMES else rf"|[\"']{kind}[\"']"
    sources = [
        path
        for folder in ("companion", "templates", "static")
        for path in (ROOT / folder).rglob("*")
        if path.suffix in (".py", ".html", ".typ", ".js", ".css") and "_released" not in path.parts
    ]
    named_in = [p for p in sources if re.search(naming, p.read_text("utf-8"))]
    assert [path.name for path in named_in if not is_own(path, kind)] == ["registry.py"]


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_a_game_declares_no_name_that_is_taken(app, game):
    for version in game.versions():
        assert version.kind() == game.kind()
        for move in version.moves:
            assert move.type_name() not in TABLE_ACTIONS
            assert game.move_named(move.type_name()) is move, "versions share their moves' classes"
    versions = sorted(version.rules_version for version in game.versions())
    assert versions == list(range(1, game.rules_version + 1))
    sprite = app.test_client().get(sprite_with(game.emblem)).text
    assert f'id="{game.emblem}"' in sprite, "an emblem is a role, or the kind with an emblem.svg"
    for tool in game.tools:
        for path in (f"/{tool.name}", f"/t/7K2MQ9XD/{tool.name}"):
            assert app.url_map.bind("localhost").match(path)[0] == f"learn.{tool.name}"


def test_two_games_may_each_have_a_draw(release):
    stored = ApiTable(Phone(release()), "A B C D").start("court")
    stored.draws("A K")
    phone = Phone(release(toys.Partners))
    table = ApiTable(phone, code=stored.code)
    assert table.state == stored.state
    table.draws("B 2")
    assert "`player`" in table.send("draw", round=1, suit="♠")[1]["error"]
    table.do("end")
    table.start("partners").do("draw", round=1, suit="♠")
    log = phone.reads(f"{table.page}/log")
    assert ("A drew K" in log, "B drew 2" in log, "Trumps: ♠" in log) == (True,) * 3
    assert table.send("draw", player=3, attempt=1, card="9", game=1)[0] == 409
    table.do("end")
    assert table.start("jester").send("draw", round=1, suit="♠")[0] == 422


def test_a_shared_move_name_is_read_by_the_latest_game_and_a_retry_stays_safe(release):
    table = ApiTable(Phone(release(toys.Partners)), "A B C D").start("court")
    card = {"id": "once", "player": 1, "attempt": 1, "card": "K"}
    table.do("draw", **card)
    elsewhere = ApiTable(Phone(release()), code=table.code)
    elsewhere.do("end")
    elsewhere.start("partners")
    version = table.do("draw", round=1, suit="♠")["version"]
    assert table.do("draw", **card)["version"] == version


def test_sides_score_and_place_as_one(release):
    phone = Phone(release(toys.Partners))
    table = ApiTable(phone, "A B C D").start("partners", target=30)
    assert table.game["sides"] == [[1, 3], [2, 4]]
    assert "A and C B and D" in phone.be(table, "A").reads(table.page)
    table.round("A 5, B 20, C 5, D 0")
    assert table.column("place") == {"B": 1, "D": 1, "A": 2, "C": 2}
    table.do("add_player", name="E")
    table.round("A 10, B 1, C 10, D 2")
    assert table.column("total") == {"A": 30, "C": 30, "B": 23, "D": 23}
    assert "Long live A and C!" in phone.reads(table.page)
    rivals = "Head to head Against Ahead Level Behind B 1 0 0 D 1 0 0 Records"
    assert rivals in phone.reads(f"{table.page}/fame/1")


@pytest.mark.parametrize(
    ("names", "start", "cause"),
    [
        ("A B C D E", {"kind": "partners"}, "5 players don’t make 2 equal sides"),
        ("A B C D", {"kind": "partners", "sides": [[1, 2, 3], [4]]}, "2 equal sides"),
        ("A B C D", {"kind": "partners", "sides": [[1, 2], [2, 4]]}, "2 equal sides"),
        ("A B C D", {"kind": "partners", "sides": [[1, 2], [3, 9]]}, "2 equal sides"),
        ("A B C D", {"kind": "court", "sides": [[1, 2], [3, 4]]}, "not played in sides"),
    ],
)
def test_sides_that_do_not_fit_are_refused(release, names, start, cause):
    status, body = ApiTable(Phone(release(toys.Partners)), names).send("start", **start)
    assert (status, cause in body["error"]) == (422, True)


def test_chosen_sides_count(release):
    table = ApiTable(Phone(release(toys.Partners)), "A B C D")
    table.do("start", kind="partners", sides=[[1, 2], [3, 4]])
    table.round("A 1, B 2, C 4, D 8")
    assert table.column("total") == {"C": 12, "D": 12, "A": 3, "B": 3}


def test_the_manuals_game_needs_four_and_scores_as_it_says(release):
    phone = Phone(release(toys.Whist))
    assert "needs 4 players" in ApiTable(phone, "A B C").send("start", kind="whist")[1]["error"]
    table = ApiTable(phone, "A B C D").start("whist")
    table.do("double", round=1)
    assert table.do("double", round=1) == table.state
    table.round("A 3, B 0, C 4, D 6")
    assert table.column("total") == {"A": 14, "C": 14, "B": 12, "D": 12}
    assert "3 → 6" in phone.reads(f"{table.page}/sheet")
    rows = csv.DictReader(phone.get(f"{table.page}/export.csv").text.splitlines())
    assert [row["points"] for row in rows] == ["6", "0", "8", "12"]


def test_two_tools_of_one_name_are_refused_at_the_start(release, monkeypatch):
    monkeypatch.setattr(toys.Partners, "tools", GAMES["court"].tools)
    with pytest.raises(ValueError, match="of partners needs another name"):
        release(toys.Partners)
