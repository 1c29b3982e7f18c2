import re
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from playwright.sync_api import expect

from tests.support.visits import SCENES, visit_twice
from tools.browser_files import HTMX

either_way = pytest.mark.parametrize("cdn", ["works", "fails"])


def visit(phone, path, cdn):
    phone.open(path)
    if cdn == "works":
        phone.page.wait_for_function("() => window.htmx")
    return phone


def test_card_by_card_with_a_running_sum(phone, table):
    table.start("jester").round("", jester="Ben")
    phone.tap("Enter my score")
    phone.tap("Cards")
    for card in ("K", "A", "7", "Joker", "9"):
        phone.tap(card, "#pad")
    expect(phone["#points"]).to_have_value("27")
    phone.tap("Delete")
    phone.tap("OK")
    phone.sees("Ada scored 18")


def test_an_impossible_score_comes_back_to_the_keypad(phone, table):
    table.start("jester").round("", jester="Ben")
    phone.tap("Enter my score")
    phone.score("Ada", 400)
    phone.sees("1 deck holds only 340", "#notices")
    phone.tap("Enter it again")
    phone.score("Ada", 40)
    phone.sees("Ada scored 40")
    expect(phone["#notices"]).to_be_empty()
    phone.score("Ben", 333)
    phone.tap("Add a deck", "#notices")
    phone.sees("2 decks")
    expect(phone["#pad label b"]).to_have_text("Cleo")


@either_way
def test_tapping_a_jester_or_a_hand_corrects_it(new_phone, table, cdn):
    table.start("jester").round("Ada 1, Ben 2, Cleo 3, Dev 4, Esme 5", jester="Ben")
    phone = new_phone(cdn=cdn).open(table.page).keep_score()
    phone.tap("Ben", ".jesters")
    phone.tap("Cleo", ".picks")
    phone.sees("Cleo drew the joker, not Ben")
    table.do("end")
    table.court().hand("Ada Ben Cleo Dev")
    phone.tap("Hand 1 Ada, Ben, Cleo, Dev, Esme")
    phone.tap("1 Ada")
    phone.tap("Cleo")
    phone.tap("Hand 1 Cleo, Ben, Ada, Dev, Esme")
    phone.tap("Enter the whole order again")
    for name in ("Esme", "Ada", "Ben", "Cleo"):
        phone.tap(name, "#picker")
    phone.sees("The crown passes from Ada to Esme!")


def test_people_come_go_and_change(phone, table):
    table.start("jester")
    phone.open(f"{table.page}/players")
    phone["#name"].fill("Finn")
    phone.tap("Add")
    phone.sees("Finn joined")
    expect(phone["#name"]).to_have_value("")
    phone["#player-2 summary"].click()
    phone["#player-2 input[name=name]"].fill("Benny")
    phone.tap("Rename", "#player-2")
    phone.tap("Sit out", "#player-2")
    phone.sees("Benny left")
    phone.tap("Change the seating")
    for name in ("Finn", "Esme", "Dev", "Cleo"):
        phone.tap(name, "#picker")
    phone.sees("New seating: Finn, Esme, Dev, Cleo, Ada")
    assert table.waiting == "Ada Cleo Dev Esme Finn"


def test_the_phone_is_a_hat_that_follows_each_hand(phone, table):
    table.court()
    phone.sees("Ada · King", "#masthead")
    phone.tap(phone["#masthead"])
    expect(phone["#rank"]).to_have_text("King")
    table.hand("Ben Cleo Dev Esme")
    expect(phone["#rank"]).to_have_text("Jester")


def test_the_big_screen_follows_the_game(new_phone, table, server):
    watch = server.request("GET", f"{table.api}/access", headers=table.as_host)[1]["watch"]
    screen = new_phone(size=(1280, 720)).open(watch)
    table.start("jester").round("Ada 12, Ben 40", jester="Ben")
    screen.sees("Waiting for Cleo, Dev and Esme.")
    expect(screen["#standings li"].first).to_contain_text("Ben")
    table.round("Cleo 1, Dev 2, Esme 3")
    table.round("Ada 4, Cleo 5, Dev 6, Esme 7", jester="Dev")
    expect(screen[".chart polyline"]).to_have_count(5)


