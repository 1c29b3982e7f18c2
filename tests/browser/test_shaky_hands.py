"""A finger that comes down twice, on any page."""

import pytest
from playwright.sync_api import expect

STOP_THE_CLOCK = (
    "() => { window.clock = performance.now() + 2000; performance.now = () => window.clock }"
)


def stop_the_clock(phone):
    phone.page.wait_for_function("() => window.htmx")
    phone.page.evaluate(STOP_THE_CLOCK)


def touch_after(phone, spot, *pauses):
    for milliseconds in pauses:
        phone.page.evaluate(f"window.clock += {milliseconds}")
        phone.touch(spot, pause=0)


@pytest.fixture
def phone_with(new_phone):
    def make(large_keys):
        phone = new_phone(has_touch=True, size=(390, 664)).open("/settings")
        phone["[name=large]"].set_checked(large_keys)
        return phone

    return make


@pytest.mark.parametrize(("large_keys", "entered"), [(True, "77"), (False, "7777")])
def test_with_large_keys_a_tremor_counts_once(phone_with, table, large_keys, entered):
    phone = phone_with(large_keys).open(table.start("scorepad").page).keep_score()
    stop_the_clock(phone)
    touch_after(phone, phone.spot("7", "#pad"), 0, 60, 60, 400)
    expect(phone["#points"]).to_have_value(entered)


def test_a_tremor_adds_one_card_for_the_referee_and_is_told(phone_with):
    phone = phone_with(large_keys=True).open("/referee")
    stop_the_clock(phone)
    touch_after(phone, phone.spot(phone["#table-7"]), 0, 60)
    phone.sees("It counts once.", "#once")
    expect(phone[".pile"].first.get_by_role("button")).to_have_count(1)


def test_a_double_tap_does_not_reach_the_next_page(new_phone, table):
    phone = new_phone(has_touch=True, size=(390, 664)).open(table.start("jester").page).be("Ada")
    cleo = phone.spot("Cleo", ".dock")
    phone.open(f"{table.page}/learn/jester?step=aloud")
    box = phone.control("Let’s play!").bounding_box()
    spot = cleo[0], max(cleo[1] - 20, box["y"] + 2)
    stop_the_clock(phone)
    touch_after(phone, spot, 0)
    phone["#ask"].wait_for()
    touch_after(phone, spot, 300)
    phone.sees("It counts once.", "#once")
    touch_after(phone, phone.spot("Ben", ".dock"), 1000)
    phone.sees("Ben drew the joker")
    phone.settled()
    assert table.game["rounds"][0]["jester"] == 2
