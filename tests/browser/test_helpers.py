"""The referee, the swap helper, the name picker, and requests that fail."""

import re

import pytest
from playwright.sync_api import expect

PHONE = (390, 664)
UNREACHABLE = "Can’t reach the server."
# Unlike a bounding box, this is the same for a key that is still pressed down.
LAID_OUT_AT = "keys => keys.map(key => [key.offsetLeft, key.offsetTop, scrollY])"


@pytest.fixture(params=["works", "fails"], ids=["with htmx", "without"])
def visit(request, new_phone):
    return lambda path, **options: opened(new_phone, path, request.param, **options)


def opened(new_phone, path, cdn="works", latency=0, size=PHONE):
    phone = new_phone(cdn=cdn, size=size, has_touch=True)
    if table_page := re.match(r"/t/\w+", path):
        phone.open(table_page[0]).keep_score()
    phone.open(path)
    if cdn == "works":
        phone.page.wait_for_function("() => window.htmx")
    network = phone.context.new_cdp_session(phone.page)
    network.send("Network.enable")
    network.send(
        "Network.emulateNetworkConditions",
        {"offline": False, "latency": latency, "downloadThroughput": -1, "uploadThroughput": -1},
    )
    return phone


def touch(phone, *targets):
    """Aims at them all first, and then taps those spots without waiting for anything."""
    boxes = [(phone[each] if isinstance(each, str) else each).bounding_box() for each in targets]
    for box in boxes:
        phone.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


def held(phone, pile):
    return phone[f"[name='{pile}-']"].evaluate_all("cards => cards.map(card => card.value)")


def places(phone, selector):
    return [each.bounding_box() for each in phone[selector].all()]


def names(phone, listed):
    return [phone["[data-pick]"].filter(has_text=name) for name in listed.split()]


def requests_of(phone):
    seen = []
    phone.page.on("request", lambda request: seen.append(request))
    return seen


def hold_back(phone, pattern):
    routes = []
    phone.page.route(pattern, lambda route: routes.append(route))
    return routes


def test_quick_taps_all_count_and_the_advice_is_for_them(visit):
    phone = visit("/referee", latency=300)
    touch(phone, *["#table-5"] * 3, *["#play-8"] * 3)
    assert (held(phone, "table"), held(phone, "play")) == (["5"] * 3, ["8"] * 3)
    phone.sees("Yes! 8 is higher than 5.", ".answer")
    touch(phone, "#play-8")
    assert "Yes" not in phone[".answer"].inner_text()
    phone.sees("You need exactly 3 cards.", ".answer")
    phone.tap("Start over")
    assert held(phone, "table") == held(phone, "play") == []
    phone.sees("Nothing yet: you lead.")


def test_advice_for_earlier_cards_is_never_shown(visit):
    phone = visit("/referee?table=5")
    phone.page.evaluate("""() => {
      window.shown = [];
      const advice = document.querySelector("#advice");
      new MutationObserver(() => shown.push(advice.textContent)).observe(advice, {childList: true});
    }""")
    late = hold_back(phone, re.compile("play=8(&|$)"))
    touch(phone, "#play-8")
    while not late:
        phone.page.wait_for_timeout(10)
    touch(phone, "#play-8")
    phone.sees("You need exactly 1 card.", ".answer")
    late[0].continue_()
    phone.page.wait_for_timeout(300)
    assert set(phone.page.evaluate("shown")) == {"Thinking…", "✕ No. You need exactly 1 card."}


def test_the_swap_helper_keeps_the_hand_out_of_addresses_and_history(visit):
    phone = visit("/swap?rank=king", latency=300)
    sent, entries = requests_of(phone), phone.page.evaluate("history.length")
    touch(phone, *["#hand-5"] * 3, "#hand-K", "#hand-3")
    assert held(phone, "hand") == ["5", "5", "5", "K", "3"]
    touch(phone, "[name=finish]")
    expect(phone[".answer .card"]).to_have_text(["3", "5"])
    touch(phone, "#hand-2")
    phone.sees("Tap in all your cards", ".answer")
    touch(phone, "[name=finish]")
    expect(phone[".answer .card"]).to_have_text(["2", "3"])
    assert {request.url for request in sent if "/swap" in request.url} == {f"{phone.url}/swap"}
    assert phone.page.evaluate("[history.length, history.state]") == [entries, None]
    phone.open("/rules/court")
    assert phone.page.go_back().request.method == "GET"
    assert held(phone, "hand") == []


