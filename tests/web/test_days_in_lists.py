"""Days and averages in the chronicle, on paper and in a night's table."""

from datetime import UTC, datetime, timedelta

import pytest

from tests.support.phone import Phone
from tests.support.tables import ApiTable
from tests.web.test_days import FAR_APART, league, record, seen


@pytest.fixture
def phone(app):
    return Phone(app)


@pytest.mark.parametrize("hours", [-8, 0, 13])
def test_a_game_with_only_a_date_begins_its_day_in_every_zone(phone, hours):
    table = ApiTable(phone, "A B")
    record(table, f"2026-03-06T09:00{hours:+03}:00", 1, 2, title="Early")
    record(table, f"2026-03-06T20:00{hours:+03}:00", 1, 2, title="Late")
    record(table, "2026-03-06", 1, 2, title="Paper")
    text = seen(phone, f"{table.page}/chronicle", hours * 60).text
    assert text.rindex("Late") < text.rindex("Early") < text.rindex("Paper")


@pytest.mark.parametrize("offset", FAR_APART)
def test_a_paper_game_joins_tonight_by_its_writers_clock(phone, offset):
    table = ApiTable(phone, "A B")
    table.start("scorepad", rounds=1).round("A 4, B 9")
    address = f"{table.page}/chronicle/new"
    hidden = seen(phone, address, offset).select("main input[type=hidden]")
    day = (datetime.now(UTC) + timedelta(minutes=offset)).date()
    typed = {"title": "Nap", "at": str(day), "by": "highest", "figure.1": "9", "figure.2": "4"}
    assert phone.post(address, **{e["name"]: e["value"] for e in hidden} | typed).status_code == 303
    for other in FAR_APART:
        assert league(seen(phone, f"{table.page}/fame?period=tonight", other)) == [("1", "1.5")] * 2


def test_a_night_shows_the_decimals_that_decide_it(phone):
    table = ApiTable(phone, "A B C")
    for points in ((9, 5, 5), (9, 5, 1), (9, 1, 5), (9, 5)):
        record(table, "2026-03-06", *points)
    expected = [("1", "1.0"), ("2", "2.25"), ("3", "2.33")]
    assert league(seen(phone, f"{table.page}/fame?period=tonight")) == expected
