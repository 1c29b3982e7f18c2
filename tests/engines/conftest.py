from contextlib import ExitStack

import pytest

from tests.engines.drivers import ENGINES, HEIGHT, VIEWPORT, WIDTH
from tests.engines.phone import Phone
from tests.support.machine import need_from_npm
from tests.support.server import Server
from tools.browser_files import HTMX


class WatchedServer(Server):
    module = "tests.engines.watched_server"


@pytest.fixture
def server(tmp_path):
    need_from_npm(HTMX)
    server = WatchedServer(tmp_path / "data", f"--htmx-file={HTMX}").start()
    yield server
    server.kill()


@pytest.fixture(params=ENGINES)
def engine(request):
    return request.param


@pytest.fixture
def new_phone(engine, server, tmp_path_factory, monkeypatch):
    """Each is a browser of its own. The test's report names a picture of each one's last screen."""
    # Selenium would otherwise fetch drivers and report its use.
    monkeypatch.setenv("SE_OFFLINE", "true")
    monkeypatch.setenv("SE_AVOID_STATS", "true")
    homes = {}
    with ExitStack() as browsers:

        def make():
            home = tmp_path_factory.mktemp(engine)
            phone = Phone(browsers.enter_context(ENGINES[engine](home, server.port)), server.port)
            homes[phone] = home
            assert phone.open("/").run(VIEWPORT) == [WIDTH, HEIGHT]
            assert phone.run("return isSecureContext") is False
            return phone

        yield make
        for phone, home in homes.items():
            phone.picture().save(home / "last.png")
            print(home / "last.png")
            # A PDF's viewer can't read the site's storage.
            assert phone.open("/").faults == []
    assert server.errors == ""
