import re

import pytest

from companion.games.registry import GAMES
from tests.support.phone import Phone

HTTPS = {"base_url": "https://localhost"}


@pytest.fixture
def phone(app):
    return Phone(app)


@pytest.fixture
def table(phone):
    return phone.start_table("A B C D")


def editions(phone, table):
    pages = phone.get(f"{table.page}/offline.json").json["pages"]
    return {page["address"]: page["edition"] for page in pages}


def test_nothing_of_it_comes_over_plain_http(phone, table):
    for path in ("/", table.page, f"{table.page}/invite"):
        assert "offline_copy.js" in phone.get(path, **HTTPS).text
        plain = phone.get(path)
        assert not re.search(r"offline.copy|share\.js", plain.text)
        assert "X-Release" not in plain.headers


def test_a_big_screen_keeps_nothing(phone, table):
    watch = re.search(r"/watch/[\w-]+", phone.get(f"{table.page}/invite").text)[0]
    shown = phone.get(watch, **HTTPS)
    assert (shown.status_code, "offline-copy" in shown.text) == (200, False)


@pytest.mark.parametrize("kind", [None, *GAMES])
def test_each_kept_page_opens_and_leads_to_no_other(phone, table, kind):
    if kind:
        table.start(kind, **{"mode": "pacifist"} if kind == "jester" else {})
    kept = editions(phone, table)
    for address in kept:
        answer = phone.get(address)
        assert answer.status_code == 200 or answer.location.partition("#")[0] in kept


def test_a_score_costs_one_page_and_another_language_all(phone, table):
    table.start("scorepad")
    before = editions(phone, table)
    table.round("A 1")
    after = editions(phone, table)
    assert [address for address in after if after[address] != before[address]] == [table.page]
    phone.post("/settings", language="de")
    assert not {*after.values()} & {*editions(phone, table).values()}


def test_a_copy_leaves_the_cookie_alone(phone, table):
    assert "Set-Cookie" in phone.get(table.page).headers
    assert "Set-Cookie" not in phone.get(table.page, headers={"X-Offline-Copy": "1"}).headers
