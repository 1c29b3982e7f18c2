"""Encodings, separators, numbers and dates."""

import pytest

from companion.transfer.sheets.dates import Calendar
from companion.transfer.sheets.numbers import number_in
from tests.support.files import doubts, games, notes, read

ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252", "mac_roman"]


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize(
    "name", ["Jürgen", "René", "Iñaki", "Hélène", "Zoë", "Ángel", "Weiß", "María"]
)
def test_one_accent_in_a_short_file_comes_out_right(name, encoding):
    assert games(f"Round,{name},B\r\n1,4,9\r\n".encode(encoding)) == [f"{name} 4, B 9"]


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("Jürgen", "cp850"),
        ("Søren", "cp1252"),
        ("Inês d’Eça", "cp1252"),
        ("Ольга", "cp1251"),
        ("Małgorzata", "cp1250"),
        ("さくら田中", "cp932"),
    ],
)
def test_other_code_pages(name, encoding):
    assert games(f"Round,{name},B\r\n1,4,9\r\n".encode(encoding)) == [f"{name} 4, B 9"]


@pytest.mark.parametrize(
    "text",
    [
        "Round;A;B\r\n1;1,5;2\r\n2;3;0\r\n",
        "Round\tA\tB\t\r1\t1,5\t2\t\r2\t3\t0",
        "sep=;\nRound;A;B\n1;1,5;2\n2;3;0\n;;\n",
        '"Round", "A", "B"\n"1", "1,5", "2"\n  \n2, 3, 0\n\n',
        "```csv\nRound,A,B\n1,1.5,2\n2,3,0\n```\n",
        "| Round | A | B |\n|---|---|---|\n| 1 | 1.5 | 2 |\n| 2 | 3 | 0 |",
        "Round   A     B\n1       1.5   2\n2       3     0",
        "Round,A,B,Note\n1,1.5,2,a;b;c;d;e\n2,3,0,a;b;c;d;e\n",
    ],
)
def test_separators(text):
    assert games(text.encode()) == ["A 4.5, B 2"]


@pytest.mark.parametrize(
    ("cell", "number"),
    {
        "−5": -5,
        "(5)": -5,
        "5-": -5,
        "+5": 5,
        "１２": 12,
        "1E+02": 100,
        "12 pts": 12,
        "1 234": 1234,
        "1.234,5": 1234.5,
        "1,234.5": 1234.5,
        "0.125": 0.125,
        ",5": 0.5,
        **dict.fromkeys(["12 5", "NaN", "inf", "1.2.3", "3-1", "about 4", "50%", "9" * 400]),
        "10²": None,
    }.items(),
)
def test_numbers(cell, number):
    assert number_in(cell) == number


def test_a_point_before_three_digits_is_settled_by_the_file_or_asked_about():
    assert games("Round;A;B / 1;1.250;7,5") == ["A 1250, B 7.5"]
    assert games("Round;A;B / 1;1.250;7.5") == ["A 1.25, B 7.5"]
    assert games('Round,A,B / 1,"1,250",7') == ["A 1250, B 7"]
    assert "“1.250” in row 2" in doubts("Round;A;B / 1;1.250;7")["decimals"]
    assert games("Round;A;B / 1;1.250;7", decimals="point") == ["A 1.25, B 7"]
    assert games("Round;A;B / 1;1;7 / 2;4;0 / Average;2.500;3.500") == ["A 5, B 7"]


def test_scores_keep_to_the_rules_for_points():
    text = "Round,A,B,C / 1,0.3333,10000000,2"
    assert games(text, typos="skip") == ["A 0.33, C 2"]
    assert "column B: “0.3333” was rounded" in notes(text)
    assert "column C: “10000000” is not a score" in notes(text)


@pytest.mark.parametrize(
    "cell",
    [
        *("2025-08-14", "2025/8/14", "14.08.25", "14/8/2025", "8/14/2025", "20250814", "45883"),
        *("14 Aug 2025", "14-Aug-25", "Thursday, August 14th, 2025", "Do., 14. August 2025"),
        *("jueves, 14 de agosto de 2025", "jeudi 14 août 2025", "2025-08-14 00:00:00"),
    ],
)
def test_dates(cell):
    calendar = Calendar([cell], None)
    assert (calendar.read(cell), calendar.question()) == ("2025-08-14", None)


@pytest.mark.parametrize(
    ("cell", "at"),
    {
        "8/14/2025 8:05 PM": "2025-08-14T20:05:00",
        "2025/08/14 8:05:00 PM GMT+2": "2025-08-14T20:05:00",
        "2025/08/14 8:05:00 PM EDT": "2025-08-14T20:05:00",
        "2025-08-14 20:05 MESZ": "2025-08-14T20:05:00",
        "2025-08-14 20:05 GMT": "2025-08-14T20:05:00+00:00",
        "14/08/2025 20h05": "2025-08-14T20:05:00",
        "2025-08-14T20:05:00Z": "2025-08-14T20:05:00+00:00",
        "2025-08-14T00:00:00+02:00": "2025-08-14T00:00:00+02:00",
        **dict.fromkeys(["31.02.2025", "14 August", "1899-12-31", "3000-01-01", "soon"]),
    }.items(),
)
def test_times_and_what_is_no_date(cell, at):
    assert Calendar([cell], None).read(cell) == at


def test_day_or_month_first():
    either = "Date,A,B / 1/2/2025,1,2 / 1/9/2025,3,1"
    assert "“1/2/2025” in row 2" in doubts(either)["dates"]
    assert read(either).used.dates == "mdy"
    assert games(either, dates="dmy") == ["2025-02-01: A 1, B 2", "2025-09-01: A 3, B 1"]
    assert games(f"{either} / 1/16/2025,0,0")[0] == "2025-01-02: A 1, B 2"
    assert games(either.replace("1/2/", "1.2.").replace("1/9/", "1.9."))[0].startswith("2025-02")
    assert "dates" in doubts("Date,A,B / 13/1/2025,1,2 / 1/13/2025,3,1")


def test_a_game_whose_date_cannot_be_read_is_kept_without_one():
    text = "Date,A,B / 2025-01-02,1,2 / 31.02.2025,3,1"
    assert read(text).doubts[0].option == "typos"
    assert games(text, typos="skip") == ["2025-01-02: A 1, B 2", "A 3, B 1"]
    assert "Row 3: “31.02.2025” is not a date" in notes(text)
