"""The print page and its routes."""

import html
import logging
import re
from contextlib import ExitStack
from datetime import datetime, timedelta
from io import BytesIO
from uuid import uuid4

import pytest
from PIL import Image

from companion import network
from companion.app import close, create_app
from companion.games.registry import GAMES
from companion.printing.kit import ITEMS
from companion.printing.typesetter import MOST_JOBS, TYPESETTER
from companion.settings import Settings, owner_key
from companion.store import hosting
from companion.web.site import rooms
from tests.printing.paper import PAPERS, pages
from tests.printing.toy_games import Haunt, Snap

WIFI, CABLE = "http://192.168.1.20:8420", "http://10.0.0.7:8420"


@pytest.fixture
def browser(tmp_path, monkeypatch):
    monkeypatch.setattr(network, "lan_addresses", lambda: ["192.168.1.20", "10.0.0.7"])
    app = create_app(Settings(data=tmp_path))
    yield app.test_client()
    close(app)


class Party:
    def __init__(self, browser, *names):
        self.browser = browser
        state = browser.post("/api/tables", json={"players": names or ["Ada", "Bo", "Cy"]}).json
        self.code = state["code"]
        self.shop = f"/t/{self.code}/print"

    def act(self, kind, /, **fields):
        action = {"type": kind, "id": uuid4().hex, **fields}
        answer = self.browser.post(f"/api/tables/{self.code}/actions", json=action)
        assert answer.status_code == 200, answer.json

    def play_one_pacifist_round(self, *points):
        self.act("start", kind="jester", rules={"mode": "pacifist", "rounds": 1})
        self.act("jester", round=1, player=1)
        for player, score in enumerate(points, 1):
            self.act("score", round=1, player=player, points=score)


def sheets(response):
    assert (response.status_code, response.mimetype) == (200, "application/pdf")
    return pages(response.data)


def words(response) -> str:
    return html.unescape(response.text)


def send_wifi(browser, shop, **fields):
    token = re.search(r'name="csrf_token" value="([^"]+)"', browser.get(shop).text)[1]
    return browser.post(f"{shop}/tent.pdf", data={"csrf_token": token, **fields})


@pytest.mark.parametrize("at_a_table", [False, True])
def test_each_button_prints_as_many_sheets_as_it_says(browser, at_a_table):
    page = browser.get(Party(browser).shop if at_a_table else "/print").text
    buttons = re.findall(r'formaction="([^"]+)"([^>]*)>[^<]*<small>(\d+) sheet', page)
    assert {re.search(r"(\w+)\.pdf", address)[1] for address, _, _ in buttons} == set(ITEMS)
    for address, attributes, count in buttons:
        query = dict(re.findall(r'name="(\w+)" value="(\w+)"', attributes))
        assert len(sheets(browser.get(address, query_string=query))) == int(count), address


def test_previews_load_and_follow_the_choices(browser):
    def previews(query):
        return re.findall(r'<img [^>]*src="([^"]+)"', words(browser.get(f"/print?{query}")))

    coloured = previews("players=3")
    assert len(coloured) == len(ITEMS)
    assert all(browser.get(address).mimetype == "image/png" for address in coloured)
    first = browser.get(coloured[0])
    assert browser.get(previews("players=3&ink=outline")[0]).data != first.data
    again = browser.get(coloured[0], headers={"If-None-Match": first.headers["ETag"]})
    assert again.status_code == 304


@pytest.mark.parametrize(
    ("languages", "query", "paper"),
    [
        ("en-US,en;q=0.9", "", "letter"),
        ("es-MX", "", "letter"),
        ("de,en-US;q=0.7", "", "a4"),
        ("en-US", "paper=%20A4", "a4"),
        ("", "paper=Letter", "letter"),
    ],
)
def test_paper_follows_the_browser_unless_chosen(browser, languages, query, paper):
    headers = {"Accept-Language": languages}
    (page,) = sheets(browser.get(f"/print/cards.pdf?{query}", headers=headers))
    assert sorted(page.size) == pytest.approx(PAPERS[paper], abs=0.05)
    assert f'value="{paper}" selected' in browser.get(f"/print?{query}", headers=headers).text


