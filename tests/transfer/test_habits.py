"""What groups write in their sheets beside plain scores."""

import pytest

from companion.transfer.asking import question_about, read_options
from tests.support.files import doubts, games, notes, read, refusal, xlsx

NIGHTS = "Date,Host,A,B / 2025-05-02,A,4,9 / 2025-05-09,B,6,1"


@pytest.mark.parametrize(
    "end",
    [
        ",Total,10,10 / ,Average,5,5 / ,Wins,1,1",
        ",Schnitt,5,5 / ,Siege,1,1",
        "Best,,6,9",
        ",High score,6,9",
        "Total,,10,10 / Pizzas owed,,2,1",
    ],
)
def test_a_summary_is_no_game_wherever_its_label_stands(end):
    assert games(f"{NIGHTS} / {end}") == games(NIGHTS)


def test_a_name_or_a_note_may_sound_like_a_summary():
    assert len(games(f"{NIGHTS} / 2025-05-16,Best,1,2 / 2025-05-23,average,1,2")) == 4
    assert games("Player,Score / Best,4 / B,9") == ["Best 4, B 9"]


@pytest.mark.parametrize(
    ("rows", "totals"),
    [
        ("1,25,40,10 / 2,60,55,45 / 3,50,90,80", "A 50, B 90, C 80"),
        ("1,4,-2,-2 / 2,1,4,-5 / 3,0,3,-3", "A 0, B 3, C -3"),
        ("1,18,0,0 / 2,18,24,0 / 3,18,24,-40 / 4,48,24,-40", "A 48, B 24, C -40"),
    ],
)
def test_running_totals_that_sometimes_fall(rows, totals):
    assert list(doubts(f"Round,A,B,C / {rows}")) == ["totals"]
    assert games(f"Round,A,B,C / {rows}", totals="running") == [totals]


def test_rounds_in_which_the_losers_pay_alike_are_no_doubt():
    assert games("Round,A,B,C / 1,4,-2,-2 / 2,-3,6,-3 / 3,-1,-1,2") == ["A 0, B 3, C -3"]


def test_winners_marked_in_the_last_round_are_the_games():
    scores = [(1, "A", 1, ""), (1, "B", 2, ""), (2, "A", 5, ""), (2, "B", 6, "")]
    scores += [(3, "A", 7, ""), (3, "B", 5, ""), (4, "A", 8, "yes"), (4, "B", 9, "")]
    rows = ("\t".join(map(str, ("2025-05-02", "Nap", *each))) for each in scores)
    text = " / ".join(["Date\tGame\tRound\tPlayer\tScore\tWinner", *rows])
    assert games(text) == ["Nap 2025-05-02: A 21, B 22"]
    assert read(text).games[0].winners == ("A",)


def test_a_title_tells_that_the_lowest_total_wins():
    def wins(text, **options):
        return [game.wins for game in read(text, **options).games]

    mixed = "Game,A,B / Rummy,4,9 / hearts,4,9"
    assert (wins(mixed), doubts(mixed)) == (["highest", "lowest"], {})
    assert wins(mixed, wins=read(mixed).used.wins) == wins(mixed)
    assert wins(mixed, wins="highest") == ["highest", "highest"]
    assert wins("Hearts 3 Jan 2026 / Round,A,B / 1,4,9") == ["lowest"]
    assert wins("Game,A,B,Winner / Hearts,4,9,B / Hearts,1,2,") == ["highest", "highest"]
    assert "“Golf club rummy”" in doubts("Game,A,B / Golf club rummy,4,9")["wins"]


@pytest.mark.parametrize(
    "text",
    [
        "Date,Winner,Loser,Winner Score,Loser Score / 2025-05-02,A,B,4,9",
        "Date,Winner,Loser,Loser points,Winner points / 2025-05-02,A,B,9,4",
        "Timestamp,Your name,Your score / 2025-05-02,A,4 / 2025-05-02,B,9",
        "Datum;A;B;Kasse / 2.5.2025;4;9;12,50",
        "Date,A,B,Snacks / 2025-05-02,4,9,$12",
        "Spieltag;Datum;A;B / 1;2.5.2025;4;9",
        "Year,Date,A,B / 2025,May 2,4,9",
        "Year,Month,Day,A,B / 2025,5,2,4,9",
        "Date,A,B / 2025-05-02,4*,5+4",
    ],
)
def test_headings_that_are_no_players_and_dates_in_parts(text):
    assert games(text) == ["2025-05-02: A 4, B 9"]


@pytest.mark.parametrize(
    "text",
    [
        "Game,Winner,Loser / Nap,A,B",
        "Game,Winner,Loser,Winner Score,Loser Score / Nap,A,B,4,9",
        "Game,A,B / Nap,4 (won),9",
    ],
)
def test_a_winner_who_is_named_needs_no_better_score(text):
    assert [game.winners for game in read(text).games] == [("A",)]


