"""Hearts, Spades and Oh Hell at the table."""

import pytest
from playwright.sync_api import expect

from tests.support.in_view import out_of_view

NAMES = ["Ada", "Ben", "Cleo", "Dev"]
HEARTS = [(13, 5, 4, 4), (0, 16, 10, 0), (3, 3, 19, 1), (14, 0, 1, 11)]


def keeper(server, new_phone, kind, names=NAMES, **options):
    table = server.table(*names).start(kind)
    return table, new_phone(size=(390, 664), **options).open(table.page).keep_score()


def key(phone, name, number):
    """Opens the keys, if the last entry has closed them."""
    phone.settled()
    if phone["#pad"].is_hidden():
        phone.tap(phone["#opener"])
    expect(phone["#pad label b"]).to_have_text(name)
    phone.tap(str(number), "#numbers")


def test_four_rounds_of_hearts_take_fewer_taps_than_a_pencil_takes_digits(server, new_phone):
    table, phone = keeper(server, new_phone, "hearts")
    phone.taps = 0
    for number, points in enumerate(HEARTS, 2):
        for name, each in zip(NAMES, points, strict=True):
            key(phone, name, each)
        phone.sees(f"Round {number}", "#chapter")
    assert table.column("total") == {"Ada": 30, "Ben": 24, "Cleo": 34, "Dev": 16}
    assert phone.taps <= 19 < sum(len(str(each)) for points in HEARTS for each in points)


def test_a_round_of_spades_takes_a_tap_for_each_digit_and_one(server, new_phone):
    table, phone = keeper(server, new_phone, "spades")
    phone.taps = 0
    for name, bid in (("Ben", 3), ("Cleo", 3), ("Dev", 2), ("Ada", 4)):
        key(phone, name, bid)
    phone.sees("12 of 13 bid")
    for name, took in (("Ben", 3), ("Cleo", 3), ("Dev", 2)):
        key(phone, name, took)
    phone.sees("1 bag", "#side-1")
    assert table.column("total") == {"Ada": 71, "Cleo": 71, "Ben": 50, "Dev": 50}
    assert phone.taps <= 8 + 1


def test_the_barred_bid_is_shown_and_refused_in_a_round_of_oh_hell(server, new_phone):
    table, phone = keeper(server, new_phone, "oh_hell", NAMES[:3])
    phone.taps = 0
    key(phone, "Ben", 3)
    key(phone, "Cleo", 3)
    phone.sees("Ada bids, but not 4.")
    expect(phone["#numbers .out"]).to_have_text("4")
    key(phone, "Ada", 4)
    phone.sees("Ada may not bid that.", "#news")
    key(phone, "Ada", 5)
    phone.sees("11 of 10 bid")
    key(phone, "Ben", 3)
    key(phone, "Cleo", 2)
    expect(phone[".made"]).to_have_count(2)
    assert table.column("total") == {"Ada": 15, "Ben": 13, "Cleo": 2}
    assert phone.taps <= 6 + 2


def test_a_wrong_sum_says_by_how_much_and_loses_nothing(server, new_phone):
    table, phone = keeper(server, new_phone, "hearts", [*NAMES, "Esme"])
    key(phone, "Ada", 13)
    assert out_of_view(phone, "#numbers button, .sheet tbody th b") == []
    key(phone, "Ben", 14)
    phone.sees("27, which is 1 more than 26")
    phone.tap("Enter it again")
    key(phone, "Ben", 13)
    phone.sees("Round 2", "#chapter")
    assert table.column("total") == {"Ada": 13, "Ben": 13, "Cleo": 0, "Dev": 0, "Esme": 0}


def test_two_phones_that_enter_at_once_finish_the_round(server, new_phone):
    table = server.table(*NAMES[:3]).start("hearts")
    ada, ben = (new_phone().open(table.page).be(name) for name in NAMES[:2])
    key(ben, "Ben", 6)
    key(ada, "Ada", 15)
    ben.sees("Round 2", "#chapter")
    assert table.column("total") == {"Ada": 15, "Ben": 6, "Cleo": 5}


