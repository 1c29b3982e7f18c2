from contextlib import contextmanager

from playwright.sync_api import expect

from tests.support.tables import ApiTable

# Counted by the browser itself, across pages.
COUNT_CLICKS = """addEventListener('click', (event) => {
    if (event.isTrusted) localStorage.clicks = +(localStorage.clicks ?? 0) + 1;
}, true)"""


def counting(phone):
    phone.context.add_init_script(COUNT_CLICKS)

    @contextmanager
    def within(budget):
        clicks = "() => +(localStorage.clicks ?? 0)"
        before = phone.page.evaluate(clicks) if phone.page.url.startswith("http") else 0
        yield
        assert 0 < phone.page.evaluate(clicks) - before <= budget

    return phone, within


def test_an_evening_on_one_phone(server, new_phone):
    phone, within = counting(new_phone())
    with within(3):
        table = ApiTable(server, code=phone.start_table("Ada, Ben, Cleo, Dev, Esme"))
        phone.tap("Start", "#start-court")
        phone.sees("each draw a card")
    with within(5):
        for name, card in zip(("Ada", "Ben", "Cleo", "Dev", "Esme"), "AKQJ9", strict=True):
            phone.draw(name, card)
        phone.sees("Ada takes the throne!")
    with within(1 + 3):
        phone.tap(phone["#card-3"])
        phone.draw("Cleo", "10")
        phone.sees("Cleo drew 10, not Q")
    with within(7):
        for step in ("Cards dealt", "King’s swap", "Prince’s swap"):
            phone.tap(step)
        for name in ("Ben", "Ada", "Esme", "Dev"):
            phone.tap(phone.finisher(name))
        phone.sees("The crown passes from Ada to Ben!")
    with within(1):
        phone.tap("Undo Hand 1: Dev went out in place 4")
        phone.sees("Who went out next?")
    phone.look()
    with within(1 + 3):
        phone.tap(phone.finisher("Ada"))
        phone.tap("Cleo", "#question")
        phone.sees("Cleo went out in place 2, not Ada")
    table.do("end")
    with within(1):
        phone.tap("Play again")
        phone.sees("each draw a card")
    table.do("end")
    with within(2):
        phone.tap("Another game")
        phone.tap("Pacifist")
        phone.sees("Who drew the joker?")
    scores = {"Ada": "12", "Ben": "40", "Cleo": "7", "Dev": "0", "Esme": "103"}
    with within(1 + sum(len(digits) + 1 for digits in scores.values())):
        phone.tap("Ben", ".dock")
        for name, digits in scores.items():
            phone.score(name, digits)
        phone.sees("Round 2 of 4")
    with within(2 + 3):
        phone.correct(1, 1, 21)
        phone.sees("Ada scored 21, not 12")


def test_correcting_a_round_that_has_left_the_board(new_phone, table):
    table.start("scorepad")
    for _ in range(6):
        table.round("Ada 1, Ben 1, Cleo 1, Dev 1, Esme 1")
    phone, within = counting(new_phone())
    phone.open(table.page).keep_score()
    phone.tap("All rounds")
    with within(2 + 3):
        phone.correct(2, 1, -4)
        phone.sees("Ben scored -4, not 1")


def test_joining_and_printing(new_phone, table, server):
    listed, within = counting(new_phone())
    with within(1):
        listed.open(table.page).be("Cleo")
    newcomer, within = counting(new_phone())
    with within(1):
        newcomer.open(table.page)["#name"].fill("Finn")
        newcomer.tap("Join")
        expect(newcomer["#you"]).to_have_text("Finn")
    with within(2):
        newcomer.open("/").tap("Print hats")
        assert newcomer.download("Print hats 5 sheets", server).startswith(b"%PDF")
        newcomer.open("/")