def test_a_date_with_no_year_takes_its_captions_or_is_a_doubt():
    rows = "Date,A,B / Nov 3,4,9 / Jan 5,6,1"
    assert [game.at for game in read(f"Nap 2023/24 / {rows}").games] == ["2023-11-03", "2024-01-05"]
    assert "“Nov 3”" in doubts(rows)["typos"]
    assert "Row 3: “Jan 5”" in notes(rows)
    assert games("Week,A,B / 1,4,9 / 2,6,1") == ["A 4, B 9", "A 6, B 1"]
    weeks = "Year,Week,A,B / 2024,2,4,9 / 2025,1,6,1"
    assert games(weeks) == ["2024-01-08: A 4, B 9", "2025-01-01: A 6, B 1"]
    assert notes(weeks).startswith("Row 2 names no day")


@pytest.mark.parametrize("corner", ["Player", ""])
@pytest.mark.parametrize("days", ["5-dic,19-dic,2-ene", "Dec 5,Dec 19,Jan 2", "5/12,19/12,2/1"])
def test_days_with_no_year_may_head_the_columns(corner, days):
    rows = f"{corner},{days},Total / A,1,2,3,6 / B,4,0,1,5"
    dates = [game.at for game in read(f"Nap 2025 / {rows}").games]
    assert dates == ["2025-12-05", "2025-12-19", "2026-01-02"]
    assert "is not a date with a year" in doubts(rows)["typos"]


def test_a_total_does_not_swallow_the_games_that_it_adds_up():
    rows = "Player,Nap,Whist,Total / A,1,2,3 / B,4,0,4 / C,2,7,9"
    assert games(rows, rows="games") == ["Nap: A 1, B 4, C 2", "Whist: A 2, B 0, C 7"]
    assert "a round of one game" in doubts(rows)["rows"]


def test_parts_of_a_score_stay_in_their_game():
    rows = "1,A,60,61,121 / 1,B,40,70,110 / 2,A,20,70,90 / 2,B,100,21,121"
    assert games(f"Game,Player,Pegging,Crib,Score / {rows}") == ["A 121, B 110", "A 90, B 121"]
    assert len(read("Player,Army,Coins,Total / A,1,2,3 / B,4,0,4 / C,2,7,9").games) == 1


@pytest.mark.parametrize(
    "rounds",
    [
        "1.1,1.2,2.1",
        "1.1.,1.2.,2.1.",
        "2.1,2.2,2.3",
        "1.1,2.1,13.1",
        "1-4,5-8,9-12",
        "1-6,7-12,13-18",
    ],
)
def test_numbered_rounds_are_no_days(rounds):
    assert games(f"Nap 2025 / Player,{rounds},Total / A,1,2,3,6 / B,4,0,1,5") == [
        "Nap 2025: A 6, B 5"
    ]


def test_a_season_may_begin_with_its_newest_game():
    found = read("Nap 2024/25 / Date,A,B / Jan 5,1,2 / Dec 19,3,4 / Nov 3,5,6").games
    assert sorted(game.at for game in found) == ["2024-11-03", "2024-12-19", "2025-01-05"]


@pytest.mark.parametrize(
    "days", ["3.11.,10.11.,17.11.", "03.11,10.11,17.11", "11-03,11-10,11-17", "3.11,10.11,17.11"]
)
@pytest.mark.parametrize("totals", [("", "", ""), (",Gesamt", ",60", ",45")])
def test_days_in_figures_may_head_the_columns(days, totals):
    rows = "Skat 2025 / Spieler,{}{} / A,10,20,30{} / B,30,10,5{}".format(days, *totals)
    assert [game.at for game in read(rows).games] == ["2025-11-03", "2025-11-10", "2025-11-17"]


@pytest.mark.parametrize(
    ("headings", "first_day"),
    [("10-14,10-21,10-28", "2025-10-14"), ("1.1.,1.2.,1.3.", "2025-01-01")],
)
def test_figures_that_could_be_days_or_rounds_are_asked_about(headings, first_day):
    rows = f"Nap 2025 / Player,{headings} / A,1,2,3 / B,4,0,1"
    assert "rows" in doubts(rows)
    assert games(rows, rows="rounds") == ["Nap 2025: A 6, B 5"]
    found = read(rows, rows="games").games
    assert (len(found), found[0].at) == (3, first_day)


def test_a_total_does_not_settle_figures_that_end_in_a_dot():
    assert "rows" in doubts("Skat 2025 / Spieler,1.11.,8.11.,Gesamt / A,1,2,3 / B,4,0,4")


def test_a_day_past_the_twelfth_needs_no_question():
    rows = "Skat 2025 / Spieler,7.3,14.3 / A,1,2 / B,4,0"
    assert [game.at for game in read(rows).games] == ["2025-03-07", "2025-03-14"]
    assert not doubts(rows)


