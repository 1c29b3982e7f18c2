"""What the pages make of days, clocks and rounded figures."""

from datetime import UTC, datetime, timedelta

import pytest
from bs4 import BeautifulSoup

from tests.support.phone import Phone, words
from tests.support.tables import ApiTable

FAR_APART = (-12 * 60, 0, 14 * 60)


@pytest.fixture
def phone(app):
    return Phone(app)


def seen(phone, address, offset=0):
    phone.client.set_cookie("offset", str(offset))
    return BeautifulSoup(phone.get(address).text, "html.parser")


def league(page):
    rows = page.select("table.league tbody tr")
    return [(row.i.text, row.select("td")[3].text) for row in rows]


def record(table, at, *points, title="Nap", **more):
    results = [{"player": player, "points": each} for player, each in enumerate(points, 1)]
    table.do("record", title=title, at=at, results=results, **more)


def first_game(table):
    return table.via.get(f"{table.api}/games").json["games"][0]


def test_a_played_game_is_not_doubled_nor_said_to_be_imported(phone):
    table = ApiTable(phone, "A B")
    table.start("scorepad", rounds=1).round("A 4, B 9")
    began = datetime.fromisoformat(first_game(table)["at"])
    for offset in FAR_APART:
        phone.client.set_cookie("offset", str(offset))
        day = (began + timedelta(minutes=offset)).date()
        page = words(phone.post(f"{table.page}/import", pasted=f"Date,A,B\n{day},4,9"))
        assert "Nothing new" in page
        assert "undo their import" not in page


@pytest.mark.parametrize("written_at", [None, -12 * 60, 14 * 60])
def test_tonight_is_the_same_on_every_clock(phone, written_at):
    table = ApiTable(phone, "A B")
    table.start("scorepad", rounds=1).round("A 4, B 9")
    day = (datetime.now(UTC) + timedelta(minutes=written_at or 0)).date()
    for _ in range(2):
        record(table, str(day), 9, 4, offset=written_at)
    pages = [seen(phone, f"{table.page}/fame?period=tonight&offset={o}", o) for o in FAR_APART]
    assert [league(page) for page in pages] == [[("1", "1.3"), ("2", "1.7")]] * 3
    assert len({page.select_one("#crowning button")["value"] for page in pages}) == 1


def test_equal_figures_share_a_rank(phone):
    table = ApiTable(phone, "A B")
    # Draws bring the two ratings within a fraction of a point.
    for points in ((2, 1), (1, 2), *[(1, 1)] * 60):
        record(table, "2026-03-06", *points)
    rows = phone.get(f"{table.api}/league").json["rows"]
    assert rows[0]["rating"] != rows[1]["rating"]
    assert league(seen(phone, f"{table.page}/fame")) == [("1", "1.0")] * 2


@pytest.mark.parametrize("offset", FAR_APART)
@pytest.mark.parametrize("at", [None, "2026-03-06T23:30:00", "2026-03-06T00:30:00+02:00"])
def test_a_game_that_is_redated_and_put_back_has_its_time(phone, offset, at):
    table = ApiTable(phone, "A B")
    if at:
        record(table, at, 4, 9)
    else:
        table.start("scorepad", rounds=1).round("A 4, B 9")
    address, before = f"{table.page}/chronicle/1/label", first_game(table)["at"]

    def redate(day):
        fields = {e["name"]: e["value"] for e in seen(phone, address, offset).select("main input")}
        assert phone.post(address, **fields | {"at": day}).status_code == 303
        assert seen(phone, address, offset).select_one("[name=at]")["value"] == day
        return fields["at"]

    redate(redate("2025-07-01"))
    assert first_game(table)["at"] == before


def test_a_charts_label_has_the_readers_decimals(phone):
    table = ApiTable(phone, "A B")
    table.start("scorepad", rounds=2).round("A 10, B 1")
    table.do("score", round=2, player=1, points=2.5)
    table.do("score", round=2, player=2, points=1)
    page = phone.client.get(f"{table.page}/chronicle/1", headers={"Accept-Language": "de"})
    assert (
        "A 12,5" in BeautifulSoup(page.text, "html.parser").select_one(".chart svg")["aria-label"]
    )


