import gzip
import logging
import re

import pytest

from tests.support.phone import Phone, words
from tests.support.tables import ApiTable


@pytest.mark.parametrize(
    ("host", "status"),
    [
        *((host, 200) for host in ("192.168.1.20:8420", "[fe80::1]:8420", "pi.local", "laptop")),
        *((host, 200) for host in ("games.example.org", "Also.Example.org:8420")),
        *((host, 400) for host in ("rebound.example.com", "192.168.1.20.example.com", "a b")),
    ],
)
def test_only_our_own_names_are_served(make_app, host, status):
    app = make_app(public_url="https://games.example.org", allowed_hosts=("also.example.org",))
    assert app.test_client().get("/", headers={"Host": host}).status_code == status


@pytest.mark.parametrize("origin", ["http://other.example.com", "null", "http://localhost:81"])
def test_another_site_cannot_post(app, rooms, origin):
    phone, headers = Phone(app), {"Origin": origin}
    assert phone.post("/", headers, names="A").status_code == 403
    assert phone.request("POST", "/api/tables", json={"players": []}, headers=headers)[0] == 403
    assert rooms.listed(None, 0, 1) == []
    assert phone.post("/", {"Origin": "http://localhost"}, names="A").status_code == 303


def test_a_form_needs_this_phones_token_and_is_offered_again_without_it(app, rooms):
    phone, other = Phone(app), Phone(app)
    other.post("/", names="Other")
    for token in ("", "nonsense", other.token):
        refused = phone.post("/", names="Ada\nBen", csrf_token=token)
        assert (refused.status_code, 'value="Ada\nBen"' in refused.text) == (400, True)
    assert len(rooms.listed(None, 0, 9)) == 1


def test_a_forged_cookie_is_nobody(app):
    phone = Phone(app)
    table = phone.start_table("A")
    phone.client.set_cookie("companion", phone.client.get_cookie("companion").value[:-4] + "AAAA")
    assert phone.get(f"{table.page}/host").status_code == 403


def test_pages_carry_a_strict_policy_and_need_no_inline_code(app):
    answer = app.test_client().get("/")
    policy = answer.headers["Content-Security-Policy"]
    assert "default-src 'self'" in policy
    assert "frame-ancestors 'none'" in policy
    assert "unsafe" not in policy
    assert re.search(r'htmx.min.js" integrity="sha384-', answer.text)
    assert "HttpOnly" in answer.headers["Set-Cookie"]
    assert "Secure" not in answer.headers["Set-Cookie"]


def test_static_files_are_packed_and_cached_for_good(app):
    client = app.test_client()
    path = re.search(r"/static/\w+/css/pages.css", client.get("/settings").text)[0]
    packed = client.get(path, headers={"Accept-Encoding": "gzip"})
    assert gzip.decompress(packed.data) == client.get(path).data
    assert "immutable" in packed.headers["Cache-Control"]
    assert client.get("/static/x/../../pyproject.toml").status_code == 404


def test_guessing_is_slowed_without_locking_out_the_cafe(make_app):
    app = make_app(wrong_codes_per_minute=5)
    ours = ApiTable(Phone(app, "198.51.100.1"), "A")
    theirs = ApiTable(Phone(app, "198.51.100.2"), "A")
    guesser = Phone(app, "198.51.100.1")
    assert [guesser.get(f"/t/AAAAAAA{n}").status_code for n in range(7)] == [404] * 5 + [429] * 2
    assert guesser.get(theirs.page).status_code == 429
    assert Phone(app, "198.51.100.1").get(ours.page).status_code == 200
    assert Phone(app, "198.51.100.3").get(theirs.page).status_code == 200


def test_new_tables_are_limited_for_each_network(make_app):
    app = make_app(new_tables_per_minute=2)
    statuses = [
        Phone(app, address).post("/", names="Ada").status_code
        for address in ("2001:db8::1", "2001:db8::2", "2001:db8::3", "2001:db8:0:1::1")
    ]
    assert statuses == [303, 303, 429, 303]


def test_a_convention_can_make_250_tables_at_once(app):
    phone = Phone(app)
    assert len({ApiTable(phone, "A").code for _ in range(250)}) == 250


def test_a_wrong_address_offers_the_code_again(app):
    answer = app.test_client().get("/t/7K2M-Q9XX")
    assert (answer.status_code, 'value="7K2M-Q9XX"' in answer.text) == (404, True)
    assert "No table has that code" in words(answer)


def test_a_crash_gets_a_page_and_logs_no_code(app, monkeypatch, caplog):
    phone = Phone(app)
    table = phone.start_table("A")
    monkeypatch.setattr("companion.web.routes.league.league", lambda *games, **how: 1 / 0)
    with caplog.at_level(logging.ERROR):
        answer = phone.get(f"{table.page}/fame")
    assert (answer.status_code, "scores are safe" in words(answer)) == (500, True)
    assert "ZeroDivisionError" in caplog.text
    assert table.code not in caplog.text
