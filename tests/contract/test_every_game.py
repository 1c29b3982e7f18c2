"""What every game must pass. A game that is added to the registry is tested here unasked."""

import csv
import io
import random
import re
from urllib.parse import urljoin

import pytest
from bs4 import BeautifulSoup

from companion.games.registry import GAMES
from companion.printing.kit import ITEMS
from companion.table.replay import replay
from companion.web.site import site_of
from tests.contract import toys
from tests.printing.paper import pages
from tests.support.phone import Phone, words
from tests.support.stranger import Stranger
from tests.support.tables import ApiTable, public

each_game = pytest.mark.parametrize(
    "game", [*GAMES.values(), toys.Partners, toys.Whist], ids=lambda game: game.kind()
)


def fetched(phone, address):
    answer = phone.get(address, follow_redirects=True)
    assert answer.status_code == 200, (address, words(answer))
    return answer


def look_at_every_page(app, phone, table):
    """Every route that needs no more than the table's code, and every page that those link to."""
    waiting = [
        rule.rule.replace("<code>", table.code)
        for rule in app.url_map.iter_rules()
        if rule.arguments == {"code"} and "GET" in rule.methods and "/print/" not in rule.rule
    ]
    # The API reads no cookie, so its host's routes would refuse this phone.
    waiting = [address for address in waiting if not address.startswith("/api/")]
    waiting += [f"{table.page}/events?view={view}" for view in ("players", "games", "sheet", "hat")]
    seen = set()
    while waiting:
        address = waiting.pop(0)
        path, _, query = address.partition("?")
        # Pages that differ only in their options' values are alike, except for the log's.
        alike = address if "/log" in path else (path, query.count("="))
        if alike in seen:
            continue
        seen.add(alike)
        answer = fetched(phone, address)
        if answer.mimetype == "text/html":
            links = BeautifulSoup(answer.text, "html.parser").select("a[href]")
            targets = (urljoin(address, link["href"]).partition("#")[0] for link in links)
            waiting += [t for t in targets if t.startswith(table.page) and "/print/" not in t]
    assert len(seen) > 30


def record_of(phone, table):
    """All that a table says about its past."""
    games = range(1, table.game["number"] + 1)
    shown = ["log", "chronicle", "fame", *(f"chronicle/{number}" for number in games)]
    files = [fetched(phone, f"{table.page}/export.{ending}").data for ending in ("json", "csv")]
    texts = [fetched(phone, f"{table.page}/{page}").text.partition("<main")[2] for page in shown]
    # What differs from phone to phone, or from moment to moment.
    passing = re.compile(f'{table.code}| id="mine"|data-dated="[^"]*"|"csrf_token" value="[^"]*"')
    return table.state | {"code": None}, files, [passing.sub("", text) for text in texts]


def imported(app, export):
    phone = Phone(app)
    answer = phone.post("/import", file=(io.BytesIO(export), "export.json"))
    assert answer.status_code == 303, words(answer)
    return phone, ApiTable(phone, code=answer.location.removeprefix("/t/"))


def check_one_result_everywhere(app, phone, table):
    rooms = site_of(app).rooms
    room = rooms.by_code(table.code)
    file = fetched(phone, f"{table.page}/export.csv").data.decode("utf-8-sig")
    rows = list(csv.DictReader(io.StringIO(file)))
    chronicle = phone.reads(f"{table.page}/chronicle").replace("\u2068", "").replace("\u2069", "")
    for past in rooms.games(room):
        outcome, number = past.game.outcome, past.game_number
        places = {row.player: str(row.place or "") for row in outcome.standings}
        for row in (row for row in rows if row["game"] == str(number)):
            assert row["game_place"] == places[int(row["player_id"])]
        assert str(past.game.verdict(room.table.names)) in chronicle
        page = BeautifulSoup(fetched(phone, f"{table.page}/chronicle/{number}").text, "html.parser")
        assert len(page.select(".coronation .place-1")) == len(outcome.winners)
        (sheet,) = pages(fetched(phone, f"{table.page}/print/proclamation.pdf?game={number}").data)
        assert ("the crown stays in its box" in sheet.text) == (not outcome.winners)


@each_game
def test_an_evening_with_comings_goings_and_corrections(release, game):
    app = release(game)
    stranger = Stranger(app, game.kind(), random.Random(0))
    phone, table = stranger.phone, stranger.table
    phone.be(table, "A")
    stranger.play(25, trouble=0.3)
    look_at_every_page(app, phone, table)
    stranger.play_an_evening()
    log = fetched(phone, f"{table.page}/export.json").json["log"]
    assert {"leave", "undo"} <= {entry["action"]["type"] for entry in log}
    assert stranger.corrections
    look_at_every_page(app, phone, table)
    check_one_result_everywhere(app, phone, table)

    record = record_of(phone, table)
    restarted = Phone(release())
    assert record_of(restarted, ApiTable(restarted, code=table.code)) == record
    assert record_of(*imported(app, record[1][0])) == record
    rooms = site_of(app).rooms
    assert public(replay(rooms.entries(rooms.by_code(table.code))).table) == {
        name: value for name, value in table.state.items() if name != "code"
    }


@each_game
def test_every_print(release, game):
    stranger = Stranger(release(game), game.kind(), random.Random(0)).play_an_evening(games=1)
    shop = f"{stranger.table.page}/print"
    for item in ITEMS:
        assert fetched(stranger.phone, f"{shop}/{item}.pdf").data.startswith(b"%PDF")
    assert fetched(stranger.phone, f"{shop}/result.png").data.startswith(b"\x89PNG")
    own = {"scoresheet": game.prints.score_sheet, "rules": game.prints.rules_card}
    for item in filter(own.get, own):
        printed = pages(fetched(stranger.phone, f"{shop}/{item}.pdf?kind={game.kind()}").data)
        assert str(game.title_under(stranger.table.game["rules"])) in printed[0].text


@each_game
def test_everything_can_be_undone(release, game):
    stranger = Stranger(release(game), game.kind(), random.Random(7))
    first = stranger.table.state
    stranger.play_an_evening(games=2, steps=20)
    while stranger.table.state["undoable"]:
        stranger.table.undo()
    assert stranger.table.state | {"version": 0} == first


def test_a_game_that_has_gained_a_house_rule_since_it_was_stored(release):
    stranger = Stranger(release(), "jester", random.Random(1)).play_an_evening()
    stranger.play(6)
    state, files, _ = record_of(stranger.phone, stranger.table)

    app = release(toys.JesterWithAnotherRule)
    stranger.phone.client.application = app
    state["game"]["rules"]["wins"] = "high"
    for phone, table in ((stranger.phone, stranger.table), imported(app, files[0])):
        assert record_of(phone, table)[:2] == (state, files)
        look_at_every_page(app, phone, table)
    stranger.play_an_evening()
    check_one_result_everywhere(app, stranger.phone, stranger.table)
    record = record_of(stranger.phone, stranger.table)
    assert record_of(*imported(app, record[1][0])) == record


def test_the_stranger_notices_a_game_that_is_stuck(release, monkeypatch):
    stranger = Stranger(release(toys.Partners), "partners", random.Random(0))
    stranger.play(3)
    monkeypatch.setattr(toys.Partners, "check", lambda game, move, names: None)
    with pytest.raises(AssertionError, match="stuck"):
        stranger.go_on()
