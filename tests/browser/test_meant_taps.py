"""A tap means what the person saw. Here fingers go where things were, at human speed."""

import re
import signal

import pytest
from playwright.sync_api import expect

NAMES = ("Ada", "Ben", "Cleo", "Dev", "Esme")


@pytest.fixture
def phone_of(new_phone, table):
    def seat(name=None, port=None):
        phone = new_phone(port, has_touch=True, size=(390, 664)).open(table.page)
        phone.be(name) if name else phone.keep_score()
        phone.look()
        return phone

    return seat


def key_spots(phone):
    return {key: phone.spot(key, "#pad") for key in [*"0123456789", "OK"]}


def stop_the_clock(phone):
    """From now on, everything has only just happened."""
    phone.page.evaluate("const stopped = performance.now(); performance.now = () => stopped; 0")


def logged(server, table, since):
    log = server.http.get(f"{table.page}/export.json").json()["log"]
    return [entry["action"] for entry in log[since + 1 :]]


def test_digits_right_after_the_jesters_name_all_count(phone_of, table, relay):
    table.start("jester")
    phone = phone_of("Ada", relay.port)
    phone.tap(phone.cell(1, 1))
    keys = key_spots(phone)
    phone.tap("Close")
    relay.delay = lambda: 0.2
    ben = phone.spot("Ben", "#ask")
    phone.touch(ben, ben, keys["2"], keys["7"], keys["OK"])
    phone.sees("Ada scored 27")
    assert phone.spot("Ben", "#ask") == ben


def test_rounds_are_copied_into_the_score_pad_without_a_pause(phone_of, table, relay):
    table.start("scorepad")
    phone = phone_of(port=relay.port)
    keys, relay.delay = key_spots(phone), lambda: 0.2
    for points in range(1, 12):
        phone.touch(*(keys[digit] for digit in str(points)), keys["OK"])
    phone.settled()
    assert table.column("total") == {"Ada": 18, "Esme": 15, "Dev": 13, "Cleo": 11, "Ben": 9}


def test_no_digit_is_swallowed(phone_of, table):
    table.start("scorepad")
    phone = phone_of()
    phone.score("Ada", 12500000)
    phone.sees("Ada 12500000: A score must be between", "#notices")
    phone.tap("Enter it again")
    phone.type(1234567890)
    phone.sees("No more digits fit.", "#news")
    phone.tap("Clear")
    phone.tap("OK", "#pad")
    phone.sees("Type the number first.", "#news")


def test_two_keypads_on_a_rounds_last_score_raise_the_choice(phone_of, table):
    table.start("scorepad").round("Ada 1, Ben 1, Cleo 1, Dev 1")
    one, other = phone_of("Ada"), phone_of("Ben")
    one.score("Esme", 12)
    expect(one["#pad"]).to_be_hidden()
    other.sees("Someone entered 12", "#pad")
    other.score("Esme", 15)
    other.sees("Round 1, Esme: the table has 12, and you entered 15.", "#notices")
    assert table.waiting == "Ada Ben Cleo Dev Esme"


def test_after_my_own_score_come_the_standings(phone_of, table):
    phones = [phone_of(name) for name in NAMES[:2]]
    for name in NAMES[2:]:
        table.do("leave", player=name)
    table.start("scorepad")
    phones[0].tap("Enter my score")
    phones[0].score("Ada", 3)
    phones[0].sees("Ada scored 3")
    expect(phones[0]["#pad"]).to_be_hidden()
    expect(phones[0]["#opener"]).to_be_disabled()
    phones[0].tap(phones[0]["#name-2"])
    phones[0].score("Ben", 4)
    phones[1].sees("Round 2", "#chapter")
    for phone in phones:
        expect(phone["#pad"]).to_be_hidden()
        expect(phone["#opener"]).to_have_text("Enter my score")


def test_king_and_jester_both_tap_their_swap(phone_of, table):
    table.court().step("deal")
    king, jester = phone_of("Ada"), phone_of("Esme")
    spots = [phone.spot("King’s swap") for phone in (king, jester)]
    king.touch(spots[0], pause=0.8)
    jester.touch(spots[1])
    jester.settled()
    assert (table.game["next_step"], table.state["version"]) == ("prince_swap", 4)
    expect(jester["#notices, #news"]).to_have_text(["", ""])


