"""What the boards of Hearts, Spades and Oh Hell say when someone has left."""

import re

import pytest

from tests.support.phone import Phone, words


@pytest.mark.parametrize(
    ("kind", "names", "said"),
    [
        ("hearts", "A B C", "Hearts needs 3 players. Wait until someone is back"),
        ("oh_hell", "A B C", "Oh Hell needs 3 players. Wait until someone is back"),
        ("spades", "A B C D", "C is away. Someone must play their cards"),
    ],
)
def test_the_board_says_what_to_do_about_an_empty_seat(app, kind, names, said):
    phone = Phone(app)
    table = phone.start_table(names).start(kind)
    phone.be(table, "A")
    assert said not in phone.reads(table.page)
    table.do("leave", player="C")
    assert said in phone.reads(table.page)


def test_the_rules_page_follows_the_house_rules(app):
    phone = Phone(app)
    table = phone.start_table("A B C").start("hearts", moon="self")
    assert "26 comes off your total" in phone.reads(f"{table.page}/rules/hearts")
    assert "everyone else gets 26" in phone.reads("/rules/hearts")


def test_partners_stay_together_on_the_sheet_of_a_game_without_places(app):
    phone = Phone(app)
    table = phone.start_table("A B C D").start("spades")
    phone.be(table, "A")
    table.do("end")
    rows = re.findall(r'<tr id="((?:row|side)-\d)"', phone.get(f"{table.page}/sheet").text)
    assert rows == ["row-1", "row-3", "side-1", "row-2", "row-4", "side-2"]


@pytest.mark.parametrize("typed", ["", "2.5", "three", "1,250"])
def test_a_mistyped_bid_is_not_called_a_score(app, typed):
    phone = Phone(app)
    table = phone.start_table("A B C D").start("spades")
    refused = phone.be(table, "B").tap(table, "", turn="type=bid;round=1;player=2", points=typed)
    assert "Type how many tricks, such as 3." in words(refused)
