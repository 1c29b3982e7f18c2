import random

import pytest
from bs4 import BeautifulSoup

from companion.games.registry import GAMES
from tests.support.crowds import crowded_table
from tests.support.phone import Phone, words
from tests.support.stranger import Stranger
from tests.support.tables import ApiTable

ADD = "type=add_player"
PAGES = "/players /games /sheet /hat /who /seating /more-games /print /screen /log /invite /names"


@pytest.fixture
def host(app):
    return Phone(app)


@pytest.fixture
def table(host):
    table = host.start_table("Ada Ben Cleo Dev")
    host.be(table, "Ada")
    return table


def soup(answer):
    return BeautifulSoup(answer.text, "html.parser")


def button(answer, label):
    return soup(answer).select_one(f"button:-soup-contains('{label}')")["value"]


def here(table):
    return [player["name"] for player in table.state["players"] if player["present"]]


def under_players(phone, table, do, **fields):
    return phone.post(f"{table.page}/players", do=do, seen=phone.seen(table), **fields)


def started(host, answer):
    assert answer.status_code == 303
    return ApiTable(host, code=answer.location.removeprefix("/t/"))


def test_the_home_page_asks_only_where_there_is_doubt(host):
    assert here(started(host, host.post("/", names="A, B and C"))) == ["A", "B", "C"]
    text = "West, Ada\r\nNorth, <Ben>"
    asked = host.post("/", names=text)
    assert "Ada West <Ben> North Start with 2 players" in words(asked)
    assert soup(asked).select_one("textarea").text == text
    chosen = button(asked, "Start with 4")
    assert host.post("/", names=f"{text}\nEast, Cleo", reading=chosen).status_code == 422
    table = started(host, host.post("/", names=text, reading=chosen))
    assert here(table) == ["West", "Ada", "North", "<Ben>"]


def test_a_list_under_players_takes_one_undo(host, table):
    table.do("leave", player="Ben")
    under_players(host, table, ADD, name="1. ada\r\n2. Esme\r\n3. ben")
    assert here(table) == ["Ada", "Ben", "Cleo", "Dev", "Esme"]
    assert "Undo Esme and Ben have joined" in host.reads(table.page)
    table.undo()
    assert here(table) == ["Ada", "Cleo", "Dev"]


def test_a_doubt_under_players_offers_each_reading_and_keeps_the_text(host, table):
    text = '"a;b|c=d, e"\nTom and Jerry'
    asked = under_players(host, table, ADD, name=text)
    assert soup(asked).select_one("textarea").text == text
    under_players(host, table, button(asked, "2 players"))
    assert here(table)[4:] == ["a;b|c=d, e", "Tom and Jerry"]


def test_a_refused_list_adds_nobody_and_is_kept(host, table):
    text = "Esme\n" + "x" * 31
    refused = under_players(host, table, ADD, name=text)
    assert "is too long" in words(refused)
    assert (soup(refused).select_one("textarea").text, len(here(table))) == (text, 4)


def test_programs_and_ones_own_name_are_taken_literally(app, table):
    table.do("add_player", name="1. E, F")
    Phone(app).tap(table, ADD, name="G and H", claim="1")
    assert here(table)[4:] == ["1. E, F", "G and H"]
    assert here(ApiTable(Phone(app), "A, B", "• C")) == ["A, B", "• C"]


def test_a_table_is_listed_with_its_name_its_code_and_its_last_date(app, host, table):
    under_players(Phone(app), table, "type=name_table", name="<Friday>")
    table.do("record", title="Rummy", at="2025-03-06", results=[{"player": 1, "points": 3}])
    shown = f"<Friday> {table.code[:4]}-{table.code[4:]} Last played: 2025-03-06"
    assert shown in host.reads("/")
    assert soup(host.get(table.page)).title.text.startswith("<Friday>")
    assert all("<Friday>" in host.reads(table.page + path) for path in ("/invite", "/screen"))
    refused = under_players(host, table, "type=name_table", name="x" * 41)
    assert soup(refused).select_one("#naming[open] [name=name]")["value"] == "x" * 41


