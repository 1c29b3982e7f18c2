"""The cast: a host, a guest who has scanned the code, and a stranger who has not."""

import io
import re
from pathlib import Path
from types import SimpleNamespace

import pytest

from companion.games.registry import GAMES
from companion.settings import owner_key
from tests.support.machine import on_both_databases  # noqa: F401
from tests.support.phone import Phone, words
from tests.support.tables import ApiTable

ANYONE, SEATED, HOST, KEY, OWNER = "anyone", "seated", "host", "key", "owner"
TOOLS = [tool for game in GAMES.values() for tool in game.tools]
# Who may use each route of a locked table, and what to send. Every route must be here.
ROUTES = {
    "GET /": ANYONE,
    "POST /": (ANYONE, {"names": "A"}),
    "GET /join": SEATED,
    "GET /healthz": ANYONE,
    "GET /service-worker.js": ANYONE,
    "GET /t/<code>/offline": SEATED,
    "GET /t/<code>/offline.json": SEATED,
    "GET /favicon.ico": ANYONE,
    "GET /htmx.js": ANYONE,
    "GET /static/<stamp>/<name>": ANYONE,
    "GET /settings": ANYONE,
    "POST /settings": (ANYONE, {"language": "en"}),
    "GET /import": ANYONE,
    "POST /import": ANYONE,
    "GET /address": ANYONE,
    "GET /address.svg": ANYONE,
    "GET /connection": OWNER,
    "GET /owner": OWNER,
    "GET /owner/<key>": ANYONE,
    "GET /tv": ANYONE,
    "POST /tv": ANYONE,
    "GET /tv/events": ANYONE,
    "GET /tv/hats/<role>.svg": ANYONE,
    "GET /watch/<key>": ANYONE,
    "GET /watch/<key>/events": ANYONE,
    **{
        f"{method} {prefix}{path}": who
        for prefix, who in (("", ANYONE), ("/t/<code>", SEATED))
        for method, path in (
            *(("GET", path) for path in ("/learn", "/learn/<kind>")),
            *(("GET", path) for path in ("/rules", "/rules/<kind>", "/print")),
            *(("GET", path) for path in ("/print/<item>.pdf", "/print/<item>.png")),
            *(("GET", f"/{tool.name}") for tool in TOOLS),
            *(("POST", f"/{tool.name}") for tool in TOOLS if tool.private),
            ("POST", "/print/tent.pdf"),
        )
    },
    **{
        f"GET /t/<code>{path}": SEATED
        for path in (
            *("", "/<view>", "/events", "/qr.svg", "/qr.png", "/invite", "/seating", "/fix"),
            *("/log", "/chronicle", "/chronicle/<number>", "/fame", "/export.json", "/export.csv"),
            *("/print/result.png", "/start/<kind>", "/house-rules"),
            *("/more-games", "/starts", "/dealer", "/fame/<player>", "/names", "/names/<player>"),
            "/notepad",
        )
    },
    "POST /t/<code>": (SEATED, {"do": "type=leave;player=1"}),
    "POST /t/<code>/<view>": (SEATED, {"do": "type=i_am;player=1"}),
    "POST /t/<code>/start/<kind>": (SEATED, {"fill": "player.1="}),
    "POST /t/<code>/house-rules": (SEATED, {"fill": "rule.decks=2"}),
    "POST /t/<code>/fame": (SEATED, {"do": "type=crown_champion"}),
    "POST /t/<code>/names": (SEATED, {"do": "type=return;player=1"}),
    "POST /t/<code>/names/<player>": (SEATED, {"do": "type=rename;player=1;name=A"}),
    "GET /t/<code>/export.xlsx": SEATED,
    "GET /t/<code>/import": SEATED,
    "POST /t/<code>/import": (SEATED, {"pasted": "Round,A,B\n1,2,3"}),
    "GET /t/<code>/imported/<number>": SEATED,
    "POST /t/<code>/imported/<number>": SEATED,
    **{
        f"GET /t/<code>/chronicle/{path}": SEATED
        for path in ("new", "<number>/fix", "<number>/starts", "<number>/label", "<number>/result")
    },
    "POST /t/<code>/chronicle/new": (SEATED, {"more": "1"}),
    "POST /t/<code>/chronicle/<number>/result": (SEATED, {"more": "1"}),
    "POST /t/<code>/chronicle/<number>": (SEATED, {"do": "type=strike;number=1;struck=false"}),
    "POST /t/<code>/chronicle/<number>/label": SEATED,
    "POST /t/<code>/chronicle/undo": SEATED,
    "POST /t/<code>/invite": (HOST, {"disconnect": "ABC123"}),
    "GET /t/<code>/host": HOST,
    "POST /t/<code>/host": (HOST, {"do": "lock"}),
    "GET /t/<code>/host/handed-over": SEATED,
    "POST /t/<code>/host/carry": HOST,
    "GET /t/<code>/host/carry/<key>": HOST,
    "POST /t/<code>/host/carry/<key>": HOST,
    "GET /t/<code>/host/carry/<key>/qr.svg": HOST,
    "POST /t/<code>/host/key": KEY,
    "POST /t/<code>/host/owner": OWNER,
    "GET /t/<code>/screen": HOST,
    "GET /t/<code>/screen/events": HOST,
    "POST /api/tables": (ANYONE, {"players": []}),
    "POST /api/imports": ANYONE,
    "POST /api/tables/<code>/imports": KEY,
    "GET /api/tables/<code>": KEY,
    "POST /api/tables/<code>/actions": (KEY, {"type": "end", "id": "x"}),
    "GET /api/tables/<code>/games": KEY,
    "GET /api/tables/<code>/league": KEY,
    "GET /api/tables/<code>/access": KEY,
    "POST /api/tables/<code>/lock": (KEY, {"locked": True}),
    "POST /api/tables/<code>/host": (KEY, {"phone": 2}),
    "DELETE /api/tables/<code>/phones/<number>": KEY,
    "POST /api/tables/<code>/code": KEY,
    "DELETE /api/tables/<code>": KEY,
}


