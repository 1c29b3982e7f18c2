"""The server stops in the middle of a game, and one phone goes on."""

import pytest
from playwright.sync_api import expect

from companion.games.cards import DECK_POINTS
from tools.browser_files import AXE

NAMES = ("Ada", "Ben", "Cleo", "Dev", "Esme")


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


def press(phone, keys):
    for key in keys:
        phone.tap(phone[f"#notepad [data-type='{key}']"])


def enter(phone, *numbers):
    for number in numbers:
        if phone["#notepad .digits"].is_visible():
            press(phone, [*str(number), "Enter"])
        else:
            phone.tap(str(number), within="#notepad .number-keys")


def correct(phone, cell, number):
    phone.tap(cell)
    press(phone, ["Clear"])
    enter(phone, number)


def pick(phone, names):
    for name in names.split():
        phone.tap(phone["#notepad .name-keys button"].filter(has_text=name))


def undo(phone):
    phone.tap(phone["#notepad [data-undo]"])


def asks(phone, question):
    expect(phone["#notepad .asking b"]).to_have_text(question)


def shows(phone, *totals):
    expect(phone["#notepad tbody th b"]).to_have_text([str(total) for total in totals])


def faults(phone):
    phone.page.evaluate(AXE.read_text())
    return [each["id"] for each in phone.page.evaluate("axe.run()")["violations"]]


def test_the_notepad_is_fetched_again_if_its_styles_did_not_arrive(table, new_phone):
    table.start("jester")
    phone = new_phone()
    phone.page.route("**/notepad*.css*", lambda route: route.abort(), times=1)
    with phone.page.expect_event("requestfailed", lambda request: ".css" in request.url):
        phone.open(table.page).be("Ada")
    # Each change is a chance to try again, and the first may come before the failure is seen.
    for name in ("Daisy", "Dora"):
        table.do("rename", player=4, name=name)
        phone.sees(name)
    expect(phone["#way-on"]).to_have_css("position", "fixed")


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
    shows(phone, *"––––")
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
    undo(phone)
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


def test_a_refused_score_is_put_right_in_the_notepad(phone, table):
    table.start("jester")
    lose_the_server(phone)
    pick(phone, "Esme")
    enter(phone, 1, DECK_POINTS)
    press(phone, ["Enter"])
    enter(phone, 3, 4, 5)
    pick(phone, "Ada")
    enter(phone, 10)
    phone.context.set_offline(False)
    phone.sees("Something was not accepted", "#notepad")
    enter(phone, 40)
    phone.sees("All is saved", "#notepad")
    assert table.column("total") == dict(zip(NAMES, [11, 40, 3, 4, 5], strict=True))
    expect(phone["#notices > *"]).to_have_count(0)


def disagree_about_first_place(phone, table, theirs):
    table.court()
    lose_the_server(phone)
    pick(phone, "Esme Dev Ben Cleo Ada Ben")
    entered = phone["#notepad tbody td"].all_text_contents()
    table.steps()
    table.go_out(theirs)
    phone.context.set_offline(False)
    phone.sees("Something was not accepted", "#notepad")
    return entered


@pytest.mark.parametrize(
    ("theirs", "hand"), [("Dev", [4, 5, 2, 3, 1]), ("Ada", [1, 5, 4, 2, 3])], ids=["next", "last"]
)
def test_a_disputed_hand_stays_as_entered_and_takes_one_answer(phone, table, theirs, hand):
    entered = disagree_about_first_place(phone, table, theirs)
    expect(phone["#notepad tbody td"]).to_have_text(entered)
    phone.tap("Close", within="#notepad")
    phone.tap("Give Esme place 2")
    phone.settled()
    assert (table.game["hands"], table.game["gone_out"]) == ([hand], [1, 2])
    expect(phone["#notices > *"]).to_have_count(0)


def test_a_place_that_is_given_up_stays_free_until_it_is_entered(phone, table):
    disagree_about_first_place(phone, table, "Dev")
    phone.tap("Close", within="#notepad")
    phone.tap("Leave it", within="#notices")
    phone.sees("Dev has already gone out", "#notices")
    phone.tap("Go on here")
    expect(phone["#notepad tbody td:nth-child(2)"]).to_have_text(["", "3", "4", "1", ""])
    pick(phone, "Esme")
    phone.sees("All is saved", "#notepad")
    assert (table.game["hands"], table.game["gone_out"]) == ([[4, 5, 2, 3, 1]], [1, 2])


def test_the_last_numbers_fill_themselves_in_and_a_wrong_sum_has_no_total(phone, table):
    table.do("start", kind="hearts", players=[1, 2, 3, 4])
    lose_the_server(phone)
    enter(phone, 3, 4, 5)
    shows(phone, 3, 4, 5, 14)
    asks(phone, "Ada")
    enter(phone, 26)
    shows(phone, 3, 30, 31, 40)
    enter(phone, 5)
    phone.sees("That adds up to 31, not 26.", "#notepad")
    shows(phone, *"––––")
    undo(phone)
    regain_the_server(phone)
    assert table.column("total") == {"Ada": 3, "Ben": 30, "Cleo": 31, "Dev": 40}