def test_two_names_are_merged_into_the_one_that_is_chosen(app, host, table):
    table.do("add_player", name="Cleo K")
    guest = Phone(app).be(table, "Cleo K")
    likeliest = soup(host.get(f"{table.page}/names/5")).select_one(".roll-call a")
    keep = button(host.get(likeliest["href"]), "Keep Cleo")
    assert keep == "type=merge_players;player=3;into=5"
    for _ in range(2):
        sent = host.post(likeliest["href"], do="type=merge_players;player=5;into=3")
        assert sent.location == f"{table.page}/players"
    assert here(table) == ["Ada", "Ben", "Cleo", "Dev"]
    assert soup(guest.get(table.page)).select_one("#you").text.strip() == "Cleo"


def test_a_merge_or_a_removal_is_refused_in_words(host, table):
    table.start("scorepad").round("Ada 1, Ben 2")
    page = f"{table.page}/names/1"
    merge = host.post(f"{page}?other=2", do="type=merge_players;player=1;into=2")
    assert "both played in game 1" in words(merge)
    assert "Ada has played" in words(host.post(page, do="type=remove_player;player=1"))


def test_a_phone_whose_player_was_removed_can_say_who_it_is(host, table):
    host.post(f"{table.page}/names/1", do="type=remove_player;player=1")
    assert soup(host.get(table.page)).select_one("#masthead")["href"].endswith("/who")
    assert "Ben" in soup(host.be(table, "Ben").get(table.page)).select_one("#you").text


def open_every_page(host, table, kind):
    for path in ("", "/host", f"/start/{kind}", *PAGES.split()):
        assert host.get(table.page + path, follow_redirects=True).status_code == 200, path


@pytest.mark.parametrize("kind", GAMES)
def test_the_pages_after_a_winner_was_merged_away(app, kind):
    stranger = Stranger(app, kind, random.Random(1))
    host, table = stranger.phone, stranger.table
    for _ in range(25):
        stranger.go_on()
        if not stranger.running:
            break
    table.do("end")
    winner = host.get(f"{table.api}/games").json["games"][0]["winners"][0]
    host.be(table, table.name(winner))
    hat = soup(host.get(f"{table.page}/hat")).select_one("#result").text
    table.do("add_player", name="Esme")
    table.do("leave", player="Esme")
    table.do("merge_players", player=winner, into=5)
    open_every_page(host, table, kind)
    assert soup(host.get(f"{table.page}/hat")).select_one(".party #result").text == hat
    assert host.tap(table, button(host.get(table.page), "Play again")).status_code == 303
    assert "Esme" in table.column("place")


def test_play_again_keeps_the_players_and_sides_of_a_name_that_was_merged(host, table):
    table.do("add_player", name="Esme")
    table.do("add_player", name="Finn")
    table.do("start", kind="scorepad", players=[1, 2, 3, 4], sides=[[1, 2], [3, 4]])
    table.round("Ada 5, Cleo 3")
    table.do("end")
    table.do("merge_players", player="Ada", into=5)
    host.tap(table, button(host.get(table.page), "Play again"))
    table.round("Ben 7, Cleo 1")
    assert table.column("total") == {"Ben": 7, "Esme": 7, "Cleo": 1, "Dev": 1}


@pytest.mark.parametrize("kind", GAMES)
def test_the_pages_after_someone_who_was_dealt_in_was_removed(host, table, kind):
    table.start(kind)
    status, _ = table.send("remove_player", player="Ada")
    assert status == (422 if kind == "spades" else 200), "only Spades keeps the seat"
    open_every_page(host, table, kind)
    table.do("end")
    table.do("remove_player", player="Ben")
    open_every_page(host, table, kind)


def test_the_pages_of_a_table_with_no_players(host):
    table = host.start_table("Ada")
    table.do("remove_player", player="Ada")
    open_every_page(host, table, "spades")
    assert "No players yet" in host.reads("/")


