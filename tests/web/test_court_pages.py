"""The pages of King's Court follow its house rules."""

from itertools import product

import pytest
from bs4 import BeautifulSoup

from tests.support.phone import Phone, words

NAMES = ["Ada", "Ben", "Cleo", "Dev", "Esme", "Finn", "Gus", "Hana", "Ivo", "Jo"]
ELEVEN = "5,K,4,9,9,A,2,10,Q,7,4"


@pytest.fixture
def host(app):
    return Phone(app)


@pytest.fixture
def seat(host):
    def seated(players=5, **rules):
        table = host.start_table(" ".join(NAMES[:players])).court(**rules)
        host.be(table, "Ada")
        return table

    return seated


def soup(answer):
    return BeautifulSoup(answer.text, "html.parser")


def test_several_squires_are_numbered(seat, host):
    rows = soup(host.get(seat(7).page)).select(".seats i")
    assert [row.text for row in rows][2:] == ["Knight", *(f"Squire {n}" for n in "123"), "Jester"]
    assert [each.text for each in soup(host.get(seat(7).page)).select(".seats text")] == list("123")
    assert soup(host.get(seat(5).page)).select(".seats i")[3].text == "Squire"


def test_steps_that_go_together_are_all_shown_in_the_chosen_titles(seat, host):
    table = seat(steps="together", swaps="president")
    table.do("style", player="Ada", queenly=True)
    page = soup(host.get(table.page))
    assert [each.text for each in page.select("#steps button")] == [
        "Cards dealt · Queen’s swap · Prince’s swap"
    ]
    assert [each.text[:15] for each in page.select("#step li")] == [
        *("Esme deals the ", "Esme gives Ada ", "Dev gives Ben t")
    ]
    assert "Give Ben your strongest card." in page.select(".seats li")[3].text
    assert "Keep your cards." in page.select(".seats li")[2].text


def test_a_second_deck_is_offered_when_it_would_let_someone_in(seat, host):
    table = seat(8)
    assert not soup(host.get(table.page)).select("#second-deck")
    table.do("add_player", name="Nina")
    assert soup(host.get(table.page)).select("#second-deck")
    table.step("deal")
    assert "After this hand, a second deck" in host.reads(table.page)


def test_the_deck_that_made_room_is_not_kept_for_a_smaller_party(seat, host, rooms):
    table = seat(8)
    table.do("add_player", name="Nina")
    host.tap(table, soup(host.get(table.page)).select_one("#second-deck")["value"])
    assert "Nina" in table.ranked
    table.do("end")
    assert rooms.by_code(table.code).table.rules_again["court"]["decks"] is None


def test_a_half_played_hand_is_listed_and_equals_show_their_average(seat, host):
    table = seat(4)
    table.hand("Ada Dev Cleo")
    table.hand("Ben")
    table.do("end")
    for path in ("", "/chronicle/1"):
        page = host.reads(table.page + path)
        assert "Hand 2 Ben (not finished)" in page
        assert "Dev average finish 2.0" in page


def test_points_are_on_the_rows_and_beside_each_hand(seat, host):
    table = seat(3, scoring="points")
    table.hand("Ben Ada")
    page = soup(host.get(table.page))
    assert [each.text for each in page.select(".reign b")] == ["2", "1", "0"]
    assert page.select_one("#hands").text.split()[2:] == ["Ben", "+2,", "Ada", "+1,", "Cleo", "+0"]


@pytest.mark.parametrize(
    ("rules", "query", "told"),
    [
        ({"top_card": "two"}, "table=A&play=2", "Yes! 2 is higher than A."),
        ({"decks": 2}, "play=5,5,5,5,5,5,5,5", "Yes! The table is empty"),
        ({"decks": 2}, "table=JOKER,JOKER,JOKER&play=JOKER", "Yes! A single joker"),
        ({"decks": 2}, "table=9,9,9,9,9&play=9,9,9,9,9", "2 decks have only 8 of the card 9"),
        ({"revolution": True}, "play=5,5,5,5", "lead this. This turns the order round!"),
        ({"revolution": True}, "table=9&play=5&turned=on", "Yes! The order is turned, so 5"),
        ({"revolution": True}, "table=9&play=9&turned=on", "No. The order is turned, and 9"),
        ({"revolution": True}, "table=2&play=JOKER&turned=on", "Yes! A single joker"),
        ({"revolution": True}, "table=9,9,9,9&play=5,5,5,5", "than 9. Four alike turn the"),
        ({}, "table=9&play=5&turned=on", "No. 5 is not higher than 9."),
        ({}, "play=5,5,5,5", "lead this. Start"),
    ],
)
def test_the_referee(seat, host, rules, query, told):
    assert told in host.reads(f"{seat(**rules).page}/referee?{query}")