def test_a_keyboard_and_a_page_without_scripts_type_into_the_field(server, new_phone):
    table, phone = keeper(server, new_phone, "oh_hell", NAMES[:3], has_touch=True)
    phone.page.keyboard.type("3\n")
    phone.sees("Cleo bids.")
    plain = new_phone(java_script_enabled=False).open(table.page).keep_score()
    for number in (3, 5, 3, 2):
        plain["#points"].fill(str(number))
        plain.tap("OK", "#pad")
    assert table.column("total") == {"Ada": 15, "Ben": 13, "Cleo": 2}


def test_numbers_that_filled_themselves_in_can_be_tapped_anyway(server, new_phone):
    table, phone = keeper(server, new_phone, "oh_hell")
    table.do("set_rules", rules={"cards": 2})
    for name, bid in (("Ben", 1), ("Cleo", 0), ("Dev", 0), ("Ada", 0)):
        key(phone, name, bid)
    key(phone, "Ben", 2)
    phone.sees("0 is noted", "#pad")
    version = table.state["version"]
    for name in ("Cleo", "Dev", "Ada"):
        expect(phone["#pad"]).to_be_visible()
        key(phone, name, 0)
    phone.settled()
    expect(phone["#pad"]).to_be_hidden()
    assert table.state["version"] == version


def test_the_last_number_checks_the_sum_even_when_it_ends_the_game(server, new_phone):
    table, phone = keeper(server, new_phone, "hearts")
    table.do("set_rules", rules={"target": 20})
    for name, points in (("Ada", 0), ("Ben", 1), ("Cleo", 0)):
        key(phone, name, points)
    phone.sees("share the crown")
    key(phone, "Dev", 24)
    phone.sees("the table has 25, and you entered 24", "#notices")


def test_a_phone_is_asked_for_its_bid_and_not_for_a_score(server, new_phone):
    table = server.table(*NAMES).start("spades")
    phone = new_phone().open(table.page).be("Ben")
    phone.sees("Your bid.", "#prompt")
    expect(phone["#opener"]).to_have_text("Enter Ben’s bid")


@pytest.mark.parametrize("size", [(390, 664), (320, 568), (667, 331)])
def test_both_totals_of_spades_are_in_view_at_every_bid(server, new_phone, size):
    table = server.table(*NAMES).start("spades")
    phone = new_phone(size=size, reduced_motion="reduce").open(table.page).keep_score()
    totals = ".side b" if size == (390, 664) else ".both-totals > span"
    expect(phone[totals]).to_have_count(2)
    for name in ("Ben", "Cleo", "Dev", "Ada"):
        key(phone, name, 3)
        phone.settled()
        assert out_of_view(phone, f"{totals}, .sheet [aria-current]") == [], name


@pytest.mark.parametrize("size", [(320, 568), (667, 331)])
def test_a_wrong_sum_leaves_its_row_in_view(server, new_phone, size):
    table = server.table(*NAMES).start("hearts")
    table.round("Ben 20")
    phone = new_phone(size=size, reduced_motion="reduce").open(table.page).keep_score()
    key(phone, "Ada", 7)
    phone.sees("1 more than 26")
    assert out_of_view(phone, "#row-1 :is(th b, .blank), #notices :is(p, a, button)") == []


def test_a_total_stays_beside_a_short_name_on_a_sheet_that_scrolls(server, new_phone):
    table = server.table("Cy", "Al", "Bo").start("oh_hell")
    for number in (1, 2, 3):
        for move, players in (("bid", (1, 2, 3)), ("took", (1, 2))):
            for player in players:
                table.do(move, round=number, player=player, tricks=1)
        table.do("took", round=number, player=3, tricks=9 - number)
    table.do("end")
    page = new_phone(size=(390, 664)).open(f"{table.page}/chronicle/1").page
    assert page.evaluate("sheet.scrollWidth > sheet.clientWidth")
    name, total = (page.locator(f"#row-1 th {each}").bounding_box() for each in ("#name-1", "b"))
    assert total["y"] < name["y"] + name["height"] / 2