def test_the_last_number_may_fill_itself_in_below_zero(phone, table):
    table.do("start", kind="scorepad", players=[1, 2, 3], rules={"round_total": 0})
    lose_the_server(phone)
    enter(phone, 5, 3)
    regain_the_server(phone)
    assert table.column("total") == {"Ada": 5, "Ben": 3, "Cleo": -8}


def test_a_passing_note_keeps_clear_of_the_way_on(phone, table):
    table.do("start", kind="hearts", players=[1, 2, 3, 4])
    go_offline(phone)
    phone["#way-on"].wait_for()
    phone.page.evaluate("""document.dispatchEvent(
        new CustomEvent("note", { detail: { text: "Ben deals. Pass it left.", about: "table" } })
    )""")
    note = phone["#news p"].last.bounding_box()
    assert note["x"] + note["width"] <= phone["#way-on"].bounding_box()["x"]


def test_corrections_and_undos_of_what_may_have_been_sent(phone, table):
    table.start("scorepad").round("Ada 3")
    lose_the_server(phone)
    enter(phone, 50)
    undo(phone)
    correct(phone, "Ada, Round 1, Points: 3", 4)
    enter(phone, 6, 7)
    correct(phone, "Ben, Round 1, Points: 6", 9)
    undo(phone)
    shows(phone, 4, 6, 7, 0, 0)
    regain_the_server(phone)
    assert table.column("total") == {"Ada": 4, "Ben": 6, "Cleo": 7, "Dev": 0, "Esme": 0}
    expect(phone["#notices > *"]).to_have_count(0)


def test_a_wrong_jester_is_corrected_rounds_later_and_the_killed_are_marked(phone, table):
    table.start("jester").round("Ada 1, Ben 1, Cleo 1, Dev 1, Esme 1", jester="Esme")
    lose_the_server(phone)
    killed = phone["#notepad tbody tr:has(.under .emblem) .name"]
    expect(killed).to_have_text(["Esme"])
    pick(phone, "Dev")
    enter(phone, 2, 2, 2, 2)
    pick(phone, "Ben")
    enter(phone, 3, 3, 3)
    phone.tap("Round 2: Dev drew the joker")
    asks(phone, "Was it someone else?")
    assert faults(phone) == []
    pick(phone, "Cleo")
    expect(killed).to_have_text(["Ben", "Cleo", "Esme"])
    asks(phone, "Dev")
    press(phone, ["Cards"])
    for card in ("K", "9"):
        phone.tap(phone[f"#notepad [data-face='{card}']"])
    counted = int(phone["#notepad output"].inner_text())
    press(phone, ["Enter"])
    totals = [6, 6, 3, 3 + counted, 1]
    shows(phone, *totals)
    regain_the_server(phone)
    assert counted > 9
    assert table.column("total") == dict(zip(NAMES, totals, strict=True))


def test_places_are_corrected_on_the_sheet_and_among_the_names(phone, table):
    table.court().steps()
    table.go_out("Ben")
    lose_the_server(phone)
    pick(phone, "Ben")
    asks(phone, "Was it someone else?")
    pick(phone, "Esme Dev Ben Cleo Ada Ben")
    phone.tap("Hand 1: Ada went out in place 5")
    pick(phone, "Dev")
    phone.tap("Hand 2: Ben went out in place 2")
    pick(phone, "Cleo")
    undo(phone)
    regain_the_server(phone)
    assert (table.game["hands"], table.game["gone_out"]) == ([[5, 1, 2, 3, 4]], [1, 2])


def test_quick_taps_count_and_a_double_tap_is_refused_in_words(new_phone, table):
    table.court()
    phone = new_phone(has_touch=True).open(table.page).be("Ada")
    lose_the_server(phone)
    keys = phone["#notepad .name-keys button"]
    spots = [phone.spot(keys.nth(index)) for index in (0, 1, 1)]
    phone.page.evaluate("{ const now = performance.now(); performance.now = () => now }")
    phone.touch(*spots, pause=0)
    phone.sees("That was a double tap", "#notepad")
    expect(keys.locator(".place")).to_have_text(["1", "2"])


def test_a_board_that_changes_behind_it_swallows_no_key(new_phone, table):
    table.start("scorepad")
    phone = new_phone(has_touch=True).open(table.page).be("Ada")
    lose_the_server(phone)
    spots = [phone.spot(digit, within="#notepad .digits") for digit in "147"]
    phone.look()
    phone.page.evaluate("{ const now = performance.now(); performance.now = () => now }")
    for name in ("Finn", "Gus", "Hal", "Ivy", "Jo", "Kit"):
        table.do("add_player", name=name)
    phone.context.set_offline(False)
    phone.sees("Kit", "#notepad")
    phone.page.evaluate("""() => {
        document.dispatchEvent(new CustomEvent("changing"));
        document.querySelector("#stage").scrollTop += 30;
    }""")
    phone.touch(*spots, pause=0)
    expect(phone["#notepad output"]).to_have_text("147")