@pytest.mark.parametrize(
    ("rules", "player", "told", "marked"),
    [
        ({}, 1, "Give 2 4 to Esme", ["4", "2"]),
        ({"top_card": "two"}, 1, "Give 4 4 to Esme", ["4", "4"]),
        ({"swaps": "president"}, 1, "but you may give any two.", ["4", "2"]),
        ({"swaps": "president"}, 3, "Only the top two and the last two swap.", []),
        ({"swaps": "president", "top_card": "two"}, 4, "Give 2 to Ben", ["2"]),
        ({"swaps": "president"}, 5, "Give A K to Ada", ["K", "A"]),
        ({"swaps": "none"}, 1, "Nobody swaps cards.", []),
        ({"decks": 2}, 1, "11 of 22 cards", []),
    ],
)
def test_the_swap_helper(seat, host, rules, player, told, marked):
    answer = host.post(f"{seat(**rules).page}/swap", hand=ELEVEN, player=player)
    assert told in words(answer)
    assert [card["value"] for card in soup(answer).select(".marked")] == marked


@pytest.mark.parametrize(
    ("rules", "said", "unsaid"),
    [
        ({}, "Stop when you like.", "Your house rule"),
        ({"decks": 2}, "all four jokers", "the other joker"),
        ({"top_card": "two"}, "Joker 2 A K", "4 3 2"),
        ({"swaps": "none"}, "Nobody swaps cards.", "The King’s swap"),
        ({"swaps": "president"}, "gets any two back", "Squires keep their hand"),
        ({"scoring": "points", "target": 30}, "reaches 30 points", "Stop when you like"),
        ({"hands": 5}, "ends after hand 5", "Stop when you like"),
        ({"revolution": True}, "low cards beat high ones", "like any other"),
        ({"full_table": "rotate"}, "waited longest", "waits for a free one"),
    ],
)
def test_the_rules_page(seat, host, rules, said, unsaid):
    page = host.reads(f"{seat(**rules).page}/rules/court")
    assert (said in page, unsaid in page) == (True, False)


@pytest.mark.parametrize(
    ("swaps", "top_card"), list(product(["court", "president", "none"], ["ace", "two"]))
)
def test_the_lessons_last_question(seat, host, swaps, top_card):
    lesson = f"{seat(swaps=swaps, top_card=top_card).page}/learn/court"
    page = soup(host.get(f"{lesson}?step=3"))
    (right,) = page.select("input.right + label")
    weakest_first = ["2", "4", "9", "Q", "A"] if top_card == "ace" else ["4", "9", "Q", "A", "2"]
    expected = weakest_first[:2] if swaps == "court" else weakest_first[-2:]
    assert {card.text.strip() for card in right.select("b")} == set(expected)
    assert ("a 2 is high" in host.reads(f"{lesson}?step=aloud")) == (top_card == "two")


@pytest.mark.parametrize(
    ("players", "said"), [(3, "A Squire swaps with nobody."), (5, "Only the top two")]
)
def test_whoever_keeps_their_hand_in_president_is_told_why(seat, host, players, said):
    table = seat(players, swaps="president")
    assert said in host.reads(f"{table.page}/swap?player={players // 2 + 1}")


def test_those_who_wait_or_have_left_keep_their_figures(seat, host):
    table = seat(8, full_table="rotate", scoring="points")
    table.hand(" ".join(NAMES[:7]))
    table.steps()
    for name in NAMES[8:]:
        table.do("add_player", name=name)
    table.go_out(" ".join(NAMES[1:8]))
    table.do("leave", player="Ben")
    rows = [" ".join(row.text.split()) for row in soup(host.get(table.page)).select(".seats li")]
    assert rows[8:] == ["Ada number 1 in linePoints 7 1 win", "Ben left earlyPoints 13 1 win"]


def test_the_swap_helper_lists_ones_own_player_and_then_those_who_swap(seat, host):
    table = seat(8)
    host.be(table, "Esme")
    page = soup(host.get(f"{table.page}/swap?player="))
    names = " ".join(each.text for each in page.select(".swap-who b"))
    assert names == "Esme Ada Ben Cleo Hana Dev Finn Gus"


def test_play_again_keeps_the_queue_and_so_does_an_import(host):
    table = host.start_table(" ".join("ABCDEFGHIJKLMN")).start("court", full_table="rotate")
    host.be(table, "A")
    table.do("order", players=list(range(1, 13)))
    table.hand("B C D E F G H I J K L")
    table.do("end")
    table.do("add_player", name="O")
    host.tap(table, soup(host.get(table.page)).select_one("#again button")["value"])
    assert (table.game["number"], table.game["queue"]) == (2, [14, 1, 15])
    assert table.waiting == "B C D E F G H I J K L M"
    export = host.get(f"{table.page}/export.json").data
    status, copy = host.request("POST", "/api/imports", data=export, mimetype="application/json")
    assert (status, copy["game"]["queue"]) == (201, [14, 1, 15])


def test_without_scripts_the_card_keys_are_for_oneself_and_then_for_those_with_no_phone(app, host):
    table, guest = host.start_table("Ada Ben Cleo Dev").start("court"), Phone(app)
    host.be(table, "Ada")
    guest.be(table, "Dev")

    def aimed_at(phone):
        return [each["id"] for each in soup(phone.get(table.page)).select("[data-slot][checked]")]

    assert (aimed_at(host), aimed_at(guest)) == (["card-1"], ["card-4"])
    table.do("draw", player="Dev", attempt=1, card="K")
    assert aimed_at(guest) == ["card-2"]