@pytest.mark.parametrize(("card", "copies"), [("5", 4), ("JOKER", 2)])
def test_a_card_too_many_is_refused_in_words(visit, card, copies):
    phone = visit("/swap?rank=king", latency=300)
    touch(phone, *[f"#hand-{card}"] * (copies + 1))
    assert held(phone, "hand") == [card] * copies
    phone.sees(f"A deck has only {copies} of this card.")
    touch(phone, "#hand-K")
    expect(phone[".refusal"]).to_be_empty()


def test_a_double_tap_takes_back_one_card(visit):
    phone = visit("/referee?play=2,3,4,5,6,7,8,9,10", latency=300)
    for card in ("3", "10"):
        button = phone.control(f"Take back {card}")
        button.scroll_into_view_if_needed()
        touch(phone, button, button)
    assert held(phone, "play") == ["2", "", "4", "5", "6", "7", "8", "9", ""]
    touch(phone, "#play-K")
    expect(phone["[name=play]"]).to_have_value("2,K,4,5,6,7,8,9")
    expect(phone.control("Take back K")).to_be_in_viewport()


@pytest.mark.parametrize("size", [PHONE, (320, 568), (667, 331)])
def test_no_key_moves(visit, size):
    phone, keys = visit("/referee", size=size), ".deck button, [name=clear]"
    phone["#play-8"].evaluate("key => key.scrollIntoView({block: 'center'})")
    before = places(phone, keys)
    for taps, words in ((1, "Yes!"), (4, "A deck has only")):
        touch(phone, *["#play-8"] * taps)
        phone.sees(words)
        assert places(phone, keys) == before
    phone.context.set_offline(True)
    touch(phone, "#play-9", "#play-9", "#play-9", "#play-9")
    phone.sees(UNREACHABLE)
    assert places(phone, keys) == before


def test_the_answer_covers_no_key(visit):
    phone = visit("/referee?table=5,6&play=8")
    key, answer = phone["#play-JOKER"].bounding_box(), phone[".answer"].bounding_box()
    assert key["y"] + key["height"] < answer["y"] <= PHONE[1] - answer["height"]


def test_without_advice_the_cards_are_kept_and_the_cause_is_named(visit):
    phone = visit("/swap?rank=king")
    phone.context.set_offline(True)
    touch(phone, "#hand-K", "#hand-3", "#hand-4")
    phone.sees(f"{UNREACHABLE} Check the Wi-Fi. Your cards are still here.", ".answer")
    phone.context.set_offline(False)
    phone.context.clear_cookies()
    phone.tap("Try again")
    phone.sees("This page had gone stale", ".answer")
    phone.tap("Try again")
    phone.tap("That’s all")
    expect(phone[".answer .card"]).to_have_text(["3", "4"])
    assert held(phone, "hand") == ["K", "3", "4"]


@pytest.mark.parametrize("size", [PHONE, (320, 568)])
def test_the_whole_hand_is_awaited_and_in_view_and_no_key_moves(visit, table, size):
    table.court().step("deal")
    phone = visit(f"{table.page}/swap", size=size)
    phone.tap(phone[".swap-who a"].filter(has_text="Ada"))
    phone.sees("0 of 11 cards", ".answer")
    keys = phone[".deck button, .answer button"]
    before = keys.evaluate_all(LAID_OUT_AT)
    touch(phone, *[f"#hand-{card}" for card in (*"5K499AQ7", "JOKER", "10")])
    phone.sees("10 of 11 cards", ".answer")
    touch(phone, "#hand-3")
    phone.sees("to Esme", ".answer")
    expect(phone[".answer .card"]).to_have_text(["3", "4"])
    for shown in phone[".held .card, .deck button, .answer strong"].all():
        expect(shown).to_be_in_viewport(ratio=1)
    touch(phone, "#hand-2", "#hand-2")
    phone.sees("No more cards fit.")
    assert len(held(phone, "hand")) == 12
    assert keys.evaluate_all(LAID_OUT_AT) == before


