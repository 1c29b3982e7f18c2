"""The start screen, the pages for players and house rules, and the question before an end."""

import pytest
from bs4 import BeautifulSoup

from tests.support.phone import Phone, words


def soup(answer):
    return BeautifulSoup(answer.text, "html.parser")


def crowd(app, count):
    phone = Phone(app)
    return phone, phone.start_table(" ".join(f"P{number}" for number in range(1, count + 1)))


def send(phone, address, page, button, **changes):
    """As a browser without scripts sends the form."""
    fields = {
        each["name"]: each.get("value", "on")
        for each in page.select("#setup input")
        if each.get("type") not in ("radio", "checkbox") or each.has_attr("checked")
    }
    (pressed,) = [b for b in page.select("#setup button:not(.unseen)") if b.text == button]
    return phone.client.post(address, data=fields | changes | {pressed["name"]: pressed["value"]})


def test_the_start_screen_offers_what_fits(app):
    phone, table = crowd(app, 2)
    page = soup(phone.get(table.page))
    assert "needs 3 players, not 2" in page.select_one("#start-court").text
    assert [bool(each.select("button")) for each in page.select(".game")[:3]] == [
        False,
        False,
        True,
    ]
    phone, table = crowd(app, 21)
    panel = soup(phone.get(table.page)).select_one("#start-jester")
    assert (panel.select_one(".main").text, panel.select("button")) == ("Choose who plays", [])


def test_four_of_eighteen_play_and_play_again(app):
    phone, table = crowd(app, 18)
    address = f"{table.page}/start/scorepad"
    page = soup(send(phone, address, soup(phone.get(address)), "Nobody yet"))
    assert "Tick who plays" in words(send(phone, address, page, "Start"))
    send(phone, address, page, "Start", **{f"player.{n}": "on" for n in (2, 3, 5, 7)})
    assert table.waiting == "P2 P3 P5 P7"
    assert phone.be(table, "P1").prompt(table) == "You are watching this game."
    phone.tap(table, soup(phone.get(table.page)).select_one("#deal-in")["value"])
    table.do("end")
    phone.tap(table, soup(phone.get(table.page)).select_one("#again button")["value"])
    assert (table.game["number"], table.waiting) == (2, "P1 P2 P3 P5 P7")


def test_if_all_are_ticked_so_is_someone_who_has_just_arrived(app):
    phone, table = crowd(app, 2)
    address = f"{table.page}/start/scorepad"
    page = soup(phone.get(address))
    table.do("add_player", name="New")
    assert [send(phone, address, page, "Start").status_code for _ in range(2)] == [303, 303]
    assert (table.waiting, table.game["number"]) == ("P1 P2 New", 1)


def test_president_rules_are_one_choice(app):
    phone, table = crowd(app, 5)
    address = f"{table.page}/start/court"
    page = soup(send(phone, address, soup(phone.get(address)), "President rules"))
    send(phone, address, page, "Start")
    chosen = {"top_card": "two", "swaps": "president", "first_hand_swaps": False}
    assert table.game["rules"].items() >= (chosen | {"scoring": "points"}).items()
    table.do("end")
    offer = soup(phone.get(f"{table.page}/games")).select_one("#start-court .choices b")
    assert offer.text.strip() == "President rules."


def test_a_refused_house_rule_stays_in_the_form(app):
    phone, table = crowd(app, 4)
    address = f"{table.page}/start/jester"
    typed = {"rule.decks": "nine", "rule.forfeit": "hop", "player.2": ""}
    answer = send(phone, address, soup(phone.get(address)), "Normal", **typed)
    assert "“Decks” must be a whole number from 1 to 4" in words(answer)
    assert ('value="nine"' in answer.text, 'value="hop"' in answer.text) == (True, True)
    assert len(soup(answer).select(".people :checked")) == 3


