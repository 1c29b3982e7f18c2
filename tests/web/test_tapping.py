"""What the server does for a person's tap, and what it tells each person."""

import pytest
from bs4 import BeautifulSoup

from companion.store import log
from companion.web.rendering.assets import STAMP
from tests.support.machine import on_both_databases  # noqa: F401
from tests.support.phone import Phone


@pytest.fixture
def host(app):
    return Phone(app)


@pytest.fixture
def table(host):
    return host.start_table("Ada Ben Cleo Dev Esme")


def score(phone, table, player, points, was="", number=1, **fields):
    turn = f"round={number};player={table.id(player)};was={was}"
    fields = {"tap": f"tap {table.state['version']}", **fields}
    return phone.tap(table, "type=score", script=True, turn=turn, points=points, **fields)


def ways_out(answer):
    buttons = BeautifulSoup(answer.json["notice"], "html.parser").select("button")
    assert [each for each in buttons if "main" in each.get("class", ())] == buttons[:1]
    return {button.text: button.get("value") for button in buttons}


def test_a_tap_counts_once_by_its_own_id_and_not_by_what_it_says(host, table):
    seen = host.seen(table.start("scorepad"))
    for number, (points, was) in enumerate([(5, ""), (7, 5), (5, 7), (7, 5), (7, 5)]):
        score(host, table, "Ada", points, was, seen=seen, tap=min(number, 3))
    assert (table.column("total")["Ada"], table.state["version"]) == (7, 5)


def test_an_undo_may_name_a_tap_and_takes_back_no_other(host, table):
    score(host, table.start("scorepad"), "Ada", 99, tap="slip")
    table.round("Ben 3")
    undo = {"script": True, "of_tap": "slip"}
    assert host.tap(table, "type=undo;of=0", tap="first", **undo).status_code == 409
    table.undo()
    for _ in range(2):
        assert host.tap(table, "type=undo;of=0", tap="second", **undo).status_code == 200
    assert (table.waiting, table.state["undoable"]) == ("Ada Ben Cleo Dev Esme", 1)


def test_five_twos_are_the_slip_of_whoever_tapped_them(host, table):
    table.start("jester").round("Ada 45")
    answer = score(host, table, "Ben", 10, cards="2,2,2,2,2")
    assert list(ways_out(answer)) == ["Enter it again", "Add a deck"]
    assert "Ada" not in answer.json["error"]


def test_400_for_40_is_questioned_with_any_number_of_decks(host, table):
    table.start("jester")
    assert list(ways_out(score(host, table, "Ada", 400))) == ["Enter it again", "Add a deck"]
    table.do("add_deck", decks=2)
    asked = score(host, table, "Ada", 400)
    assert asked.json["error"] == "That is a lot for one round. Is it right?"
    host.tap(table, ways_out(asked)["Yes, it is right"])
    assert table.column("total")["Ada"] == 400
    assert score(host, table, "Ada", 400, was=400).status_code == 200, "it is asked once"
    table.round("Ben 200")  # and a program never


@pytest.mark.parametrize(("earlier", "status"), [("Ada 45, Ben 30, Cleo 12", 422), ("Ada 4", 200)])
def test_the_score_pad_goes_by_its_own_scores(host, table, earlier, status):
    table.start("scorepad").round(earlier)
    assert score(host, table, "Dev", 400).status_code == status
    assert score(host, table, "Esme", 140).status_code == 200


def test_an_offer_of_two_actions_is_refused_whole(host, table):
    table.start("jester").round("Ada 300")
    offer = ways_out(score(host, table, "Ben", 50))["Take away the 300 of Ada"]
    table.round("Ben 5")
    before = table.state
    assert (host.tap(table, offer).status_code, table.state) == (409, before)


def test_an_offer_of_two_actions_is_written_whole(host, table, monkeypatch):
    offer = ways_out(score(host, table.start("jester"), "Ada", 400))["Add a deck"]
    before, append = table.state, log.append

    def crash_on_the_score(connection, room, entry):
        assert entry.action.type_name() != "score"
        return append(connection, room, entry)

    with monkeypatch.context() as patch:
        patch.setattr(log, "append", crash_on_the_score)
        assert host.tap(table, offer, tap="both").status_code == 500
    assert table.state == before
    for _ in range(2):
        assert host.tap(table, offer, tap="both").status_code == 303
    assert (table.game["rules"]["decks"], table.state["version"]) == (2, 3)
    assert host.tap(table, "type=end|type=undo;of=4").status_code == 400


def test_a_saved_score_is_removed_only_on_purpose(host, table):
    table.start("scorepad").round("Ada 12")
    answer = score(host, table, "Ada", "", was=12)
    assert table.column("total")["Ada"] == 12
    host.tap(table, ways_out(answer)["Remove the score"])
    assert table.waiting.startswith("Ada")


def test_asking_whether_a_tap_fits_writes_nothing(host, table):
    table.start("scorepad").round("Ada 12")
    assert "has 12" in score(host, table, "Ada", 15, just_asking=1).json["error"]
    assert score(host, table, "Ada", 12, just_asking=1).json == {"fits": None}
    assert "Save it now" in score(host, table, "Ben", 15, just_asking=1).json["fits"]
    assert table.state["version"] == 2


