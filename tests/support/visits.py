"""All that a phone fetches when it opens a table."""

from typing import NamedTuple

from tests.support.browser import BrowserPhone
from tests.support.relay import Relay


def _second_hand(table):
    table.court().hand("Dev Ben Ada Esme")


def _fourth_round(table):
    table.start("jester", mode="pacifist")
    for jester in ("Ben", "Dev", "Ada"):
        table.round("Ada 12, Ben 40, Cleo 7, Dev 23, Esme 31", jester=jester)
    table.round("Ada 15", jester="Cleo")


SCENES = {
    "before the first game": lambda table: None,
    "the draw": lambda table: table.start("court"),
    "King's Court, second hand": _second_hand,
    "Kill the Jester, fourth round": _fourth_round,
}


class Visit(NamedTuple):
    size: int
    paths: list


def visit_twice(browser, server, scene):
    """The server must serve htmx itself, since intercepting the CDN turns the cache off."""
    table = server.table("Ada Ben Cleo Dev Esme")
    SCENES[scene](table)
    relay = Relay(server.port)
    phone, visits = BrowserPhone(browser, relay.port), []
    for _ in range(2):
        relay.bytes_down, relay.requests = 0, []
        phone.open(table.page).page.wait_for_function("() => window.htmx")
        if phone["#who"].count():
            phone.be("Ada")
        phone.page.wait_for_timeout(500)  # for icons, which come last
        visits.append(Visit(relay.bytes_down, relay.requests))
        phone.open("about:blank")
    phone.close()
    relay.close()
    return visits