def test_hats_count_the_players_asked_for_or_those_at_the_table(browser):
    assert len(sheets(browser.get("/print/hats.pdf?players=4&paper=a4"))) == 4
    assert len(sheets(browser.get(f"{Party(browser).shop}/hats.pdf"))) == 3


def test_one_hat_is_reprinted_with_a_name(browser):
    (page,) = sheets(browser.get("/print/hat.pdf?role=Ghost+King&name=+%23Zoë+"))
    assert "GHOST KING" in page.text and "#Zoë" in page.text


@pytest.mark.parametrize(
    ("address", "cause"),
    [
        ("/hats.pdf?players=0", "“players” must be a whole number from 1 to 200."),
        ("/hats.pdf?players=five", "“players” must be a whole number from 1 to 200."),
        ("/hats.pdf?players=²", "“players” must be a whole number from 1 to 200."),
        ("/hats.pdf?players=201", "from 1 to 200."),
        ("/hats.pdf?named=yes", "need a table"),
        ("/proclamation.pdf?offset=9999", "from -840 to 840."),
        ("/hats.pdf?paper=a3", "“paper” must be one of: a4, letter."),
        ("/hats.png?ink=gold", "“ink” must be one of"),
        ("/hat.pdf?role=pope", "“role” must be one of: king, queen"),
        ("/rules.pdf?kind=poker", "“kind” must be one of: court, jester"),
        ("/rules.pdf?kind=scorepad", "“kind” must be one of: court, jester"),
        ("/tent.pdf?address=http://elsewhere.test", f"must be one of: {WIFI}, {CABLE}."),
        ("/tent.pdf?network=a&password=b", "A password doesn’t belong in an address."),
        ("?paper=a3", "“paper” must be one of: a4, letter."),
    ],
)
def test_a_bad_option_is_refused_by_name(browser, address, cause):
    answer = browser.get(f"/print{address}")
    assert answer.status_code == 400 and cause in words(answer)


def test_a_new_game_prints_what_it_declares(browser, monkeypatch):
    monkeypatch.setitem(GAMES, "snap", Snap)
    (scores,) = sheets(browser.get("/print/scoresheet.pdf?kind=snap&players=2"))
    (rules,) = sheets(browser.get(f"{Party(browser).shop}/rules.pdf?kind=snap"))
    assert "2 snappers" in scores.text and "Two alike?" in rules.text
    assert "Two alike?" in sheets(browser.get("/print/rules.pdf"))[-1].text


def test_a_new_games_hats_get_a_place_on_the_page(browser, monkeypatch):
    monkeypatch.setitem(GAMES, "haunt", Haunt)
    page = words(browser.get("/print?players=3"))
    assert "Hats for a haunted house." in page and "kind=haunt&players=3" in page
    promised = re.search(r'name="kind" value="haunt">[^<]*<small>(\d+) sheets', page)[1]
    assert len(sheets(browser.get("/print/hats.pdf?kind=haunt&players=3"))) == int(promised) == 4


@pytest.mark.parametrize("item", ["rules.pdf", "rules.png"])
def test_what_a_game_does_not_print_is_refused(browser, monkeypatch, item):
    monkeypatch.setitem(GAMES, "haunt", Haunt)
    answer = browser.get(f"/print/{item}?kind=haunt")
    assert answer.status_code == 400 and "“kind” must be one of: court, jester" in words(answer)


def test_a_name_that_is_too_long_comes_back_to_be_shortened(browser):
    answer = browser.get("/print/hat.pdf", query_string={"name": "W" * 31, "role": "jack"})
    assert answer.status_code == 400 and "at most 30 characters" in answer.text
    assert f'value="{"W" * 31}"' in answer.text and 'value="jack" selected' in answer.text


def test_the_page_says_whose_name_becomes_a_line(browser):
    assert "has no font" not in browser.get(Party(browser).shop).text
    page = browser.get(Party(browser, "Ada", "<i>\U0010fffd").shop).text
    assert "has no font" in page
    assert re.findall("<bdi>(.*?)</bdi>", page) == ["&lt;i&gt;\U0010fffd"]


