from playwright.sync_api import expect

from tests.support.in_view import out_of_view


def test_a_sum_opens_again_as_it_was_typed(phone, table):
    table.start("scorepad")
    phone.tap("Enter my score")
    for key in ("1", "2", "Plus", "5", "Decimal point", "5", "Minus", "3"):
        phone.tap(key, "#pad")
    phone.sees("= 14.5", "#pad")
    phone.tap("OK", "#pad")
    phone.sees("Ada scored 14.5")
    phone.tap(phone.cell(1, 1))
    expect(phone["#points"]).to_have_value("12+5.5-3")
    for key in ("Plus", "1", "OK"):
        phone.tap(key, "#pad")
    phone.sees("Ada scored 15.5, not 14.5")


def test_a_round_in_which_one_player_scored(new_phone, table):
    table.start("scorepad")
    phone = new_phone(size=(390, 664)).open(table.page).be("Ada")
    phone.taps = 0
    phone.tap(phone.cell(3, 1))
    phone.score("Cleo", 45)
    assert out_of_view(phone, ".sheet th b, #rest button, .keys button") == []
    phone.settled()
    phone.tap("The rest scored 0")
    phone.sees("Ada Round 2", "#pad label")
    assert (phone.taps, table.column("total")["Cleo"], table.game["round"]) == (2 + 3, 45, 2)


def test_the_rest_scored_0_waits_for_a_typed_number(new_phone, table):
    table.start("scorepad").round("Ada 180")
    phone = new_phone().open(table.page).keep_score()
    phone.type(45)
    phone.tap("The rest scored 0")
    phone.sees("First tap OK", "#news")
    assert table.waiting == "Ben Cleo Dev Esme"


def test_either_partner_enters_their_sides_score(new_phone, table):
    table.do("start", kind="scorepad", players="Ada Ben Cleo Dev", sides=[[1, 3], [2, 4]])
    cleo, dev = (new_phone().open(table.page).be(name) for name in ("Cleo", "Dev"))
    for phone, side, points in ((cleo, "Ada and Cleo", 4), (dev, "Ben and Dev", 1)):
        phone.open(table.page).score(side, points)
        expect(phone["#pad"]).to_be_hidden()
    cleo.sees("Round 2")
    assert table.column("total") == {"Ada": 4, "Cleo": 4, "Ben": 1, "Dev": 1}


def test_a_tie_is_played_on_and_then_settled_by_choosing(phone, table):
    table.start("scorepad", target=200).round("Ada 205, Ben 205, Cleo 90, Dev 0, Esme 0")
    phone.tap("Play one more round")
    phone.settled()
    table.round("Ada 1, Ben 1, Cleo 1, Dev 1, Esme 1")
    phone.sees("share the crown")
    phone.tap("Choose the winners")
    phone.page.get_by_label("Ben (206)").check()
    phone.tap("Save")
    phone.sees("Long live Ben!")


def test_a_mark_for_thousands_is_explained_and_nothing_typed_is_lost(phone, table):
    table.start("scorepad")
    phone.tap("Enter my score")
    for key in ("1", "Decimal point", "2", "5", "0", "OK"):
        phone.tap(key, "#pad")
    phone.sees("For thousands, type 1250", "#notices")
    expect(phone["#points"]).to_have_value("1.250")
    phone.tap("Use 1250")
    phone.sees("Ada scored 1250")
    expect(phone["#pad label b"]).to_have_text("Ben")
