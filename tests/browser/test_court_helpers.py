"""What the referee and the swap helper do in place, beyond giving their answer."""

from playwright.sync_api import expect

from tests.support.in_view import out_of_view


def test_the_cards_to_give_are_marked_in_the_hand_while_the_advice_holds(new_phone):
    phone = new_phone().open("/swap?rank=king")
    for card in ("9", "3", "K", "3", "3"):
        phone.tap(phone[f"#hand-{card}"])
    phone.tap("That’s all")
    expect(phone[".held .marked .face"]).to_have_text(["3", "3"])
    phone.tap(phone["#hand-2"])
    expect(phone[".held .marked"]).to_have_count(0)


def test_the_referee_is_told_of_a_revolution(new_phone, table):
    phone = new_phone(size=(390, 664)).open(table.court(revolution=True).page).keep_score()
    phone.open(f"{table.page}/referee?table=9&play=5").sees("5 is not higher than 9.")
    phone.tap(phone["[name=turned]"])
    phone.sees("The order is turned, so 5 beats 9.")
    assert out_of_view(phone, ".deck button, #advice") == []


def test_the_referee_points_to_the_switch_and_keeps_it_for_the_hand(new_phone, table):
    phone = new_phone(size=(390, 664)).open(table.court(revolution=True).page).keep_score()
    referee = f"{table.page}/referee?table=9,9,9,9&play=5,5,5,5"
    phone.open(referee).sees("is the switch right?")
    phone.tap(phone["[name=turned]"])
    phone.sees("so 5 beats 9.")
    phone.open(referee).sees("so 5 beats 9.")
    table.hand("Ben Ada Cleo Dev")
    phone.tap(phone["[data-name=play] .held button"].last)
    expect(phone["[name=turned]"]).not_to_be_checked()
    phone.open(referee).sees("5 is not higher than 9.")
    expect(phone["[name=turned]"]).not_to_be_checked()