def test_enter_in_a_field_never_chooses_normal(app):
    phone, table = crowd(app, 3)
    enter = soup(phone.get(f"{table.page}/start/jester")).select_one("#setup button")["value"]
    assert "Tap Normal or Pacifist" in words(phone.tap(table, enter, **{"rule.rounds": ""}))
    phone.tap(table, enter, **{"rule.rounds": "3"})
    assert (table.game["rules"]["mode"], table.game["rules"]["rounds"]) == ("pacifist", 3)


def test_two_phones_change_different_rules_at_once(app):
    phone, table = crowd(app, 2)
    table.start("scorepad", name="A; b=c|d")
    address = f"{table.page}/house-rules"
    page = soup(phone.get(address))
    table.do("set_rules", rules={"target": 50, "name": "Golf"})
    send(phone, address, page, "Change the rules", **{"rule.wins": "lowest"})
    assert table.game["rules"].items() >= {"name": "Golf", "wins": "lowest", "target": 50}.items()
    assert "New house rules: The winner has the lowest total" in phone.reads(table.page)


def test_rules_for_a_game_that_has_given_way_to_another_change_nothing(app):
    phone, table = crowd(app, 3)
    table.start("scorepad")
    address = f"{table.page}/house-rules"
    page = soup(phone.get(address))
    table.do("end")
    table.start("scorepad")
    answer = send(phone, address, page, "Change the rules", **{"rule.wins": "lowest"})
    assert (answer.status_code, table.game["rules"]["wins"]) == (409, "highest")


def test_ending_in_mid_round_asks_first(app):
    phone, table = crowd(app, 3)
    table.start("scorepad").round("P1 10, P2 20, P3 0")
    table.round("P1 13")
    notice = soup(phone.tap(table, "type=end")).select_one("#notices")
    assert notice.p.text == "Round 2 is not finished. There is no score for P2 and P3."
    ways = notice.select(".row > *")
    assert [way.text for way in ways] == ["Count 0 for the rest", "Leave the round out", "Go back"]
    table.round("P2 1, P3 1")
    table.round("P3 2")
    assert "Round 3 is not finished" in words(phone.tap(table, ways[0]["value"]))
    for _ in range(3):
        table.undo()
    phone.tap(table, ways[0]["value"])
    assert phone.prompt(table) == "Long live P1!"


def test_ending_between_rounds_asks_nothing(app):
    phone, table = crowd(app, 1)
    table.start("scorepad").round("P1 10")
    assert (phone.tap(table, "type=end").status_code, table.game["over"]) == (303, True)


def titles(page):
    return [each.text for each in page.select(".game h2")]


def test_the_games_screen_has_the_royal_games_and_then_what_the_table_plays(app):
    phone, table = crowd(app, 4)
    assert titles(soup(phone.get(table.page))) == ["King’s Court", "Kill the Jester", "Score pad"]
    table.do("start", kind="scorepad", rules={"name": "Skat", "target": 9}, sides=[[1, 2], [3, 4]])
    table.do("end")
    table.start("hearts").do("end")
    page = soup(phone.get(f"{table.page}/games"))
    assert titles(page)[2:] == ["Hearts", "Skat", "Score pad"]
    assert "The usual rules." in page.select_one("#start-scorepad").text
    phone.tap(table, page.select(".game")[3].button["value"])
    assert (table.game["rules"]["target"], table.game["sides"]) == (9, [[1, 2], [3, 4]])


def test_every_named_set_up_is_offered_again_as_it_was_last_played(app):
    phone, table = crowd(app, 4)
    for number in range(12):
        table.start("scorepad", name=f"Game {number}").do("end")
    table.start("scorepad", name="golf", rounds=18).do("end")
    page = soup(phone.get(f"{table.page}/more-games"))
    played = [f"Game {number}" for number in range(11, -1, -1)]
    assert titles(page) == [
        "Hearts",
        "Spades",
        "Oh Hell",
        "golf",
        *played,
        "Rummy",
        "Euchre",
        "501",
    ]
    phone.tap(table, page.select(".game")[-2].button["value"])
    assert (table.game["rules"]["target"], table.game["sides"]) == (10, [[1, 3], [2, 4]])


