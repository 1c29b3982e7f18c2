import pytest
from playwright.sync_api import expect

from tests.browser.test_accessibility import CUT_OFF, TOO_SMALL, VIOLATIONS
from tests.browser.test_big_screen import watch_path
from tests.support.screens import AWKWARD
from tests.table.test_past import record
from tools.browser_files import AXE


@pytest.mark.parametrize("cdn", ["works", "fails"])
def test_choosing_games_and_crowning_the_champion(server, new_phone, table, cdn):
    record(table, "Ben 3, Ada 2", title="Skat", at="2025-01-01T02:00:00Z")
    table.start("scorepad", rounds=1).round("Ada 1, Ben 2, Cleo 9, Dev 3, Esme 4")
    tv = new_phone(size=(1280, 720), reduced_motion="reduce").open(watch_path(server, table))
    phone = new_phone(cdn=cdn, timezone_id="America/Lima").open(f"{table.page}/fame")
    expect(phone["#offset"]).to_have_value("-300")
    if cdn == "works":
        phone.page.wait_for_function("() => window.htmx")
    phone["h1"].evaluate("heading => heading.id = 'kept'")
    phone.tap("Year")
    phone.tap("Earlier")
    phone.sees("2024", ".span")
    phone["#which-title"].select_option("Skat")
    if cdn == "fails":
        phone.tap("Show")
    expect(phone["#period-all[href*=Skat]"]).to_have_count(1)
    assert phone["#kept"].count() == (cdn == "works")
    phone.tap(phone[".league a"].first)
    phone.sees("Dec 31, 2024", "#form")
    phone.page.go_back()
    expect(phone[".league a"]).to_have_count(2)

    phone.open(f"{table.page}/fame?period=tonight").tap("Crown the champion")
    tv.sees("Champion of the night")
    phone.tap("Undo")
    tv.sees("Score pad")


def test_long_names_and_shared_places_fit_and_axe_finds_nothing(server, new_phone):
    table = server.table(*AWKWARD)
    results = [{"player": player, "place": (player + 1) // 2} for player in range(1, 21)]
    for title in ("W" * 100, "Skat"):
        table.do("record", title=title, at="2026-01-01", results=results)
    table.do("crown_champion")
    phone = new_phone(size=(320, 640), locale="de-DE")
    phone.context.add_init_script(path=AXE)
    phone.set_text_size(32)
    for path in ("?period=tonight", "/1?period=dates"):
        page = phone.open(f"{table.page}/fame{path}").page
        assert page.evaluate(CUT_OFF) + page.evaluate(TOO_SMALL) + page.evaluate(VIOLATIONS) == []


def test_the_way_back_is_in_view_after_striking_out(new_phone, table):
    table.do("record", title="Skat", at="2026-01-03", results=[{"player": 1, "points": 1}])
    phone = new_phone(size=(320, 400)).open(f"{table.page}/chronicle/1")
    phone.page.wait_for_function("() => window.htmx")
    phone.tap("Strike it out")
    phone.sees("was struck out")
    expect(phone["#just-done"]).to_be_in_viewport(ratio=1)