@pytest.mark.parametrize("delay", [0, 0.2])
def test_tapping_all_five_finishers_finishes_the_hand(phone_of, table, relay, delay):
    table.court().steps()
    phone = phone_of(port=relay.port)
    relay.delay = lambda: delay
    phone.touch(*[phone.spot(phone.finisher(name)) for name in reversed(NAMES)])
    phone.sees("Hand 1 is finished")
    phone.settled()
    assert (table.game["hands"], table.game["next_step"]) == ([[5, 4, 3, 2, 1]], "deal")


@pytest.mark.parametrize("others", ["", "Ben 5, Cleo 6, Dev 7, Esme 8"], ids=["first", "last"])
def test_a_second_card_on_my_own_phone_corrects_mine(phone_of, table, others):
    table.start("court")
    if others:
        table.draws(others)
    phone_of()
    phone = phone_of("Ada")
    phone.touch(*[phone.spot(card, ".deck") for card in "3K"])
    phone.sees("Ada drew K, not 3")


def test_a_drawn_card_and_a_finisher_are_each_corrected_alone(phone_of, table):
    table.start("court").draws("Ada A, Ben K, Cleo 2")
    phone = phone_of()
    phone.tap(phone["#card-2"])
    phone.draw("Ben", "4")
    phone.sees("Ben drew 4, not K")
    for name, card in (("Dev", "9"), ("Esme", "8")):
        phone.draw(name, card)
    phone.sees("takes the throne")
    phone.tap(phone["#card-3"])
    phone.draw("Cleo", "Q")
    phone.sees("Cleo drew Q, not 2")
    assert table.ranked == "Ada Cleo Dev Esme Ben"
    table.hand("Ada Ben")
    phone.sees("Ben went out")
    phone.look()
    phone.tap(phone.finisher("Ada"))
    phone.sees("Was it someone else?")
    phone.tap(phone.finisher("Dev"))
    phone.sees("First answer the question above.", "#news")
    phone.tap("Dev", "#question")
    phone.sees("Dev went out in place 1, not Ada")
    assert table.game["gone_out"] == [4, 2]


def test_a_saved_count_of_cards_can_be_added_to(phone_of, table):
    table.start("jester").do("score", round=1, player="Ada", cards=["K", "Q", "J", "7"])
    phone = phone_of()
    phone.tap(phone.cell(1, 1))
    phone.tap("5", "#pad")
    for again in (phone.cell(1, 1), "Cards", "Cards"):
        phone.tap(again)
        expect(phone["#points"]).to_have_value("42")
    phone.tap("OK")
    phone.sees("Ada scored 42, not 37")


def test_a_saved_score_opens_to_be_edited(phone_of, table):
    table.start("scorepad").round("Ada 125")
    phone = phone_of()
    phone.tap(phone.cell(1, 1))
    for key, shown in (("Delete", "12"), ("Minus", "12-"), ("7", "12-7"), ("Clear", "")):
        phone.tap(key, "#pad")
        expect(phone["#points"]).to_have_value(shown)
    assert table.column("total")["Ada"] == 125


def test_four_offline_corrections_end_on_the_last(phone_of, table, server):
    table.start("scorepad")
    phone = phone_of()
    phone.context.set_offline(True)
    for points in (5, 7, 5, 7):
        phone.correct(1, 1, points)
    phone.context.set_offline(False)
    phone.settled()
    assert [action["points"] for action in logged(server, table, 1)] == [5, 7, 5, 7]


def test_undo_while_the_server_hangs(phone_of, table, server):
    table.start("scorepad")
    phone = phone_of()
    server.process.send_signal(signal.SIGSTOP)
    try:
        phone.score("Ada", 99)
        phone.tap("Undo Ada 99")
        expect(phone["#pad label b"]).to_have_text("Ada")
    finally:
        server.process.send_signal(signal.SIGCONT)
    phone.settled()
    assert (table.column("total")["Ada"], table.state["undoable"]) == (0, 1)


def test_waiting_scores_outlast_a_change_of_code(phone_of, table, server):
    table.start("scorepad")
    phone = phone_of()
    phone.context.set_offline(True)
    for name, points in zip(NAMES, (1, 2, 3), strict=False):
        phone.score(name, points)
    code = server.request("POST", f"{table.api}/code", headers=table.as_host)[1]["code"]
    phone.context.set_offline(False)
    phone.sees("changed", "#status")
    phone.sees("Waiting to be sent: Ada 1, Ben 2, Cleo 3", "#status")
    phone.open(f"/t/{code}").settled()
    assert server.request("GET", f"/api/tables/{code}")[1]["game"]["waiting_for"] == [4, 5]