def test_the_swap_helper_follows_a_table_that_has_moved_on(visit, table):
    table.court().step("deal")
    phone = visit(f"{table.page}/swap?player=1")
    table.hand("Ben Cleo Ada Dev")
    touch(phone, "#hand-5")
    phone.sees("Knight", ".swap-asker")
    touch(phone, "#hand-6")
    phone.sees("2 of 11 cards", ".answer")
    table.steps()
    touch(phone, "#hand-7")
    phone.sees("Your swap is done.")


def test_the_referee_asks_what_lies_under_a_lone_joker(visit):
    phone = visit("/referee")
    expect(phone.control("Nothing")).to_be_hidden()
    touch(phone, "#table-JOKER", "#play-8")
    phone.sees("What lies under the joker?", ".answer")
    phone.tap("Nothing")
    phone.sees("Only the other joker", ".answer")
    touch(phone, "#play-8")
    phone.sees("Only the other joker", ".answer")
    touch(phone, "#table-5", "#table-5")
    phone.sees("Yes! What lies under the joker counts.", ".answer")
    phone.tap("Start over")
    touch(phone, "#table-JOKER")
    phone.sees("What lies under the joker?", ".answer")


def test_advice_that_never_comes_is_given_up(visit):
    phone = visit("/referee")
    phone.page.clock.install()
    hold_back(phone, "**/referee?*")
    touch(phone, "#play-8")
    phone.page.clock.fast_forward(15_000)
    phone.sees("The server is taking too long.", ".answer")
    phone.page.unroute_all(behavior="ignoreErrors")


def test_the_helpers_work_without_scripts(new_phone, table):
    phone = new_phone(java_script_enabled=False).open("/swap")
    phone.tap("Knight")
    for count, card in enumerate(("5", "5", "5", "5", "K"), 1):
        phone[f"#hand-{card}"].click()
        expect(phone["[name='hand-']"]).to_have_count(count)
    phone["#hand-5"].click()
    phone.sees("A deck has only 4 of this card.")
    phone.tap("That’s all")
    expect(phone[".answer .card"]).to_have_text(["K"])
    phone.tap("Take back K")
    phone.sees("Tap in all your cards", ".answer")
    phone.tap("That’s all")
    expect(phone[".answer .card"]).to_have_text(["5"])
    assert phone.page.url.endswith("/swap")
    phone.open("/referee?table=5")["#play-8"].click()
    phone.sees("Yes!", ".answer")
    phone.open(table.page).keep_score().open(f"{table.page}/seating")
    for name in ("Esme", "Dev", "Cleo", "Ben"):
        phone.tap(name, "#picker")
    phone.sees("New seating: Esme, Dev, Cleo, Ben, Ada")


def test_quickly_tapped_names_all_count_and_are_sent_once(visit, table):
    phone = visit(f"{table.page}/seating", latency=300)
    sent, before = requests_of(phone), places(phone, "[data-pick]")
    touch(phone, *names(phone, "Esme Esme Cleo Ada"))
    assert phone["#picker .place"].all_text_contents() == ["3", "", "2", "", "1"]
    assert places(phone, "[data-pick]") == before
    touch(phone, *names(phone, "Dev Dev"))
    phone.sees("New seating: Esme, Cleo, Ada, Dev, Ben")
    assert [request.method for request in sent].count("POST") == 1
    phone.page.go_back()
    phone.sees("Who is number")
    expect(names(phone, "Dev")[0]).to_be_enabled()