def test_the_score_sheet_and_the_rules_are_the_tables_own(browser):
    party = Party(browser, "Ada", "Bo", "Cy", "Dee")
    party.act("leave", player=4)
    party.act("start", kind="jester", rules={"forfeit": "tell a joke"})
    for page in sheets(browser.get(f"{party.shop}/scoresheet.pdf")):
        assert "Ada" in page.text and "Dee" not in page.text
    assert "tell a joke" in sheets(browser.get(f"{party.shop}/rules.pdf?kind=jester"))[0].text


def test_a_crowd_gets_a_row_each(browser):
    names = [f"Guest {number:02}" for number in range(25)]
    answer = browser.get(f"{Party(browser, *names).shop}/scoresheet.pdf?kind=court")
    assert re.findall(r"Guest \d\d", " ".join(page.text for page in sheets(answer))) == names


def test_the_tent_has_the_address_that_the_host_chose(browser):
    party = Party(browser)
    page = browser.get(party.shop).text
    assert f'value="{CABLE}"' in page
    for query, address in (({}, WIFI), ({"address": CABLE}, CABLE)):
        (tent,) = sheets(browser.get(f"{party.shop}/tent.pdf", query_string=query))
        assert {code.text for code in tent.codes()} == {f"{address}/t/{party.code}"}


def test_the_page_warns_of_an_address_that_no_phone_reaches(browser, monkeypatch):
    assert "can’t reach this address" not in browser.get("/print").text
    monkeypatch.setattr(network, "lan_addresses", list)
    assert "can’t reach this address" in browser.get("/print").text


def test_the_wifi_password_goes_on_the_tent_and_nowhere_else(browser, tmp_path, caplog):
    caplog.set_level(logging.DEBUG)
    answer = send_wifi(browser, Party(browser).shop, network="Cabin", password=" pine;cones")
    assert r"WIFI:S:Cabin;T:WPA;P: pine\;cones;;" in {c.text for c in sheets(answer)[0].codes()}
    assert answer.headers["Cache-Control"] == "no-store"
    assert "pine" not in caplog.text + str(answer.headers)
    assert not any(b"pine" in path.read_bytes() for path in tmp_path.rglob("*") if path.is_file())


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"network": "é" * 17, "password": "pine cones"}, "name. The most is 32 characters"),
        ({"network": "Cabin", "password": "pine cones" * 7}, "The most is 64 characters"),
        ({"network": " ", "password": "pine cones"}, "Type the network’s name"),
        ({"network": "Cabin"}, "Type the password again"),
    ],
)
def test_a_refused_wifi_form_keeps_all_but_the_password(browser, fields, cause):
    answer = send_wifi(browser, "/print", **fields)
    assert answer.status_code == 400 and cause in answer.text
    assert f'value="{fields["network"]}"' in answer.text and "pine" not in answer.text


def test_the_proclamation_is_of_the_latest_finished_game_unless_one_is_named(browser):
    party = Party(browser)
    assert browser.get(f"{party.shop}/proclamation.pdf").status_code == 404
    party.play_one_pacifist_round(31, 20, 10)
    party.play_one_pacifist_round(5, 44, 44)
    party.act("start", kind="court")
    party.act("rename", player=1, name="Adela")
    (latest,) = sheets(browser.get(f"{party.shop}/proclamation.pdf"))
    (first,) = sheets(browser.get(f"{party.shop}/proclamation.pdf?game=1"))
    assert "share the crown as King" in latest.text and "44" in latest.text
    assert "Adela is crowned King" in first.text and "31" in first.text
    for game, status in (("3", 404), ("4", 404), ("0", 400), ("last", 400)):
        assert browser.get(f"{party.shop}/result.png?game={game}").status_code == status