def test_it_does_not_carry_on_into_a_game_that_others_have_begun(phone, table):
    table.start("scorepad")
    lose_the_server(phone)
    enter(phone, 5)
    table.do("end")
    table.start("jester")
    regain_the_server(phone)
    phone.sees("was not saved", "#left-over")
    expect(phone["#notepad [data-type=Cards]"]).to_be_attached()
    expect(phone["#notepad"]).to_be_hidden()


def test_the_rest_score_0_from_the_board_and_in_the_notepad(phone, table):
    table.start("scorepad").round("Ada 3")
    go_offline(phone)
    phone.tap("The rest scored 0", within=".dock")
    phone.tap("Go on here")
    phone.tap("The rest scored 0", within="#notepad")
    phone.sees("First enter a score in round 2.", "#notepad")
    enter(phone, 5)
    phone.tap("The rest scored 0", within="#notepad")
    correct(phone, "Ben, Round 1, Points: 0", 7)
    correct(phone, "Cleo, Round 2, Points: 0", 8)
    shows(phone, 8, 7, 8, 0, 0)
    regain_the_server(phone)
    assert table.column("total") == dict(zip(NAMES, [8, 7, 8, 0, 0], strict=True))
    assert table.game["round"] == 3
    expect(phone["#notices > *"]).to_have_count(0)


@pytest.mark.parametrize("kind", ["jester", "scorepad", "oh_hell"])
def test_its_keys_are_laid_out_as_the_boards(phone, table, kind):
    def layout(selector):
        return phone[f"{selector} button:visible"].evaluate_all(
            "keys => keys.map(key => [key.innerText.trim(), Math.round(key.offsetLeft / 50)])"
        )

    table.start(kind)
    if kind == "jester":
        table.round("", jester="Ben")
    go_offline(phone)
    if phone["#opener"].is_visible():
        phone.tap(phone["#opener"])
    on_the_board = layout("#pad :is(.keys, #numbers)")
    phone.tap("Go on here")
    assert layout("#notepad :is(.digits, .number-keys)") == on_the_board != []


def test_a_half_typed_number_comes_along_and_goes_back(phone, table):
    table.start("scorepad")
    go_offline(phone)
    phone.tap(phone.cell(3, 1))
    phone.type(12)
    phone.tap("Go on here")
    asks(phone, "Cleo")
    enter(phone, 3)
    press(phone, "45")
    phone.context.set_offline(False)
    phone.sees("All is saved", "#notepad")
    phone.tap("Close", within="#notepad")
    expect(phone["#points"]).to_have_value("45")
    phone.score("Ada", 6)
    phone.settled()
    assert table.column("total") == dict(zip(NAMES, [456, 0, 123, 0, 0], strict=True))


def test_during_the_draw_it_says_what_can_be_done_and_has_the_help(phone, table):
    table.start("court")
    go_offline(phone)
    expect(phone.control("Go on here")).to_have_count(0)
    phone.tap("What now?")
    phone.sees("The ranks come from the draw", "#not-yet")
    assert faults(phone) == []
    phone.tap("OK", within="#not-yet")
    phone.tap("How to play", within="#way-on")
    phone.sees("Shed your cards first", "#offline-help")
    phone.tap("Close", within="#offline-help")
    phone.draw("Ada", "K")
    regain_the_server(phone)
    assert table.waiting == "Ben Cleo Dev Esme"


def test_twelve_names_are_all_in_view_on_a_small_phone(server, new_phone):
    table = server.table("Ada Bartholomew Cleo Dev Esme Finn Gus Hal Ivy Jo Kit Wilhelmina").court()
    phone = new_phone(size=(320, 568)).open(table.page).be("Ada")
    lose_the_server(phone)
    fits = "each => each.scrollHeight <= each.clientHeight && each.scrollWidth <= each.clientWidth"
    keys = phone["#notepad .name-keys, #notepad .name-keys button"]
    assert keys.evaluate_all(f"all => all.map({fits})") == [True] * 13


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
    phone.tap(phone["#left-over button"])
    phone.sees("Ben −3 (Round 2), Ada 4 (Round 3)", "#not-saved")
    expect(phone["#notices > *"]).to_have_count(0)
    phone.tap("Copy it as text", within="#not-saved")
    assert '\t3\t"Ada"\t4\tyes\n' in phone["#as-text textarea"].input_value()
    phone.tap("Copy", within="#as-text")
    phone.sees("Copied", "#as-text")
    phone.tap("Close", within="#as-text")
    table.undo()
    phone["[data-keypad] .blank"].first.wait_for()
    phone.tap(then)
    phone.settled()
    expect(phone["#left-over"]).to_be_hidden()
    expect(phone["#not-saved"]).to_be_hidden()
    assert table.column("total")["Ada"] == (12.5 if then == "Try again" else 1)