def test_one_tapped_name_is_corrected_alone(visit, table):
    table.court().hand("Ada Ben Cleo Dev")
    phone = visit(f"{table.page}/fix?n=1&was=1,2,3,4,5", latency=300)
    touch(phone, *names(phone, "Ben"), phone.control("Start over"), *names(phone, "Dev Ada Cleo"))
    touch(phone, *[phone.control("Take back Dev")] * 2)
    assert phone["#picker .place"].all_text_contents() == ["2", "", "3", "", ""]
    phone.sees("Who is number 1?")
    touch(phone, *names(phone, "Esme Ben"))
    phone.sees("The crown passes from Ada to Esme!")
    assert [rank["player"] for rank in table.game["ranks"]] == [5, 1, 3, 2, 4]


def test_ranks_by_hand_go_on_from_a_plain_tap(visit, table):
    table.start("court")
    phone = visit(f"{table.page}/fix?n=0&picked=2", latency=300)
    touch(phone, *names(phone, "Esme Ada Dev"))
    phone.page.wait_for_url(f"**{table.page}")
    assert [rank["player"] for rank in table.game["ranks"]] == [2, 5, 1, 4, 3]


@pytest.mark.parametrize(
    ("fail", "cause"),
    [
        (lambda route: route.abort(), UNREACHABLE),
        (lambda route: route.fulfill(status=502, body="Bad Gateway"), "with error 502."),
        (lambda route: route.fulfill(body="Welcome to the hotel"), "The wrong page came back."),
    ],
    ids=["unreachable", "a proxy's error", "another page"],
)
def test_a_failed_preview_names_its_cause_and_keeps_the_form(new_phone, fail, cause):
    phone = opened(new_phone, "/print")
    phone.page.route("**/print?*", fail)
    phone["#name"].fill("Ada")
    phone["#name"].blur()
    phone.sees(cause, "request-trouble")
    expect(phone["request-trouble p"]).to_be_in_viewport()
    expect(phone["#name"]).to_have_value("Ada")
    phone.page.unroute_all()
    phone["#players"].select_option("3")
    expect(phone["#item-hats img"]).to_have_attribute("src", re.compile("players=3"))
    expect(phone["request-trouble p"]).to_be_hidden()


def test_a_refused_preview_gives_the_servers_reason(new_phone):
    phone = opened(new_phone, "/print")
    phone["#name"].fill("A" * 200)
    phone["#name"].blur()
    phone.sees("at most", "request-trouble")
    expect(phone["#name"]).to_have_value("A" * 200)
    phone.tap("OK")
    expect(phone["request-trouble p"]).to_be_hidden()


def test_a_preview_that_never_comes_is_given_up(new_phone):
    phone = opened(new_phone, "/print")
    phone.page.clock.install()
    hold_back(phone, "**/print?*")
    with phone.page.expect_request("**/print?*"):
        phone["#players"].select_option("3")
    phone.page.clock.fast_forward(15_000)
    phone.sees("The server is taking too long.", "request-trouble")
    expect(phone["#players"]).to_have_value("3")
    phone.page.unroute_all(behavior="ignoreErrors")


@pytest.mark.parametrize("path", ["log", "chronicle"])
def test_paging_that_fails_keeps_its_link(new_phone, table, path):
    for _ in range(55):
        table.start("scorepad").do("end")
    phone = opened(new_phone, f"{table.page}/{path}")
    shown = phone["#paged li"].count()
    elsewhere = f"{phone.url}/t/AAAAAAAA/{path}"
    phone.page.route("**/*?until=*", lambda route: route.continue_(url=elsewhere))
    phone.tap("Earlier")
    phone.sees("No table has that code", "request-trouble")
    phone.page.unroute_all()
    phone.tap("Earlier")
    expect(phone["#paged li"].nth(shown)).to_be_attached()
    expect(phone["request-trouble p"]).to_be_hidden()


def test_names_and_wifi_details_are_not_autocorrected(new_phone):
    phone = new_phone().open("/print")
    for name in ("name", "network", "password"):
        expect(phone[f"input[name={name}]"]).to_have_attribute("autocorrect", "off")
