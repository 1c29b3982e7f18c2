"""What the boards say about a game that is over."""

import pytest
from bs4 import BeautifulSoup

from companion.games.registry import GAMES
from tests.printing.paper import pages
from tests.support.phone import Phone, words


@pytest.fixture
def phone(app):
    return Phone(app)


@pytest.mark.parametrize("kind", ["scorepad", "court"])
@pytest.mark.parametrize("view", ["", "/hat", "/screen"])
def test_a_struck_game_crowns_nobody(phone, kind, view):
    table = phone.start_table("A B C")
    phone.be(table, "A")
    if kind == "court":
        table.court().hand("A B")
    else:
        table.start(kind).round("A 5, B 1, C 1")
    table.do("end")
    table.do("strike", number=1)
    table.do("name_table", name="Fridays")
    answer = phone.get(table.page + view)
    assert "This game is struck out." in words(answer)
    assert "Long live" not in words(answer)
    assert not BeautifulSoup(answer.text, "html.parser").select("[data-moment=crown]")
    table.do("strike", number=1, struck=False)
    assert "Long live A!" in phone.reads(table.page + view)


def test_a_struck_tie_is_played_on_once_it_is_counted_again(phone):
    table = phone.start_table("A B")
    table.start("scorepad", rounds=1).round("A 5, B 5")
    table.do("strike", number=1)
    refused = BeautifulSoup(phone.tap(table, "type=play_on").text, "html.parser")
    phone.tap(table, refused.select_one("#notices button[name=do]")["value"])
    phone.tap(table, "type=play_on")
    assert table.waiting == "A B"


def test_the_big_screen_shows_a_new_title(phone):
    table = phone.start_table("A B")
    table.start("scorepad", rounds=1).round("A 5, B 1")
    table.do("relabel", number=1, title="Skat")
    assert "Skat" in phone.reads(f"{table.page}/screen")


def test_a_round_that_was_left_out_has_no_jester_and_no_forfeit(phone):
    table = phone.start_table("A B C")
    table.start("jester", mode="pacifist", rounds=3, forfeit="Sing")
    table.round("A 5, B 1, C 2", jester="A")
    table.round("A 4", jester="B")
    table.do("end", round=2)
    page = BeautifulSoup(phone.get(table.page).text, "html.parser")
    assert page.select_one("#chapter").text == "Round 1 of 3"
    assert not page.select(".moment.jester")
    assert [each.text for each in page.select(".jesters s")] == ["B"]


@pytest.mark.parametrize("is_over", [False, True])
def test_a_removed_name_leaves_its_side(phone, is_over):
    table = phone.start_table("A B Typo D")
    table.do("start", kind="scorepad", sides=[[1, 2], [3, 4]] if is_over else [[1, 2], [3], [4]])
    if is_over:
        table.do("end")
    table.do("remove_player", player="Typo")
    table.do("name_table", name="Fridays")
    for view in ("", "/sheet", "/screen", "/fix", "/starts", "/games", "/chronicle/1"):
        assert "Typo" not in phone.reads(table.page + view)


@pytest.mark.parametrize("kind", GAMES)
def test_a_game_opens_after_all_its_names_were_removed(phone, kind):
    table = phone.start_table("A B C D")
    table.start(kind).do("end")
    for name in "ABCD":
        table.do("remove_player", player=name)
    for view in ("", "/sheet", "/screen", "/chronicle", "/chronicle/1", "/print/proclamation.pdf"):
        assert phone.get(table.page + view).status_code == 200


def test_a_heading_of_three_words_takes_two_lines_on_the_proclamation(app):
    phone = Phone(app, language="fr")
    table = phone.start_table("A B C")
    table.court().hand("A B")
    table.do("end")
    (sheet,) = pages(phone.get(f"{table.page}/print/proclamation.pdf").data)
    letters = "".join(glyph.character for glyph in sheet.glyphs)
    first, second = (sheet.glyphs[letters.index(word)] for word in ("lus", "long"))
    assert first.bottom == pytest.approx(second.bottom, abs=0.1)


def test_a_result_is_changed_in_the_decimals_of_the_language(app):
    phone = Phone(app, language="fr")
    table = phone.start_table("A B")
    table.do("record", title="Golf", at="2026-01-03", results=[{"player": 1, "points": 12.5}])
    assert 'value="12,5"' in phone.get(f"{table.page}/chronicle/1/result").text