def test_a_forgotten_game_joins_the_night_that_it_is_moved_to(phone):
    table = ApiTable(phone, "A B")
    began = datetime.now(UTC) - timedelta(days=2)
    record(table, began.replace(hour=(began.hour + 12) % 24).isoformat(), 9, 4)
    table.start("scorepad", rounds=1).round("A 4, B 9")
    address = f"{table.page}/chronicle/2/label"
    fields = {each["name"]: each["value"] for each in seen(phone, address).select("main input")}
    assert phone.post(address, **fields | {"at": str(began.date())}).status_code == 303
    assert league(seen(phone, f"{table.page}/fame?period=tonight")) == [("1", "1.5")] * 2


@pytest.mark.parametrize(("offset", "other"), [(-720, 840), (840, -720)])
def test_an_old_game_from_another_clock_leaves_tonight_alone(phone, offset, other):
    table = ApiTable(phone, "A B")
    table.start("scorepad", rounds=1).round("A 4, B 9")
    record(table, str((datetime.now(UTC) + timedelta(minutes=offset)).date()), 9, 4, offset=offset)
    record(table, "2019-03-06", 9, 4, offset=other)
    assert league(seen(phone, f"{table.page}/fame?period=tonight")) == [("1", "1.5")] * 2


def test_a_game_that_is_struck_out_crowns_nobody_on_paper(phone):
    table = ApiTable(phone, "A B")
    record(table, "2026-03-06", 9, 4)
    table.do("strike", number=1)
    refused = phone.get(f"{table.page}/print/result.png?game=1")
    assert (refused.status_code, "struck out" in words(refused)) == (404, True)


@pytest.mark.parametrize(("offset", "day"), [(-480, "2026-03-06"), (780, "2026-03-08")])
def test_a_game_is_moved_by_the_clock_of_whoever_moves_it(phone, offset, day):
    table = ApiTable(phone, "A B")
    evening = datetime.fromisoformat(f"{day}T10:00+00:00") + timedelta(hours=10 * (offset < 0))
    record(table, (evening - timedelta(minutes=offset)).isoformat(), 9, 4)
    record(table, "2026-03-20T04:30:00+00:00", 4, 9)
    address = f"{table.page}/chronicle/2/label"
    form = seen(phone, address, offset).select("main input")
    phone.post(address, **{each["name"]: each["value"] for each in form} | {"at": day})
    assert league(seen(phone, f"{table.page}/fame?period=tonight")) == [("1", "1.5")] * 2


def test_a_mistyped_year_does_not_set_the_tables_clock(phone):
    table = ApiTable(phone, "A B")
    record(table, "2026-03-06T21:00:00+00:00", 4, 9)
    record(table, "2026-03-07", 9, 4, offset=780)
    record(table, "2962-03-06", 9, 4, offset=-720)
    assert league(seen(phone, f"{table.page}/fame?period=tonight")) == [("1", "1.5")] * 2


def test_a_program_that_gives_no_clock_leaves_the_games_own(phone):
    table = ApiTable(phone, "A B")
    record(table, "2026-03-06T21:00:00+00:00", 4, 9)
    record(table, "2026-03-01", 9, 4, offset=780)
    table.do("relabel", number=2, at="2026-03-07")
    assert league(seen(phone, f"{table.page}/fame?period=tonight")) == [("1", "1.5")] * 2


def test_moving_a_game_that_has_a_time_does_not_set_the_tables_clock(phone):
    table = ApiTable(phone, "A B")
    record(table, "2026-03-06T21:00:00+00:00", 4, 9)
    record(table, "2026-03-07", 9, 4, offset=780)
    record(table, "2026-02-01T21:00:00+00:00", 4, 9)
    table.do("relabel", number=3, at="2026-03-05T01:00:00+00:00", offset=-480)
    assert league(seen(phone, f"{table.page}/fame?period=tonight")) == [("1", "1.5")] * 2