@pytest.fixture
def cast(make_app):
    app = make_app(htmx_file=Path(__file__))
    host, guest, stranger = Phone(app), Phone(app), Phone(app)
    table = ApiTable(host, "A B C").start("jester", mode="pacifist", rounds=1)
    table.round("A 1, B 2, C 3", jester="A")
    table.do("record", title="Golf", at="2026-01-03", results=[{"player": 1, "place": 1}])
    version = host.request("POST", f"{table.api}/imports", data="Round,A,B\n1,2,3")[1]["version"]
    table.do("undo", of=version)
    guest.be(table, "B")
    host.post(f"{table.page}/host/key", key=table.host_key)
    return SimpleNamespace(
        app=app, table=table, host=host, guest=guest, stranger=stranger, undone_import=version
    )


def manage(cast, wish):
    answer = cast.host.post(f"{cast.table.page}/host", do=wish)
    assert answer.status_code == 303, words(answer)
    return answer.location


def watch_path(cast):
    return re.search(r"/watch/[\w-]+", cast.host.get(f"{cast.table.page}/invite").text)[0]


def test_the_list_of_routes_is_complete(app):
    served = {
        f"{method} {re.sub('<[^>]*:', '<', rule.rule)}"
        for rule in app.url_map.iter_rules()
        for method in rule.methods - {"HEAD", "OPTIONS"}
    }
    assert served == set(ROUTES)


def attempt(cast, phone, route, host_key="guess"):
    method, pattern = route.split()
    body = ROUTES[route][1] if isinstance(ROUTES[route], tuple) else {}
    key = owner_key(cast.app.secret_key) if "owner" in route else cast.watch_key
    values = {"code": cast.table.code, "key": key, "view": "players", "number": "1", "role": "king"}
    values |= {"kind": "court", "item": "tent", "stamp": "x", "name": "css/base.css", "player": "1"}
    values |= {"number": str(cast.undone_import)} if "imported" in route else {}
    values |= {"number": "2"} if route.endswith("/result") else {}
    if "/chronicle/" in route:
        state = cast.host.request("GET", cast.table.api, headers=cast.table.as_host)[1]
        body = {"seen": "0.1.1", "of": state["undoable"], **body}
    path = re.sub(r"<(\w+)>", lambda found: values[found[1]], pattern)
    if path.startswith("/api/"):
        body = {"data": cast.export} if "imports" in path else {"json": body}
        headers = {"Authorization": f"Bearer {host_key}", "Content-Type": "application/json"}
        return phone.client.open(path, method=method, headers=headers, **body)
    if method == "GET":
        return phone.get(path, query_string={"code": cast.table.code} if path == "/join" else None)
    if path == "/import":
        body = {"file": (io.BytesIO(cast.export), "export.json")}
    return phone.post(
        path, key=host_key, **({"network": "N", "password": ""} if "tent" in path else body)
    )


