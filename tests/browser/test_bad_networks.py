from playwright.sync_api import expect

SET_HIDDEN = """hidden => {
    Object.defineProperty(document, 'hidden', { value: hidden, configurable: true });
    document.dispatchEvent(new Event('visibilitychange'));
}"""


def test_offline_taps_wait_and_are_sent_once_and_in_order(phone, table, server):
    table.start("jester")
    phone.sees("Who drew the joker?")
    phone.context.set_offline(True)
    phone.sees("Offline", "#status")
    phone.tap("Ben", ".dock")
    phone.score("Ada", 12)
    phone.score("Ben", 40)
    phone.score("Cleo", 7)
    phone.sees("to be sent: Ben drew the joker, Ada 12, Ben 40, Cleo 7", "#status")
    phone.tap(phone[".help"])  # would lose the page
    table.round("Ben 4")
    phone.context.set_offline(False)
    phone.sees("Round 1, Ben: the table has 4, and you entered 40.", "#notices")
    phone.settled()
    phone.tap("Use 40")
    phone.sees("Ben scored 40, not 4")
    expect(phone["#status"]).to_be_empty()
    log = server.http.get(f"{table.page}/export.json").json()["log"][2:]
    assert [entry["action"].get("points") for entry in log] == [4, None, 12, 7, 40]


def test_offline_cards_and_finishers_each_take_the_next_turn(phone, table):
    table.start("court")
    phone.sees("Draw a card")
    phone.context.set_offline(True)
    for name, card in zip(("Ada", "Ben", "Cleo", "Dev", "Esme"), "2AKQJ", strict=True):
        phone.draw(name, card)
    phone.context.set_offline(False)
    phone.sees("Ben takes the throne!")
    table.steps()
    phone.sees("Who went out first?")
    phone.context.set_offline(True)
    for name in ("Dev", "Ada", "Esme", "Ben"):
        phone.tap(phone.finisher(name))
    phone.context.set_offline(False)
    phone.sees("The crown passes")
    assert table.ranked == "Dev Ada Esme Ben Cleo"


def test_a_silently_dead_stream_is_noticed_and_replaced(new_phone, table, relay):
    phone = new_phone(relay.port).open(table.page).be("Ada")
    relay.go_silent(new_connections_too=True)
    table.start("jester")
    phone.sees("Offline", "#status")
    relay.recover()
    relay.cut()
    phone.sees("Who drew the joker?")
    expect(phone["#status"]).to_be_empty()


def test_a_phone_that_wakes_catches_up_without_waiting_for_any_timer(new_phone, table, relay):
    phone = new_phone(relay.port)
    phone.page.clock.install()
    phone.open(table.page).be("Ada")
    phone.page.evaluate(SET_HIDDEN, True)
    table.start("jester")
    phone.page.clock.run_for(1000)
    phone.page.clock.pause_at(phone.page.evaluate("Date.now() / 1000 + 60"))
    phone.sees("Pick a game.")
    phone.page.evaluate(SET_HIDDEN, False)
    phone.sees("Who drew the joker?")


def test_a_tap_whose_answer_was_lost_counts_once_across_a_reload(new_phone, table, relay):
    table.start("scorepad")
    phone = new_phone(relay.port).open(table.page).keep_score()
    watcher = new_phone().open(table.page).keep_score()
    relay.swallow_answers = True
    phone.score("Ada", 5)
    watcher.sees("Ada scored 5")
    table.undo()
    relay.cut()
    relay.recover()
    phone.page.reload()
    phone.settled()
    assert table.state["version"] == 3


def test_a_restart_keeps_the_seat_and_the_taps(phone, table, server):
    table.court()
    phone.sees("Ada · King")
    server.kill()
    phone.sees("Offline", "#status")
    phone.tap("Cards dealt")
    server.start()
    phone.sees("Give Esme your 2 weakest cards.")
    table.step("king_swap")
    phone.sees("Ben swaps their weakest card")


def test_a_half_entered_score_survives_updates_and_a_reload(phone, table):
    table.start("jester").round("", jester="Ben")
    phone.tap(phone.cell(3, 1))
    phone.type(4)
    table.round("Ada 9, Ben 1")
    phone.sees("Ben scored 1")
    phone.type(2)
    phone.page.reload()
    expect(phone["#points"]).to_have_value("42")
    phone.tap("OK")
    phone.sees("Cleo scored 42")


def test_typing_and_open_folds_survive_an_update(new_phone, table):
    phone, host = new_phone().open(table.page), new_phone().open(table.page).keep_score()
    host.open(f"{table.page}/players").tap(host["#player-2 summary"])
    host["#rename-2 [name=name]"].fill("Benny")
    phone["#name"].press_sequentially("Fi")
    table.do("add_player", name="Gus")
    phone.sees("Gus", "#who")
    phone.page.keyboard.type("nn")
    expect(phone["#name"]).to_have_value("Finn")
    host.sees("Gus")
    expect(host["#rename-2 [name=name]"]).to_be_visible()
    expect(host["#rename-2 [name=name]"]).to_have_value("Benny")