def test_offline_names_and_an_undo_all_arrive(phone_of, table):
    table.do("add_player", name="Slip")
    phone = phone_of().open(f"{table.page}/players")
    phone.context.set_offline(True)
    phone.tap("Undo Slip joined")
    for name in ("Finn", "Gus"):
        phone["#name"].fill(name)
        phone.tap("Add")
    phone.sees("Waiting to be sent: Undo Slip joined, Finn, Gus", "#status")
    phone["#name"].fill("Ha")
    phone.context.set_offline(False)
    phone.settled()
    assert [player["name"] for player in table.state["players"]] == [*NAMES, "Finn", "Gus"]
    expect(phone["#name"]).to_have_value("Ha")


def test_an_undo_is_explained_and_ends_the_choice_that_it_settles(phone_of, table):
    table.start("scorepad")
    one, other = phone_of(), phone_of()
    one.score("Ada", 12)
    other.sees("Ada scored 12")
    other.score("Ada", 15)
    other.sees("the table has 12", "#notices")
    one.tap(one["undo-bar button"])
    for phone in (one, other):
        phone.sees("Undone: Round 1: Ada scored 12", "#news")
    other.sees("“Ada 15” was not saved.", "#news")
    expect(other["#notices"]).to_be_empty()


def test_someone_elses_correction_is_explained(phone_of, table):
    table.start("scorepad").round("Ada 12")
    phone = phone_of()
    table.do("score", round=1, player="Ada", points=21, was=12)
    phone.sees("Ada scored 21, not 12", "#news")
    table.undo()
    expect(phone["#news p"]).to_have_text(["Undone: Round 1: Ada scored 21, not 12"])


def test_undo_never_takes_back_what_has_only_just_come(phone_of, table):
    table.start("scorepad").round("Ada 12")
    phone = phone_of()
    stop_the_clock(phone)
    spot = phone.spot(phone["undo-bar button"])
    table.round("Ben 15")
    phone.sees("Ben scored 15")
    phone.touch(spot)
    phone.sees("The screen changed just as you tapped", "#news")
    assert table.state["version"] == 3


def test_a_new_host_is_told(phone_of, table, server):
    phone = phone_of("Ben")
    server.request("POST", f"{table.api}/host", headers=table.as_host, json={"phone": 1})
    phone.sees("You are the host now.", "#news")
    phone.tap(phone[".menu summary"])
    phone.tap("Hosting")
    phone.sees("The table is open")


def test_a_second_window_loses_its_waiting_mark(phone_of, table, relay):
    table.start("scorepad")
    phone = phone_of(port=relay.port)
    second = phone.context.new_page()
    second.goto(table.page)
    relay.delay = lambda: 0.5
    phone.score("Ada", 5)
    expect(second.locator("#sheet .waiting")).to_have_count(1)
    expect(second.locator("#sheet .waiting")).to_have_count(0)


def test_an_undone_rename_leaves_its_field(phone_of, table):
    phone = phone_of().open(f"{table.page}/players")
    phone.tap(phone["#player-2 summary"])
    phone["#rename-2 [name=name]"].fill("Benny")
    phone.tap("Rename", "#player-2")
    phone.tap("Undo Ben is now called Benny")
    expect(phone["#rename-2 [name=name]"]).to_have_value("Ben")


def test_enter_in_pacifist_rounds_starts_a_pacifist_game(phone_of, table):
    phone = phone_of()
    phone.tap(phone["#start-jester .choices"])
    phone.page.get_by_label("Pacifist rounds").press_sequentially("2\n")
    phone.sees("Round 1 of 2")


def test_a_screen_reader_hears_whole_sentences(phone_of, table):
    table.start("court").draws("Ada A, Ben K, Cleo Q, Dev J")
    phone = phone_of()
    table.draws("Esme 2")
    expect(phone["#said"]).to_contain_text("Esme drew 2. Ada takes the throne! Esme deals")


def test_sound_is_unlocked_by_a_click(phone_of, table):
    phone = phone_of()
    phone.page.evaluate("localStorage.sound = true")
    phone.context.add_init_script("AudioContext.prototype.resume = () => window.by = event.type")
    phone.open(table.page)
    # The module may still be on its way.
    clicks = "() => (document.body.click(), window.by)"
    assert phone.page.wait_for_function(clicks).json_value() == "click"


