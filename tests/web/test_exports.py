"""export.csv and export.xlsx after corrections, and each export brought back."""

import csv
import io
from datetime import date, datetime

import pytest
from python_calamine import CalamineWorkbook

from companion.transfer.archive import write_archive
from companion.transfer.spreadsheet import COLUMNS, write_csv
from tests.support.phone import Phone, words
from tests.support.tables import ApiTable, random_evening

NAMES = ("=1+1", "007", "http://a.test", "<r>&</r>", "Twin")


@pytest.fixture
def phone(app):
    return Phone(app)


@pytest.fixture
def table(phone):
    table = ApiTable(phone, *NAMES)
    table.start("scorepad", name="Golf", rounds=2, wins="lowest")
    table.do("set_start", player=1, points=10)
    for number in (1, 2):
        for player, points in enumerate((1, 2.5, 3, 4, 5), 1):
            table.do("score", round=number, player=player, points=points)
    table.do("add_player", name="Double")
    by_place = [{"player": 6, "place": 1}, {"player": 2, "place": 2}]
    table.do("record", title="Whist", at="2025-02-14", results=by_place)
    by_points = [{"player": 3, "points": 9}, {"player": 4, "points": 8}]
    table.do("record", title="Slip", at="2025-02-15", results=by_points)
    table.do("record", title="Nap", at="2025-02-16T20:30:00", results=by_points, winners=[4])
    table.do("strike", number=3)
    table.do("relabel", number=2, title="Solo")
    table.do("merge_players", player=6, into=5)
    return table


def outcomes(table):
    names = {each["id"]: each["name"] for each in table.state["players"]}
    return [
        (
            game["title"],
            game["at"][:19],
            [names[player] for player in game["winners"]],
            {names[row["player"]]: (row["total"], row["place"]) for row in game["standings"]},
        )
        for game in table.via.get(f"{table.api}/games").json["games"]
        if not game["struck"]
    ]


def test_the_csv_shows_the_games_as_they_stand_today(phone, table):
    file = phone.get(f"{table.page}/export.csv").data.decode("utf-8-sig")
    columns = ("game", "title", "started", "player_id", "player", "game_score")
    assert [tuple(map(row.get, columns)) for row in csv.DictReader(io.StringIO(file))][10:] == [
        ("2", "Solo", "2025-02-14", "5", "Twin", ""),
        ("2", "Solo", "2025-02-14", "2", "007", ""),
        ("4", "Nap", "2025-02-16T20:30:00", "3", "http://a.test", "9"),
        ("4", "Nap", "2025-02-16T20:30:00", "4", "<r>&</r>", "8"),
    ]


def test_the_released_columns_keep_their_names_and_order(phone, table):
    released = "game,kind,title,started,round,player_id,player,points,role,place,counted,"
    released += "game_score,game_place,game_title,"
    assert phone.get(f"{table.page}/export.csv").data.decode("utf-8-sig").startswith(released)


def test_the_released_call_writes_the_same_rows(phone, table, rooms):
    room = rooms.by_code(table.code)
    first = write_csv(rooms.games(room, 1, 1), room.table.names)
    assert first.count(b"\n") == 11
    assert phone.get(f"{table.page}/export.csv").data.startswith(first)


def test_the_workbook_has_real_dates_and_numbers_and_names_as_text(phone, table):
    book = CalamineWorkbook.from_filelike(io.BytesIO(phone.get(f"{table.page}/export.xlsx").data))
    results, rounds = (book.get_sheet_by_index(index).to_python() for index in (0, 1))
    assert results[:5] == [
        ["Number", "Date", "Game", "Player", "Total", "Place", "Winner"],
        [2, date(2025, 2, 14), "Solo", "Twin", "", 1, "Yes"],
        [2, date(2025, 2, 14), "Solo", "007", "", 2, ""],
        [4, date(2025, 2, 16), "Nap", "<r>&</r>", 8, 1, "Yes"],
        [4, date(2025, 2, 16), "Nap", "http://a.test", 9, 2, ""],
    ]
    assert results[-1][3:5] == ["=1+1", 12]
    assert tuple(rounds[0]) == COLUMNS
    assert (rounds[2][7], rounds[-1][3]) == (2.5, datetime(2025, 2, 16, 20, 30))


