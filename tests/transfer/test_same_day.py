"""A game is known again when the file or the table says only its day."""

from datetime import UTC, date, datetime

import pytest
from msgspec.structs import replace

from companion.table.tonight import zone_at
from companion.transfer.any_file import read_any
from companion.transfer.findings import Options
from companion.transfer.planning import plan_import
from companion.transfer.workbook import write_workbook
from companion.web.rendering.languages import translations
from tests.support.tables import Evening
from tests.table.test_league import play
from tests.table.test_past import record


def plan(evening, file, offset=0, **options):
    content = file.replace(" / ", "\n").encode() if isinstance(file, str) else file
    games = read_any(content, Options(**options)).findings.games
    assert games
    return plan_import(games, evening.table, evening.timeline.past(), date.today(), offset=offset)


def new_days(evening, *days, offset=0):
    rows = " / ".join(f"2026-03-{day},4,9" for day in days)
    action = plan(evening, f"Date,A,B / {rows}", offset, rows="games").action
    return [game.at[8:10] for game in action.games]


def played(*moments):
    evening = Evening("A B C")
    evening.do("leave", player="C")
    for day, hour in moments:
        play(evening, "A 4, B 9", datetime(2026, 3, day, hour, tzinfo=UTC))
    return evening


@pytest.mark.parametrize(
    ("offset", "days"), [(0, {"10"}), (-22 * 30, {"10"}), (300, {"10", "11"}), (780, {"11"})]
)
def test_the_day_is_the_importers_or_after_midnight_the_evenings(offset, days):
    evening = played((10, 20))
    tried = ("09", "10", "11", "12")
    assert {day for day in tried if not new_days(evening, day, offset=offset)} == days


def test_each_game_accounts_for_one():
    assert new_days(played((10, 20)), "10", "10") == ["10"]
    assert len(new_days(played((11, 1)), "10", "11")) == 1
    for moments in ([(11, 1), (11, 20)], [(10, 20), (11, 1)], [(10, 1), (11, 1)]):
        assert new_days(played(*moments), "11", "10") == []


def test_a_game_with_only_a_day_is_known_by_its_time():
    evening = Evening("A B")
    record(evening, "A 4, B 9", at="2026-03-10")
    assert new_days(evening, "10 20:00", "10 21:00") == ["10"]
    assert new_days(evening, "11 01:00") == new_days(evening, "10") == []
    assert new_days(evening, "11 09:00") == ["11"]


def test_a_growing_sheet_brings_only_what_is_new():
    evening = played((10, 20))
    file = "Date,A,B" + " / 2026-03-10,4,9" * 2
    first = plan(evening, file, rows="games")
    assert (len(first.action.games), first.was_imported) == (1, False)
    evening.timeline.add(evening.table.next_entry(renumbered(first.action), "x", evening.now))
    assert new_days(evening, "10", "10") == []
    assert new_days(evening, "10", "10", "10") == ["10"]
    assert plan(evening, file, rows="games").was_imported


def test_a_moved_game_is_known_though_the_sheet_has_respelled_a_name():
    evening = Evening("A B")
    first = plan(evening, "Date,Game,A,B / 2026-03-10,Nap,4,9").action
    first = replace(first, games=(replace(first.games[0], number=1),))
    evening.timeline.add(evening.table.next_entry(first, "x", evening.now))
    evening.do("rename", player=1, name="Al")
    evening.do("relabel", number=1, title="Whist", at="2026-03-11")
    row = " / 2026-03-10,Nap,4,9"
    for count in (1, 2):
        found = plan(evening, "Date,Game,Al,B" + row * count, rows="games")
        assert len(found.action.games) == count - 1


def renumbered(action):
    return replace(action, games=(replace(action.games[0], number=2),))


@pytest.mark.parametrize(
    "file",
    [
        "Date,A,B / 2026-03-10,9,4",
        "Date,A,C / 2026-03-10,4,9",
        "Date,A,B,C / 2026-03-10,4,9,1",
        "Date,A,B / 2026-03-10 15:00,4,9",
        "Date,Game,A,B / 2026-03-10,Golf,4,9",
        "Date,A,B,Winner / 2026-03-10,4,9,A",
    ],
)
def test_another_game_of_that_day_comes_in(file):
    evening = played((10, 20))
    evening.do("relabel", number=1, title="Nap")
    assert len(plan(evening, file).action.games) == 1


@pytest.mark.parametrize("language", ["en", "de"])
@pytest.mark.parametrize("offset", [-600, 780])
def test_the_results_sheet_of_an_export_brings_nothing_new(language, offset):
    evening = played((10, 2), (10, 20))
    record(evening, "A 1, B 2", at="2026-03-10T21:00", by="place")
    evening.do("return", player="C")
    evening.do("add_player", name="D")
    evening.start("hearts").round("A 20, B 6, C 0, D 0")
    evening.do("end")
    games, names = evening.timeline.past().games(), evening.table.names
    file = write_workbook(games, names, translations(language), zone_at(offset))
    found = plan(evening, file, offset, sheet=1)
    assert (found.action.games, found.already_there, found.was_imported) == ((), 4, False)


def test_other_places_make_another_game():
    evening = Evening("A B C")
    record(evening, "A 1, B 2, C 3", at="2026-03-10", by="place")
    for second, third, count in (("B", "C", 0), ("C", "B", 1)):
        rows = (f"2026-03-10,Rummy,{name},{at}" for at, name in enumerate(("A", second, third), 1))
        file = " / ".join(("Date,Game,Player,Place", *rows))
        assert len(plan(evening, file).action.games) == count