def test_what_others_enter_never_interrupts_my_own_entries(phone_of, table):
    table.start("scorepad")
    phone = phone_of()
    keys = key_spots(phone)
    table.round("Esme 9")
    phone.sees("Esme scored 9")
    phone.touch(keys["1"], keys["OK"], keys["2"], keys["OK"])
    phone.sees("Ben scored 2")


def test_undo_of_a_tap_that_has_just_been_refused_spares_the_other_score(phone_of, table):
    table.start("scorepad")
    phone = phone_of()
    table.round("Ada 12")
    phone.sees("Ada scored 12")
    spot = phone.spot(phone["undo-bar button"])
    phone.type(15)
    stop_the_clock(phone)
    phone.tap("OK", "#pad")
    phone.sees("the table has 12", "#notices")
    phone.touch(spot)
    phone.sees("The screen changed just as you tapped", "#news")


def test_neighbouring_digits_count_however_quickly_they_come(phone_of, table):
    table.start("scorepad")
    phone = phone_of()
    (x, two), (_, five) = phone.spot("2", "#pad"), phone.spot("5", "#pad")
    stop_the_clock(phone)
    phone.touch((x, two + 15), (x, five - 15), pause=0)
    expect(phone["#points"]).to_have_value("25")


def test_a_guest_who_arrives_does_not_move_my_card_keys(phone_of, table):
    table.start("court")
    phone = phone_of()
    table.draws("Ada 9")
    phone.sees("Someone entered 9")
    phone_of("Esme")
    expect(phone["#phones"]).to_have_attribute("data-count", "2")
    phone.sees("Change Ada’s card?")


def test_a_card_for_a_game_that_was_just_begun_again_is_refused(phone_of, table):
    table.start("court")
    phone = phone_of("Ada")
    seven, seen = phone.spot("7", ".deck"), phone["[form=act][name=seen]"]
    stop_the_clock(phone)
    table.do("end")
    table.start("court")
    expect(seen).to_have_value(re.compile(r"\.2\.\d+$"))
    phone.touch(seven)
    phone.sees("The screen changed", "#news")


def test_those_who_go_out_together_are_all_kept(phone_of, table):
    table.court().steps()
    phone = phone_of()
    stop_the_clock(phone)
    spots = [phone.spot(phone.finisher(name)) for name in ("Ada", "Dev")]
    table.go_out("Ben")
    phone.sees("Who went out next?")
    for spot, name in zip(spots, ("Ada", "Dev"), strict=True):
        phone.touch(spot)
        phone.sees(f"the table has Ben, and you entered {name}", "#notices")
    phone.tap("Give Ada place 2")
    phone.sees("Ada went out in place 2")
    phone.sees("Give Dev place 3", "#notices")


def test_a_name_tapped_just_after_an_undo_gets_no_earlier_place(phone_of, table, server):
    table.court().steps()
    phone = phone_of()
    stop_the_clock(phone)
    table.go_out("Ben Cleo")
    expect(phone["#finish"]).to_have_attribute("data-next", "3")
    ada = phone.spot(phone.finisher("Ada"))
    table.undo()
    expect(phone["#finish"]).to_have_attribute("data-next", "2")
    # The phone doesn't hear of the second undo in time.
    phone.context.set_offline(True)
    phone.touch(ada)
    phone.sees("The screen changed", "#news")
    table.undo()
    phone.context.set_offline(False)
    phone.settled()
    assert logged(server, table, 0)[-1]["type"] == "undo"


def test_a_choice_about_one_place_outlasts_a_tap_for_the_next(phone_of, table):
    table.court().steps()
    phone = phone_of()
    phone.context.set_offline(True)
    phone.tap(phone.finisher("Ada"))
    table.go_out("Ben")
    phone.context.set_offline(False)
    phone.sees("the table has Ben, and you entered Ada", "#notices")
    phone.sees("Who went out next?")
    phone.tap(phone.finisher("Cleo"))
    phone.sees("Cleo went out in place 2")
    phone.tap("Use Ada")
    phone.sees("Ada went out in place 1, not Ben")


