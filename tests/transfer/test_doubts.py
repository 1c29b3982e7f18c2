"""Sheets that could be misread without anyone noticing."""

import pytest

from tests.support.files import doubts, games, notes, read, refusal


def test_running_totals_in_which_one_player_scores_each_round():
    text = "Round,A,B,C / 1,20,0,0 / 2,20,15,0 / 3,20,15,25"
    assert list(doubts(text)) == ["totals"]
    assert games(text, totals="running") == ["A 20, B 15, C 25"]
    assert games("Round,A,B / 1,0,0 / 2,0,0 / 3,5,3") == ["A 5, B 3"]
    assert games("Round,A,B / 1,5,0 / 2,5,0 / 3,5,0") == ["A 15, B 0"]


@pytest.mark.parametrize(
    "text",
    [
        "Date,A,B / 2025-05-02,4,8 / 2025-05-02,0,1 / 2025-05-09,5,1 / 2025-05-09,1,0",
        "Date,Player,Score / 2025-05-02,A,4 / ,B,8 / ,A,0 / ,B,1"
        " / 2025-05-09,A,5 / ,B,1 / ,A,1 / ,B,0",
    ],
)
def test_several_rows_for_each_date_may_be_rounds(text):
    assert list(doubts(text)) == ["rows"]
    assert games(text, rows="rounds") == ["2025-05-02: A 4, B 9", "2025-05-09: A 6, B 1"]
    assert len(games(text, rows="games")) == 4


def test_a_second_game_now_and_then_or_with_its_winner_is_no_question():
    assert len(games("Date,A,B / 2025-05-02,4,8 / 2025-05-02,0,1 / 2025-05-09,5,1")) == 3
    assert len(games("Date,A,B,Winner / 2025-05-02,4,8,B / 2025-05-02,2,1,A")) == 2


@pytest.mark.parametrize(
    "rows",
    [
        '1,4,9,"close / 2,3,1, / 3,0,2,"again',
        '1,"4,9 / 2,3,1"',
        '1,4,9," / 2,3,1,"',
        '1,4,9,"close / "2",3,1,',
    ],
)
def test_a_stray_quotation_mark_swallows_no_rows(rows):
    assert refusal(f"Round,A,B,Note / {rows}").startswith("400 Row 2 has a quotation mark")


def test_a_note_may_have_several_lines():
    text = 'Round,Note,A,B / 1,"close, very close, / and late, at 11",4,9 / 2,,3,1'
    assert games(text) == ["A 7, B 10"]


@pytest.mark.parametrize(
    "end", ["2,3,1,A", "2,3,1, / Total,7,10,A", "2,3,1, / Winner,A", "2,3,1, / Winner,x,"]
)
def test_the_one_winner_of_a_sheet_of_rounds(end):
    (game,) = read(f"Round,A,B,Winner / 1,4,9, / {end}").games
    assert (game.winners, game.wins) == (("A",), "lowest")


def test_winners_of_rounds_are_not_the_games():
    text = "Round,A,B,Winner / 1,4,9,B / 2,3,1,A"
    assert read(text).games[0].winners is None
    assert "Column D" in notes(text)


def test_which_total_wins_is_carried_to_games_of_the_same_title():
    text = "Game,A,B,Winner / Golf,4,9,A / Nap,4,9, / golf,3,1,"
    assert [game.wins for game in read(text).games] == ["lowest", "highest", "lowest"]
    assert not doubts(text)
    assert "row 4" in doubts(f"{text} / Golf,2,7,B")["wins"]


@pytest.mark.parametrize(
    "text",
    [
        "Golf / Player,Score / A,4 / B,9 /  / Nap / PLAYER,SCORE / B,6 / C,1",
        "Golf / Player,Score / A,4 / B,9 / Nap / Points,Name,Note / 6,B,x / 1,C",
        "Golf / Player,Score / A,4 / B,9 /  / Nap / B,6 / C,1",
        "Golf / Round,A,B,Total / 1,4,9,13 /  / Nap / Round,Note,B,C / 1,close,6,1",
        "Golf / Round,A,B,C / 1,4,8, / 2,0,1, / Nap / 1,,6,1",
        "Golf / Round,A,B / 1,4,9 /  / Nap / B,C / 5,1 / 1,0",
        "Golf / Player,R1,R2 / A,4,0 / B,8,1 /  / Nap / Player,R1,R2,R3 / B,3,1,2 / C,1,0,0",
        "Golf / Round,A,B / 1,4,9 / Nap / Round,B,C / 1,6,1 /  / Standings / Name,Points / B,15",
    ],
)
def test_a_second_block_has_its_own_caption_and_headings(text):
    assert games(text) == ["Golf: A 4, B 9", "Nap: B 6, C 1"]
    assert games(text, title="Skat") == ["Skat: A 4, B 9", "Nap: B 6, C 1"]


