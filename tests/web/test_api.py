import pytest

from tests.support.machine import on_both_databases  # noqa: F401
from tests.support.phone import Phone
from tests.support.tables import ApiTable


@pytest.fixture
def script(app):
    return Phone(app)


@pytest.fixture
def table(script):
    return ApiTable(script, "A B C")


def test_a_new_table(script):
    status, created = script.request("POST", "/api/tables", json={"players": ["A", " Zoë "]})
    host_key = created.pop("host_key")
    assert (status, len(created["code"]), len(host_key) > 20) == (201, 8, True)
    assert created == {
        "code": created["code"],
        "version": 0,
        "undoable": None,
        "players": [
            {"id": 1, "name": "A", "present": True},
            {"id": 2, "name": "Zoë", "present": True},
        ],
        "queenly": [],
        "arms": [
            {"player": 1, "colour": "red", "picture": "star", "pale": False},
            {"player": 2, "colour": "blue", "picture": "fish", "pale": False},
        ],
        "game": None,
    }
    assert script.request("GET", f"/api/tables/{created['code']}") == (200, created)


def test_a_code_is_accepted_however_it_is_typed(script, monkeypatch):
    monkeypatch.setattr("companion.store.codes.new_code", lambda: "0K1M1Q9D")
    ApiTable(script, "A")
    for typed in ("0k1m1q9d", "OKIM-LQ9D", "ok1m 1q9d", " 0K1M–1Q9D "):
        assert script.request("GET", f"/api/tables/{typed}")[1]["code"] == "0K1M1Q9D"
        assert script.get("/join", query_string={"code": typed}).location == "/t/0K1M1Q9D"


def test_the_state_of_kill_the_jester(table):
    table.start("jester").round("A 12, B 40, C 7", jester="B")
    assert table.game == {
        "kind": "jester",
        "number": 1,
        "started": 1,
        "over": False,
        "rules": {
            "mode": "normal",
            "rounds": None,
            "decks": 1,
            "jester_scores": "keep",
            "forfeit": None,
        },
        "round": 2,
        "waiting_for": [1, 3],
        "rounds": [
            {
                "jester": 2,
                "scores": [{"player": p, "points": n} for p, n in enumerate([12, 40, 7], 1)],
            }
        ],
        "standings": [
            {"player": 2, "total": 40, "place": 1, "title": None, "out": True},
            {"player": 1, "total": 12, "place": 2, "title": None, "out": False},
            {"player": 3, "total": 7, "place": 3, "title": None, "out": False},
        ],
    }


def test_the_app_draws_and_ignores_cards_that_it_is_sent(table):
    table.start("court")
    game = table.do("app_draw", cards=[[1, "JOKER"]] * 9)["game"]
    assert [rank["rank"] for rank in game["ranks"]] == ["king", "squire", "jester"]
    assert table.do("app_draw")["version"] == 2


def test_an_id_is_applied_once_even_after_an_undo(table):
    first = table.do("add_player", name="D", id="once")
    assert table.do("add_player", name="E", id="once") == first
    table.undo()
    assert table.do("add_player", name="D", id="once")["version"] == 2
    assert len(table.state["players"]) == 3


def test_a_repeat_changes_nothing_now_or_when_it_is_retried_later(table):
    table.court().step("deal")
    assert table.do("step", hand=1, step="deal", id="echo")["version"] == 3
    table.undo()
    assert table.do("step", hand=1, step="deal", id="echo")["game"]["next_step"] == "deal"


def test_a_refused_id_can_be_used_again(table):
    assert table.send("add_player", name="a", id="x")[0] == 422
    assert table.do("add_player", name="D", id="x")["version"] == 1


def test_undo_reaches_from_the_coronation_back_through_earlier_games(table):
    states = [table.state]
    for _ in range(2):
        table.start("jester", mode="pacifist", rounds=1)
        states.append(table.state)
        for scores, jester in (("", "A"), ("A 1", None), ("B 2", None), ("C 3", None)):
            table.round(scores, jester)
            states.append(table.state)
    assert states.pop()["game"]["over"]
    for version, state in enumerate(reversed(states), 11):
        table.undo()
        assert table.state == state | {"version": version}


