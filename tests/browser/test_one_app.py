"""Moving between pages, with htmx and without it."""

import re

import pytest
from playwright.sync_api import expect

either_way = pytest.mark.parametrize("cdn", ["works", "fails"])


def arrive(new_phone, path, cdn="works", **options):
    phone = new_phone(cdn=cdn, size=(390, 664), **options).open(path)
    if cdn == "works":
        phone.page.wait_for_function("() => document.querySelector('[data-htmx-powered], .live')")
        phone.page.wait_for_function("() => window.htmx")
    phone.page.evaluate("window.isSameDocument = true")
    return phone


def is_same_document(phone):
    return phone.page.evaluate("window.isSameDocument ?? false")


def by_menu(phone, label):
    phone.tap(phone[".menu summary"])
    phone.tap(label, ".menu")
    expect(phone.page).to_have_title(re.compile(f"^{label}"))


@either_way
def test_an_evening_from_the_home_page(new_phone, cdn):
    phone = arrive(new_phone, "/", cdn)
    phone["#names"].fill("Ada, Ben, Cleo")
    phone.tap("Start a table")
    phone.tap("Start", "#start-scorepad")
    phone.score("Ada", 12)
    phone.sees("Ada scored 12")
    table_address = phone.page.url
    for place in ("Log", "Players", "Print shop", "Chronicle", "Hall of fame"):
        by_menu(phone, place)
        phone.tap("Back to the table")
        expect(phone["#row-1 th b"]).to_have_text("12")
    assert phone.page.url == table_address
    phone.score("Ben", 7)
    phone.settled()
    expect(phone["#row-2 th b"]).to_have_text("7")
    assert is_same_document(phone) == (cdn == "works")


def test_a_page_gets_its_own_styles_and_leaves_none_behind(new_phone, table):
    phone = arrive(new_phone, table.page).be("Ada")
    by_menu(phone, "Print shop")
    expect(phone[".shelf"].first).to_have_css("display", "grid")
    phone.tap("Back to the table")
    phone.sees("Pick a game.")
    expect(phone["link[rel=stylesheet]"]).to_have_count(0)


@either_way
def test_back_finds_the_menu_closed_and_the_board_live(new_phone, table, cdn):
    phone = arrive(new_phone, table.page, cdn).be("Ada")
    by_menu(phone, "Log")
    phone.page.go_back()
    phone.sees("Pick a game.")
    expect(phone[".menu nav"]).to_be_hidden()
    table.start("scorepad")
    phone.sees("Enter your score.")


@either_way
def test_back_keeps_what_was_typed_and_where_the_page_was(new_phone, cdn):
    phone = arrive(new_phone, "/", cdn)
    phone["#names"].fill("Ada, Ben")
    phone.control("Print hats").scroll_into_view_if_needed()
    top = phone.page.evaluate("scrollY")
    assert top > 0
    phone.tap("Print hats")
    phone["#shop"].wait_for()
    phone.page.wait_for_function("() => scrollY === 0")
    if cdn == "works":
        expect(phone["h1"]).to_be_focused()
    phone.page.go_back()
    expect(phone["#names"]).to_have_value("Ada, Ben")
    phone.page.wait_for_function(f"() => scrollY === {top}")


def test_back_keeps_house_rules_that_were_typed(new_phone, table):
    phone = arrive(new_phone, table.page).be("Ada")
    phone.tap(phone["#start-scorepad .choices"])
    phone["[name='rule.name']"].fill("Rummy")
    phone.page.get_by_label("the lowest total").check()
    phone.page.get_by_label("Esme").uncheck()
    by_menu(phone, "Log")
    phone.page.go_back()
    expect(phone["[name='rule.name']"]).to_have_value("Rummy")
    phone.tap("Start")
    phone.sees("Rummy", "#masthead")
    assert (table.game["rules"]["wins"], table.game["watching"]) == ("lowest", [5])


def test_back_while_offline_keeps_the_page_and_its_address_together(new_phone, table):
    phone = arrive(new_phone, table.page).be("Ada")
    by_menu(phone, "Log")
    phone.context.set_offline(True)
    phone.page.evaluate("history.back()")
    phone.sees("Can’t reach the server.", "request-trouble")
    expect(phone.page).to_have_url(re.compile("/log$"))