def test_changes_are_announced_and_sound_is_off_until_chosen(new_phone, table):
    phone = new_phone()
    phone.context.add_init_script(
        "navigator.vibrate = () => window.buzzed = true;"
        "OscillatorNode.prototype.start = () => window.played = true;"
        "OscillatorNode.prototype.stop = () => {};"
    )
    phone.open(table.page).be("Ada")
    table.start("jester").round("", jester="Ben")
    expect(phone["#said"]).to_contain_text("Ben is the Jester, and is out!")
    assert phone.page.evaluate("[window.played, window.buzzed]") == [None, None]
    phone.open(f"/settings?back={table.page}")
    expect(phone.page.get_by_label("Keep the screen on")).to_be_hidden()  # not over plain http
    for switch in ("Sound", "Vibration"):
        phone.page.get_by_label(switch, exact=True).check()
    phone.tap("Done")
    phone.type(1)
    table.do("jester", round=1, player="Cleo", was=2)
    phone.page.wait_for_function("() => window.played && window.buzzed")


def test_the_screen_stays_on_where_the_browser_allows_it(new_phone, table, server):
    phone = new_phone()
    phone.context.add_init_script("WakeLock.prototype.request = async () => window.awake = true")
    phone.open(f"{server.url}/settings").page.get_by_label("Keep the screen on").check()
    phone.open(server.url + table.page)
    expect(phone["#board"]).to_be_attached()
    assert phone.page.wait_for_function("() => window.awake").json_value() is True


@either_way
def test_the_log_goes_back_in_the_viewers_time_zone(new_phone, table, server, cdn):
    for number in range(55):
        table.do("rename", player=1, name=f"Ada {number}")
    phone = new_phone(cdn=cdn, timezone_id="Asia/Kathmandu", locale="en-GB")
    visit(phone, f"{table.page}/log", cdn).tap("Earlier")
    began = datetime.fromisoformat(
        server.http.get(f"{table.page}/export.json").json()["log"][0]["at"]
    )
    first = phone[".log li"].filter(has_text="The table was started")
    expect(first).to_contain_text(f"{began.astimezone(ZoneInfo('Asia/Kathmandu')):%H:%M}")


@pytest.mark.parametrize("zone", ["Pacific/Kiritimati", "Pacific/Pago_Pago"])
def test_today_is_the_phones_and_not_the_servers(new_phone, server, table, zone):
    """These are 25 hours apart, so at least one has another date than the server."""
    table.start("scorepad").do("end")
    began = datetime.fromisoformat(server.http.get(f"{table.api}/games").json()["games"][0]["at"])
    phone = visit(new_phone(timezone_id=zone), f"{table.page}/chronicle", "works")
    for page in ("new", "1/label"):
        field = phone.open(f"{table.page}/chronicle/{page}")["input[type=date]"]
        expect(field).to_have_value(f"{began.astimezone(ZoneInfo(zone)):%Y-%m-%d}")


def test_print_previews_follow_the_choices(new_phone):
    phone = visit(new_phone(cdn="works"), "/print", "works")
    phone["select[name=players]"].select_option("3")
    expect(phone["img[alt='Preview: Hats']"]).to_have_attribute("src", re.compile("players=3"))


def test_a_first_visit_is_light_and_a_repeat_fetches_only_the_page(browser, start_server):
    server = start_server(f"--htmx-file={HTMX}")
    for scene in SCENES:
        first, _, repeat = visit_twice(browser, server, scene)
        assert "/htmx.js" in first.paths
        assert first.size <= 48_000, scene
        assert [path[11:18] for path in repeat.paths] == ["", "/events"], scene


def test_a_tap_s_board_is_shown_once(phone, table):
    table.start("scorepad")
    phone.tap("Enter my score")
    phone.page.evaluate("window.boards = 0; document.addEventListener('shown', () => boards++)")
    phone.score("Ada", 4)
    phone.settled()
    # The stream brings this one after the tap's.
    table.round("Ben 7")
    phone.sees("7", "#row-2")
    assert phone.page.evaluate("boards") == 2


def test_renaming_and_sitting_out_are_in_view_when_a_player_is_unfolded(phone, table):
    phone.page.set_viewport_size({"width": 320, "height": 568})
    phone.open(f"{table.page}/players").tap(phone["#player-1 summary"])
    for label in ("Rename", "Sit out"):
        expect(phone.control(label)).to_be_in_viewport(ratio=1)
