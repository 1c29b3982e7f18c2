"""Other people's files, by the API and on the page."""

import io
import json
from datetime import date

import pytest
from bs4 import BeautifulSoup
from werkzeug.test import encode_multipart

from companion.transfer import worker
from tests.support.phone import Phone, words
from tests.support.tables import ApiTable

SEASON = """Date,Game,North,East,West,Note
2025-11-14,Canasta,510,620,,close
2025-11-21,Whist,7,3,9,
"""
EITHER_WAY = "Date,Game,North,East\n1/2/2025,Whist,5,8\n7/8/2025,Whist,9,4\n"
ROUNDS = "Round\tNorth\tEast\n1\t12\t3\n2\t4\t9\n3\t6\t1\n"


@pytest.fixture
def phone(app):
    return Phone(app)


def send(phone, file, query="", table=None):
    return phone.request("POST", f"{table.api if table else '/api'}/imports?{query}", data=file)


def imported(phone, file, query=""):
    status, body = send(phone, file, query)
    assert status == 201, body
    return ApiTable(phone, code=body["code"])


def results(table):
    """Each game's day, title, winners and totals."""
    names = {each["id"]: each["name"] for each in table.state["players"]}
    return [
        (
            game["at"][:10],
            game["title"],
            [names[player] for player in game["winners"]],
            {names[row["player"]]: row["total"] for row in game["standings"]},
        )
        for game in table.via.get(f"{table.api}/games").json["games"]
    ]


def present(table):
    return [each["name"] for each in table.state["players"] if each["present"]]


def submit(phone, page, do="import", names=(), **changes):
    """Sends a page's form as a browser would. `names` says whom the file's names stand for."""
    form = BeautifulSoup(page.text, "html.parser").select_one("form#import")
    fields = {
        e["name"]: e["value"] for e in form.select("input[value]:not([type=radio]),:checked[name]")
    }
    fields |= {e["name"]: e.select_one("[selected]")["value"] for e in form.select("select")}
    for name, as_whom in dict(names).items():
        (label,) = (e for e in form.select("label:has([list])") if e.bdi.text == name)
        fields[label.input["name"]] = as_whom
    boundary, body = encode_multipart({**fields, "do": do, **changes})
    kind = f'multipart/form-data; boundary="{boundary}"'
    return phone.client.post(form["action"], data=body, content_type=kind)


def landed(phone, answer):
    assert answer.status_code == 303, words(answer)
    return ApiTable(phone, code=answer.location.split("/")[2])


def test_a_sheet_makes_a_table_whatever_the_content_type(phone):
    for options in (
        {"data": SEASON, "content_type": "application/x-www-form-urlencoded"},
        {"data": SEASON, "content_type": "application/json"},
        {"data": {"any": (io.BytesIO(SEASON.encode()), "x")}},
    ):
        status, body = phone.request("POST", "/api/imports", **options)
        assert (status, bool(body["host_key"])) == (201, True)
        left_out = ["Column F (“Note”) was left out: it holds no scores."]
        assert body["imported"] == {"games": 2, "already_there": 0, "left_out": left_out}
    table = ApiTable(phone, code=body["code"])
    assert results(table) == [
        ("2025-11-14", "Canasta", ["East"], {"North": 510, "East": 620}),
        ("2025-11-21", "Whist", ["West"], {"North": 7, "East": 3, "West": 9}),
    ]
    assert present(table) == ["North", "East", "West"]


def test_a_file_comes_in_once_and_one_undo_takes_it_back(phone):
    table = ApiTable(phone, "NORTH South")
    before = table.state["players"]
    assert send(phone, SEASON, table=table)[1]["imported"]["games"] == 2
    longer = SEASON + "2025-11-21,Whist,7,3,9,\n"
    for file, expected in ((SEASON, (0, 2, 1)), (longer, (1, 2, 2)), (longer, (0, 3, 2))):
        status, body = send(phone, file, table=table)
        report = body["imported"]
        assert (status, report["games"], report["already_there"], body["version"]) == (
            200,
            *expected,
        )
    table = ApiTable(phone, code=table.code)
    assert results(table)[0][3] == {"NORTH": 510, "East": 620}
    assert present(table) == ["NORTH", "South"]
    table.do("undo", of=2)
    table.do("undo", of=1)
    assert (results(table), table.state["players"]) == ([], before)