@pytest.mark.parametrize(
    ("days", "years"),
    [
        ("Dec 5, Nov 28, Jan 9, Jan 16", [2024, 2024, 2025, 2025]),
        ("Jan 12, Jan 5, Dec 19, Dec 3", [2025, 2025, 2024, 2024]),
        ("Jan 5, Nov 5", [2024, 2024]),
        ("Oct 5, Mar 19", [2024, 2025]),
    ],
)
def test_a_season_crosses_new_year_in_either_order(days, years):
    rows = " / ".join(f"{day},1,2" for day in days.split(", "))
    assert [int(game.at[:4]) for game in read(f"Nap 2024 / Date,A,B / {rows}").games] == years


def test_one_slip_does_not_make_partners_rivals():
    rows = "No.,Player,Score / 1,A,121 / 1,B,121 / 2,C,98 / 2,D,89 / 3,E,70 / 3,F,70"
    assert len(games(rows)) == 1


def test_numbered_games_stay_apart_where_most_have_no_winner():
    first = "Table No.,Player,Score / 1,A,10 / 1,B,4 / 2,C,7"
    assert len(games(f"{first} / 2,D,2 / 3,E, / 3,F, / 4,G, / 4,H, / 5,I, / 5,J,")) == 2
    assert "rows" in doubts(f"{first} / 2,D,7 / 3,A,5 / 3,C,5")


def test_a_short_year_is_no_hour():
    assert read("Datum,A,B / 14. Aug 26 am Freitag,4,9").games[0].at == "2026-08-14"


def test_a_named_loser_shows_which_total_wins():
    for loser, wins in (("C", "lowest"), ("A", "highest")):
        rows = f"Game,A,B,C,Loser / Rami,20,50,140,{loser} / Rami,9,1,5,"
        assert [game.wins for game in read(rows).games] == [wins] * 2
    assert read("Jeu,A,B / 6 qui prend !,66,12").games[0].wins == "lowest"


def test_one_title_may_have_running_totals_and_another_not():
    tarot = "Tarot du 15 mai 2026 / Round,A,B / 1,8,-8 / 2,-3,3 / 3,1,-1 / Total,6,-6"
    rows = f"{tarot} /  / Skyjo du 22 mai 2026 / Round,A,B / 1,12,30 / 2,40,41 / 3,52,77"
    assert "running totals" in doubts(rows)["totals"]
    assert games(rows, totals="running") == [
        "Tarot 2026-05-15: A 6, B -6",
        "Skyjo 2026-05-22: A 52, B 77",
    ]


@pytest.mark.parametrize("hour", ["20h", "à 20h", "20 Uhr", "8pm", "20h00", "8:00 pm"])
def test_a_whole_hour_needs_no_minutes(hour):
    assert read(f"Date,A,B / 14/08/2026 {hour},4,9").games[0].at == "2026-08-14T20:00:00"


def test_a_place_may_say_that_it_is_shared():
    assert games("Joueur,Rang / A,1er ex æquo / B,1st (tie) / C,3e") == ["A #1, B #1, C #3"]


def test_rows_that_are_numbered_as_games_can_be_taken_as_rounds():
    rows = "Spiel,A,B / 1,2,7 / 2,5,1 / 3,1,3"
    assert len(games(rows)) == 3
    assert games(rows, rows="rounds") == ["A 8, B 11"]
    assert games(f"{rows} / 1,9,1 / 2,9,2", rows="rounds") == ["A 8, B 11", "A 18, B 3"]
    assert len(games(rows, totals="running")) == 3


def test_money_that_is_owed():
    text = "Game,A,B,C,D / Poker,$23.00,-$15.00,($5.00),(3 €)"
    assert games(text) == ["Poker: A 23, B -15, C -5, D -3"]
    assert "typos" in doubts("Game,A,B / Poker,1$2,3 / Poker,1,2")


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("Game,Team 1,Team 2,Score 1,Score 2 / Nap,A & B,C & D,5,3", "Give each player a column"),
        ("Game,Winners,Losers / Nap,A & B,C & D", "Give each player a column"),
        ("Date,Game,A,B / 2025-05-02,Uno,W,L", "Write 1 for a win"),
    ],
)
def test_a_shape_that_is_not_read_says_how_to_change_it(text, advice):
    assert advice in str(read(text).left_out[0])


def test_notes_come_in_the_order_of_their_rows():
    said = notes("Round,A,B / 1,4,9 / Total,4,9 / 1,sick,2")
    assert said.index("Row 3") < said.index("Row 4")


def test_all_sheets_at_once_or_one_by_its_name():
    night = [["Round", "A", "B"], [1, 4, 9]]
    year = [["Date", "A", "B"], ["May 2", 6, 1]]
    book = xlsx(**{"Notes": [["Hello"]], "3 Jan 2025": night, "2024": year, "Copy 2024": year})
    assert list(question_about("sheet", read(book)).answers) == ["2", "3", "4", "all"]
    together = read(book, sheet=read_options({"sheet": "All"}).sheet)
    assert [game.at for game in together.games] == ["2025-01-03", "2024-05-02"]
    assert "Sheet “Copy 2024”: Games that an earlier" in str(together.left_out[0])
    assert read(book, sheet=2024).games == together.games[1:]
    assert "counted from 1" in refusal(book, sheet="June")
