import pytest
from bs4 import BeautifulSoup

from tests.support.phone import Phone, words


@pytest.fixture
def host(app):
    return Phone(app)


@pytest.fixture
def table(host):
    table = host.start_table("Ada Ben Cleo")
    host.be(table, "Ada")
    return table


def select(phone, path, selector):
    return BeautifulSoup(phone.get(path).text, "html.parser").select(selector)


def test_the_chooser_works_as_a_plain_form(host, table):
    def choose(label):
        (button,) = select(host, f"{table.page}/players", f"#player-1 [aria-label='{label}']")
        return host.tap(table, button["value"])

    for label in ("Pink", "Fish"):
        assert choose(label).status_code == 303
    # Ben has the fish on a dark shield.
    assert table.state["arms"][0] == {
        "player": 1,
        "colour": "pink",
        "picture": "fish",
        "pale": True,
    }
    assert "Ben has that shield. Pick another." in words(choose("Dark shield"))


def test_new_arms_show_on_every_page_and_in_earlier_games(app, host, table):
    table.court().hand("Ada Ben")
    table.do("end")
    table.start("scorepad")
    table.do("arms", player="Ada", colour="brown", picture="tower")
    tower = ".arms.c9 use[href$='#a9']"
    for page in ("players", "seating", "hat", "log", "chronicle", "chronicle/1", "fame", "host"):
        assert select(host, f"{table.page}/{page}", tower), page
    assert select(Phone(app), table.page, f"#who {tower}")


def test_the_log_opens_with_a_player_whose_joining_was_undone(host, table):
    table.do("add_player", name="Typo")
    table.undo()
    assert len(select(host, f"{table.page}/log", ".log .arms")) == 2


def test_only_the_phones_own_player_has_a_chooser(host, table):
    assert len(select(host, f"{table.page}/players", ".paints")) == 1
    assert select(host, f"{table.page}/players", "#player-1 .paints")


@pytest.mark.parametrize(("label", "part"), [("shield", "picture"), ("colour", "colour")])
def test_someone_elses_arms_step_through_every_choice(host, table, label, part):
    worn = []
    for _ in range(10):
        step = f"#player-2 button:-soup-contains('Another {label}')"
        (button,) = select(host, f"{table.page}/players", step)
        assert host.tap(table, button["value"]).status_code == 303
        worn.append(table.state["arms"][1][part])
    assert len(set(worn)) == 10


def test_only_a_winners_hat_celebrates(app, host, table):
    winner = Phone(app).be(table, "Ben")
    table.start("scorepad").round("Ada 1, Ben 9, Cleo 5")
    table.do("end")
    assert len(select(winner, f"{table.page}/hat", ".party, [data-moment=crown]")) == 2
    assert not select(host, f"{table.page}/hat", ".party, [data-moment]")


def test_a_game_that_ended_with_no_crown_has_no_places_on_the_hat(host, table):
    table.start("jester").round("Ada 9")
    table.do("end")
    assert "Well played! Ada Total" in host.reads(f"{table.page}/hat")
    assert not select(host, f"{table.page}/hat", ".party, [data-moment]")


def test_the_hat_shows_the_result_of_each_game(host, table):
    def hat():
        return host.reads(f"{table.page}/hat")

    table.court().hand("Ada Ben")
    assert "Place" not in hat()
    table.do("end")
    assert "King Ada Place 1 Longest reign 1 Wins 1 Long live Ada!" in hat()
    table.start("scorepad").round("Ada -40, Ben 5, Cleo 9")
    table.do("end")
    assert "Place 3 Ada Total -40 Long live Cleo!" in hat()
    table.start("jester").round("Ada 50, Ben 5, Cleo 9", jester="Ada")
    table.round("Ben 1, Cleo 2", jester="Ben")
    assert "Ghost King Ada Place 1 Total 50" in hat()


def test_the_hat_has_no_result_for_a_game_that_was_missed_or_not_played(app, host, table):
    table.court().do("end")
    assert not select(host, f"{table.page}/hat", "#result")
    table.court().hand("Ada Ben")
    table.do("end")
    table.do("add_player", name="Dev")
    assert "Dev No hat yet Long live Ada!" in Phone(app).be(table, "Dev").reads(f"{table.page}/hat")
