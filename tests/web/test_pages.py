import html
import io
import re

import pytest
import zxingcpp
from bs4 import BeautifulSoup
from PIL import Image

from tests.support.phone import Phone, words
from tests.support.tables import ApiTable


@pytest.fixture
def host(app):
    return Phone(app)


@pytest.fixture
def table(host):
    return host.start_table("Ada Ben Cleo Dev Esme")


@pytest.fixture
def phones(app, table):
    return {
        player["name"]: Phone(app).be(table, player["name"]) for player in table.state["players"]
    }


def offers(answer):
    buttons = BeautifulSoup(answer.text, "html.parser").select("#notices button")
    return {button.text: button["value"] for button in buttons}


def test_a_refused_list_of_names_is_not_lost(host):
    answer = host.post("/", names="Ada, <Ben>; ada")
    assert answer.status_code == 422
    assert "Ada is on the list twice" in words(answer)
    assert ">Ada, &lt;Ben&gt;; ada</textarea>" in answer.text


@pytest.mark.parametrize(
    ("changes", "browsed", "shown"),
    [
        ({"host": "0.0.0.0"}, "localhost:8420", "http://192.168.1.20:8420"),
        ({"host": "0.0.0.0"}, "pi.local:8420", "http://pi.local:8420"),
        ({"public_url": "https://games.example.org"}, "localhost", "https://games.example.org"),
    ],
)
def test_the_qr_code_holds_an_address_that_phones_reach(
    make_app, monkeypatch, changes, browsed, shown
):
    monkeypatch.setattr("companion.network.lan_addresses", lambda: ["192.168.1.20"])
    phone = Phone(make_app(**changes))
    table = ApiTable(phone, "A")
    png = phone.get(f"{table.page}/qr.png", headers={"Host": browsed}).data
    assert zxingcpp.read_barcodes(Image.open(io.BytesIO(png)))[0].text == shown + table.page


def test_each_player_is_told_what_to_give_to_whom(table, host, phones):
    table.court()
    assert phones["Esme"].prompt(table) == "You deal, starting with Ada."
    assert "Everyone gets 10 or 11 cards." in host.reads(table.page)
    table.step("deal")
    assert phones["Ada"].prompt(table) == "Give Esme your 2 weakest cards."
    assert phones["Esme"].prompt(table) == "Deal Ada 2 cards, face down."
    table.step("king_swap")
    assert {name: phone.prompt(table) for name, phone in phones.items()} == {
        "Ada": "Ben and Cleo swap cards.",
        "Ben": "Give Cleo your weakest card.",
        "Cleo": "Give Ben your strongest card.",
        "Dev": "Keep your cards.",
        "Esme": "Ben and Cleo swap cards.",
    }


def test_the_board_shows_who_changes_seat_and_hat(table, host):
    table.do("style", player="Esme", queenly=True)
    table.court().hand("Esme Ben Cleo Dev")
    shown = host.reads(table.page)
    assert "The crown passes from Ada to Esme!" in shown
    assert "Esme Queen Take Ada’s seat and hat." in shown
    assert "Ben Prince Stay where you are. Longest reign" in shown


def test_house_rules_work_show_and_are_remembered(table, host, phones):
    host.tap(table, "type=start;kind=court", **{"rule.king_gets": "best", "rule.confirm": "both"})
    table.do("order", players="Ada Ben Cleo Dev Esme")
    table.step("deal")
    assert phones["Esme"].prompt(table) == "Give Ada your 2 strongest cards."
    assert "A swap is confirmed by both sides" in host.reads(table.page)
    assert "King’s swap Ada Esme Prince’s swap Ben Cleo" in phones["Ada"].reads(table.page)
    for player in (1, 5):
        phones["Ada"].tap(table, f"type=confirm_swap;hand=1;step=king_swap;player={player}")
    log = host.reads(f"{table.page}/log")
    assert "Ada confirmed the King’s swap Ada" in log
    assert "vouched for Esme in the King’s swap Ada" in log
    table.do("end")
    assert 'value="best" checked' in host.get(f"{table.page}/start/court").text


def test_play_again_keeps_the_rules_and_the_forfeit_is_shown(table, host):
    forfeit = "Sing; 100% loud | a=b & <i>"
    table.start("jester", mode="pacifist", forfeit=forfeit).round("", jester="Ben")
    assert f"Forfeit: {forfeit}" in host.reads(table.page)
    table.do("end")
    table.do("leave", player="Dev")
    again = re.search(r'value="(type=start[^"]+)"', host.get(table.page).text)[1]
    host.tap(table, html.unescape(again))
    assert (table.game["rules"]["forfeit"], table.game["rules"]["rounds"]) == (forfeit, 3)


