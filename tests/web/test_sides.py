"""A side that has one score is named as one, wherever that score is spoken of."""

import html
import re

import pytest

from tests.support.phone import Phone, words
from tests.support.tables import ApiTable

SIDES = [[1, 3], [2, 4]]


@pytest.fixture
def phone(app):
    return Phone(app)


@pytest.fixture
def table(phone):
    table = ApiTable(phone, "Ada Ben Cleo Dev")
    phone.be(table, "Ada")
    table.do("start", kind="scorepad", sides=SIDES)
    table.round("Cleo 4, Dev 3")
    return table


def offered(page, label):
    return html.unescape(re.search(f'value="([^"]+)"[^>]*>{label}<', page.text)[1])


def test_undo_names_the_side_but_the_dealer_alone(phone, table):
    assert "Undo Round 1: Ben & Dev scored 3" in phone.reads(table.page)
    table.do("set_start", player="Cleo", points=7)
    assert "Undo Ada & Cleo starts with 7" in phone.reads(table.page)
    table.do("set_dealer", round=2, player="Ada")
    said = phone.reads(table.page)
    assert "Undo Round 2: Ada deals" in said
    assert "Ada and Cleo Ada deals" in said


def test_refusals_name_the_side(phone, table):
    assert "Round 1, Ada & Cleo:" in table.send("score", round=1, player=3, points=5)[1]["error"]
    table.round("Ada 1")
    assert "There is no score for Ben & Dev." in words(phone.tap(table, "type=end"))


def test_an_earlier_game_is_corrected_by_its_own_sides(phone, table):
    table.do("end")
    table.do("start", kind="scorepad", sides=[[1, 2], [3, 4]])
    page = f"{table.page}/chronicle/1"
    assert "Ada and Cleo Round 1" in phone.reads(f"{page}?round=1&player=1&was=4")
    score = {"type": "score", "round": 1, "player": 1, "points": 5, "was": 4}
    table.do("amend", number=1, action=score)
    assert "Round 1: Ada & Cleo scored 5, not 4" in phone.reads(page)


def test_a_bid_stays_a_player_s_own(phone, table):
    table.do("end")
    table.start("spades").do("bid", round=1, player="Ben", tricks=3)
    for name in ("Cleo", "Dev", "Ada"):
        table.do("bid", round=1, player=name, tricks=3)
    table.do("took", round=1, player="Ben", tricks=2)
    assert "Undo Round 1: Ben took 2" in phone.reads(table.page)


def test_the_big_screen_has_a_line_for_each_side(phone, table):
    watch = phone.request("GET", f"{table.api}/access", headers=table.as_host)[1]["watch"]
    table.round("Dev 2")
    assert "Total 1 Ben & Dev 5 2 Ada & Cleo 4" in phone.reads(watch)
    assert phone.get(watch).text.count("Score entered") == 1


def test_marked_thousands_can_correct_a_side_s_score_in_one_more_tap(phone, table):
    turn = "type=score;round=1;player=1;was=4"
    refused = phone.tap(table, "fill=true", turn=turn, points="1,250")
    assert 'value="1,250"' in refused.text
    phone.tap(table, offered(refused, "Use 1250"))
    assert table.column("total")["Cleo"] == 1250


def test_the_log_the_news_and_the_starting_scores_name_the_side(phone, table):
    table.do("set_start", player="Cleo", points=7)
    board = phone.reads(table.page)
    assert board.count("Ada & Cleo starts with 7") == 2
    assert "Ada & Cleo starts round 1 with 7." in board
    assert "Round 1: Ben & Dev scored 3" in phone.reads(f"{table.page}/log")
    assert "Ben & Dev 0" in phone.reads(f"{table.page}/starts")