def test_every_game_has_a_result_to_print_and_to_share(browser):
    party = Party(browser)
    party.act("start", kind="court", rules={"first_hand_swaps": False})
    party.act("order", players=[1, 2, 3])
    party.act("step", hand=1, step="deal")
    party.act("finish", hand=1, place=1, player=3)
    party.act("end")
    party.act("start", kind="scorepad", rules={"name": "*Rummy*", "rounds": 1})
    for player in (1, 2, 3):
        party.act("score", round=1, player=player, points=-player)
    party.act("start", kind="court")
    party.act("end")
    for game, expected in enumerate(("Longest reign", "*Rummy*", "stays in its box"), 1):
        assert expected in sheets(browser.get(f"{party.shop}/proclamation.pdf?game={game}"))[0].text
        picture = browser.get(f"{party.shop}/result.png?game={game}")
        assert Image.open(BytesIO(picture.data)).width >= 1080


def test_an_empty_game_leaves_the_latest_result_alone(browser):
    party = Party(browser)
    party.act("start", kind="scorepad")
    party.act("end")
    assert "A blank one" in browser.get(party.shop).text
    party.play_one_pacifist_round(31, 20, 10)
    picture = browser.get(f"{party.shop}/result.png").data
    for _ in range(21):
        party.act("start", kind="court")
        party.act("end")
    assert "is crowned King" in sheets(browser.get(f"{party.shop}/proclamation.pdf"))[0].text
    assert browser.get(f"{party.shop}/result.png").data == picture


def test_the_date_is_the_viewers_or_says_that_it_is_not(browser):
    party = Party(browser)
    party.play_one_pacifist_round(31, 20, 10)
    log = browser.get(f"/t/{party.code}/export.json").json["log"]
    began = next(datetime.fromisoformat(e["at"]) for e in log if e["action"]["type"] == "start")
    # These two clocks never show the same day.
    for offset in (840, -720, 0, ""):
        day = began + timedelta(minutes=offset or 0)
        (page,) = sheets(browser.get(f"{party.shop}/proclamation.pdf?offset={offset}"))
        assert f"{day:%B} {day.day}, {day.year}" in page.text
        assert ("(UTC)" in page.text) == (offset == "")


def test_a_table_of_any_size_gets_a_hat_each(browser):
    for size in (1, 2, 13):
        party = Party(browser, *(f"Guest {number}" for number in range(size)))
        assert re.search(rf"Print hats\s*<small>{size} sheet", browser.get(party.shop).text)
    named = sheets(browser.get(f"{party.shop}/hats.pdf?named=yes"))
    assert [re.search(r"Guest (\d+)", page.text)[1] for page in named] == list(map(str, range(13)))


def test_hats_with_names_go_by_the_ranks_held_now(browser):
    party = Party(browser)
    party.act("start", kind="court")
    party.act("order", players=[3, 1, 2])
    party.act("step", hand=1, step="deal")
    party.act("add_player", name="Dee")
    party.act("style", player=3, queenly=True)
    hats = sheets(browser.get(f"{party.shop}/hats.pdf?named=yes"))
    expected = (("QUEEN", "Cy"), ("SQUIRE", "Ada"), ("JESTER", "Bo"), ("JACK", "Dee"))
    for page, (role, name) in zip(hats, expected, strict=True):
        assert role in page.text and name in page.text


def test_titles_are_what_most_of_the_table_chose(browser):
    party = Party(browser)
    for player, query, ruler in ((1, "", "KING"), (2, "", "QUEEN"), (3, "titles=king", "KING")):
        party.act("style", player=player, queenly=True)
        assert ruler in sheets(browser.get(f"{party.shop}/cards.pdf?{query}"))[0].text


def test_a_previews_address_changes_with_what_it_shows(browser):
    def previews():
        return dict(
            re.findall(r'id="preview-(\w+)-\w+" src="([^"]+)"', browser.get(party.shop).text)
        )

    def changed_by(kind, /, **fields):
        before = previews()
        party.act(kind, **fields)
        return {item for item, address in previews().items() if address != before[item]}

    party = Party(browser)
    assert changed_by("rename", player=1, name="Adela") == {"named", "scoresheet"}
    assert changed_by("start", kind="court", rules={"top_card": "two"}) == {"cards", "rules"}


def test_one_games_score_sheet_can_be_chosen(browser):
    (page,) = sheets(browser.get("/print/scoresheet.pdf?scores_for=scorepad"))
    assert "Score pad" in page.text