def added(phone, table, file, query=""):
    status, body = send(phone, file.replace(" / ", "\n") + "\n", query, table)
    assert status == 200, body
    return body["imported"]["games"]


def test_another_title_time_or_rounds_make_another_game(phone):
    table = ApiTable(phone, "A B")
    titles = ("title=Nap", "title=Golf", "title=golf", "")
    assert [added(phone, table, ROUNDS, title) for title in titles] == [1, 1, 0, 0]
    times = ("19:00", "21:00", "21:00:30")
    assert [added(phone, table, f"Date,A,B / 2025-05-02 {at},4,9") for at in times] == [1, 1, 0]
    files = [f"2025-05-09 / Round,A,B / 1,{a},9 / 2,{4 - a},0" for a in (1, 3, 3)]
    assert [added(phone, table, file) for file in files] == [1, 1, 0]


def test_a_dated_history_is_known_under_another_caption_or_a_title(phone):
    table, rows = ApiTable(phone, "A B"), "Date,A,B / 2025-05-02,4,9"
    assert added(phone, table, f"Rummy up to May / {rows}") == 1
    assert added(phone, table, f"Rummy up to June / {rows} / 2025-06-06,1,2") == 1
    assert added(phone, table, rows, "title=Rummy") == 0


def test_strangers_with_the_same_time_and_totals_played_another_game(phone):
    table = ApiTable(phone, "A B")
    games = [("A,B", "Nap"), ("C,D", "Golf"), ("E,F", "Nap"), ("A,G", "Skat")]
    files = [f"Date,Game,{names} / 2025-05-02 19:00,{title},4,9" for names, title in games]
    assert [added(phone, table, file) for file in files] == [1, 1, 0, 0]


def test_a_game_that_seems_to_be_there_can_be_added_anyway(phone):
    table = imported(phone, SEASON)
    for expected in (3, 4):
        preview = phone.post(f"{table.page}/import", pasted=SEASON)
        field = BeautifulSoup(preview.text, "html.parser").select_one("#again-1-add")["name"]
        preview = submit(phone, preview, "preview", **{field: "add"})
        assert "Import 1 game" in words(preview)
        assert len({submit(phone, preview).location for _ in range(2)}) == 1
        assert [game[1] for game in results(table)] == ["Canasta"] + ["Whist"] * (expected - 1)


@pytest.mark.parametrize("ending", ["csv", "xlsx"])
def test_times_come_back_from_an_export_with_or_without_their_zone(phone, ending):
    def times(table):
        return [game["at"] for game in phone.get(f"{table.api}/games").json["games"]]

    table = imported(phone, "Date,A,B\n2025-05-02 23:30,4,9\n2025-05-09T23:30+02:00,6,1\n")
    assert times(imported(phone, phone.get(f"{table.page}/export.{ending}").data)) == times(table)


def test_a_program_is_told_of_a_mistyped_score(phone):
    file = SEASON.replace("510", "51O")
    status, body = send(phone, file)
    assert (status, "“51O”" in body["error"], "typos=skip" in body["error"]) == (422, True, True)
    assert results(imported(phone, file, "typos=skip"))[0][3] == {"East": 620}


def test_a_merged_name_still_means_its_player(phone):
    table = ApiTable(phone, "North Nord East")
    table.do("merge_players", player=2, into=1)
    send(phone, "Date,Nord,East\n2025-01-20,5,3\n", table=table)
    send(phone, "Date,Nord,North\n2025-01-21,1,2\n", table=table)
    totals = [game[3] for game in results(ApiTable(phone, code=table.code))]
    assert totals == [{"North": 5, "East": 3}, {"Nord": 1, "North": 2}]


