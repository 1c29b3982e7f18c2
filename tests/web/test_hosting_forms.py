"""Forms that are sent twice or late, and what a phone that is shut out is told."""

import io
import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from companion.settings import owner_key
from companion.store import hosting, writing
from companion.web.site import site_of
from tests.support.machine import on_both_databases  # noqa: F401
from tests.support.phone import Phone, words


@pytest.fixture
def host(app):
    return Phone(app)


@pytest.fixture
def table(host):
    return host.start_table("Ada Ben")


@pytest.fixture
def guest(app, table):
    """Phone number 2."""
    return Phone(app).be(table, "Ben")


def opened(phone, path):
    """Opens a page, and gives the function that sends its form, as often as one likes."""
    hidden = re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', phone.get(path).text)
    return lambda by=phone, **fields: by.post(path, **dict(hidden), **fields)


def manage(host, table, wish):
    answer = opened(host, f"{table.page}/host")(do=wish)
    assert answer.status_code == 303, words(answer)
    return answer.location


def through(other_app, phone):
    """The same phone, answered by another process."""
    twin = Phone(other_app)
    twin.client.set_cookie("companion", phone.client.get_cookie("companion").value)
    return twin


def every_table(rooms):
    return rooms.listed(None, 0, 99)


def test_a_form_sent_twice_starts_one_table(host, rooms, make_app):
    send = opened(host, "/")
    answers = [send(by, names="Ada") for by in (host, host, through(make_app(), host))]
    (room,) = every_table(rooms)
    assert {answer.location for answer in answers} == {f"/t/{room.code}"}


def test_two_processes_at_once_start_one_table(app, rooms, make_app):
    def start(each):
        return writing.create_table(site_of(each).rooms, ["Ada"], once="secret")[0].code

    with ThreadPoolExecutor() as pool:
        assert len(set(pool.map(start, [app, make_app()] * 3))) == 1
    assert len(every_table(rooms)) == 1


def test_other_names_a_new_form_or_another_phone_start_another_table(app, host, rooms):
    host.post("/", names="Ada", form_id="same")
    host.post("/", names="Ben", form_id="same")
    Phone(app).post("/", names="Ada", form_id="same")
    for _ in range(2):
        opened(host, "/")(names="Ada")
        host.post("/", names="Ada")
    assert len(every_table(rooms)) == 7
    assert "no-store" in host.get("/").headers["Cache-Control"]


def test_an_old_start_form_does_not_lead_to_a_changed_code(host, rooms):
    send = opened(host, "/")
    send(names="Ada")
    moved = hosting.change_code(rooms, every_table(rooms)[0], None)
    assert moved.code not in send(names="Ada").location


def test_a_form_sent_twice_imports_once(host, table, rooms):
    export = host.get(f"{table.page}/export.json").data
    first, later = opened(host, "/import"), opened(host, "/import")
    places = [send(file=(io.BytesIO(export), "t.json")).location for send in (first, first, later)]
    assert places[0] == places[1] != places[2]
    assert len(every_table(rooms)) == 3


def test_a_form_sent_twice_changes_the_code_once(host, table, rooms, make_app):
    send = opened(host, f"{table.page}/host")
    places = {send(by, do="change_code").location for by in (host, through(make_app(), host))}
    (room,) = every_table(rooms)
    assert room.code != table.code
    assert places == {f"/t/{room.code}/invite?new=1"}


def test_two_taps_that_both_saw_the_old_code_change_it_once(table, rooms):
    seen = rooms.by_code(table.code)
    assert len({hosting.invite_afresh(rooms, seen, None).code for _ in range(2)}) == 1


@pytest.mark.parametrize(
    "wish", ["lock", "unlock", "remove 2", "readmit 2", "hand_over 2", "delete"]
)
def test_a_second_tap_ends_as_the_first_did(host, table, guest, rooms, wish):
    send = opened(host, f"{table.page}/host")

    def outcome():
        place = send(do=wish).location
        assert host.get(place).status_code == 200
        return place, [(room.locked, room.host_phone, room.phones) for room in every_table(rooms)]

    assert outcome() == outcome()


def test_the_host_key_may_be_sent_twice(app):
    phone = Phone(app)
    _, made = phone.request("POST", "/api/tables", json={"players": ["Ada"]})
    path = f"/t/{made['code']}/host"
    assert [phone.post(f"{path}/key", key=made["host_key"]).location for _ in "12"] == [path] * 2


def test_a_page_from_before_a_new_code_removes_nobody(app, host, table, guest, rooms):
    old_page = opened(host, f"{table.page}/host")
    code = manage(host, table, "change_code").split("/")[2]
    newcomer = Phone(app)
    newcomer.get(f"/t/{code}")
    assert "nothing was changed" in words(old_page(do="remove 2"))
    assert newcomer.get(f"/t/{code}").status_code == 200


def test_the_former_host_is_told_and_their_old_page_has_no_power(host, table, guest):
    old_page = opened(host, f"{table.page}/host")
    assert "Yes, make Ben the host" in host.reads(f"{table.page}/host")
    assert "Ben is the host now" in host.reads(old_page(do="hand_over 2").location)
    assert "Ben is the host now" in host.reads(old_page(do="delete").location)
    code = manage(guest, table, "change_code").split("/")[2]
    answer = host.get(old_page(do="change_code").location)
    assert answer.status_code == 404
    assert not re.search(f"{code[:4]}-?{code[4:]}", answer.text)