def test_a_later_caption_names_all_the_dates_below_it():
    text = "Golf / Date,A,B / 2025-05-02,4,9 / Nap / Date,A,B / 2025-05-09,6,1 / 2025-05-16,2,3"
    assert [game.title for game in read(text).games] == ["Golf", "Nap", "Nap"]


@pytest.mark.parametrize(
    "text",
    [
        "Round,A,B / 1,4,8 / Round,A,B / 2,0,1",
        "Round,A,B / 1,4,8 /  / pizza / 2,0,1",
        "Round,A,B / 1,4,8 / Dealer,A,B / 2,0,1",
        "Game no.,Player,Score / 1,A,4 / Game no.,Player,Score / 1,B,9",
        "Player,Score / A,4 / C, / B,9",
        "Round,A,B / 1,4,9 /  / Player,Wins,Games / A,1,2 / B,0,2",
    ],
)
def test_a_game_goes_on_past_a_page_break_or_a_remark(text):
    assert games(text) == ["A 4, B 9"]


def test_a_month_or_a_remark_between_dated_rows_is_no_title():
    rows = "Date,A,B / 2025-01-02,4,9 /  / {} / 2025-02-09,6,1"
    assert games(rows.format("Holidays"))[1] == "2025-02-09: A 6, B 1"
    assert games("Golf / " + rows.format("February"))[1] == "Golf 2025-02-09: A 6, B 1"
    assert games("Golf / " + rows.format("Nap"))[1] == "Nap 2025-02-09: A 6, B 1"


def test_the_year_may_come_first():
    text = "Date,A,B / 24-01-03,1,2 / 24-01-17,3,1"
    assert "“24-01-03” in row 2" in doubts(text)["dates"]
    assert games(text, dates="ymd") == ["2024-01-03: A 1, B 2", "2024-01-17: A 3, B 1"]
    assert games(text, dates="dmy")[0] == "2003-01-24: A 1, B 2"
    for cell in ("24-01-03", "24/01/03"):
        assert "dates" in doubts(f"Date,A,B / {cell},1,2")
    assert games("Date,A,B / 13-01-25,1,2 / 20-01-25,3,1")[0] == "2025-01-13: A 1, B 2"
    assert refusal("Date,A,B / 3/4/2025,1,2", dates="ymd").startswith("400 “3/4/2025”")


@pytest.mark.parametrize(
    ("rows", "third"), [("1,9,2,11 / 2,0,7,7 / 3,3,1,4", 22), ("1,9,2,2 / 2,0,7,9 / 3,3,1,10", 21)]
)
def test_a_column_that_adds_up_others_may_be_a_player(rows, third):
    text = f"Round,A,B,C / {rows}"
    assert "column D (“C”)" in doubts(text)["sums"]
    assert games(text, sums="skip") == ["A 12, B 10"]
    assert games(text, sums="player") == [f"A 12, B 10, C {third}"]
    assert games(text, columns={4: "scores"}) == games(text, sums="player")


def test_a_dated_game_may_be_called_like_a_summary():
    text = "Game,Date,A,B / Balance,2025-05-02,4,9 / Ranking,2025-05-09,6,1"
    assert games(text) == ["Balance 2025-05-02: A 4, B 9", "Ranking 2025-05-09: A 6, B 1"]
    for label in ("Total", "Balance"):
        assert games(f"{text} / {label},2025-05-09,10,10") == games(text)


@pytest.mark.parametrize(
    "text",
    [
        "Round,A,B / 1,1O,9 / 2,4,0",
        "Round,A,B / 1,12a, / 2,4,9",
        "Round,A,B,C / 1,1O,9,2",
        "Player,Score / A,1O / B,9",
        "Player,Place / A,2x / B,1 / C,3",
    ],
)
def test_a_mistyped_score_is_a_doubt(text):
    assert doubts(text)["typos"].startswith("Row 2, column B")
    assert games(text, typos="skip")


def test_a_word_or_a_formulas_error_in_place_of_a_score_is_not():
    assert games("Round,A,B / 1,sick,9 / 2,#DIV/0!,0 / 3,4,0") == ["B 9, A 4"]
