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


# The notepad is fetched after this wait. On a busy machine, it would seem part of the visit.
HOLD_THE_NOTEPAD = """{
    const wait = setTimeout;
    window.setTimeout = (work, ms) => (ms === 2500 ? (window.fetchNotepad = work) : wait(work, ms));
}"""


class Visit(NamedTuple):
    size: int
    paths: list


def visit_twice(browser, server, scene):
    """The first visit, what it fetches later for use offline, and the second visit.

    The server must serve htmx itself, since intercepting the CDN turns the cache off.
    """
    table = server.table("Ada Ben Cleo Dev Esme")
    SCENES[scene](table)
    relay = Relay(server.port)
    phone, visits = BrowserPhone(browser, relay.port), []
    phone.context.add_init_script(HOLD_THE_NOTEPAD)

    def count():
        phone.page.wait_for_timeout(500)  # for icons, which come last
        visits.append(Visit(relay.bytes_down, relay.requests))
        relay.bytes_down, relay.requests = 0, []

    phone.open(table.page).page.wait_for_function("() => window.htmx")
    phone.be("Ada")
    count()
    if phone["#notepad-start"].count():
        phone.page.evaluate("fetchNotepad()")
        phone["#notepad"].wait_for(state="attached")
    count()
    phone.open("about:blank").open(table.page).page.wait_for_function("() => window.htmx")
    count()
    phone.close()
    relay.close()
    return visits