def test_a_refusal_from_the_last_game_skips_nobody(phone_of, table):
    table.start("scorepad")
    phone = phone_of()
    phone.score("Ada", 12500000)
    phone.sees("must be between", "#notices")
    table.do("end")
    phone.tap("Play again")
    phone.score("Ada", 1)


def test_a_keypad_that_i_open_takes_every_digit_whatever_others_just_did(phone_of, table):
    table.start("jester")
    phone = phone_of("Ada")
    opener = phone.spot("Enter my score")
    phone.tap("Enter my score")
    keys = key_spots(phone)
    phone.tap("Close")
    table.round("Ben 45", jester="Ben")
    phone.sees("Ben scored 45")
    phone.touch(opener, keys["2"], keys["7"], keys["OK"])
    phone.sees("Ada scored 27")


def test_keys_that_have_moved_ask_before_they_save(phone_of, table):
    table.start("jester").round("", jester="Ben")
    phone = phone_of("Ada")
    stop_the_clock(phone)
    five = phone.spot("5", "#pad")
    table.do("add_player", name="Somebody with a long name")
    phone.sees("Someb…", "#ask")
    phone.touch(five)
    phone.tap("OK", "#pad")
    phone.sees("This is for Ada. Check the number", "#news")
    assert table.column("total")["Ada"] == 0


def test_after_a_slip_the_keypad_is_back_on_that_player(phone_of, table):
    table.start("jester").round("", jester="Ben")
    phone = phone_of()
    phone.score("Ada", 400)
    phone.sees("holds only 340", "#notices")
    phone.score("Ada", 40)
    phone.sees("This is for Ada.", "#news")
    phone.tap("OK", "#pad")
    phone.sees("Ada scored 40")
    expect(phone["#notices, #news"]).to_have_text(["", ""])


def test_my_own_slip_needs_no_second_ok(phone_of, table):
    table.start("jester").round("Ben 1, Cleo 1, Dev 1, Esme 1", jester="Ben")
    phone = phone_of("Ada")
    phone.score("Ada", 400)
    phone.sees("holds only 340", "#notices")
    phone.score("Ada", 40)
    phone.sees("Ada scored 40")


@pytest.mark.parametrize("way", ["Leave it", "reload", "carry on"])
def test_a_refused_correction_does_not_take_the_next_rounds_score(phone_of, table, way):
    table.start("jester", mode="pacifist")
    table.round("Ada 20, Ben 31, Cleo 7, Dev 90, Esme 1", jester="Dev")
    phone = phone_of()
    phone.correct(4, 1, 900)
    phone.sees("holds only 340", "#notices")
    if way == "Leave it":
        phone.tap(way, "#notices")
        expect(phone["#pad"]).to_be_hidden()
    elif way == "reload":
        phone.page.reload()
    phone.tap("Ben", "#ask")
    phone.score("Ada", 10)
    phone.sees("Round 2: Ada scored 10")
    assert table.column("total")["Dev"] == 90


def test_my_own_refused_correction_asks_before_it_takes_another_number(phone_of, table):
    table.start("jester", mode="pacifist")
    table.round("Ada 20, Ben 31, Cleo 7, Dev 90, Esme 1", jester="Dev")
    phone = phone_of("Ada")
    phone.correct(1, 1, 900)
    phone.sees("holds only 340", "#notices")
    table.round("", jester="Ben")
    phone.sees("Round 2")
    phone.type(10)
    phone.tap("OK", "#pad")
    phone.sees("Check the number", "#news")
    assert table.column("total")["Ada"] == 20


def test_naming_the_jester_leaves_the_keys_with_the_cell_that_was_chosen(phone_of, table):
    table.start("jester")
    phone = phone_of("Ada")
    phone.tap(phone.cell(3, 1))
    phone.tap("Cleo", "#ask")
    phone.type(25)
    phone.tap("OK", "#pad")
    phone.sees("Cleo scored 25")


def test_the_survivors_row_shows_the_bonus(phone_of, table):
    table.do("start", kind="jester", players=[1, 2, 3])
    table.round("Ada 1, Ben 2, Cleo 3", jester="Ben")
    table.round("Ada 4, Cleo 5", jester="Cleo")
    expect(phone_of()["#row-1 th small"]).to_have_text("(+10)")