def test_of_a_large_group_only_the_latest_days_players_are_present(phone):
    rows = [
        f"2025-01-{n + 13},Whist,{name}{n},{n + len(name)}"
        for n in range(7)
        for name in ("A", "Bb")
    ]
    table = imported(phone, "Date,Game,Player,Score\n" + "\n".join(reversed(rows)))
    assert (len(table.state["players"]), sorted(present(table))) == (14, ["A6", "Bb6"])


def test_options_settle_what_is_in_doubt(phone, rooms):
    status, body = send(phone, EITHER_WAY)
    assert (status, "dates=dmy, dates=mdy." in body["error"]) == (422, True)
    for query, cause in (
        ("dates=dym", "“dates” must be dmy, mdy or ymd"),
        ("typos=no", "only be skip"),
        ("header=0", "“header”"),
    ):
        status, body = send(phone, EITHER_WAY, query)
        assert (status, cause in body["error"]) == (400, True)
    assert rooms.listed(None, 0, 9) == []
    first = results(imported(phone, EITHER_WAY, "Dates=MDY&wins=Lowest"))[0]
    assert first[:3] == ("2025-01-02", "Whist", ["North"])
    assert results(imported(phone, ROUNDS, "title=Nap")) == [
        (date.today().isoformat(), "Nap", ["North"], {"North": 22, "East": 13})
    ]


def test_a_large_file_is_read_in_another_process(phone, monkeypatch):
    seats = [{"playerRefId": 1, "score": "4+5", "winner": True}, {"playerRefId": 2, "score": "3"}]
    play = {"gameRefId": 1, "playDate": "2025-05-13 20:00:00", "playerScores": seats}
    file = json.dumps(
        {
            "players": [{"id": 1, "name": "North"}, {"id": 2, "name": "East"}],
            "games": [{"id": 1, "name": "Nap"}],
            "plays": [{"uuid": f"u{number}", **play} for number in range(500)],
        }
    )
    monkeypatch.setattr(worker, "read_any", None)
    table = ApiTable(phone, "North")
    assert send(phone, file, table=table)[1]["imported"]["games"] == 500
    status, body = send(phone, file[:-9])
    assert (status, "cut off" in body["error"]) == (400, True)
    monkeypatch.setattr("companion.web.routes.transfer.IMPORT_SECONDS", 0.001)
    assert send(phone, file)[0] == 413


def test_the_page_shows_what_it_understood_and_then_imports_once(phone, rooms, make_app):
    preview = phone.post("/import", file=(io.BytesIO(SEASON.encode()), "season"))
    for text in (
        "Canasta November 14, 2025 East 620 Winner North 510",
        "Column F",
        "Import 2 games",
    ):
        assert text in words(preview)
    assert rooms.listed(None, 0, 9) == []
    elsewhere = Phone(make_app())
    elsewhere.client.set_cookie("companion", phone.client.get_cookie("companion").value)
    (place,) = {submit(each, preview).location for each in (phone, elsewhere)}
    assert len(rooms.listed(None, 0, 9)) == 1
    assert "2 games were imported" in phone.reads(place)
    assert [phone.post(place).location for _ in range(2)] == [place, place]
    assert "The import was undone" in phone.reads(place)


def test_a_doubt_must_be_answered(phone):
    preview = phone.post("/import", pasted=EITHER_WAY)
    refused = submit(phone, preview)
    assert (refused.status_code, "Answer the question" in words(refused)) == (422, True)
    answered = submit(phone, refused, "preview", dates="mdy")
    assert "July 8, 2025" in words(answered)
    assert results(landed(phone, submit(phone, answered)))[0][0] == "2025-01-02"


