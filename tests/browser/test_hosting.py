"""Double taps on the host's forms, and phones that wait to be let in."""

import re
import time
from contextlib import suppress

import pytest
from playwright.sync_api import Error, expect

TABLE_PAGE = re.compile(r"/t/\w{8}$")
either_way = pytest.mark.parametrize("scripts", [True, False], ids=["scripts", "no scripts"])


def start(phone):
    phone["#names"].fill("Ada, Ben")
    phone.tap("Start a table")
    phone.page.wait_for_url(TABLE_PAGE)
    return phone.page.url.removeprefix(phone.url)


def middle_of(control):
    control.scroll_into_view_if_needed()
    box = control.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def tap_twice_unanswered(phone, relay, label):
    """The server acts on the first tap, but its answer is still on the way at the second."""
    x, y = middle_of(phone.control(label))
    # Playwright's own mouse would wait for the page that is loading.
    browser = phone.context.new_cdp_session(phone.page)
    before = len(relay.requests)
    for answered in (False, True):
        relay.swallow_answers = not answered
        for half in ("mousePressed", "mouseReleased"):
            tap = {"type": half, "x": x, "y": y, "button": "left", "clickCount": 1}
            browser.send("Input.dispatchMouseEvent", tap)
        time.sleep(0.5)
    assert relay.requests[before:].count(relay.requests[before]) >= 2


def tap_twice_answered(phone, label):
    """The answer is so quick that the second tap lands on the next page."""
    spot = middle_of(phone.control(label))
    old_page = phone["main"].element_handle()
    phone.page.mouse.click(*spot)
    # Another document has none of the old one's elements to ask.
    with suppress(Error):
        old_page.wait_for_element_state("hidden")
    phone.page.wait_for_load_state()
    phone.page.mouse.click(*spot)


def unfold(phone, label):
    phone["summary:visible"].filter(has_text=label).click()


def tables_of(phone):
    return phone.open("/")["main a[href^='/t/']"].count()


@either_way
def test_a_double_tap_starts_imports_and_changes_the_code_once(new_phone, relay, server, scripts):
    phone = new_phone(relay.port, java_script_enabled=scripts).open("/")
    phone["#names"].fill("Ada, Ben")
    tap_twice_unanswered(phone, relay, "Start a table")
    expect(phone.page).to_have_url(TABLE_PAGE)
    path = phone.page.url.removeprefix(phone.url)
    assert tables_of(phone) == 1

    export = server.http.get(f"{path}/export.json").content
    file = {"name": "table.json", "mimeType": "application/json", "buffer": export}
    phone.open("/import")["[type=file]"].set_input_files(file)
    tap_twice_unanswered(phone, relay, "Import a table")
    expect(phone.page).to_have_url(TABLE_PAGE)
    assert tables_of(phone) == 2

    unfold(phone.open(f"{path}/host"), "Change the code")
    tap_twice_unanswered(phone, relay, "Yes, change the code")
    phone.sees("The new code")


@either_way
def test_going_back_starts_another_table_with_the_same_names(new_phone, scripts):
    phone = new_phone(java_script_enabled=scripts).open("/")
    first = start(phone)
    phone.page.go_back()
    assert start(phone) != first


def test_a_form_that_the_browser_kept_for_back_gets_a_new_id(new_phone):
    phone = new_phone().open("/")
    before = phone["[name=form_id]"].input_value()
    phone.page.evaluate("dispatchEvent(new PageTransitionEvent('pageshow', { persisted: true }))")
    assert phone["[name=form_id]"].input_value() not in ("", before)


@either_way
def test_a_second_tap_on_the_next_page_does_nothing(new_phone, scripts):
    host = new_phone(size=(390, 664), java_script_enabled=scripts).open("/")
    path = start(host)
    for _ in range(2):
        new_phone().open(path)
    buttons = host["main button:visible"]

    unfold(host.open(f"{path}/host"), "Lock")
    tap_twice_answered(host, "Yes, lock the table")
    host.sees("The table is locked")
    host.open(f"{path}/host")
    expect(buttons).to_have_count(0)

    host["#phone-2 > details > summary"].click()
    tap_twice_answered(host, "Remove")
    expect(host["mark"].filter(has_text="Removed")).to_have_count(1)
    host.sees("The table is locked")

    host.open(f"{path}/host")["#phone-3 > details > summary"].click()
    unfold(host, "Make host")
    tap_twice_answered(host, "Yes, make phone 3 the host")
    host.sees("Another phone is the host now")
    expect(buttons).to_have_count(0)


def test_a_second_tap_leaves_the_new_code_on_the_screen(new_phone):
    host = new_phone(size=(390, 664)).open("/")
    unfold(host.open(f"{start(host)}/host"), "Change the code")
    tap_twice_answered(host, "Yes, change the code")
    host.sees("The new code")
    expect(host["main :is(a, button)"]).to_have_count(0)


def set_lock(server, table, *, locked):
    server.request("POST", f"{table.api}/lock", json={"locked": locked}, headers=table.as_host)


@either_way
def test_a_locked_out_phone_gets_in_once_the_host_unlocks(new_phone, server, table, scripts):
    set_lock(server, table, locked=True)
    guest = new_phone(java_script_enabled=scripts).open(table.page)
    guest.sees("Ask the host to unlock it.")
    set_lock(server, table, locked=False)
    if not scripts:
        guest.tap("Try again")
    guest.sees("Who are you?", "body")


def test_a_removed_phone_comes_back_by_itself(new_phone):
    host = new_phone().open("/")
    path = start(host)
    guest = new_phone().open(path)
    host.open(f"{path}/host")
    for button, text in (
        ("Remove", "Ask the host to let you back"),
        ("Let back in", "Who are you"),
    ):
        host["#phone-2 > details > summary"].click()
        host.tap(button)
        guest.sees(text, "body")


def test_a_waiting_phone_stops_asking_once_the_code_is_gone(new_phone, server, relay, table):
    set_lock(server, table, locked=True)
    guest = new_phone(relay.port).open(table.page)
    server.request("POST", f"{table.api}/code", headers=table.as_host)
    guest.sees("The host has changed the code.")
    asked = []
    guest.page.on("request", lambda request: asked.append(request.url))
    guest.page.wait_for_timeout(2500)
    assert [url for url in asked if table.code in url] == []


def test_a_qr_code_follows_a_new_address_while_a_button_has_the_focus(new_phone, table):
    phone = new_phone(cdn="fails")
    phone.page.clock.install()
    phone.open(table.page).be("Ada")["#start-court button"].first.focus()
    # A server on loopback has no address that could change, so it sends no such element.
    phone.page.evaluate(
        """async () => {
        await import(document.querySelector('script[src$="page.js"]').src
            .replace('page.js', 'address_watch.js'));
        document.body.insertAdjacentHTML('beforeend',
            '<address-watch data-shown="http://old.test" data-ask="/address"></address-watch>');
    }"""
    )
    with phone.page.expect_event("load"):
        phone.page.clock.fast_forward(3000)
