"""Behind real Caddy: the table with no signal, upgrades, and sharing."""

import time

import pytest
from playwright.sync_api import expect, sync_playwright

from companion.web.rendering.assets import STAMP
from tests.support.browser import BrowserPhone, launch, need_chromium
from tests.support.caddy import Caddy
from tests.support.machine import need_from_npm
from tests.support.relay import Relay
from tests.support.server import Server
from tools.browser_files import HTMX

OFFLINE = "Offline"
KEPT = """async () => {
    const kept = {};
    for (const name of await caches.keys()) {
        const keys = await caches.open(name).then((cache) => cache.keys());
        kept[name] = keys.map(({ url }) => url.replace(location.origin, ''));
    }
    return kept;
}"""
# Chromium on Linux has no share sheet.
SHARE_SHEET = """
    window.shared = [];
    navigator.canShare = () => true;
    navigator.share = async ({ url, files: [file] = [] }) => {
        const refusal = window.refusals?.shift();
        if (refusal) throw new DOMException('', refusal);
        shared.push(url ?? `${file.type} ${(await file.text()).slice(1, 4)}`);
    };
"""


@pytest.fixture(scope="module")
def browser():
    need_chromium()
    need_from_npm(HTMX)
    with sync_playwright() as playwright:
        # A context's own option for this does not reach service workers.
        yield launch(playwright, "--ignore-certificate-errors")


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("data"), "--trusted-proxies=127.0.0.1").start()
    yield server
    server.kill()


@pytest.fixture
def caddy(server, tmp_path):
    caddy = Caddy(tmp_path, server.port).start()
    yield caddy
    caddy.stop()


@pytest.fixture
def new_phone(browser, caddy):
    phones = []

    def make(port=caddy.port):
        phones.append(BrowserPhone(browser, port, "works", (390, 664), "https"))
        return phones[-1]

    yield make
    for phone in phones:
        phone.close()
    assert [error for phone in phones for error in phone.errors] == []


def until(phone, script, argument=None, holds=bool):
    deadline = time.monotonic() + 15
    while not holds(found := phone.page.evaluate(script, argument)):
        assert time.monotonic() < deadline, found
        phone.page.wait_for_timeout(50)


def has_kept(phone, table):
    """Waits until every page on the server's list is on the phone, in its latest edition."""
    script = """async (list) => {
        const { pages } = await (await fetch(list)).json();
        for (const { address, edition } of pages) {
            if ((await caches.match(address))?.headers.get('X-Edition') !== edition) return false;
        }
        return !!navigator.serviceWorker.controller;
    }"""
    until(phone, script, f"{table.page}/offline.json")
    return phone


def test_with_no_signal_the_icon_opens_the_latest_board_and_its_help(new_phone, caddy, table):
    table.start("jester", mode="pacifist")
    phone = has_kept(new_phone().open(table.page).be("Ada"), table)
    table.round("Ada 1, Ben 2, Cleo 3, Dev 4, Esme 47", jester="Ada")
    has_kept(phone, table)
    phone["#notepad"].wait_for(state="attached")
    assert not any("/api/" in each or "events" in each for each in all_kept(phone))
    caddy.stop()

    phone.open("/").sees(OFFLINE, "#status")
    phone.sees("47")
    phone.tap("How to play", within="#way-on")
    phone.tap("Learn in a minute", within="#offline-help")
    phone.tap("Now you try")
    phone.sees("Tap your answer.")
    phone.tap("All the rules")
    phone[".lesson"].first.wait_for()
    # Without htmx too.
    phone.open(f"{table.page}/learn").sees("Now you try")
    phone.open(f"{table.page}/chronicle").sees("This page needs a connection")
    phone.tap("Open the last table")
    phone.sees("47")


def all_kept(phone):
    return [address for each in phone.page.evaluate(KEPT).values() for address in each]