def test_a_double_tap_takes_one_step_and_undoes_one(new_phone, table):
    table.court()
    phone = new_phone(has_touch=True).open(table.page).be("Ada")
    phone.look()
    phone.touch(*[phone.spot("Cards dealt")] * 2, pause=0)
    phone.sees("Give Esme")
    phone.settled()
    assert table.game["next_step"] == "king_swap"
    phone.look()
    phone.touch(*[phone.spot(phone["undo-bar button"])] * 2, pause=0.1)
    phone.sees("Ranks set")
    phone.settled()
    assert table.game["next_step"] == "deal"


def test_nothing_changes_under_a_finger(phone, new_phone, table):
    table.court()
    watcher = new_phone().open(table.page).keep_score()
    phone.control("Cards dealt").hover()
    phone.page.clock.install()
    phone.page.clock.pause_at(phone.page.evaluate("Date.now() / 1000 + 1"))
    phone.page.mouse.down()
    table.step("deal")
    watcher.sees("the deal is done")
    phone.sees("Ranks set")
    phone.page.mouse.up()
    phone.page.clock.resume()
    phone.sees("the deal is done")
    phone.settled()
    assert table.game["next_step"] == "king_swap"


def test_a_removed_phone_is_told_at_once(phone, table, server):
    server.request("DELETE", f"{table.api}/phones/1", headers=table.as_host)
    phone.sees("The host has removed this phone")


def test_waiting_taps_can_be_corrected_and_taken_back(phone, table):
    table.start("scorepad")
    phone.tap("Enter my score")
    phone.context.set_offline(True)
    phone.sees("Offline", "#status")
    phone.score("Ada", 12)
    phone.correct(1, 1, 21)
    phone.score("Ben", 3)
    phone.tap(phone["undo-bar button"])
    expect(phone["#pad label b"]).to_have_text("Ben")
    phone.context.set_offline(False)
    phone.sees("Ada scored 21, not 12")
    phone.settled()
    assert table.waiting == "Ben Cleo Dev Esme"


def test_a_waiting_tap_and_its_choice_outlast_a_new_code_and_a_reload(phone, table, server):
    table.start("scorepad")
    phone.tap("Enter my score")
    phone.context.set_offline(True)
    phone.score("Ada", 12)
    table.round("Ada 13")
    code = server.request("POST", f"{table.api}/code", headers=table.as_host)[1]["code"]
    phone.open("about:blank").context.set_offline(False)
    phone.open(f"/t/{code}").sees("the table has 13, and you entered 12", "#notices")
    phone.page.reload()
    phone.be("Ada").tap("Use 12")
    phone.sees("Ada scored 12, not 13")


def test_a_keypad_with_nothing_typed_closes_when_the_game_ends(phone, table):
    table.start("jester", mode="pacifist", rounds=1).round("", jester="Ben")
    phone.tap(phone.cell(2, 1))
    table.round("Ada 1, Ben 2, Cleo 3, Dev 4, Esme 5")
    expect(phone.control("Play again")).to_be_visible()
    expect(phone["#pad"]).to_be_hidden()


def test_a_tap_that_is_too_large_holds_up_no_other(phone, table):
    phone.open(f"{table.page}/players")
    for name in ("x" * 70_000, "Finn"):
        phone["#name"].fill(name)
        phone.tap("Add")
        phone.sees("too much to send" if len(name) > 4 else "Finn joined")


def test_a_gateways_answer_settles_no_tap(phone, table):
    table.start("scorepad")
    phone.tap("Enter my score")
    answer = {"status": 502, "json": {"message": "Bad Gateway"}}
    phone.page.route(f"**{table.page}", lambda route: route.fulfill(**answer), times=1)
    phone.score("Ada", 12)
    phone.sees("Ada scored 12")


def test_a_phone_with_a_waiting_tap_can_leave_a_deleted_table(phone, table, server):
    table.start("scorepad")
    phone.tap("Enter my score")
    phone.context.set_offline(True)
    phone.score("Ada", 12)
    server.request("DELETE", table.api, headers=table.as_host)
    phone.context.set_offline(False)
    phone.sees("deleted", "#status")
    phone.tap(phone[".menu summary"])
    phone.tap("Home")
    phone.sees("Who is playing?")


def test_each_choice_that_the_first_release_kept_is_still_there(phone, table):
    table.start("scorepad").round("Ada 1, Ben 1")
    button = '<button form="act" name="do" value="type=score;round=1;player={0};was=1;points=7">'
    kept = "".join(f'<div class="choice">{button}Use {{0}}</button></div>'.format(n) for n in "12")
    key = f"choices {phone['#board'].get_attribute('data-table')}"
    phone.page.evaluate("([key, kept]) => localStorage[key] = JSON.stringify(kept)", [key, kept])
    phone.page.reload()
    for number, name in ((1, "Ada"), (2, "Ben")):
        phone.tap(f"Use {number}")
        phone.sees(f"{name} scored 7, not 1")