def test_sides_are_chosen_with_the_players(app):
    phone, table = crowd(app, 5)
    euchre = soup(phone.get(f"{table.page}/more-games")).select(".game")[-3]
    assert "5 players don’t make 2 equal sides" in euchre.text
    address = euchre.select_one("a.main")["href"]
    changes = {"player.5": "", "side.2": "1", "side.3": ""}
    send(phone, address, soup(phone.get(address)), "Start", **changes)
    assert (table.game["rules"]["name"], table.game["sides"]) == ("Euchre", [[1, 2], [3], [4]])


def test_the_seating_gives_the_sides_of_whoever_is_ticked(app):
    phone, table = crowd(app, 7)
    address = soup(phone.get(f"{table.page}/more-games")).select_one("#start-spades a.main")["href"]
    unticked = {f"player.{player}": "" for player in (4, 6, 7)}
    send(phone, address, soup(phone.get(address)), "Start", **unticked)
    assert table.game["sides"] == [[1, 3], [2, 5]]


@pytest.mark.parametrize("name", [None, "Canasta"])
def test_play_again_asks_for_the_sides_once_others_have_come(app, name):
    phone, table = crowd(app, 4)
    table.do("start", kind="scorepad", rules={"name": name}, sides=[[1, 2], [3, 4]])
    table.round("P1 5, P3 3")
    table.do("end")
    table.do("add_player", name="Esme")
    table.do("add_player", name="Finn")
    address = soup(phone.get(table.page)).select_one("#again a.main")["href"]
    send(phone, address, soup(phone.get(address)), "Start", **{"side.5": "3", "side.6": "3"})
    assert (table.game["rules"]["name"], table.game["sides"]) == (name, [[1, 2], [3, 4], [5, 6]])


def test_decimals_are_shown_as_each_language_writes_them(app):
    phone, table = crowd(app, 2)
    table.start("scorepad")
    phone.tap(table, "fill=True", turn="type=score;round=1;player=1;was=", points="-7,5")
    german = Phone(app, language="de").be(table, "P1").reads(table.page)
    assert ("−7,5" in german, "7.5" in german, "−7.5" in phone.reads(table.page)) == (
        True,
        False,
        True,
    )


def test_uneven_sides_come_back_for_the_same_players_and_go_for_others(app):
    phone, table = crowd(app, 5)
    table.do("start", kind="scorepad", sides=[[3], [1, 2], [4], [5]])
    table.do("end")
    address = soup(phone.get(f"{table.page}/games")).select_one("#start-scorepad a")["href"]
    send(phone, address, soup(phone.get(address)), "Start")
    assert sorted(table.game["sides"]) == [[1, 2], [3], [4], [5]]
    table.do("end")
    table.do("add_player", name="New")
    phone.tap(
        table, soup(phone.get(f"{table.page}/games")).select_one("#start-scorepad button")["value"]
    )
    assert table.waiting == "P1 P2 P3 P4 P5 New" and "sides" not in table.game


def test_the_rules_fit_those_who_are_ticked(app):
    phone, table = crowd(app, 14)
    address = f"{table.page}/start/court"
    send(phone, address, soup(phone.get(address)), "Start")
    assert (table.game["rules"]["full_table"], len(table.game["queue"])) == ("rotate", 2)
    table.undo()
    unticked = {f"player.{number}": "" for number in range(5, 15)}
    send(phone, address, soup(phone.get(address)), "Start", **unticked)
    assert table.game["rules"].items() >= {"full_table": "wait", "decks": 1}.items()


def test_a_game_without_points_is_on_every_page(app):
    phone, table = crowd(app, 3)
    table.start("scorepad", name="Hanabi").do("crown", players="P1 P2")
    for page in ("", "/screen", "/chronicle"):
        assert "P1 and P2 share" in phone.reads(table.page + page)
    assert "P1 King P2 King" in phone.reads(f"{table.page}/chronicle/1")
    assert "Hanabi" in phone.reads(f"{table.page}/fame")
    assert phone.get(f"{table.page}/print/proclamation.pdf").data.startswith(b"%PDF")