def test_each_route_as_stranger_guest_and_host(cast):
    cast.export = cast.host.get(f"{cast.table.page}/export.json").data
    cast.watch_key = watch_path(cast).removeprefix("/watch/")
    manage(cast, "lock")
    welcome = {"stranger": [ANYONE], "guest": [ANYONE, SEATED], "host": [ANYONE, SEATED, HOST, KEY]}
    for role, rights in welcome.items():
        # The owner's link would promote the phone, so it goes last.
        for route in sorted(ROUTES, key=lambda route: route == "GET /owner/<key>"):
            needed = ROUTES[route][0] if isinstance(ROUTES[route], tuple) else ROUTES[route]
            key = cast.table.host_key if role == "host" else "guess"
            answer = attempt(cast, getattr(cast, role), route, key)
            assert answer.status_code in (range(200, 400) if needed in rights else [403]), (
                role,
                route,
                words(answer),
            )
            if role == "host" and route.endswith("/code"):
                cast.table.code = answer.json["code"]


def test_a_wrong_code_opens_nothing(cast):
    cast.table.code, cast.watch_key, cast.export = "ZZZZZZZZ", "wrong", b""
    for route in ROUTES:
        if "<code>" in route or "/watch" in route:
            assert attempt(cast, cast.stranger, route).status_code == 404, route


def test_knowing_the_code_lets_one_play_but_not_host(cast):
    assert cast.stranger.tap(cast.table, "type=leave;player=1").status_code == 303
    assert cast.stranger.get(f"{cast.table.page}/host").status_code == 403
    assert cast.stranger.request("DELETE", cast.table.api)[0] == 403


def test_only_the_owner_sees_all_tables_wherever_they_are(cast):
    code = f"{cast.table.code[:4]}-{cast.table.code[4:]}"
    assert code in cast.guest.reads("/")
    assert code not in cast.stranger.reads("/")
    assert cast.stranger.get("/owner/guess").status_code == 404
    owner = Phone(cast.app, "203.0.113.9")
    owner.get(f"/owner/{owner_key(cast.app.secret_key)}")
    assert code in owner.reads("/owner")
    assert "Hosting" in owner.reads(f"{cast.table.page}/host")


def test_a_removed_phone_can_neither_look_nor_act_until_let_back_in(cast):
    seen = cast.guest.seen(cast.table)
    manage(cast, "remove 1")
    assert "removed this phone" in words(cast.guest.get(cast.table.page))
    assert cast.guest.tap(cast.table, "type=leave;player=1", seen=seen).status_code == 403
    assert "Your tables" not in cast.guest.reads("/")
    manage(cast, "readmit 1")
    assert cast.guest.get(cast.table.page).status_code == 200


def test_a_new_code_ends_the_old_one_and_all_that_went_with_it(cast):
    watch, state = watch_path(cast), cast.table.state
    moved = ApiTable(cast.host, code=manage(cast, "change_code").split("/")[2])
    assert moved.state == state | {"code": moved.code}
    assert cast.guest.get(cast.table.page).status_code == 404
    assert cast.table.send("end")[0] == 404
    assert cast.guest.get(watch).status_code == 404
    assert "Your tables" not in cast.guest.reads("/")


def test_hosting_can_be_handed_over(cast):
    assert cast.host.post(f"{cast.table.page}/host", do="remove 2").status_code == 422
    manage(cast, "hand_over 1")
    assert cast.host.get(f"{cast.table.page}/host").status_code == 403
    assert cast.guest.post(f"{cast.table.page}/host", do="delete").location == "/"
    assert cast.table.send("end")[0] == 404


def test_a_lock_set_through_another_process_is_obeyed_at_once(cast, make_app):
    cast.table.do("leave", player="A")
    elsewhere = Phone(make_app())
    lock = {"json": {"locked": True}, "headers": cast.table.as_host}
    assert elsewhere.request("POST", f"{cast.table.api}/lock", **lock)[0] == 200
    assert cast.table.send("return", player=1)[0] == 403


def test_the_big_screen_shows_the_game_but_not_the_code(cast):
    watch = watch_path(cast)
    for path in (watch, f"{watch}/events"):
        shown = cast.stranger.get(path).text
        assert "Long live C!" in shown
        assert "<form" not in shown
        assert not re.search(f"{cast.table.code[:4]}-?{cast.table.code[4:]}", shown)
    assert f"{cast.table.page}/qr.svg" in cast.host.get(f"{cast.table.page}/screen").text


def test_a_full_table_forgets_a_nameless_phone_first(cast, monkeypatch):
    monkeypatch.setattr("companion.store.hosting.MOST_PHONES", 3)
    for _ in range(3):
        Phone(cast.app).get(cast.table.page)
    _, access = cast.host.request("GET", f"{cast.table.api}/access", headers=cast.table.as_host)
    assert [(phone["player"], phone["host"]) for phone in access["phones"]] == [
        (2, False),
        (None, True),
        (None, False),
    ]