def test_a_form_that_is_sent_again_counts_once(table, host):
    table.start("jester")
    seen = host.seen(table)
    for _ in range(2):
        host.tap(table, "type=score", seen=seen, turn="round=1;player=1;was=", points=" 12 ")
        assert table.state["version"] == 2
    table.undo()
    host.tap(table, "type=score", seen=seen, turn="round=1;player=1;was=", points="12")
    assert table.column("total")["Ada"] == 0


@pytest.mark.parametrize("do", ["type=jester;round=1;player=1", "type=end"])
def test_a_stale_screen_never_reaches_the_next_game(table, host, do):
    table.start("jester")
    seen = host.seen(table)
    table.do("end")
    assert host.tap(table, "type=start;kind=court", seen="0.0.0").status_code == 409
    before = table.start("jester").state
    assert host.tap(table, do, seen=seen).status_code == 409
    assert table.state == before


def test_two_values_give_a_choice(table, host):
    table.start("jester").round("Ada 12")
    answer = host.tap(table, "type=score", turn="round=1;player=1;was=", points="21")
    assert "the table has 12, and you entered 21" in words(answer)
    assert table.column("total")["Ada"] == 12
    host.tap(table, offers(answer)["Use 21"])
    assert table.column("total")["Ada"] == 21


def test_an_impossible_score_is_kept_and_offers_a_deck(table, host):
    table.start("jester").round("Ada 300")
    answer = host.tap(table, "type=score", turn="round=1;player=2;was=", points="50")
    assert 'name="points" value="50"' in answer.text
    host.tap(table, offers(answer)["Add a deck"])
    assert (table.game["rules"]["decks"], table.column("total")["Ben"]) == (2, 50)


def test_a_clashing_name_offers_thats_me(app, table):
    guest = Phone(app)
    answer = guest.tap(table, "type=add_player", name=" BEN", claim="1")
    assert 'name="name" value=" BEN"' in answer.text
    guest.tap(table, offers(answer)["That’s me"])
    assert 'data-me="2"' in guest.get(table.page).text
    newcomer = Phone(app)
    newcomer.tap(table, "type=add_player", name="Ben K", claim="1")
    assert 'data-me="6"' in newcomer.get(table.page).text


def test_the_log_says_who_did_what(table, host, phones, monkeypatch):
    monkeypatch.setattr("companion.web.routes.history.ENTRIES_A_PAGE", 3)
    table.start("jester")
    phones["Ben"].tap(table, "type=score;round=1;player=1;points=12")
    phones["Cleo"].tap(table, "type=score;round=1;player=1;points=21;was=12")
    table.do("add_player", name="Zed")
    table.undo()
    phones["Dev"].tap(table, "type=undo;of=3")
    latest, earlier = (host.reads(f"{table.page}/log{until}") for until in ("", "?until=3"))
    assert re.search(r"Undone: Round 1: Ada scored 21, not 12 Dev · \d{4}-", latest)
    assert "Zed joined undone Someone" in latest
    assert "Ada scored 21, not 12 undone Cleo" in earlier
    assert "Ada scored 12 Ben" in earlier


def test_names_stay_text_on_every_page(host):
    names = ["<script>x</script>", '"><csrf><gap>', "{{ 7*7 }} %(name)s"]
    table = ApiTable(host, *names).start("scorepad", name="<b>bold</b>", rounds=1)
    host.be(table, names[0])
    for name in names:
        table.do("score", round=1, player=name, points=1)
    paths = ["", "/players", "/sheet", "/hat", "/log", "/chronicle", "/chronicle/1", "/fame"]
    for path in [*paths, "/seating", "/events"]:
        answer = host.get(table.page + path)
        assert names[0] in words(answer), path
        assert not re.search("<script>x|<b>bold|<csrf|<gap", answer.text), path


def test_the_rules_open_at_the_part_that_applies(table, host):
    table.court(joker="unbeatable").step("deal")
    assert host.get(f"{table.page}/rules").location == f"{table.page}/rules/court#king_swap"
    shown = host.reads(f"{table.page}/rules/court")
    assert "The King’s swap Now" in shown
    assert "takes the box. Your house rule" in shown
    assert "this is our reading" in shown


def test_the_referee_knows_the_house_rule(table, host):
    question = "referee?table=5,JOKER&play%2B=8"
    assert "Yes! What lies under the joker counts" in host.reads(f"/{question}")
    table.court(joker="unbeatable")
    assert "No. By your house rule" in host.reads(f"{table.page}/{question}")


