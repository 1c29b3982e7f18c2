"""A phone that goes on alone must show what the server later makes of its taps."""

import json
import random
import subprocess

import pytest
from bs4 import BeautifulSoup

from companion.games.registry import GAMES
from companion.web.site import site_of
from tests.support.machine import ROOT, program
from tests.support.stranger import Stranger

SEEDS = range(4)
RULES = {
    "court": [{}, {"scoring": "points", "confirm": "both"}, {"hands": 4, "steps": "together"}],
    "jester": [{}, {"mode": "pacifist", "rounds": 9, "jester_scores": "zero"}],
    "scorepad": [{}, {"start": 60, "count": "down", "target": 0, "wins": "lowest"}],
    "hearts": [{}, {"moon": "self"}],
    "oh_hell": [{"cards": 4}, {"scoring": "penalty", "hook": False}],
}


def on_board(phone, table, selector):
    return BeautifulSoup(phone.get(table.page).text, "html.parser").select_one(selector)


def start_on(phone, table):
    tag = on_board(phone, table, "#notepad-start[data-start]")
    return tag and json.loads(tag["data-start"])


def played_alone(phone, table, seed, rounds=8):
    kit = phone.get(f"{table.page}/notepad").json
    given = {"kit": kit, "start": start_on(phone, table), "seen": phone.seen(table)}
    given |= {"seed": seed, "rounds": rounds, "withHalves": table.game["kind"] == "scorepad"}
    command = [program("node"), ROOT / "tests/scripts/play_on_notepad.mjs"]
    done = subprocess.run(command, input=json.dumps(given), text=True, capture_output=True)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def check_against_the_server(app, phone, table, seed, rounds=8):
    alone = played_alone(phone, table, seed, rounds)
    assert alone["taps"]
    for tap in alone["taps"]:
        answer = phone.post(table.page, {"X-Tap": "1"}, **tap["fields"])
        assert answer.status_code == 200, (tap, answer.json)
    game = site_of(app).rooms.by_code(table.code).table.game
    served = {row.player: row for row in game.standings}
    for row in (each for each in alone["rows"] if each["total"] is not None):
        assert row["total"] == served[row["player"]].score
    if None not in (row["total"] for row in alone["rows"]):
        assert {row["player"]: row["place"] for row in alone["rows"]} == {
            player: row.place for player, row in served.items()
        }
    if start := start_on(phone, table):
        assert sorted(alone["asked"]) == sorted(start["asked"])
        assert {row["player"] for row in alone["rows"] if row["isOut"]} == set(start.get("out", ()))
        if turns := on_board(phone, table, "#turns"):
            assert alone["turns"] == list(map(int, turns["data-missing"].split()))
        else:
            assert alone["asked"] == start["asked"]
    return alone


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("kind", GAMES)
def test_offline_and_online_play_agree(app, kind, seed):
    rng = random.Random(seed)
    stranger = Stranger(app, kind, rng, "A B C D" if kind == "spades" else "A B C D E")
    phone, table = stranger.phone.be(stranger.table, "A"), stranger.table
    rules = RULES.get(kind, [{}])
    table.start(kind, **rules[seed % len(rules)])
    stranger.play(rng.randrange(12), trouble=0.3 * (seed % 2))
    while not start_on(phone, table):
        stranger.go_on()
    check_against_the_server(app, phone, table, seed)


@pytest.mark.parametrize("kind", sorted(GAMES.keys() - {"spades"}))
def test_whoever_left_just_before_loses_their_place(app, kind):
    stranger = Stranger(app, kind, random.Random(1), "A B C D E")
    phone, table = stranger.phone.be(stranger.table, "A"), stranger.table
    table.start(kind, **RULES[kind][-1] if kind == "jester" else {})
    while table.game.get("round", table.game.get("hand")) < 2:
        stranger.go_on()
    table.do("leave", player="C")
    alone = check_against_the_server(app, phone, table, 1)
    assert [row["player"] for row in alone["rows"] if row["place"] is None] == [3]


@pytest.mark.parametrize("kind", sorted(GAMES.keys() - {"spades"}))
def test_a_latecomer_is_asked_where_the_board_asks_them(app, kind):
    stranger = Stranger(app, kind, random.Random(1), "A B C D")
    phone, table = stranger.phone.be(stranger.table, "A"), stranger.table
    table.start(kind)
    stranger.go_on()
    table.do("add_player", name="E")
    table.do("seat", players=[1, 5, 2, 3, 4])
    while not start_on(phone, table):
        stranger.go_on()
    check_against_the_server(app, phone, table, 1, rounds=2)


def test_a_reign_that_a_correction_may_take_away_is_not_in_the_start(app):
    stranger = Stranger(app, "court", random.Random(1), "A B C D")
    phone, table = stranger.phone.be(stranger.table, "A"), stranger.table
    table.court().hand("B A C")
    table.hand("B")
    start = start_on(phone, table)
    assert (start["longestRuns"], start["run"]) == ({"2": 1}, [2, 1])


def test_a_court_whose_queue_rotates(app):
    stranger = Stranger(app, "court", random.Random(1), "A B C D E F G H I J")
    phone, table = stranger.phone.be(stranger.table, "A"), stranger.table
    table.start("court", decks=1, full_table="rotate").do("app_draw")
    check_against_the_server(app, phone, table, 1)


@pytest.mark.parametrize("kind", GAMES)
def test_its_text_is_imported_with_the_same_totals_and_winners(app, kind):
    stranger = Stranger(app, kind, random.Random(1), 'Zoë "B" 李雷 D')
    phone, table = stranger.phone.be(stranger.table, "D"), stranger.table
    table.start(kind)
    stranger.play(9)
    while not start_on(phone, table):
        stranger.go_on()
    alone = played_alone(phone, table, 1)
    status, answer = phone.request("POST", f"{table.api}/imports", data=alone["text"].encode())
    assert status == 200, answer
    imported = max(phone.get(f"{table.api}/games").json["games"], key=lambda game: game["number"])
    assert {row["player"]: row["total"] for row in imported["standings"]} == {
        row["player"]: row["total"] for row in alone["rows"]
    }
    assert set(imported["winners"]) == {row["player"] for row in alone["rows"] if row["place"] == 1}