def test_a_tap_on_the_kept_page_arrives_once_a_hanging_network_is_back(new_phone, caddy, table):
    relay = Relay(caddy.port)
    try:
        table.start("scorepad")
        phone = has_kept(new_phone(relay.port).open(table.page).be("Ada"), table)
        relay.go_silent(new_connections_too=True)
        phone.page.reload()
        phone.tap(phone.cell(1, 1))
        phone.score("Ada", 12)
        assert table.state["version"] == 1
        relay.recover()
        relay.cut()
        phone.settled()
        assert table.state["version"] == 2
    finally:
        relay.close()


def test_only_the_last_table_is_kept_and_only_while_the_phone_is_welcome(new_phone, server, table):
    phone, other = has_kept(new_phone().open(table.page), table), server.table("A B")
    has_kept(phone.open(other.page), other)
    assert not any(table.code in address for address in all_kept(phone))
    # Being no host is no reason to forget.
    phone.open(f"{other.page}/host").sees("Only the table’s host")
    assert other.page in all_kept(phone)

    def is_forgotten():
        until(phone, "caches.keys()", holds=lambda names: names == [f"files {STAMP}"])

    server.http.delete(other.api, headers=other.as_host).raise_for_status()
    phone.open("/")
    is_forgotten()
    has_kept(phone.open(table.page), table)
    server.http.delete(f"{table.api}/phones/1", headers=table.as_host).raise_for_status()
    phone.sees("removed this phone")
    is_forgotten()


def test_the_link_and_the_picture_are_shared_where_the_browser_can(new_phone, table):
    table.start("jester", mode="pacifist", rounds=1)
    table.round("Ada 1, Ben 2, Cleo 3, Dev 4, Esme 5", jester="Ada")
    phone = new_phone().open(f"{table.page}/invite")
    phone.page.wait_for_function("() => customElements.get('share-link')")
    expect(phone.control("Share the invitation")).to_have_count(0)

    phone.context.add_init_script(SHARE_SHEET)
    phone.open(f"{table.page}/invite").tap("Share the invitation")
    phone.tap("Share this link")
    invitation, to_watch = phone.page.evaluate("shared")
    assert invitation == phone.url + table.page
    assert to_watch.startswith(f"{phone.url}/watch/")

    phone.open(f"{table.page}/chronicle").tap(phone[".links a"])
    phone.page.evaluate("refusals = ['NotAllowedError', 'AbortError', null, 'DataError']")
    phone.tap("Share the picture")
    again = "The picture is ready. Tap to share it."
    phone.tap(again)
    expect(phone["request-trouble .problem"]).to_be_hidden()
    phone.tap(again)
    until(phone, "shared", holds=lambda shared: shared == ["image/png PNG"])
    phone.tap(again)
    phone.sees("could not share", "request-trouble")


# This one comes last, as it leaves the next release serving.
def test_after_an_upgrade_no_old_code_runs_with_signal_or_without(new_phone, caddy, server, table):
    phone = has_kept(new_phone().open(table.page), table)
    server.stop()
    # Caddy answers 502 meanwhile.
    phone.open(table.page).sees(OFFLINE, "#status")
    phone.page.goto("about:blank")
    server.module = "tests.support.next_release"
    server.start()

    # At first the new worker can't install, and the old one must drop its pages by itself.
    a_file = "**/js/slide.js"
    phone.context.route(a_file, lambda route: route.abort())
    assert phone.open("/").page.evaluate("window.isNextRelease")
    names = phone.page.evaluate("caches.keys()")
    assert (f"files {STAMP}" in names, f"pages {STAMP}" in names) == (True, False)

    phone.context.unroute(a_file)
    phone.open("/")
    until(phone, "caches.keys()", holds=lambda names: STAMP not in str(names))
    has_kept(phone, table)
    caddy.stop()
    phone.open("/").sees(OFFLINE, "#status")
    assert phone.page.evaluate("window.isNextRelease")