def test_play_again_keeps_an_added_deck_and_two_taps_start_one_game(app, host, table):
    table.start("jester", mode="pacifist").do("add_deck", decks=2)
    table.do("end")
    again = BeautifulSoup(host.get(table.page).text, "html.parser").select_one("#again button")
    seen = host.seen(table)
    for phone in (host, Phone(app)):
        assert phone.tap(table, again["value"], seen=seen).status_code == 303
    assert (table.game["number"], table.game["rules"]["decks"]) == (2, 2)
    for another in ("type=start;kind=court", "type=start;kind=jester"):
        assert host.tap(table, another, seen=seen).status_code == 409


def test_saying_who_you_are_comes_first_and_alone(app, table):
    table.court().steps()
    page = BeautifulSoup(Phone(app).get(table.page).text, "html.parser")
    sent = {button["value"].partition(";")[0] for button in page.select("#board button")}
    assert (sent, page.select("#pad:not([hidden])")) == ({"type=i_am", "type=add_player"}, [])


def test_those_who_leave_are_explained(app, host, table):
    table.court().hand("Ben Ada Cleo Dev")
    table.do("leave", player="Ben")
    assert "Ben won the hand but left the table, so Ada takes the throne." in host.reads(table.page)
    table.do("return", player="Ben")
    table.step("deal")
    table.do("leave", player="Dev")
    assert host.prompt(table) == "New ranks! Esme deals again."
    table.steps()
    table.do("leave", player="Ada")
    cleo = Phone(app).be(table, "Cleo")
    assert cleo.prompt(table) == "Put aside the cards of Ada."
    table.go_out("Cleo")
    assert cleo.prompt(table) == "You finished in place 1."
    table.go_out("Ben")
    assert host.prompt(table).startswith("Esme deals")


def test_each_phone_is_told_its_own_situation(app, table):
    ada = Phone(app).be(table, "Ada")
    table.court(confirm="both").step("deal")
    table.do("confirm_swap", hand=1, step="king_swap", player="Ada")
    assert ada.prompt(table) == "Done. Waiting for Esme."
    table.do("add_player", name="Finn")
    finn = Phone(app).be(table, "Finn")
    assert finn.prompt(table) == "You join the next hand."
    table.do("end")
    table.do("leave", player="Finn")
    table.start("jester", mode="pacifist").do("leave", player="Ada")
    assert ada.prompt(table) == "You are sitting out."
    table.round("Ben 1, Cleo 2, Dev 3, Esme 4", jester="Ben")
    for name in ("Ada", "Finn"):
        table.do("return", player=name)
    assert ada.prompt(table) == "You missed a round, so you join the next game."
    assert finn.prompt(table) == "You join the next game."


def test_a_ninth_player_waits_for_a_seat(app, host):
    table = host.start_table("A B C D E F G H").court()
    table.do("add_player", name="I")
    assert Phone(app).be(table, "I").prompt(table) == "You get the next free seat."


def test_correcting_an_older_hand_says_that_the_ranks_stay(host, table):
    table.court().hand("Ada Ben Cleo Dev")
    table.do("finish", hand=1, place=1, player="Ben", was=1)
    assert "stay as they are" not in host.reads(table.page)
    table.hand("Ada Ben Cleo Dev")
    assert "1 Ben 2 Ada 3 Cleo 4 Dev 5 Esme" in host.reads(f"{table.page}/fix?n=1")
    table.do("finish", hand=1, place=1, player="Cleo", was=2)
    assert "The ranks of this hand stay as they are." in host.reads(table.page)


def test_ranks_set_by_hand_show_no_cards(host, table):
    table.start("court").draws("Ada 2, Ben K")
    table.do("order", players="Ada Ben Cleo Dev Esme")
    assert 'class="card"' not in host.get(table.page).text


def test_the_joker_is_translated(app, table):
    table.start("court").draws("Ada JOKER")
    table.do("draw", player="Ada", attempt=1, card="K", was="JOKER")
    told = Phone(app, language="es").reads(f"{table.page}/log")
    assert (told.count("Comodín"), "JOKER" in told) == (2, False)


def test_a_page_from_before_an_upgrade_is_told_to_reload(host, table):
    stream = f"{table.page}/events?view=table&have=x"
    assert host.get(stream).text.startswith("event: gone")
    assert host.get(f"{stream}&scripts={STAMP}").text.startswith("event: board")


def test_whoever_loses_a_score_to_an_offer_is_told(host, table):
    table.start("jester").round("Ada 300")
    host.tap(table, ways_out(score(host, table, "Ben", 50))["Take away the 300 of Ada"])
    assert "data-news hidden>Round 1: the 300 of Ada was cleared" in host.get(table.page).text


def test_thats_me_stays_on_offer(app, table):
    fields = {"name": "ben", "claim": 1, "just_asking": 1, "tap": "x"}
    assert "That’s me" in ways_out(Phone(app).tap(table, "type=add_player", script=True, **fields))