def test_each_guess_can_be_changed_and_another_column_is_seen_first(phone):
    preview = phone.post("/import", pasted=SEASON)
    preview = submit(phone, preview, "preview", wins="lowest")
    refused = submit(phone, preview, "preview", header="9")
    assert (refused.status_code, "Row 9 is empty" in words(refused)) == (422, True)
    preview = submit(phone, refused, **{"column.5": "left_out"})
    assert "Column E (“West”) was left out" in words(preview)
    table = landed(phone, submit(phone, preview))
    assert results(table)[1][2:] == (["East"], {"North": 7, "East": 3})


def test_names_are_matched_by_hand(phone):
    table = phone.start_table("North Osten")
    preview = phone.post(f"{table.page}/import", pasted=SEASON)
    refused = submit(phone, preview, names={"East": "osten", "West": "North"})
    assert "North and West are in the same game" in words(refused)
    places = {submit(phone, refused, names={"North": "North B"}).location for _ in range(2)}
    assert places == {f"{table.page}/imported/1"}
    table = ApiTable(phone, code=table.code)
    assert results(table)[1][3] == {"North B": 7, "Osten": 3, "North": 9}
    table.do("rename", player=1, name="N")
    late = phone.post(f"{table.page}/imported/1")
    assert (late.status_code, "the table has moved on" in words(late)) == (409, True)
    assert "Nothing new" in words(phone.post(f"{table.page}/import", pasted=SEASON))


def test_pasted_text_survives_a_refusal(phone):
    refused = phone.post("/import", pasted="<b>no cells</b>")
    assert refused.status_code == 400
    assert BeautifulSoup(refused.text, "html.parser").textarea.text.strip() == "<b>no cells</b>"


def test_a_busy_server_loses_nothing(phone):
    preview = phone.post("/import", pasted=SEASON + "\n" * worker.SMALL_TEXT)
    for _ in range(worker.MOST_AT_ONCE):
        worker._places.acquire()
    busy = submit(phone, preview, wins="lowest")
    worker._places.release(worker.MOST_AT_ONCE)
    assert (busy.status_code, "Send it again" in words(busy)) == (429, True)
    assert results(landed(phone, submit(phone, busy)))[0][2] == ["North"]


def test_the_form_takes_a_field_for_each_of_many_names_and_a_large_file(phone):
    preview = phone.post("/import", pasted=SEASON)
    many = {f"as.{number}": "" for number in range(2000)}
    assert submit(phone, preview, **many, filler="x" * 600_000).status_code == 303
    assert "Choose it again" in words(submit(phone, preview, packed="AAAA"))


def test_pasted_cells_can_be_corrected_and_are_shown_before_they_are_stored(phone):
    table = ApiTable(phone, "A B")
    form = BeautifulSoup(phone.client.get(f"{table.page}/import").text, "html.parser")
    fields = {e["name"]: e["value"] for e in form.select("#import input[value]")}
    page = phone.client.post(
        f"{table.page}/import", data={**fields, "pasted": "Game,A,Bee\nUno,W,L"}
    )
    assert "Write 1 for a win" in words(page)
    assert "Uno,W,L</textarea>" in page.text
    cells = "Game,A,Bee\r\nUno,1,0"
    page = submit(phone, page, pasted=cells)
    assert (page.status_code, results(table)) == (200, [])
    assert "1 game 2 players" in words(page)
    landed(phone, submit(phone, page, names={"Bee": "B"}, pasted=cells))
    assert results(table)[0][1:] == ("Uno", ["A"], {"A": 1, "B": 0})
    again = words(submit(phone, page, "preview", pasted=cells))
    assert "undo their import first" in again
    assert "New names" not in again


def test_the_preview_points_out_a_name_that_is_nearly_a_players(phone):
    table = ApiTable(phone, "Chloé Ben")
    page = words(phone.post(f"{table.page}/import", pasted="Date,Chloe,Zed\n2026-10-03,10,20"))
    assert page.count("would be a new player") == 1
    assert "“Chloe” would be a new player. Is it Chloé?" in page
    both = phone.post(f"{table.page}/import", pasted="Date,Ben (guest),Ben\n2026-10-03,10,20")
    assert "would be a new player" not in words(both)


