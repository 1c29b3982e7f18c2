"""The server stops in the middle of a game, and one phone goes on."""

import pytest
from playwright.sync_api import expect

from tools.browser_files import AXE


def go_offline(phone):
    phone["#notepad"].wait_for(state="attached")
    phone.context.set_offline(True)
    # That leaves an open stream alive.
    phone["#board"].evaluate("board => board.stream.open()")


def lose_the_server(phone):
    go_offline(phone)
    phone.tap("Go on here")


def regain_the_server(phone):
    phone.context.set_offline(False)
    phone.settled()


def enter(phone, *numbers):
    for number in numbers:
        for key in [*str(number), "Enter"]:
            phone.tap(phone[f"#notepad [data-type='{key}']"])


def pick(phone, names):
    for name in names.split():
        phone.page.wait_for_timeout(460)
        phone.tap(name, within="#notepad .names")


def shows(phone, *totals):
    expect(phone["#notepad tbody th b"]).to_have_text([str(total) for total in totals])


def faults(phone):
    phone.page.evaluate(AXE.read_text())
    return [each["id"] for each in phone.page.evaluate("axe.run()")["violations"]]


def test_rounds_of_hearts_with_a_slip_reach_the_table_after_a_real_stop(server, table, new_phone):
    table.do("start", kind="hearts", players=[1, 2, 3, 4])
    table.do("score", round=1, player=1, points=3)
    phone = new_phone().open(table.page).be("Ada")
    phone["#notepad"].wait_for(state="attached")
    server.kill()
    phone.tap("Go on here")
    enter(phone, 10, 13, 0, 0, 26, 0, 0, 5, 5, 5, 12)
    phone.sees("That adds up to 27, not 26.", "#notepad")
    phone.tap("Ada, Round 3, Points: 5")
    enter(phone, 4)
    shows(phone, 33, 15, 44, 38)
    phone.tap("Ben, Round 1, Points: 10")
    enter(phone, 9)
    shows(phone, 33, 14, 44, 38)
    phone.tap("Dev, Round 1, Points: 0")
    enter(phone, 1)
    phone.sees("Not saved yet", "#notepad")
    assert faults(phone) == []
    server.start()
    phone.sees("All is saved", "#notepad")
    assert table.column("total") == {"Ada": 33, "Ben": 14, "Cleo": 44, "Dev": 39}


def test_hands_of_the_court_with_help_and_an_undo(phone, table):
    table.court()
    lose_the_server(phone)
    pick(phone, "Esme Dev Ben")
    phone.page.wait_for_timeout(460)
    phone.tap(phone["#notepad [data-undo]"])
    pick(phone, "Cleo Ben Esme")
    expect(phone["#notepad tbody tr"].last).to_contain_text("King · Longest reign 2")
    phone.tap("How to play", within="#notepad")
    phone.sees("Shed your cards first", "#offline-help")
    assert faults(phone) == []
    regain_the_server(phone)
    assert (table.game["hands"], table.game["gone_out"]) == ([[5, 4, 3, 2, 1]], [5])


def test_it_takes_over_from_the_keypad_and_a_disagreement_holds_up_later_rounds(phone, table):
    table.start("jester")
    go_offline(phone)
    phone.tap("Esme", within=".dock")
    phone["#points"].fill("7")
    phone.tap(phone["#pad .main"])
    phone.tap("Go on here")
    enter(phone, 1, 2, 3, 4)
    pick(phone, "Ada")
    enter(phone, 10, 10)
    shows(phone, 17, 11, 2, 3, 4)
    table.do("score", round=1, player="Ben", points=9)
    phone.context.set_offline(False)
    phone.sees("Something was not accepted", "#notepad")
    phone.tap("Close", within="#notepad")
    phone.sees("Round 1, Ben", "#notices")
    phone.tap(phone["#notices [data-dismiss]"])
    phone.settled()
    assert table.column("total") == {"Ada": 17, "Ben": 19, "Cleo": 2, "Dev": 3, "Esme": 4}


def test_places_wait_until_a_disagreement_is_settled(phone, table):
    table.court()
    lose_the_server(phone)
    pick(phone, "Esme Dev Ben Cleo Ada")
    for step in ("deal", "king_swap", "prince_swap"):
        table.step(step)
    table.do("finish", hand=1, place=1, player="Dev")
    phone.context.set_offline(False)
    phone.sees("Something was not accepted", "#notepad")
    phone.tap("Close", within="#notepad")
    expect(phone["#notices > *"]).to_have_count(1)
    phone.tap("Use Esme")
    phone.settled()
    assert (table.game["hands"], table.game["gone_out"]) == ([[5, 4, 2, 3, 1]], [1])


def test_corrections_and_undos_of_what_may_have_been_sent(phone, table):
    def undo():
        phone.page.wait_for_timeout(460)
        phone.tap(phone["#notepad [data-undo]"])

    table.start("scorepad").round("Ada 3")
    lose_the_server(phone)
    enter(phone, 50)
    undo()
    phone.tap("Ada, Round 1, Points: 3")
    enter(phone, 4, 6, 7)
    phone.tap("Ben, Round 1, Points: 6")
    enter(phone, 9)
    undo()
    shows(phone, 4, 6, 7, 0, 0)
    regain_the_server(phone)
    assert table.column("total") == {"Ada": 4, "Ben": 6, "Cleo": 7, "Dev": 0, "Esme": 0}
    expect(phone["#notices > *"]).to_have_count(0)


def test_a_saved_round_that_is_corrected_on_the_board_counts(phone, table):
    table.do("start", kind="scorepad", players=[1, 2])
    table.round("Ada 10, Ben 20")
    go_offline(phone)
    phone.tap(phone["#row-2 td a"].first)
    phone["#points"].fill("25")
    phone.tap(phone["#pad .main"])
    phone.tap("Go on here")
    shows(phone, 10, 25)
    expect(phone["#notepad-note"]).to_be_empty()


@pytest.mark.parametrize("then", ["Try again", "Throw it away"])
def test_what_no_longer_fits_is_kept_and_can_be_copied(phone, table, then):
    table.do("start", kind="scorepad", players=[1, 2])
    table.round("Ada 1, Ben 2")
    lose_the_server(phone)
    enter(phone, "7.5", "-3", "2+2", 5)
    table.do("end")
    regain_the_server(phone)
    phone.page.reload()
    phone.tap(phone["#left-over summary"])
    phone.sees("Ben −3 (Round 2), Ada 4 (Round 3)", "#left-over")
    expect(phone["#notices > *"]).to_have_count(0)
    phone.tap("Copy it as text", within="#left-over")
    assert '\t3\t"Ada"\t4\tyes\n' in phone["#as-text textarea"].input_value()
    phone.tap("Copy", within="#as-text")
    phone.sees("Copied", "#as-text")
    phone.tap("Close", within="#as-text")
    table.undo()
    phone["[data-keypad] .blank"].first.wait_for()
    phone.tap(then)
    phone.settled()
    expect(phone["#left-over > *"]).to_have_count(0)
    assert table.column("total")["Ada"] == (12.5 if then == "Try again" else 1)
