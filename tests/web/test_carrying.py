"""The link that carries the host's role to another browser."""

import html
import re
import time
from types import SimpleNamespace

import pytest

from companion.printing.qr import qr_svg
from companion.store import hosting
from tests.support.machine import on_both_databases  # noqa: F401
from tests.support.phone import Phone, words


@pytest.fixture
def cast(app):
    old, new = Phone(app), Phone(app)
    table = old.start_table("Ada Ben")
    old.be(table, "Ben")
    hosting_page = f"{table.page}/host"
    link = old.post(f"{hosting_page}/carry").location
    return SimpleNamespace(old=old, new=new, table=table, hosting=hosting_page, link=link)


def hosts(cast, phone):
    return phone.get(cast.hosting).status_code == 200


def test_the_role_and_the_seat_move_even_at_a_locked_table(cast, rooms):
    ben = cast.table.id("Ben")
    cast.old.post(cast.hosting, do="lock")
    assert "Yes, host here" in cast.new.reads(cast.link)
    assert cast.new.post(cast.link).location == cast.hosting
    assert (hosts(cast, cast.new), hosts(cast, cast.old)) == (True, False)
    room = rooms.by_code(cast.table.code)
    assert room.player_on(room.host_phone) == ben
    assert cast.old.get(cast.table.page).status_code == 200
    assert cast.old.get(cast.link).location.endswith("/handed-over")
    # The second half of a double tap.
    assert cast.new.post(cast.link).location == cast.hosting


def test_the_host_sees_the_link_and_its_qr_code(cast):
    shown = html.unescape(re.search(r'value="(http[^"]+)"', cast.old.get(cast.link).text)[1])
    assert shown == f"http://localhost{cast.link}"
    assert cast.old.get(f"{cast.link}/qr.svg").data == qr_svg(shown)


def test_a_preview_neither_uses_it_up_nor_sees_the_table(cast, app):
    previewer = app.test_client()
    previewer.head(cast.link)
    preview = previewer.get(cast.link, follow_redirects=True)
    assert not re.search(r"\b(Ada|Ben)\b", words(preview))
    assert "no-store" in preview.headers["Cache-Control"]
    assert previewer.post(cast.link).status_code == 400
    assert hosts(cast, cast.old)
    cast.new.post(cast.link)
    assert hosts(cast, cast.new)


def test_it_works_once_even_if_the_role_comes_back(cast, app):
    cast.new.post(cast.link)
    cast.new.post(cast.hosting, do="hand_over 1")
    late = Phone(app)
    for answer in (late.get(cast.link), late.post(cast.link)):
        assert (answer.status_code, "used up or too old" in words(answer)) == (403, True)
    assert hosts(cast, cast.old)


@pytest.mark.parametrize(("minutes", "works"), [(9, True), (11, False)])
def test_it_lasts_ten_minutes(cast, monkeypatch, minutes, works):
    later = time.time() + minutes * 60
    monkeypatch.setattr("itsdangerous.timed.time", SimpleNamespace(time=lambda: later))
    cast.new.post(cast.link)
    assert hosts(cast, cast.new) == works


def test_a_former_hosts_link_is_dead(cast, app):
    guest = Phone(app).be(cast.table, "Ada")
    cast.old.post(cast.hosting, do="hand_over 2")
    assert (cast.old.post(cast.link).status_code, hosts(cast, guest)) == (403, True)


def test_it_opens_only_its_own_table_under_its_own_code(cast):
    other = cast.old.start_table("Cy")
    assert cast.new.post(cast.link.replace(cast.table.page, other.page)).status_code == 403
    renamed = cast.old.post(cast.hosting, do="change_code").location.partition("/invite")[0]
    assert cast.new.post(cast.link).status_code == 404
    assert cast.new.post(cast.link.replace(cast.table.page, renamed)).status_code == 403


def test_of_two_browsers_at_once_only_the_first_gets_it(cast, rooms):
    room, host_pass = rooms.by_code(cast.table.code), hosting.HostPass("serial", None)
    hosting.take_over_by_pass(rooms, room, host_pass, "first", "")
    after = hosting.take_over_by_pass(rooms, room, host_pass, "second", "")
    assert (after.host_phone, "second" in after.phones) == ("first", False)