def test_a_game_that_crowned_nobody_is_known_by_its_totals():
    evening = Evening("A B")
    record(evening, "A 4, B 9", at="2026-03-10T20:00", winners=[])
    assert not plan(
        evening, "Date,Player,Score,Place / 2026-03-10,A,4,2 / 2026-03-10,B,9,1"
    ).action.games


@pytest.mark.parametrize("language", ["en", "de", "es", "fr"])
def test_the_numbers_in_the_results_sheet_tell_its_games_apart(language):
    evening = Evening("A B C D")
    for scores in ("A 2, B 1", "C 7, D 3", "A 5"):
        record(evening, scores)
    games, names = evening.timeline.past().games(), evening.table.names
    found = plan(evening, write_workbook(games, names, translations(language)), sheet=1)
    assert (found.action.games, found.already_there) == ((), 3)


@pytest.mark.parametrize("heading", ["Team No.", "Seat No.", "Team", "#"])
def test_the_numbers_of_other_things_split_no_game(heading):
    rows = ("1,A,50,yes", "1,B,50,yes", "2,C,30,no", "2,D,30,no")
    file = f"Date,{heading},Player,Points,Won" + "".join(f" / 2026-03-06,{row}" for row in rows)
    assert [len(game.results) for game in plan(Evening("A B"), file).action.games] == [4]


@pytest.mark.parametrize("heading", ["No.", "Nr.", "#", "ID"])
def test_numbers_tell_apart_games_with_no_player_in_common(heading):
    rows = ("3,A,310", "3,B,250", "4,C,505", "4,D,420")
    file = f"Date,{heading},Player,Score" + "".join(f" / 2026-03-06,{row}" for row in rows)
    assert [len(game.results) for game in plan(Evening("A B"), file).action.games] == [2, 2]


def test_numbers_that_may_count_rounds_are_asked_about():
    file = "No.,Player,Score\n" + "".join(f"{n},A,{9 - n}\n{n},B,{n % 2}\n" for n in range(1, 6))
    assert [each.option for each in read_any(file.encode(), Options()).findings.doubts] == ["rows"]
    for rows, count in (("games", 5), ("rounds", 1)):
        assert len(plan(Evening("A B"), file, rows=rows).action.games) == count


@pytest.mark.parametrize(
    "rows", ["1,A,5,A 1,B,3,A 1,A,7,A 1,B,1,A", "1,A,5, 1,B,3, 2,C,3, 2,D,4, 1,A,7, 1,B,1,"]
)
def test_a_second_score_under_a_bare_number_is_asked_about(rows):
    file = "Date,ID,Player,Score,Winner" + "".join(f"\n2026-03-06,{row}" for row in rows.split())
    assert [each.option for each in read_any(file.encode(), Options()).findings.doubts] == ["rows"]


def test_a_day_before_the_games_were_numbered_is_not_summed():
    first = ("06,,A,5", "06,,B,3", "06,,A,6", "06,,B,2")
    rows = (*first, "13,1,A,5", "13,1,B,3", "13,2,A,1", "13,2,B,3")
    file = "Date,Game No.,Player,Score" + "".join(f" / 2026-03-{row}" for row in rows)
    assert len(plan(Evening("A B"), file).action.games) == 4


@pytest.mark.parametrize(
    ("headings", "rows", "sizes"),
    [
        ("No.,Player,Winner", "1,A,A 1,B,A 2,C,D 2,D,D", [2, 2]),
        ("No.,Player,Place", "1,A,1 1,B,1 2,C,1 2,D,2", [2, 2]),
        ("No.,Player,Won", "1,A,yes 1,B,no 2,C,no 2,D,yes", [2, 2]),
        ("No.,Player,Won", "1,A,x ,B, 2,C, ,D,", [4]),
        ("Table No.,Player,Place", "1,A,1 1,B,3 2,C,2 2,D,4", [2, 2]),
        ("No.,Player,Score", "1,A,5 1,B,5 2,C,3 2,D,4", [2, 2]),
        ("Table No.,Player,Score", "1,A,5 1,B,3 2,C,3 2,D,4 1,A,7 1,C,1 2,B,2 2,D,9", [2] * 4),
        ("No.,Player,Winner", "1,A,A&B 1,B,A&B 2,C,A&B 2,D,A&B", [4]),
        ("No.,Player,Score", "1,A,5 1,B,5 2,C,3 2,D,3 3,A,2 3,C,2 4,B,6 4,D,6", [4, 4]),
        ("No.,Player,Score", "1,A,5 1,B,3 2,C,3 2,D,4 3,E,7 3,F,1 1,G,9", [3, 2, 2]),
        ("No.,Player,Score", "1,A,5 2,B,3 3,C,1 1,B,4 2,C,7 3,A,2", [3, 3]),
        ("No.,Player,Place", "1,A,1 1,B,2 2,C,1 2,D,2 1,A,1 1,C,2 2,B,1 2,D,2", [2, 2, 2, 2]),
        ("No.,Player,Score", "1,A,5 ,B,3 2,C,3 ,D,4", [2, 2]),
        ("Lfd. Nr.,Player,Place", "1,A,1 1,B,2 2,C,1 2,D,2", [2, 2]),
        ("Table No.,Player,Place", "1,A,1 1,B,2 2,C,1 2,D,2", [2, 2]),
        ("No.,Player,Score,Place", "1,A,5,1 1,B,3,2 2,A,3,2 2,B,4,1 1,A,1,2 1,B,7,1", [2, 2, 2]),
        ("#,Player,Score", "1,A,50 2,B,40 2,C,40 4,D,10", [4]),
    ],
)
def test_what_a_column_of_numbers_makes_of_one_day(headings, rows, sizes):
    file = f"Date,{headings}" + "".join(f" / 2026-03-06,{row}" for row in rows.split())
    assert [len(game.results) for game in plan(Evening("A B"), file).action.games] == sizes
