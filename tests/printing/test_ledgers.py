"""The prints of games that come only when they are wanted."""

from companion.printing.kit import ITEMS, PrintOrder


def layouts(item, **order):
    return [sheet["layout"] for sheet in ITEMS[item].sheets(PrintOrder("http://x", **order))]


def test_the_kit_grows_only_by_games_that_the_table_has_played():
    usual, played = layouts("kit"), layouts("kit", house_rules={"spades": {}})
    assert "ledger" not in usual
    assert sorted(played) == sorted([*usual, "ledger", "rules"])
    assert layouts("rules", kind="hearts") == ["rules"]


def test_a_ledger_is_for_those_who_are_in_the_running_game():
    order = PrintOrder("http://x", 7, kind="oh_hell", running="oh_hell", seated=tuple("ABCDEF"))
    (sheet,) = ITEMS["scoresheet"].sheets(order)
    assert len(sheet["groups"]) == 6
    assert "".join(sheet["facts"]) == "876543212345678"