def test_a_hand_tapped_in_for_the_swap_is_kept_nowhere(table, phones, rooms):
    table.court()
    before = rooms.by_code(table.code)
    answer = phones["Cleo"].post(f"{table.page}/swap", hand="2,2,3,3,4,4,5,5,K,9", **{"hand+": "A"})
    assert "Give A to Ben" in words(answer)
    assert answer.headers["Cache-Control"] == "no-store"
    assert "Set-Cookie" not in answer.headers
    assert rooms.by_code(table.code) is before


def test_the_chronicle_is_paged(table, host, monkeypatch):
    monkeypatch.setattr("companion.web.routes.history.GAMES_A_PAGE", 2)
    for winner in ("Ben", "Ben", "Ada", "Cleo", "Ben"):
        table.court().hand(winner)
        table.do("end")
    first = host.get(f"{table.page}/chronicle")
    assert re.findall(r"chronicle/(\d)", first.text) == ["5", "4"]
    assert re.findall(r"chronicle/(\d)", host.get(f"{table.page}/chronicle?until=3").text) == [
        "3",
        "2",
    ]
    assert 'aria-label="Place in each hand: Ada 1' in host.get(f"{table.page}/chronicle/3").text
    assert "1 Ben 5 3 60%" in host.reads(f"{table.page}/fame")


def test_settings_lead_back_only_to_our_own_pages(host):
    for back, location in (("/t/ABC", "/t/ABC"), ("//example.com", "/"), ("/\\example.com", "/")):
        assert host.post("/settings", language="en", back=back).location == location


@pytest.mark.parametrize("rules", [{"kind": "court", "confirm": "both"}, {"kind": "jester"}])
def test_a_live_update_is_the_pages_own_board_without_its_token(app, table, host, phones, rules):
    viewers = [Phone(app), host, phones["Ada"], phones["Esme"]]
    start = {"kind": rules.pop("kind"), "rules": rules}
    for action, fields in (
        ("start", start),
        ("app_draw", {}),
        ("step", {"hand": 1, "step": "deal"}),
    ):
        for phone in viewers:
            page = phone.get(table.page).text
            update = phone.get(f"{table.page}/events").text.partition("data: ")[2].strip()
            page = re.sub(r'(name="csrf_token" value=")[^"]+', r"\1", page)
            # A page aims the card keys at its own player, for a phone without scripts.
            assert update.replace(" checked", "") in page.replace(" checked", "")
            assert ("<form" in update) == ('name="csrf_token" value=""' in update)
        table.send(action, **fields)


def test_a_long_sheet_is_paged_and_a_correction_stays_on_its_page(host):
    table = ApiTable(host, *(f"P{number}" for number in range(20))).start("scorepad")
    for number in range(1, 25):
        for player in range(1, 21):
            table.do("score", round=number, player=player, points=number)

    def shown(query):
        text = host.get(f"{table.page}/{query}").text
        rounds = re.findall(r"Round </span>(\d+)", text)
        return int(rounds[0]), int(rounds[-1]), re.findall(r'href="\?until=(\d+)"', text)

    assert shown("sheet") == shown("sheet?until=0") == shown("chronicle/1") == (16, 25, ["15", "0"])
    assert shown("sheet?until=15") == (6, 15, ["5", "0"])
    assert shown("sheet?until=5") == (1, 5, ["1", "15"])
    assert shown("sheet?until=-3") == (1, 1, ["1", "11"])
    page = f"{table.page}/sheet?until=15"
    assert "?round=7&amp;player=2&amp;was=7&amp;until=15" in host.get(page).text
    fields = {"do": "type=score", "turn": "round=7;player=2;was=7", "seen": host.seen(table)}
    assert host.post(page, points="70", **fields).location == page
    assert "was=70&amp;until=15" in host.get(f"{table.page}/events?view=sheet&until=15").text
    table.do("clear_score", round=3, player=2, was=3)
    assert shown("sheet") == (15, 24, ["14", "0", "3"]), "a blank is pointed to, not jumped to"


@pytest.mark.parametrize("path", ["/chronicle/9", "/fame/99", "/print/proclamation.pdf"])
def test_a_missing_page_of_a_table_leads_back_and_does_not_blame_the_code(table, host, path):
    answer = host.get(table.page + path)
    assert answer.status_code == 404 and "changed the code" not in words(answer)
    assert BeautifulSoup(answer.text, "html.parser").select(f"main a[href='{table.page}']")
    assert "changed the code" in words(host.get(f"/t/AAAAAAAA{path}"))


def test_a_stale_form_is_sent_again_to_its_whole_address(table, host):
    address = f"{table.page}/names?me=1&q=a%26b"
    stale = host.post(address, csrf_token="stale", do="type=i_am;player=2")
    assert BeautifulSoup(stale.text, "html.parser").select_one("main form")["action"] == address
