from playwright.sync_api import expect

from tests.support.in_view import out_of_view


def test_four_of_eighteen_are_chosen_in_seven_taps(server, new_phone):
    table = server.table(" ".join(f"Guest{letter}" for letter in "ABCDEFGHIJKLMNOPQR"))
    phone = new_phone(size=(390, 664)).open(table.page).keep_score()
    phone.taps = 0
    phone.tap(phone["#start-scorepad .choices"])
    phone.tap("Nobody yet")
    for letter in "BDGR":
        phone.tap(phone.page.get_by_label(f"Guest{letter}"))
    expect(phone["#sides fieldset:not([hidden])"]).to_have_count(4)
    expect(phone["#sides fieldset:not([hidden]) label:not([hidden])"]).to_have_count(4 * 3)
    assert out_of_view(phone, ".foot button") == []
    phone.tap("Start")
    phone.sees("Watching: GuestA, GuestC")
    assert (table.waiting, phone.taps) == ("GuestB GuestD GuestG GuestR", 7)


def test_a_preset_shows_whether_it_holds(phone, table):
    phone.tap(phone["#start-court .choices"])
    president = phone.control("President rules")
    phone.tap(president)
    expect(phone.page.get_by_label("as in President")).to_be_checked()
    expect(president).to_have_attribute("aria-pressed", "true")
    phone.page.get_by_label("the ace").check()
    expect(president).to_have_attribute("aria-pressed", "false")


def test_a_latecomers_start_is_changed_and_the_end_asks_first(phone, table):
    table.start("scorepad", wins="lowest").round("Ada 5, Ben 9, Cleo 7, Dev 20, Esme 8")
    table.do("add_player", name="Finn")
    phone.tap("Finn starts round 2 with 20. Change")
    phone["[name=start]"].fill("-3")
    phone.tap("Save")
    phone.sees("Finn starts round 2 with −3.")
    table.round("Ada 1")
    phone.tap("End the game")
    phone.tap("Go back", "#notices")
    assert not table.game["over"]
    phone.tap("End the game")
    phone.tap("Count 0 for the rest", "#notices")
    phone.sees("Long live Finn!")
