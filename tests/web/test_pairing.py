"""A TV joins by a short code that the host confirms."""

import re
from types import SimpleNamespace

import pytest

from companion.store.codes import ALPHABET, shown
from companion.web.security import pairing, throttle
from tests.support.machine import on_both_databases  # noqa: F401
from tests.support.phone import Phone, words

WRONG = "That code is wrong or too old."


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    clock = SimpleNamespace(now=1_800_000_000, time=lambda: clock.now)
    monkeypatch.setattr(pairing, "time", clock)
    return clock


@pytest.fixture
def host(app):
    return Phone(app)


@pytest.fixture
def table(host):
    return host.start_table("Ada Ben Cleo")


@pytest.fixture
def tv(app):
    return Phone(app, "192.0.2.7")


def code_on(tv):
    """None while it shows a table."""
    found = re.search(r'id="tv-code-shown">(\w{3}) (\w{3})<', tv.get("/tv").text)
    return found and found[1] + found[2]


def confirm(host, table, code):
    return host.post(f"{table.page}/invite", tv=code)


def pair(host, table, tv):
    code = code_on(tv)
    assert confirm(host, table, code).status_code == 303
    assert "Ada Ben Cleo" in tv.reads("/tv")
    return code


def test_a_confirmed_tv_follows_the_table_and_shows_its_code(host, table, tv):
    code = code_on(tv)
    assert code_on(tv) == code
    assert "event: gone" in tv.get("/tv/events").text
    assert confirm(host, table, f" {code[:3].lower()}-{code[3:]} ").status_code == 303
    for path in ("/tv", "/tv/events"):
        assert shown(table.code) in tv.get(path).text
    assert tv.get(f"{table.page}/qr.svg").status_code == 200
    assert f"TV {code[:3]} {code[3:]} is connected." in host.reads(f"{table.page}/invite")


def test_only_the_host_confirms_and_only_that_tv_gets_in(app, host, table, tv):
    guest, other_tv = Phone(app).be(table, "Ben"), Phone(app, "192.0.2.7")
    assert confirm(guest, table, code_on(tv)).status_code == 403
    assert code_on(tv)
    code = pair(host, table, tv)
    assert code_on(other_tv)
    assert code[:3] + " " + code[3:] not in guest.reads(f"{table.page}/invite")
    assert tv.get(f"{table.page}/host").status_code == 403


def test_confirming_twice_connects_one_tv(host, table, tv):
    assert confirm(host, table, pair(host, table, tv)).status_code == 303
    assert host.reads(f"{table.page}/invite").count("is connected") == 1


@pytest.mark.parametrize("typed", ["", "ABC", "ÄÖÜÄÖÜ", "<b>hi</b>", "A" * 500, "ABCDEFGH"])
def test_nonsense_is_refused_in_words(host, table, typed):
    answer = confirm(host, table, typed)
    assert (answer.status_code, WRONG in words(answer)) == (422, True)
    assert "<b>hi" not in answer.text


def test_any_one_typo_changes_the_check_character():
    right = pairing._checked("K7M2Q", 1).code
    for at in range(5):
        typos = (right[:at] + c + right[at + 1 : 5] for c in ALPHABET if c != right[at])
        assert right[5] not in {pairing._checked(typo, 1).code[5] for typo in typos}


def test_a_code_runs_out_but_a_connected_tv_stays(app, host, table, tv, clock):
    late_tv = Phone(app)
    code, late_code = code_on(tv), code_on(late_tv)
    clock.now += pairing.PERIOD_SECONDS
    assert pair(host, table, tv) == code
    clock.now += pairing.PERIOD_SECONDS
    assert WRONG in words(confirm(host, table, late_code))
    assert code_on(late_tv) not in (None, late_code)
    assert code_on(tv) is None


def test_an_old_code_whose_check_comes_round_again_opens_nothing(host, table, tv, clock):
    code = code_on(tv)
    clock.now += pairing.PERIOD_SECONDS * len(ALPHABET)
    confirm(host, table, code)
    assert code_on(tv)


def test_a_code_in_use_is_not_given_out_again(app, host, table, tv, monkeypatch):
    code = pair(host, table, tv)
    characters = iter(code[:5] + "ZZZZZ")
    monkeypatch.setattr(pairing, "secrets", SimpleNamespace(choice=lambda _: next(characters)))
    assert code_on(Phone(app)).startswith("ZZZZZ")


def test_another_host_cannot_take_the_tv(app, host, table, tv):
    rival = Phone(app)
    assert WRONG in words(confirm(rival, rival.start_table("Xan"), pair(host, table, tv)))
    assert "Xan" not in tv.reads("/tv")


def test_each_step_may_reach_another_process(make_app, host, table, tv):
    code = code_on(tv)
    host.client.application = make_app()
    assert confirm(host, table, code).status_code == 303
    tv.client.application = make_app()
    assert "Ada Ben Cleo" in tv.reads("/tv")


@pytest.mark.parametrize("wish", ["remove 2", "change_code", "delete"])
def test_the_hosting_page_takes_the_table_away(host, table, tv, wish):
    pair(host, table, tv)
    assert host.post(f"{table.page}/host", do=wish).status_code == 303
    assert code_on(tv)
    assert tv.get("/tv/events").text.startswith("event: gone")


def test_a_tv_can_be_disconnected_and_connected_again(host, table, tv):
    code = pair(host, table, tv)
    for _ in range(2):
        assert host.post(f"{table.page}/invite", disconnect=code).status_code == 303
    assert code_on(tv)
    assert "is connected" not in host.reads(f"{table.page}/invite")
    pair(host, table, tv)


def test_a_tv_cannot_be_made_the_host(host, table, tv):
    pair(host, table, tv)
    assert "can’t be the host" in words(host.post(f"{table.page}/host", do="hand_over 2"))
    assert "The table is open" in host.reads(f"{table.page}/host")


def test_a_tv_can_leave_for_another_table(host, table, tv):
    code = pair(host, table, tv)
    assert tv.post("/tv").location == "/tv"
    assert code_on(tv) not in (None, code)
    assert "is connected" not in host.reads(f"{table.page}/invite")


def test_a_locked_table_takes_a_tv_but_shows_no_code_and_lets_it_do_nothing(host, table, tv):
    host.post(f"{table.page}/host", do="lock")
    pair(host, table, tv)
    for path in ("/tv", "/tv/events"):
        assert not re.search(f"{table.code[:4]}-?{table.code[4:]}", tv.get(path).text)
    assert tv.get(table.page).status_code == 403


def test_guessing_and_hoarding_codes_are_limited_but_paired_tvs_go_on(
    app, host, table, tv, monkeypatch
):
    monkeypatch.setattr(throttle, "NEW_TV_CODES", throttle.RateLimitItemPerMinute(2, 60))
    monkeypatch.setattr(throttle, "TYPED_TV_CODES", throttle.RateLimitItemPerMinute(2, 60))
    code = pair(host, table, tv)
    assert [confirm(host, table, code).status_code for _ in range(2)] == [303, 429]
    assert [Phone(app, "192.0.2.7").get("/tv").status_code for _ in range(2)] == [200, 429]
    assert "Ada Ben Cleo" in tv.reads("/tv")