@pytest.mark.parametrize("ending", ["csv", "xlsx", "json"])
def test_an_export_brings_the_same_results_elsewhere_and_nothing_new_home(phone, table, ending):
    file = phone.get(f"{table.page}/export.{ending}").data
    other = ApiTable(phone, "Twin")
    assert phone.request("POST", f"{other.api}/imports", data=file)[0] == 200
    assert outcomes(ApiTable(phone, code=other.code)) == outcomes(table)
    status, body = phone.request("POST", f"{table.api}/imports", data=file)
    assert (status, body["imported"]["games"], body["version"]) == (200, 0, table.state["version"])


@pytest.mark.parametrize("ending", ["csv", "xlsx", "json"])
def test_partners_come_back_as_partners(phone, rooms, ending):
    def sides(table):
        room = rooms.by_code(table.code)
        return [
            [{room.table.names[player] for player in side} for side in past.game.all_sides]
            for past in rooms.past(room).games()
        ]

    def league(table):
        names = {each["id"]: each["name"] for each in table.state["players"]}
        rows = phone.request("GET", f"{table.api}/league")[1]["rows"]
        return {names[row.pop("player")]: row for row in rows}

    table = ApiTable(phone, "A", "B", "C", "D")
    table.do("start", kind="scorepad", rules={"rounds": 1}, sides=[[1, 3], [2, 4]])
    table.do("score", round=1, player=1, points=7)
    table.do("score", round=1, player=2, points=4)
    pair = [{"player": 2}, {"player": 3}]
    table.do("record", title="Hanabi", at="2025-02-14", results=pair, winners=[], sides=[[2, 3]])
    table.do("record", title="Snap", at="2025-02-15", results=pair, winners=[3])
    other = ApiTable(phone, "D")
    file = phone.get(f"{table.page}/export.{ending}").data
    assert phone.request("POST", f"{other.api}/imports", data=file)[0] == 200
    assert sides(other) == [[{"A", "C"}, {"B", "D"}], [{"B", "C"}], []]
    assert league(other) == league(table)


@pytest.mark.parametrize("seed", [1, 6])
def test_an_evening_with_comings_and_goings_knows_its_own_exports(phone, seed):
    export = write_archive(random_evening(seed, 300, trouble=0.2).log)
    table = ApiTable(phone, code=phone.request("POST", "/api/imports", data=export)[1]["code"])
    for file in (export, phone.get(f"{table.page}/export.csv").data):
        report = phone.request("POST", f"{table.api}/imports", data=file)[1]["imported"]
        assert (report["games"], report["already_there"] > 5) == (0, True)


@pytest.mark.parametrize("ending", ["csv", "json"])
def test_an_export_from_before_a_correction_adds_nothing(phone, table, ending):
    table.start("scorepad", rounds=1)
    table.do("score", round=1, player=1, points=81)
    table.do("end", round=1, count=True)
    file = phone.get(f"{table.page}/export.{ending}").data
    table.start("scorepad")
    for number, was in ((1, 1), (5, 81)):
        slip = {"type": "score", "round": 1, "player": 1, "points": 18, "was": was}
        table.do("amend", number=number, action=slip)
    status, body = phone.request("POST", f"{table.api}/imports", data=file)
    assert (status, body["imported"]["games"]) == (200, 0)
    preview = phone.post(f"{table.page}/import", file=(io.BytesIO(file), "export"))
    assert words(preview).count("Add it anyway") == body["imported"]["already_there"] > 3


@pytest.mark.parametrize("ending", ["csv", "xlsx", "json"])
def test_sides_keep_their_places_at_another_table(phone, ending):
    table = ApiTable(phone, "A B C D")
    table.start("spades")
    for step, numbers in (("bid", (3, 2, 4, 3)), ("took", (3, 2, 4, 4))):
        for player, number in enumerate(numbers, 1):
            table.do(step, round=1, player=player, tricks=number)
    table.do("end")
    for points in ((9, 5, 2), (1, 5, 5), (5, 9, 5)):
        table.do("start", kind="scorepad", rules={"rounds": 1}, sides=[[1, 2], [3], [4]])
        for player, each in zip((1, 3, 4), points, strict=True):
            table.do("score", round=1, player=player, points=each)
    assert [sorted(place for _, place in game[3].values()) for game in outcomes(table)] == [
        [1, 1, 2, 2],
        [1, 1, 2, 3],
        [1, 1, 3, 3],
        [1, 2, 2, 2],
    ]
    other = ApiTable(phone, "A B C D")
    file = phone.get(f"{table.page}/export.{ending}").data
    assert phone.request("POST", f"{other.api}/imports", data=file)[0] == 200
    assert outcomes(other) == outcomes(table)
    assert phone.get(f"{other.api}/league").json == phone.get(f"{table.api}/league").json