def test_absent_names_stay_out_of_the_way_and_are_found(app, host):
    few, many = (crowded_table(host, "Ada Ben Cleo Dev Esme", away) for away in (0, 145))
    for path in ("", "/who", "/players", "/seating", "/start/scorepad", "/host", "/print"):
        lean, crowded = (host.get(table.page + path).text for table in (few, many))
        assert "Guest" not in crowded
        assert len(crowded) < len(lean) + 500
    names = f"{many.page}/names"
    assert "Page 8 of 8" in host.reads(f"{names}?page=99")
    found = f"{names}?q=GUÉST+77"
    assert host.post(found, do=button(host.get(found), "Come back")).status_code == 303
    assert "Guest 77 is here" in host.reads(found)
    asked = under_players(host, many, ADD, name="guest 9")
    under_players(host, many, button(asked, "Bring Guest 9 back"))
    assert here(many)[5:] == ["Guest 9", "Guest 77"]
    under_players(host, many, f"type=leave;player={many.id('Guest 9')}")
    assert "Guest 9 away" in host.reads(f"{many.page}/players")
    guest, own = Phone(app), f"{names}?me=1&q=123"
    assert guest.post(own, do=button(guest.get(own), "That’s me")).location == many.page
    assert "Guest 123" in guest.reads(many.page)


def test_an_absent_name_that_looks_like_a_list_is_offered_back(host, table):
    table.do("add_player", name="West, Esme")
    table.do("leave", player=5)
    assert "Bring West, Esme back" in words(host.tap(table, ADD, name="west, esme"))


def test_renaming_a_name_that_has_gone_says_so(host, table):
    table.do("remove_player", player="Ben")
    answer = host.post(f"{table.page}/names/2", do="type=rename;player=2;was=Ben", name="Benno")
    assert "not at this table" in words(answer)


def test_a_merge_or_a_removal_that_a_game_forbids_is_not_offered(host, table):
    results = [{"player": 1, "points": 3}, {"player": 2, "points": 1}]
    table.do("record", title="Rummy", at="2025-03-06", results=results)
    page, game = f"{table.page}/names/1", f"{table.page}/chronicle/1"
    for path in (page, f"{page}?other=2"):
        shown = soup(host.get(path))
        assert not shown.select("[value*=remove_player], [value*=merge_players]")
        assert "Rummy · 2025-03-06" in " ".join(shown.find("a", href=game).text.split())
    links = [link["href"] for link in soup(host.get(page)).select(".roll-call a")]
    assert links == [f"{page}?other=3", f"{page}?other=4", game]
    assert button(host.get(f"{table.page}/names/3"), "Yes, remove")


def test_names_that_are_like_known_ones_are_asked_about(host, table):
    table.do("leave", player="Ben")
    asked = under_players(host, table, ADD, name="1. Ada ✅\n2. Bén +1\n3. Cleo (late)\n4. Esme")
    under_players(host, table, button(asked, "Yes, the same people"))
    assert here(table) == ["Ada", "Ben", "Cleo", "Dev", "Esme"]
    asked = under_players(host, table, ADD, name="Ada (gran)")
    assert soup(asked).select_one("[data-dismiss=settled]").text.strip() == "Yes, it is Ada"
    under_players(host, table, button(asked, "someone new"))
    assert here(table)[5:] == ["Ada (gran)"]
    assert "Yes, it is Ada Yes, it is Ada (gran)" in words(host.tap(table, ADD, name="Ada 👍"))


def test_a_name_that_was_merged_away_still_leads_to_its_player(app, host, table):
    table.do("add_player", name="Robert")
    table.do("merge_players", player="Robert", into=2)
    assert "Yes, it is Ben" in words(under_players(host, table, ADD, name="robert"))
    assert "Ben is here" in host.reads(f"{table.page}/names?q=robert")
    ben, other = Phone(app), Phone(app)
    ben.tap(table, button(ben.tap(table, ADD, name="Robert", claim="1"), "Yes, it is Ben"))
    form = soup(other.tap(table, ADD, name="Robert", claim="1")).select_one("#someone-new")
    other.post(table.page, **{field["name"]: field["value"] for field in form.select("[name]")})
    who = [soup(phone.get(table.page)).select_one("#you").text.strip() for phone in (ben, other)]
    assert who == ["Ben", "Robert"]


def test_a_search_finds_all_however_the_name_is_spelt(host):
    names = [f"{first} {last}" for first in "ABCDE" for last in ("O'Neil", "Müller", "Schmidt")]
    table = started(host, host.post("/", names="\n".join(names)))
    for search in ("O’Neil", "oneil", "mueller", "muller", "Schmitt"):
        assert len(soup(host.get(f"{table.page}/names?q={search}")).select(".roll-call li")) == 5