@pytest.mark.parametrize("size", [(320, 568), (390, 664), (667, 331)])
def test_the_ways_out_of_a_refusal_are_in_view(new_phone, table, size):
    table.start("jester").round("", jester="Ben")
    phone = new_phone(size=size).open(table.page).keep_score()
    keys = key_spots(phone)
    phone.score("Ada", 400)
    on_top = """(each) => {
        const { x, y, width, height } = each.getBoundingClientRect();
        return document.elementFromPoint(x + width / 2, y + height / 2) === each;
    }"""
    for way in ("Enter it again", "Add a deck", "Leave it"):
        assert phone.control(way, "#notices").evaluate(on_top), way
    assert key_spots(phone) == keys


def test_an_untouched_keypad_gives_way_once_its_round_is_past(phone_of, table):
    table.start("jester", mode="pacifist").round("Ada 1, Ben 1, Cleo 1, Dev 1", jester="Ben")
    phone = phone_of("Ada")
    table.round("Esme 13")
    phone.sees("Someone entered 13", "#pad")
    table.round("", jester="Cleo")
    phone.tap("Enter my score")
    phone.score("Ada", 20)
    phone.sees("Round 2: Ada scored 20")


def test_an_early_card_for_a_tie_changes_nobody_elses(phone_of, table):
    table.start("court").draws("Ada K, Ben 9, Cleo 9, Dev 4")
    phone = phone_of()
    phone.context.set_offline(True)
    phone.draw("Esme", "3")
    phone.tap("5", ".deck")
    phone.sees("Tap a name above", "#news")
    phone.context.set_offline(False)
    phone.sees("A tie!")
    phone.tap("Q", ".deck")
    phone.tap(phone["#card-2"])
    phone.draw("Ben", "5")
    phone.draw("Cleo", "Q")
    phone.sees("takes the throne")
    assert table.ranked == "Ada Cleo Ben Dev Esme"


def test_typing_on_past_a_questioned_score_saves_nothing_for_the_wrong_player(phone_of, table):
    table.start("scorepad").round("Ada 10, Ben 20, Cleo 30")
    phone = phone_of()
    phone.score("Dev", 400)
    phone.sees("Is it right?", "#notices")
    for points in (5, 8):
        phone.score("Dev", points)
        phone.sees("This is for Dev.", "#news")
    assert table.waiting == "Dev Esme"


def test_later_rounds_wait_behind_a_questioned_score_and_then_follow(phone_of, table):
    table.start("scorepad").round("Ada 10, Ben 20, Cleo 30")
    phone = phone_of()
    phone.context.set_offline(True)
    for name, points in zip([*NAMES[3:], *NAMES, "Ada"], (200, 1, 2, 3, 4, 5, 6, 7), strict=True):
        phone.score(name, points)
    phone.context.set_offline(False)
    phone.sees("Esme scored 1")
    expect(phone["#notices > *"]).to_have_count(1)
    phone.tap("Yes, it is right")
    phone.sees("Round 3: Ada scored 7")
    assert table.column("total") == {"Dev": 205, "Cleo": 34, "Ben": 23, "Ada": 19, "Esme": 7}


def test_a_keypad_for_someone_else_closes_when_my_score_is_undone(phone_of, table):
    table.start("scorepad").round("Ada 20")
    phone = phone_of("Ada")
    expect(phone["#pad label b"]).to_have_text("Ben")
    table.undo()
    phone.tap("Enter my score")
    phone.score("Ada", 21)


def test_the_next_jester_needs_no_pause(phone_of, table, relay):
    table.start("jester", mode="pacifist").round("Ada 1, Ben 1, Cleo 1, Dev 1", jester="Ben")
    phone = phone_of(port=relay.port)
    relay.delay = lambda: 0.15
    phone.score("Esme", 2)
    phone.sees("Round 2 of 4")
    phone.settled()
    phone.touch(phone.spot("Cleo", "#ask"))
    phone.sees("Round 2: Cleo drew the joker")


def test_not_saved_is_withdrawn_when_the_tap_is_made_again(phone_of, table):
    table.court()
    phone = phone_of("Ada")
    phone.tap("King’s swap")
    phone["#notices .problem"].wait_for()
    # No note passes by itself now.
    phone.page.evaluate("""() => {
        const start = window.setTimeout;
        window.setTimeout = (work, wait) => wait === 6000 ? 0 : start(work, wait);
    }""")
    table.do("step", hand=1, step="deal")
    phone.sees("“King’s swap” was not saved.", "#news")
    phone.tap("King’s swap")
    expect(phone["#news"]).not_to_contain_text("was not saved")
