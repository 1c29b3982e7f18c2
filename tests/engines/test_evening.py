import pypdfium2

from tests.engines.phone import wait_for
from tests.support.tables import ApiTable


def pairs(text):
    return [pair.split() for pair in text.split(", ")]


def play_kings_court(host, guest, table):
    host.tap("Start", "#start-court")
    for name, card in pairs("Ada 9, Cleo 9, Dev 2, Esme 5"):
        host.sees(name, "card-keys")
        host.tap(card, "#deck")
    guest.sees("5", "#drawn")
    guest.tap("Q", "#deck")
    host.sees("Q", "#drawn")
    # Another phone's card made the tie, so this phone's keys wait to be aimed.
    host.find("#drawn div > label", "Ada").click()
    for name, card in pairs("Ada 3, Cleo A"):
        host.sees(name, "card-keys")
        host.tap(card, "#deck")
    guest.sees("Ben takes the throne!")
    assert table.ranked == "Ben Cleo Ada Esme Dev"

    for step in ("Cards dealt", "King’s swap", "Prince’s swap"):
        host.tap(step, "#steps")
    for name in ("Dev", "Ada", "Cleo", "Esme"):
        host.tap(name, "#finishers")
    guest.sees("The crown passes from Ben to Dev!")
    assert table.ranked == "Dev Ada Cleo Esme Ben"

    host.tap("Dev", "#finishers")
    host.tap("Ada", "#question")
    guest.sees("The crown passes from Ben to Ada!")
    assert table.ranked == "Ada Dev Cleo Esme Ben"
    host.tap("End the game")
    guest.sees("Long live Ada!", "#prompt")


def play_kill_the_jester(host, guest, table):
    host.tap("Another game")
    host.find("#start-jester .choices").click()
    rounds = host.find("#setup [name='rule.rounds']")
    rounds.clear()
    rounds.send_keys("1")
    host.tap("Pacifist")
    host.tap("Cleo", "#ask")
    host.score("Ada", "12")
    host.tap("Cards", "#pad")
    host.score("Cleo", ["K", "7", "10"])
    host.tap("Cards", "#pad")
    host.score("Dev", "0")
    host.score("Esme", "3")
    host.sees("3", "#sheet tr:has(#name-5) td")
    assert table.column("total") == {"Ada": 12, "Ben": 0, "Cleo": 27, "Dev": 0, "Esme": 3}

    # The count opens with its cards, so a forgotten one is added to them.
    host.tap_cell(table.id("Cleo"), 1)
    host.score("Cleo", "5")
    guest.sees("32", "#sheet")
    guest.tap("Enter my score")
    guest.score("Ben", "45")
    for phone in (host, guest):
        phone.sees("Ben King", ".coronation")
    assert table.column("total") == {"Ada": 12, "Ben": 45, "Cleo": 32, "Dev": 0, "Esme": 3}


def keep_score_and_undo(host, guest, table):
    host.tap("Another game")
    host.tap("Start", "#start-scorepad")
    host.score("Ada", "-8")
    host.score("Cleo", "400")
    guest.sees("400", "#sheet")
    assert table.column("total")["Cleo"] == 400
    host.find("#undo button").click()
    guest.sees("Ada", "#undo")
    assert table.column("total")["Cleo"] == 0
    host.score("Cleo", "40")
    guest.sees("40", "#sheet")
    assert table.column("total") == {"Ada": -8, "Ben": 0, "Cleo": 40, "Dev": 0, "Esme": 0}


def ask_the_referee(phone):
    phone.tap("Menu")
    phone.tap("Can I play this?", ".menu")
    phone.tap("9", "[data-name=table] .deck")
    phone.tap("K", "[data-name=play] .deck")
    phone.sees("Yes!", "#advice")
    phone.tap("4", "[data-name=play] .deck")
    phone.sees("No.", "#advice")


def print_the_hats(phone, server):
    phone.tap("Menu")
    phone.tap("Print shop", ".menu")
    phone.tap("Print hats 5 sheets")
    sent = server.data / "sent.pdf"
    wait_for(sent.exists, lambda: "The browser asked for no PDF")
    hats = pypdfium2.PdfDocument(sent.read_bytes())
    for role, page in zip(["KING", "PRINCE", "KNIGHT", "SQUIRE", "JESTER"], hats, strict=True):
        assert role in page.get_textpage().get_text_range()


def test_a_whole_evening(server, new_phone):
    host, guest = new_phone(), new_phone()
    host.find("#names").send_keys("Ada, Ben, Cleo, Dev, Esme")
    host.tap("Start a table")
    host.sees("Pick a game.")
    table = ApiTable(server, code=host.driver.current_url.rpartition("/")[2])
    guest.find("#code").send_keys(table.code)
    guest.tap("Join")
    guest.tap("Ben", "#who")
    guest.sees("Ben", "#you")

    play_kings_court(host, guest, table)
    play_kill_the_jester(host, guest, table)
    keep_score_and_undo(host, guest, table)
    ask_the_referee(guest)
    print_the_hats(host, server)


def test_each_kind_of_fault_is_noticed(new_phone):
    phone = new_phone().open("/faulty")
    wait_for(
        lambda: {fault.split(":")[0] for fault in phone.faults} == {"error", "rejection", "policy"},
        lambda: phone.faults,
    )
    phone.run("localStorage.removeItem('faults')")