def test_a_made_up_table_field_gives_no_power(table, guest):
    assert guest.post(f"{table.page}/host", table="1", do="delete").status_code == 403


def test_guests_can_scan_again_after_a_lock_and_a_new_code(host, table, guest):
    manage(host, table, "lock")
    assert "This also unlocks the table" in host.reads(f"{table.page}/host")
    invite = manage(host, table, "change_code")
    assert "The table is open" in host.reads(invite)
    assert guest.get(invite.partition("/invite")[0]).status_code == 200


def test_a_new_code_from_the_api_keeps_the_lock(host):
    _, made = host.request("POST", "/api/tables", json={"players": ["Ada"]})
    api, key = f"/api/tables/{made['code']}", {"Authorization": f"Bearer {made['host_key']}"}
    host.request("POST", f"{api}/lock", json={"locked": True}, headers=key)
    assert host.request("POST", f"{api}/code", headers=key)[1]["locked"] is True


def test_a_locked_out_phone_is_told_and_can_try_again(app, host, table):
    manage(host, table, "lock")
    for path in (table.page, f"/join?code={table.code}"):
        answer = Phone(app).get(path)
        assert (answer.status_code, "Ask the host to unlock it" in words(answer)) == (403, True)
        assert re.search(f'href="{table.page}">\\s*Try again', answer.text)
    assert "locked" in Phone(app).request("GET", table.api)[1]["error"]


@pytest.mark.parametrize(
    ("wish", "why"), [("change_code", "has changed the code."), ("delete", "deleted this table")]
)
def test_a_dead_link_says_why_and_is_no_guess(make_app, wish, why):
    app = make_app(wrong_codes_per_minute=2)
    host = Phone(app)
    table = host.start_table("Ada Ben")
    guest = Phone(app, "198.51.100.1").be(table, "Ben")
    watch = re.search(r"/watch/[\w-]+", guest.get(f"{table.page}/invite").text)[0]
    manage(host, table, wish)
    for _ in range(4):
        answer = guest.get(table.page)
        assert (answer.status_code, why in words(answer)) == (404, True)
    assert "Ask the table for a new link" in words(guest.get(watch))
    for shown in (answer.text, guest.get(watch).text):
        assert "wait-at-door" not in shown
        for room in every_table(site_of(app).rooms):
            assert not re.search(f"{room.code[:4]}-?{room.code[4:]}|{room.watch_key}", shown)
    stranger = Phone(app, "198.51.100.2")
    assert "No table has that code" in words(stranger.get(table.page))
    assert [stranger.get(table.page).status_code for _ in range(2)] == [404, 429]


def test_after_a_restart_a_dead_link_names_both_reasons(host, table, make_app):
    manage(host, table, "delete")
    assert "changed the code or deleted the table" in words(Phone(make_app()).get(table.page))


@pytest.mark.parametrize(
    "pasted",
    [
        "http://crown.test:8420/t/{code}?fbclid=a/t/b",
        "http://crown.test/t/{code}#sheet",
        "http://crown.test/t/{code}/",
        "http://crown.test/t/{code}/invite?new=1",
        "Come and play: http://crown.test/t/{code}. Bring snacks!",
        "<http://crown.test/t/{dashed}> and/or call",
        "HTTP://CROWN.TEST/T/{code}",
        "https://mail.example/out?to=http%3A%2F%2Fcrown.test%2Ft%2F{code}&x=1",
        " {dashed} ",
    ],
)
def test_a_pasted_link_works_as_a_code(host, table, pasted):
    text = pasted.format(code=table.code, dashed=f"{table.code[:4]}-{table.code[4:]}".lower())
    assert host.get("/join", query_string={"code": text}).location == table.page


def test_a_link_with_too_long_a_code_opens_nothing(host, table):
    assert host.get("/join", query_string={"code": f"/t/{table.code}7"}).status_code == 404


def test_the_owners_phone_is_out_exactly_while_it_is_listed_as_removed(app, host, table, guest):
    guest.get(f"/owner/{owner_key(app.secret_key)}")
    manage(host, table, "remove 2")
    assert "Removed" in host.reads(f"{table.page}/host")
    for path in ("", "/host", "/events", "/screen"):
        assert guest.get(table.page + path).status_code == 403
    assert "you can let yourself back in" in words(guest.get(table.page))
    for _ in range(2):
        assert guest.post(f"{table.page}/host/owner").location == table.page
    assert "Removed" not in host.reads(f"{table.page}/host")
    assert guest.get(f"{table.page}/host").status_code == 200


def test_no_other_phone_can_let_itself_back_in(host, table, guest):
    manage(host, table, "remove 2")
    assert "let yourself" not in words(guest.get(table.page))
    assert guest.post(f"{table.page}/host/owner").status_code == 403
    assert guest.get(table.page).status_code == 403


def test_names_codes_and_keys_are_not_autocorrected(table, guest):
    pages = "".join(guest.get(path).text for path in ("/", "/nothing", f"{table.page}/invite"))
    fields = re.findall(r'<(?:input|textarea)[^>]* name="(?:names|code|key)"[^>]*>', pages)
    assert ['autocorrect="off"' in field for field in fields] == [True] * 4


def test_a_device_is_named_in_plain_words(app, host, table, guest):
    Phone(app).get(table.page, headers={"User-Agent": "Mozilla/5.0 (X11; Linux x86_64)"})
    assert "No name Phone 3 · Computer" in host.reads(f"{table.page}/host")
