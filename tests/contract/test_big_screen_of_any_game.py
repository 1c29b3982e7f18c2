from tests.contract import toys
from tests.support.phone import Phone
from tests.support.tables import ApiTable


def test_a_game_without_a_screen_of_its_own_gets_standings_a_chart_and_a_coronation(release):
    phone = Phone(release(toys.Partners))
    table = ApiTable(phone, "A B C D").start("partners", target=30)
    watch = phone.request("GET", f"{table.api}/access", headers=table.as_host)[1]["watch"]
    table.round("A 5, B 20, C 5, D 0")
    shown = phone.reads(watch)
    assert ("Running totals" in shown, "Total 1 B & D 20 2 A & C 10" in shown) == (True, True)
    table.round("A 10, B 1, C 10, D 2")
    assert "Long live A and C! A King C King" in phone.reads(watch)
