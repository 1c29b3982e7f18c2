import pytest
from playwright.sync_api import sync_playwright

from tests.support.browser import BrowserPhone, launch, need_chromium
from tests.support.machine import need_from_npm
from tests.support.relay import Relay
from tests.support.server import Server
from tools.browser_files import AXE, HTMX


# For each module, because Playwright's event loop would be in the way of later asyncio tests.
@pytest.fixture(scope="module")
def browser():
    need_chromium()
    need_from_npm(AXE, HTMX)
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("data")).start()
    yield server
    server.kill()


@pytest.fixture
def new_phone(browser, server):
    phones = []

    def make(port=None, cdn="works", **options):
        phones.append(BrowserPhone(browser, port or server.port, cdn, **options))
        return phones[-1]

    yield make
    for phone in phones:
        phone.close()
    assert [error for phone in phones for error in phone.errors] == []
    assert server.errors == ""


@pytest.fixture
def table(server):
    return server.table("Ada Ben Cleo Dev Esme")


@pytest.fixture
def phone(new_phone, table):
    return new_phone().open(table.page).be("Ada")


@pytest.fixture
def relay(server):
    relay = Relay(server.port)
    yield relay
    relay.close()
