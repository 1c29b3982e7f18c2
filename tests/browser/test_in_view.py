"""What a phone really shows while scores are being entered."""

import pytest
from playwright.sync_api import expect

from tests.support.big_screen import GUESTS
from tests.support.in_view import out_of_view

LONG = ["Christopher", "Christophe", "Grandma Josephine", "Wolfgang Amadeus Wunderkind Jr"]
PARTY = [*LONG, "語" * 30, *(f"Maximiliane von Hohenzoller {n:02}" for n in range(15))]
IPHONE = (390, 664)
SCREENS = {
    "iPhone": (IPHONE, 16, False),
    "small": ((320, 568), 16, False),
    "on its side": ((667, 331), 16, False),
    "large text": (IPHONE, 32, False),
    "small with large keys": ((320, 568), 16, True),
    "on its side with large keys": ((667, 331), 16, True),
}
# Each score that can be read, and whether all of its digits can.
READABLE_SCORES = """() => {
    const sheet = document.querySelector('#sheet').getBoundingClientRect();
    const names = document.querySelector('#sheet th').getBoundingClientRect();
    return [...document.querySelectorAll('#sheet tbody tr:first-child td a')].flatMap((link) => {
        const { left, right } = link.getBoundingClientRect();
        const shows = link.checkVisibility({ opacityProperty: true });
        if (!shows || right <= names.right || left >= sheet.right) return [];
        return [left >= names.right - 2 && right <= sheet.right + 2];
    });
}"""
TWO_FRAMES = "async () => { for (const _ of [1, 2]) await new Promise(requestAnimationFrame) }"
KEYS, NAMES = "#pad :is(button, #points)", "#sheet [id^=name-]"


def in_the_fifth_round(server, names):
    table = server.table(*names).start("jester", mode="pacifist", rounds=9, decks=4)
    for number in range(1, 5):
        table.do("jester", round=number, player=1)
        for player in range(1, len(names) + 1):
            table.do("score", round=number, player=player, points=20 + player)
    table.do("jester", round=5, player=2)
    return table


def keeping_score(new_phone, table, size=IPHONE, text_size=16, large_keys=False):
    phone = new_phone(size=size, reduced_motion="reduce")
    phone.set_text_size(text_size)
    if large_keys:
        phone.open("/settings")["[name=large]"].check()
    return phone.open(table.page).keep_score()


@pytest.mark.parametrize("count", [3, 5, 12, 20])
def test_the_keys_and_the_row_being_entered_are_in_view(server, new_phone, count):
    table = in_the_fifth_round(server, PARTY[:count])
    phones = {name: keeping_score(new_phone, table, *each) for name, each in SCREENS.items()}
    for name, phone in phones.items():
        for player in (count, 1):
            phone.tap(phone.cell(player, 5))
            row = f"#row-{player} :is(th b, [aria-current])"
            assert out_of_view(phone, f"{KEYS}, {row}") == [], name
        phone.tap("Cards", "#pad")
        assert out_of_view(phone, KEYS) == [], name


def test_the_sheet_follows_the_keypad_down_twenty_rows(server, new_phone):
    table = in_the_fifth_round(server, PARTY)
    phone = keeping_score(new_phone, table)
    for player, name in enumerate(phone[NAMES].all_inner_texts(), 1):
        expect(phone[f"#row-{player} [aria-current]"]).to_be_visible()
        assert out_of_view(phone, f"#row-{player} :is(th b, [aria-current])") == []
        phone.score(name, 1)
        phone.settled()


@pytest.mark.parametrize("kind", ["jester", "scorepad"])
@pytest.mark.parametrize("names", [PARTY[:5], ["Ada", "Ben", "Cleo", "Dev", "Esme"]])
def test_five_names_and_totals_stay_in_view_above_the_keypad(server, new_phone, kind, names):
    table = in_the_fifth_round(server, names)
    if kind == "scorepad":
        table.do("end")
        table.start("scorepad")
    phone = keeping_score(new_phone, table)
    for name in phone[NAMES].all_inner_texts():
        assert phone["[data-player] th div"].count() == 5
        assert out_of_view(phone, f"{KEYS}, [data-player] th div, #prompt") == []
        phone.score(name, 12)
        phone.settled()


@pytest.mark.parametrize("kind", ["jester", "scorepad"])
def test_five_totals_stay_in_view_above_large_keys(server, new_phone, kind):
    table = in_the_fifth_round(server, PARTY[:5])
    if kind == "scorepad":
        table.do("end")
        table.start("scorepad")
    phone = keeping_score(new_phone, table, large_keys=True)
    assert out_of_view(phone, f"{KEYS}, [data-player] th b") == []
    assert phone["[data-key='5']"].bounding_box()["height"] > 60


@pytest.mark.parametrize("width", [320, 390])
def test_no_score_is_shown_in_part(server, new_phone, width):
    table = server.table(*LONG).start("scorepad")
    for number in range(1, 10):
        for player in range(1, 5):
            table.do("score", round=number, player=player, points=-4040)
    phone = keeping_score(new_phone, table, (width, 664))
    for path in ("", "/sheet"):
        phone.open(table.page + path)
        for step in range(6):
            phone["#sheet"].evaluate(f"sheet => sheet.scrollLeft = {step * -23}")
            phone.page.evaluate("() => new Promise(requestAnimationFrame)")
            scores = phone.page.evaluate(READABLE_SCORES)
            assert all(scores)
            assert scores or step > 0


def test_no_two_names_read_the_same(server, new_phone):
    phone = keeping_score(new_phone, in_the_fifth_round(server, PARTY))
    for selector in (".strip button", NAMES):
        assert len(set(phone[selector].all_inner_texts())) == len(PARTY)


