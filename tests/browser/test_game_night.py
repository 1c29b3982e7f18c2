import pypdfium2
import pytest
from playwright.sync_api import expect

from tests.support.tables import ApiTable

NAMES = ["Ada", "Ben", "Cleo", "Dev", "Esme"]


def pairs(text):
    return [pair.split() for pair in text.split(", ")]


def play_kings_court(phones, host):
    host.tap("Start", "#start-court")
    for cards in (
        "Ada 9, Ben Q, Cleo 9, Dev 2, Esme 9",
        "Ada A, Cleo 4, Esme A",
        "Ada 3, Esme JOKER",
    ):
        for name, card in pairs(cards):
            phones[name].draw(name, card)
            phones[name].settled()
    for king, prince, jester, order in (
        ("Ben", "Esme", "Dev", "Dev Ben Ada Esme"),
        ("Dev", "Ben", "Cleo", "Dev Cleo Ben Ada"),
    ):
        for phone in set(phones.values()):
            phone.sees(f"starting with {king}.", "#step")
        steps = ((jester, "Cards dealt"), (king, "King’s swap"), (prince, "Prince’s swap"))
        for name, step in steps:
            phones[name].tap(step)
            phones[name].settled()
        for place, name in enumerate(order.split(), 1):
            expect(phones[name][f"#finish[data-next='{place}'] h2:not(.note)"]).to_be_visible()
            phones[name].tap(phones[name].finisher(name))
            phones[name].settled()
    host.sees("Dev keeps the crown!")
    host.tap("End the game")


def play_rounds(phones, rounds):
    for number, (jester, scores) in enumerate(rounds, 1):
        phones[jester].sees(f"Round {number}", "#chapter")
        phones[jester].tap(jester, ".dock")
        phones[jester].settled()
        for name, points in pairs(scores):
            if phones[name] is not phones[jester]:
                phones[name].tap("Enter my score")
            phones[name].sees(f"Round {number}", "#pad")
            phones[name].score(name, points)
            phones[name].settled()


@pytest.mark.parametrize(
    ("own_phones", "cdn"),
    [(True, "works"), (True, "fails"), (False, "works"), (False, "hangs")],
    ids=["five phones with htmx", "five without", "one phone with htmx", "one, CDN hanging"],
)
def test_a_whole_game_night(server, new_phone, own_phones, cdn):
    host = new_phone(cdn=cdn)
    table = ApiTable(
        server, code=host.start_table("Ada, Ben; Cleo\nDev" + "\nEsme" * (not own_phones))
    )
    phones = dict.fromkeys(NAMES, host)
    if own_phones:
        phones |= {name: new_phone(cdn=cdn).scan(host).be(name) for name in NAMES[1:4]}
        phones["Esme"] = new_phone(cdn=cdn).scan(host)
        phones["Esme"]["#name"].fill("Esme")
        phones["Esme"].tap("Join")
        host.sees("Esme", "#lobby")
        host.be("Ada")
    assert host.page.evaluate("isSecureContext") is False
    host.page.wait_for_function("works => Boolean(window.htmx) === works", arg=cdn == "works")

    def everyone_sees(text):
        for phone in set(phones.values()):
            phone.sees(text, "#prompt")

    play_kings_court(phones, host)
    everyone_sees("Long live Dev!")

    host.tap("Another game")
    host.tap("Normal")
    normal = [
        ("Ben", "Ada 12, Ben 90, Cleo 7, Dev 0, Esme 3"),
        ("Cleo", "Ada 15, Cleo 20, Dev 1, Esme 2"),
        ("Dev", "Ada 1, Dev 2, Esme 3"),
        ("Esme", "Ada 4, Esme 5"),
    ]
    play_rounds(phones, normal)
    everyone_sees("Ben rises as the Ghost King!")
    assert table.column("total") == {"Ben": 90, "Ada": 42, "Cleo": 27, "Esme": 13, "Dev": 3}

    host.tap("Another game")
    host.tap(host["#start-jester .choices"])
    host.page.get_by_label("Pacifist rounds").fill("1")
    host.tap("Pacifist")
    play_rounds(phones, [("Ada", "Ada 30, Ben 30, Cleo 21, Dev 8, Esme 1")])
    everyone_sees("Ada and Ben share the crown!")
    host.sees("Cleo Jack", ".coronation")

    host.tap(host[".menu summary"])
    host.tap("Print shop")
    hats = pypdfium2.PdfDocument(host.download("Print hats 5 sheets", server))
    roles = ["KING", "PRINCE", "KNIGHT", "SQUIRE", "JESTER"]
    assert all(
        r in page.get_textpage().get_text_range() for r, page in zip(roles, hats, strict=True)
    )


def test_a_game_with_no_scripts_at_all(new_phone, table):
    phone = new_phone(java_script_enabled=False).open(table.page).be("Ben")
    phone.tap("Start", "#start-court")
    phone.draw("Ben", "K")
    phone.tap("Set the ranks by hand")
    for name in ("Esme", "Dev", "Cleo", "Ben"):
        phone.tap(name)
    phone.sees("Esme takes the throne!")
    phone.tap("End the game")
    phone.tap("Another game")
    phone.tap("Normal")
    for points in ("12", "21"):
        phone.cell(3, 1).click()
        phone["#points"].fill(points)
        phone.tap("OK")
    phone.sees("Cleo scored 21, not 12")
