"""The print page never shows an old preview or count, and its dates are the viewer's."""

import re

import pytest
from playwright.sync_api import expect

COUNT = "#item-hats button small"
PREVIEW = "#item-hats img"
with_htmx_or_without = pytest.mark.parametrize("cdn", ["works", "fails"])


def opened(new_phone, path, cdn, **options):
    phone = new_phone(cdn=cdn, **options).open(path)
    phone.page.wait_for_function("() => document.querySelector('head > script[async]')")
    if cdn == "works":
        phone.page.wait_for_function("() => window.htmx")
    return phone


@with_htmx_or_without
def test_the_page_follows_its_table_and_its_choices(new_phone, table, cdn):
    phone = opened(new_phone, f"{table.page}/print", cdn)
    expect(phone[COUNT]).to_have_text("5 sheets")
    phone["#ink"].select_option("outline")
    expect(phone[PREVIEW]).to_have_attribute("src", re.compile("ink=outline"))
    expect(phone["#wifi-ink"]).to_have_value("outline")

    table.do("add_player", name="Finn")
    phone["body"].dispatch_event("visibilitychange")
    expect(phone[COUNT]).to_have_text("6 sheets", timeout=10_000)

    old_picture = phone[PREVIEW].element_handle()
    phone["#players"].select_option("7")
    expect(phone[COUNT]).to_have_text("7 sheets")
    expect(phone[COUNT]).to_be_visible()
    assert not old_picture.evaluate("picture => picture.isConnected")


@with_htmx_or_without
def test_back_brings_no_old_count(new_phone, cdn):
    phone = opened(new_phone, "/print", cdn)
    phone["#players"].select_option("7")
    expect(phone[COUNT]).to_have_text("7 sheets")
    phone["a.brand"].click()
    expect(phone["#shop"]).to_have_count(0)
    phone.page.go_back()
    expect(phone[COUNT]).to_be_visible()
    phone.page.wait_for_function(
        f"() => document.querySelector('{COUNT}').textContent === `${{players.value}} sheets`"
    )


def test_without_scripts_an_old_count_is_withdrawn_until_it_is_updated(new_phone):
    phone = new_phone(java_script_enabled=False).open("/print")
    update = phone["#item-hats .preview button"]
    expect(update).to_be_hidden()
    phone["#players"].select_option("7")
    expect(phone[COUNT]).to_be_hidden()
    update.click()
    expect(phone[COUNT]).to_have_text("7 sheets")
    expect(phone[COUNT]).to_be_visible()


def test_every_way_to_a_proclamation_carries_the_viewers_clock(new_phone, table):
    table.start("scorepad", rounds=1).round("Ada 1, Ben 2, Cleo 3, Dev 4, Esme 5")
    phone = opened(new_phone, f"{table.page}/chronicle/1", "works", timezone_id="Asia/Kathmandu")
    expect(phone["a[href*='/print/'][href*='game=1'][href*='offset=345']"]).to_have_count(2)
    phone.open(f"{table.page}/print")
    expect(phone["#offset"]).to_have_value("345")
    expect(
        phone["#item-proclamation :is([src*='offset=345'], [href*='offset=345'])"]
    ).to_have_count(2)