def test_the_offline_bar_and_news_leave_the_prompt_and_scores_alone(server, new_phone):
    table = in_the_fifth_round(server, PARTY[:5])
    phone = keeping_score(new_phone, table)
    prompt, sheet = phone["#prompt"].bounding_box(), phone["#sheet"].bounding_box()
    table.do("score", round=4, player=3, points=1, was=23)
    phone["#news p"].wait_for()
    phone.context.set_offline(True)
    phone.score(PARTY[0], 5)
    phone.sees("Waiting to be sent", "#status")
    for passing in ("#news", "#status"):
        box = phone[passing].bounding_box()
        assert box["y"] + box["height"] <= prompt["y"]
    assert phone["#sheet"].bounding_box()["y"] == sheet["y"]


def test_a_new_game_starts_at_the_top(server, new_phone):
    table = server.table(*PARTY).start("scorepad")
    phone = keeping_score(new_phone, table)
    phone.tap("End the game")
    phone["#stage"].evaluate("stage => stage.scrollTop = 600")
    phone.control("Play again").wait_for()
    table.start("jester")
    phone.sees("Who drew the joker?")
    assert out_of_view(phone, "#prompt, #row-1 th b") == []


def test_my_row_is_marked_and_so_are_those_awaited(phone, table):
    table.start("scorepad").round("Ben 3, Dev 4")
    expect(phone["[data-mine] th"]).to_contain_text("Ada")
    expect(phone["tr:has(.blank) [id^=name-]"]).to_have_text(["Ada", "Cleo", "Esme"])


def test_the_headings_stay_above_a_low_row(server, new_phone):
    phone = keeping_score(new_phone, in_the_fifth_round(server, PARTY))
    phone.tap(phone.cell(20, 5))
    assert out_of_view(phone, "#chapter, #row-20 [aria-current]") == []


def test_a_question_leaves_the_keys_and_the_row_being_entered_in_view(server, new_phone):
    phone = keeping_score(new_phone, in_the_fifth_round(server, PARTY[:5]))
    keys = phone["#pad"].bounding_box()
    phone.type(9)
    phone.tap("Grandma", ".strip")
    phone["#notices .problem"].wait_for()
    phone.page.evaluate("() => new Promise(requestAnimationFrame)")
    assert out_of_view(phone, f"{KEYS}, #row-1 [aria-current], #notices button") == []
    assert phone["#pad"].bounding_box() == keys


@pytest.mark.parametrize("count", [5, 12])
def test_a_refusal_covers_neither_the_row_being_entered_nor_the_keys(server, new_phone, count):
    table = in_the_fifth_round(server, PARTY[:count])
    for name, screen in SCREENS.items():
        phone = keeping_score(new_phone, table, *screen)
        keys = phone["#pad"].bounding_box()
        phone.score(PARTY[0], 999)
        phone["#notices .problem"].wait_for()
        phone.page.evaluate(TWO_FRAMES)
        # In very large letters the refusal itself may have to scroll.
        refusal = "#notices p" if name == "large text" else "#notices :is(p, a, button)"
        assert out_of_view(phone, f"{KEYS}, #row-1 [aria-current], {refusal}") == [], name
        assert phone["#pad"].bounding_box() == keys, name


@pytest.mark.parametrize(
    ("size", "count"), [(IPHONE, 20), ((320, 568), 20), ((667, 331), 12), ((667, 331), 20)]
)
def test_a_crowd_s_names_are_all_in_view_while_the_joker_is_awaited(server, new_phone, size, count):
    table = server.table(*GUESTS[:count]).start("jester", decks=4)
    assert out_of_view(keeping_score(new_phone, table, size), ".strip button") == []


def test_six_names_fit_above_the_smallest_screen_s_foot(server, new_phone):
    phone = keeping_score(new_phone, in_the_fifth_round(server, PARTY[:6]), (320, 568))
    assert out_of_view(phone, ".strip button") == []


def test_a_slip_onto_the_keys_that_replace_a_crowd_s_names_is_not_saved(server, new_phone):
    table = server.table(*GUESTS).start("jester", decks=4)
    phone = keeping_score(new_phone, table)
    x, y = phone.spot("Ben", ".strip")
    name = x, y + 15
    # The phone's clock stands still, but for the time between the two touches.
    phone.page.evaluate("{ window.now = performance.now() + 2000; performance.now = () => now }")
    phone.page.mouse.click(*name)
    phone["#ask [aria-current]"].wait_for()
    assert out_of_view(phone, f"{KEYS}, #ask [aria-current]") == []
    phone.page.evaluate("now += 350")
    phone.page.mouse.click(*name)
    phone.page.evaluate("now += 2000")
    phone.tap("OK", "#pad")
    phone.sees("Check the number", "#news")


def test_a_near_miss_above_the_keypad_does_not_end_the_game(new_phone, table):
    phone = keeping_score(new_phone, table.start("scorepad", name="Rummy"))
    end = phone.control("End the game")
    end.evaluate("""(button) => {
        const stage = button.closest('#stage');
        const peeping = stage.getBoundingClientRect().bottom - button.getBoundingClientRect().top;
        stage.scrollTop += 12 - peeping;
    }""")
    box = end.bounding_box()
    phone.page.mouse.click(box["x"] + box["width"] / 2, box["y"] + 7)
    phone.sees("half hidden", "#news")
    assert not table.game["over"]
    phone.tap(end)
    phone.sees("The game ended", "#prompt")


@pytest.mark.parametrize("size", [(320, 568), (667, 331)])
def test_the_referee_s_answer_is_in_view(new_phone, size):
    phone = new_phone(size=size).open("/referee")
    for key in ("#table-7", "#play-9"):
        phone.tap(phone[key])
    phone.sees("Yes!", ".answer")
    assert out_of_view(phone, ".answer p") == []