@pytest.mark.parametrize(
    ("status", "cause", "action"),
    [
        (400, "type", {"type": "dance"}),
        (400, "type", {"type": "found", "names": ["X"]}),
        (400, "type", {"type": ["end"]}),
        (400, "id", {"type": "end", "id": ""}),
        (400, "id", {"type": "end", "id": "x" * 65}),
        (400, "id", {"type": "end", "id": 7}),
        (400, "id", {"type": "end", "id": "\0"}),
        (400, "round", {"type": "score", "player": 1, "points": 1}),
        (400, "points", {"type": "score", "round": 1, "player": 2, "points": "7"}),
        (400, "points", {"type": "score", "round": 1, "player": 2, "points": True}),
        (400, "points", {"type": "score", "round": 1, "player": 2, "points": 1.5}),
        (400, "name", {"type": "add_player", "name": None}),
        (409, "12", {"type": "score", "round": 1, "player": 1, "points": 21}),
        (409, "no score", {"type": "score", "round": 1, "player": 2, "points": 21, "was": 3}),
        (409, "another game", {"type": "score", "round": 1, "player": 2, "points": 1, "game": 2}),
        (409, "another game", {"type": "end", "game": 0}),
        (409, "already running", {"type": "start", "kind": "court"}),
        (409, "moved on", {"type": "undo", "of": 1}),
        (409, "moved on", {"type": "undo", "of": None}),
        (422, "not at this table", {"type": "leave", "player": 10**30}),
        (422, "round 1", {"type": "score", "round": 2, "player": 2, "points": 1}),
        (422, "round 1", {"type": "jester", "round": -1, "player": 2}),
        (422, "340", {"type": "score", "round": 1, "player": 2, "points": 10**30}),
        (422, "not a move", {"type": "step", "hand": 1, "step": "deal"}),
        (422, "no such game", {"type": "start", "kind": "poker"}),
    ],
)
def test_a_refusal_names_its_cause_and_changes_nothing(table, status, cause, action):
    table.start("jester").round("A 12")
    before = table.state
    answered, body = table.via.request("POST", f"{table.api}/actions", json={"id": "x", **action})
    assert (answered, list(body)) == (status, ["error"])
    assert cause in body["error"]
    assert table.state == before


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        (b"", 400, "not valid JSON"),
        (b"[]", 400, "object"),
        (b'{"players": ["A"', 400, "not valid JSON"),
        (b'{"players": ["\xff"]}', 400, "not valid JSON"),
        (b'{"players": ["\\ud800"]}', 400, "not valid JSON"),
        (b'{"players": "A"}', 400, "players"),
        (b'{"players": [' + b"9" * 9000 + b"]}", 400, ""),
        (b"[" * 60_000, 400, "nested"),
        (b'{"players": ["A", "a"]}', 422, "A is already"),
        (b'{"players": [' + b'"A",' * 2000 + b'"B"]}', 422, "at most 2000"),
        (b" " * 70_000, 413, "64 KB"),
    ],
    ids=range(11),
)
def test_a_bad_body_makes_no_table(script, rooms, body, status, cause):
    answered, error = script.request("POST", "/api/tables", data=body, mimetype="application/json")
    assert (answered, cause in error["error"]) == (status, True)
    assert rooms.listed(None, 0, 1) == []


def test_brackets_in_a_name_are_not_nesting(script):
    assert ApiTable(script, ' \\"' + "[" * 25, "{" * 30).state["players"][1]["name"] == "{" * 30


def test_other_refusals_are_json_too(script, table):
    assert script.request("POST", "/api/tables", data={"players": "A"})[0] == 400
    for method, path, status in (
        ("GET", "/api/tables/AAAAAAAA", 404),
        ("GET", "/api/nothing", 404),
        ("PUT", table.api, 405),
    ):
        answered, body = script.request(method, path)
        assert (answered, list(body)) == (status, ["error"])
