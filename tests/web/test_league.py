import re
import subprocess
import sys

import pypdfium2
import pytest

from companion.games.rounding import to_tenths
from tests.support.phone import Phone, words
from tests.support.tables import ApiTable
from tests.table.test_past import record


@pytest.fixture
def phone(app):
    return Phone(app)


@pytest.fixture
def table(phone):
    table = phone.start_table("A B C D")
    record(table, "A 3, B 2", title="Gin  rummy", at="2025-12-31T23:30:00-05:00")
    record(table, "B 3, A 2, C 1", title="GIN RUMMY", at="2026-01-01")
    record(table, "B 3, C 2", title="<b>Skat", at="2026-03-02")
    return table


def games_of(phone, table, query):
    status, answer = phone.request("GET", f"{table.api}/league?{query}")
    assert status == 200, answer
    return {table.name(row["player"]): row["games"] for row in answer["rows"]}


def test_the_league_as_json(phone, table):
    best, *_, last = phone.request("GET", f"{table.api}/league")[1]["rows"]
    assert best.pop("rating") > 1000 > last["rating"]
    assert best == {"player": 2, "games": 3, "crowns": 2, "average_place": pytest.approx(4 / 3)}
    assert games_of(phone, table, "to=2025-12-31") == {"A": 1, "B": 1}
    assert games_of(phone, table, "from=2026-01-01&to=2026-03-02") == {"A": 1, "B": 2, "C": 2}
    assert games_of(phone, table, "title=+ginRummy&from=") == {"A": 2, "B": 2, "C": 1}
    assert games_of(phone, table, "title=Whist") == {}
    table.court().hand("D A B")
    table.do("end")
    assert len(games_of(phone, table, "title=king's court")) == 4


@pytest.mark.parametrize(
    ("query", "named"),
    [("from=1.1.26", "from"), ("to=2026-02-30", "to"), ("from=2026-02-02&to=2026-02-01", "from")],
)
def test_a_bad_date_is_refused_by_name(phone, table, query, named):
    status, answer = phone.request("GET", f"{table.api}/league?{query}")
    assert (status, answer["error"].startswith(f"“{named}”")) == (400, True)
    page = phone.get(f"{table.page}/fame?{query}&title=gin rummy")
    assert (page.status_code, answer["error"] in words(page)) == (400, True)
    assert f'value="{query.rpartition("=")[2]}"' in page.text
    assert "<option selected>GIN RUMMY" in page.text


def test_periods_follow_the_viewers_zone_and_skip_empty_months(phone, table):
    def reads(query):
        return phone.reads(f"{table.page}/fame?{query}")

    assert "2025 1 game" in reads("period=year&on=2025-06-01&offset=-300")
    assert "2025 0 games" in reads("period=year&on=2025-06-01&offset=60")
    latest = phone.get(f"{table.page}/fame?period=month")
    assert "March 2026 1 game" in words(latest)
    assert re.search(r'id="earlier"[^>]*on=2026-01-01', latest.text)
    assert "Last time 2026-03-02 · 1 game" in reads("period=tonight")
    assert "No finished game fits" in reads("from=0001-01-01&to=0001-01-02&title=Whist")
    assert "1 game" in reads("from=2026-03-02&to=9999-12-31")


def test_each_title_is_offered_once_as_the_viewer_reads_it(app, phone, table):
    table.court().hand("D A B")
    table.do("end")
    record(table, "A 1, B 2", title="königshof")
    page = Phone(app, language="de").get(f"{table.page}/fame?title=King’s Court")
    assert re.findall("<option( selected)?>([^<]*)", page.text) == [
        ("", "&lt;b&gt;Skat"),
        ("", "GIN RUMMY"),
        (" selected", "Königshof"),
    ]
    assert "B 2 1 50%" in words(page)


def test_a_players_page_has_form_rivals_and_records_and_follows_a_merge(phone, table):
    table.do("merge_players", player="C", into=4)
    assert phone.get(f"{table.page}/fame/3?period=year").location.endswith("/fame/4?period=year")
    page = phone.get(f"{table.page}/fame/4")
    assert re.findall(r"chronicle/(\d)", page.text) == ["3", "2"]
    assert "Against Ahead Level Behind B 0 0 2 A 0 0 1" in words(page)
    assert "GIN RUMMY Crowns 0 Games 1 Best score 1" in words(page)
    assert phone.get(f"{table.page}/fame/9").status_code == 404


def test_the_champion_is_crowned_printed_and_taken_off_the_stage(phone, table):
    table.start("scorepad")
    refused = phone.post(f"{table.page}/fame", do="type=crown_champion")
    assert (refused.status_code, "no champion yet" in words(refused)) == (422, True)
    sheet = f"{table.page}/print/proclamation.pdf?game=tonight"
    assert phone.get(sheet).status_code == 404
    table.round("A 1, B 2, C 9, D 3")
    table.do("end")
    assert phone.post(f"{table.page}/fame", do="type=crown_champion").status_code == 303
    assert "Champion of the night Long live C!" in phone.reads(f"{table.page}/screen")
    with pypdfium2.PdfDocument(phone.get(sheet).data) as document:
        text = " ".join(document[0].get_textpage().get_text_range().split())
    assert "that C is the champion of the night" in text
    table.undo()
    assert "Champion of the night" not in phone.reads(f"{table.page}/screen")


def test_openskill_is_not_imported_at_the_start():
    check = "import sys, companion.app; sys.exit('openskill' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check], check=False).returncode == 0


def test_halves_round_up_and_a_young_rating_is_marked(phone):
    table = phone.start_table("A B C")
    for scores in ["A 3, B 2"] + ["B 3, A 2"] * 5 + ["B 3, C 2, A 1"] * 2:
        record(table, scores, title="Skat", at="2026-01-01")
    record(table, "B 3, C 2", title="Golf", at="2026-01-02")
    skat = phone.reads(f"{table.page}/fame?title=Skat")
    assert re.search(r"A 8 1 13% 2.1 \d+ \* This rating rests", skat)
    assert re.search(r"C 2 0 0% 2.0 \d+ \*", skat)
    assert skat.count("*") == 2
    assert "fewer than three games" not in phone.reads(f"{table.page}/fame")
    assert to_tenths(2.25) == 2.3


def test_earlier_games_share_one_reading_of_the_names(app, rooms):
    table = ApiTable(Phone(app), "A B")
    for _ in range(3):
        table.start("scorepad").do("end")
    first, second, _ = rooms.past(rooms.by_code(table.code)).games()
    assert first.played_at.players is second.played_at.players