@either_way
def test_the_rules_open_at_what_applies_now(new_phone, table, cdn):
    table.court().step("deal")
    phone = arrive(new_phone, table.page, cdn).be("Ada")
    phone.tap(phone[".menu summary"])
    phone.tap("Rules", ".menu")
    expect(phone[".now"]).to_be_in_viewport()
    assert phone.page.evaluate("scrollY") > 0


def test_a_refused_form_shows_why_and_keeps_its_address(new_phone):
    phone = arrive(new_phone, "/")
    phone["#names"].fill("A" * 99)
    phone.tap("Start a table")
    expect(phone["#problem"]).to_be_visible()
    expect(phone["#names"]).to_have_value("A" * 99)
    assert (phone.page.url, is_same_document(phone)) == (f"{phone.url}/", True)


def test_a_link_that_cannot_load_says_so_and_the_page_stays(new_phone):
    phone = arrive(new_phone, "/")
    phone["#names"].fill("Ada")
    phone.context.set_offline(True)
    phone.tap("Print hats")
    phone.sees("Can’t reach the server.", "request-trouble")
    expect(phone["#names"]).to_have_value("Ada")


def test_a_score_that_is_on_its_way_survives_leaving_the_table(new_phone, table, relay):
    phone = arrive(new_phone, table.start("scorepad").page, port=relay.port).be("Ada")
    relay.delay = lambda: 0.2
    phone.score("Ada", 12)
    by_menu(phone, "Log")
    phone.tap("Back to the table")
    expect(phone["#row-1 th b"]).to_have_text("12")
    phone.settled()
    assert table.game["standings"][0]["total"] == 12


def test_another_language_takes_over_the_whole_page(new_phone):
    phone = arrive(new_phone, "/settings")
    phone.tap("Deutsch")
    expect(phone["html"]).to_have_attribute("lang", "de")


def test_a_tap_beside_the_menu_only_closes_it(phone, table):
    table.start("jester")
    beneath = phone.spot("Ben", ".dock")
    phone.tap(phone[".menu summary"])
    phone.page.mouse.click(*beneath)
    expect(phone[".menu nav"]).to_be_hidden()
    phone.tap("Cleo", ".dock")
    phone.settled()
    assert table.game["rounds"][0]["jester"] == 3


def test_the_lobby_shows_guests_arriving(phone, new_phone, table):
    arrived = phone["#lobby li:has(i)"]
    expect(arrived).to_contain_text(["Ada"])
    guest = new_phone().open(table.page)
    guest["#name"].fill("Finn")
    guest.tap("Join")
    expect(arrived).to_contain_text(["Ada", "Finn"])


def test_start_says_which_rules_it_will_begin(phone, table):
    table.start("scorepad", wins="lowest", target=100).do("end")
    phone.tap("Another game")
    sentence = phone["#start-scorepad .choices"]
    told = "The winner has the lowest total. It ends at 100 points."
    phone.sees(told, "#start-scorepad .choices")
    assert sentence.bounding_box()["y"] < phone.spot("Start", "#start-scorepad")[1]
    phone.tap("Start", "#start-scorepad")
    phone.sees("Score pad began", "#undo")
    assert table.game["rules"]["target"] == 100


def open_from_the_home_screen(phone, path):
    phone.context.add_init_script("navigator.standalone = true")
    with phone.page.expect_request(re.compile("saved_files")) as script:
        phone.open(path)
    # The script runs only once its own imports have come too.
    phone.page.evaluate("async (url) => { await import(url) }", script.value.url)
    return phone


@pytest.mark.parametrize("kind", ["json", "csv", "xlsx"])
def test_on_an_iphone_s_home_screen_an_export_is_saved_by_the_page(new_phone, table, kind):
    phone = open_from_the_home_screen(new_phone(), f"/t/{table.code}/chronicle")
    with phone.page.expect_download() as saving:
        phone.tap(phone[f"a[href*='export.{kind}']"])
    assert saving.value.url.startswith("blob:")
    assert saving.value.suggested_filename.endswith(f".{kind}")


def test_on_an_iphone_s_home_screen_a_pdf_is_saved_and_the_page_stays(new_phone):
    phone = open_from_the_home_screen(new_phone(), "/print")
    with phone.page.expect_download() as saving:
        phone.tap(phone["button.main[formaction]"].first)
    assert saving.value.path().read_bytes().startswith(b"%PDF")
    assert saving.value.url.startswith("blob:")
    assert phone.page.url == f"{phone.url}/print"
