"""What Windows needs, as far as Linux can show it."""

import pytest

from tests.live.crowding import check_that_a_flood_is_refused, check_that_all_phones_fit
from tests.support.machine import ROOT
from tests.support.server import Server


@pytest.fixture
def start_module(start_server, monkeypatch):
    def start(module):
        monkeypatch.chdir(ROOT)
        monkeypatch.setattr(Server, "module", module)
        return start_server()

    return start


def test_spare_connections_make_way_for_phones(start_module):
    check_that_all_phones_fit(start_module("tests.live.small_server"), 8)


def test_a_flood_of_connections_is_refused(start_module):
    check_that_a_flood_is_refused(start_module("tests.live.small_server"), 10)


def test_answers_are_not_held_back_without_uvloop(start_module):
    server = start_module("tests.live.probed_server")
    server.http.get("/healthz")
    assert server.process.stdout.readline() == "nodelay True\n"