def test_a_refused_option_leaves_the_others_as_they_were(browser):
    page = browser.get("/print/hats.pdf?players=999&ink=outline&name=Ada").text
    assert 'value="outline" selected' in page and 'value="Ada"' in page


def test_a_name_without_a_font_is_printed_as_a_line_only_once_that_was_said(browser):
    query = {"name": "Ada \U0010fffd"}
    answer = browser.get("/print/hat.pdf", query_string=query)
    assert answer.status_code == 400 and "no font for “Ada" in answer.text
    assert f'value="{query["name"]}"' in answer.text and 'name="write_in"' in answer.text
    assert sheets(browser.get("/print/hat.pdf", query_string=query | {"write_in": "yes"}))


def test_so_is_a_wifi_password_which_is_never_echoed(browser):
    fields = {"network": "Cabin", "password": "pine\U0010fffd", "players": "7"}
    answer = send_wifi(browser, "/print", **fields)
    assert answer.status_code == 400 and "no font for the network" in answer.text
    assert "pine" not in answer.text and 'value="Cabin"' in answer.text
    assert 'name="write_in"' in answer.text and 'value="7" selected' in answer.text
    assert sheets(send_wifi(browser, "/print", **fields, write_in="yes"))[0].codes()


def test_a_locked_tables_tents_have_a_warning(browser):
    party = Party(browser)
    browser.get(f"/owner/{owner_key(str(browser.application.secret_key))}")
    assert "lets no new phone in" not in browser.get(party.shop).text
    with browser.application.app_context():
        hosting.set_lock(rooms(), rooms().by_code(party.code), locked=True)
    assert browser.get(party.shop).text.count("lets no new phone in") == 2


def test_only_the_owner_is_told_how_to_start_the_server(browser):
    assert "--public-url" not in browser.get("/print").text
    browser.get(f"/owner/{owner_key(str(browser.application.secret_key))}")
    assert "--public-url" in browser.get("/print").text


def test_a_table_that_is_not_there_prints_nothing(browser):
    for ending in ("", "/tent.pdf", "/scoresheet.png", "/result.png"):
        assert browser.get(f"/t/00000000/print{ending}").status_code == 404


def test_a_full_queue_turns_prints_away_and_leaves_tables_alone(browser):
    party = Party(browser)
    with ExitStack() as queue:
        for _ in range(MOST_JOBS):
            queue.enter_context(TYPESETTER.place())
        answer = browser.get("/print/hats.pdf")
        party.act("start", kind="court")
    assert answer.status_code == 503 and "busy" in answer.text and "Retry-After" in answer.headers


def test_a_running_games_prints_are_for_those_who_play_it(browser):
    party = Party(browser, *(f"Guest{letter}" for letter in "ABCDEFGHIJKLMNOPQRSTUV"))
    party.act("start", kind="court", players=[1, 2, 3, 22], rules={"swaps": "president"})

    def printed(address):
        return [page.text for page in sheets(browser.get(f"{party.shop}/{address}"))]

    hats = printed("hats.pdf")
    assert "Give the Knight any card." in hats[1]
    assert ["JACK" in hat for hat in hats] == [False] * 4 + [True] * 18
    assert "the Knight’s strongest card" in printed("rules.pdf?kind=court")[0]
    (scores,) = printed("scoresheet.pdf?kind=court")
    assert re.findall(r"Guest(\w)", scores) == list("ABCV")
    assert "".join(printed("scoresheet.pdf?kind=scorepad")).count("Guest") == 22


def test_the_proclamation_shows_the_average_finish_that_lists_equals(browser):
    party = Party(browser)
    party.act("start", kind="court", rules={"swaps": "none", "hands": 1})
    party.act("order", players=[1, 2, 3])
    party.act("step", hand=1, step="deal")
    party.act("finish", hand=1, place=1, player=1)
    party.act("finish", hand=1, place=2, player=3)
    (page,) = sheets(browser.get(f"{party.shop}/proclamation.pdf"))
    assert "Average" in page.text and page.text.index("Cy") < page.text.index("Bo")