ONE_NIGHT = "Date,Game,North,East\n2025-11-14,Whist,7,3\n"
SAME_AGAIN = f"{ONE_NIGHT}2025-11-21,Whist,7,3\n"
DRAWN = "Date,Game,North,East,Winner\n2025-11-14,Whist,7,7,"
ONE_ROUND = "Round,North,East\n1,12,3\n"


@pytest.mark.parametrize(
    ("first", "later", "is_warned"),
    [
        (ROUNDS, f"{ROUNDS}4\t0\t8\n", True),
        (ROUNDS, ROUNDS.replace("12", "2"), False),
        (ONE_NIGHT, ONE_NIGHT.replace(",7,", ",1,"), True),
        (ONE_NIGHT, f"{ONE_NIGHT}2025-11-14,Whist,1,3\n", False),
        (ONE_NIGHT, ONE_NIGHT.replace("14,Whist,7", "21,Whist,1"), False),
        (ONE_NIGHT, ONE_NIGHT.replace("Whist,7", "Rummy,1"), False),
        (SAME_AGAIN, SAME_AGAIN.replace("7,3", "3,7", 1), True),
        (f"{DRAWN}North", f"{DRAWN}East", True),
        (ONE_ROUND, f"{ONE_ROUND}2,4,9\n", True),
        (ONE_NIGHT.replace("7", "70"), ONE_NIGHT.replace("14,Whist,7", "15,Whist,70"), True),
        (ONE_NIGHT, ONE_NIGHT.replace("14", "21"), False),
        (ONE_NIGHT, ONE_NIGHT.replace("14", "14 20:00") + "2025-11-14,Whist,1,3\n", False),
    ],
    ids=[
        *("grown", "begun afresh", "corrected", "a second that day", "another day", "another game"),
        *("corrected beside its like", "another winner", "grown from one round"),
        *("redated", "a small result again", "given a time"),
    ],
)
def test_the_preview_warns_of_a_game_that_has_changed_in_its_sheet(phone, first, later, is_warned):
    table, warning = imported(phone, first), "Game 1 of this table may be an older copy"
    assert (warning in words(phone.post(f"{table.page}/import", pasted=later))) == is_warned
    table.do("strike", number=1)
    assert warning not in words(phone.post(f"{table.page}/import", pasted=later))


def test_the_page_after_an_import_leads_to_an_older_copy(phone):
    table = imported(phone, ONE_NIGHT)
    preview = phone.post(f"{table.page}/import", pasted=ONE_NIGHT.replace(",7,", ",1,"))
    place = submit(phone, preview).location
    (link,) = BeautifulSoup(phone.get(place).text, "html.parser").select("#older a")
    assert " ".join(link.text.split()) == "Game 1 · Whist · November 14, 2025"
    assert "type=strike;number=1" in phone.get(link["href"]).text
    table.do("strike", number=1)
    assert "older copy" not in phone.reads(place)


def test_every_older_copy_is_named(phone):
    sheet = "Date,North,East\n" + "".join(f"2025-11-1{day},7,3\n" for day in range(4))
    table, corrected = imported(phone, sheet), sheet.replace(",7,", ",1,")
    preview = phone.post(f"{table.page}/import", pasted=corrected)
    assert "Games 1, 2, 3 and 4 of this table may be older copies" in words(preview)
    body = phone.request("POST", f"{table.api}/imports", data=corrected)[1]
    assert body["imported"]["older_copies"] == [1, 2, 3, 4]


@pytest.mark.parametrize(
    ("languages", "day"),
    [
        ("en-GB,en;q=0.9", "14 November 2025"),
        ("en-US,en-GB;q=0.9", "November 14, 2025"),
        ("nl-NL,en-au;q=0.5", "14 November 2025"),
        ("en-nowhere-at-all", "November 14, 2025"),
        ("de-AT", "14. November 2025"),
    ],
)
def test_the_preview_writes_a_day_as_the_phones_country_does(app, languages, day):
    assert day in words(Phone(app, language=languages).post("/import", pasted=ONE_NIGHT))
