"""Wide and long sheets, as people lay them out."""

from itertools import product

import pytest

from tests.support.files import doubts, games, notes, read

ONE_GAME = [
    "Round,A,B / 1,9,2 / 2,0,7 / 3,3,1",
    "RUNDE;A;B / 1;9;2 / ;; / 2;-;7 / 3;3;1 / Summe;12;10 / Platz;1;2",
    "A,B,Manche / 9,2,1 / 0,7,2 / 3,1,3 / 12,10,Total",
    ",A,B / Hand 1,9,2 / Hand 2,0,7 / Hand 3,3,1",
    "A,B / 9,2 / 0,7 / 3,1 / 12,10",
    "Round,A,B / 1,9,2 / 2,0,7 / 3,3,1 / ,12,10",
    "Round,A,B / 1,9,2 / ,9,2 / 2,0,7 / ,9,9 / 3,3,1 / ,12,10",
    "Round,A,B / 1,9,2 / 2,0,7 / Subtotal,9,9 / 3,3,1",
    "Round,A,B / 1,9,2 / 2,9,9 / 3,12,10 / Total,12,10",
    "Round,A,Total,B,Total / 1,9,9,2,2 / 2,0,9,7,9 / 3,3,12,1,10",
    "Round,A,A,B,B / 1,9,9,2,2 / 2,0,9,7,9 / 3,3,12,1,10",
    "Round,A total,B total / 1,9,2 / 2,9,9 / 3,12,10",
    "Round,A,B,Both / 1,9,2,11 / 2,0,7,7 / 3,3,1,4",
    "Round,Cards,A,B,Who,Jester? / 1,7,9,2,A,TRUE / 2,6,0,7,B,FALSE / 3,5,3,1,A,FALSE",
    ",A,,B, / Round,Bid,Score,Bid,Score / 1,1,9,0,2 / 2,2,0,1,7 / 3,0,3,0,1",
    "Player,R1,R2,R3,Total / A,9,0,3,12 / B,2,7,1,10",
    ",1,2,3 / A,9,0,3 / B,2,7,1",
    "Ronda,Jugador,Puntos / 1,A,9 / ,B,2 / 2,A,3 / ,B,8 / Total,A,12 / Total,B,10",
    "Hand,Name,Cumulative score / 2,A,12 / 1,A,9 / 1,B,2 / 2,B,10",
    "Game no.,Player,Points / 1,A,9 / 1,B,2 / 1,A,3 / 1,B,8",
    "Player,Score,Bonus,Total / A,10,2,12 / B,10,0,10",
]


@pytest.mark.parametrize("text", ONE_GAME)
def test_one_game_in_many_layouts(text):
    assert games(text) == ["A 12, B 10"]


TWO_GAMES = [
    "Date,Game,A,B / 2025-05-02,Golf,4,9 / 2025-05-09,Golf,6,1",
    "Golf / ID,Year,Date,A,B,Minutes / 7,2025,2025-05-02,4,9,30 / 8,2025,2025-05-09,6,1,45",
    "Date,Game,A,B / 2025-05-02,Golf,4,9 / 2025-05-09,Golf,6,1 / ,,10,10",
    "Date,Jeu,Tour,A,B / 2025-05-02,Golf,1,4,8 / ,,2,0,1 / 2025-05-09,Golf,1,6,1 / ,,,10,10",
    "Golf 2 May 2025 / Round,A,B / 1,4,9 /  / Golf 9 May 2025 / Round,A,B / 1,6,1",
    "Fecha,Juego,Nombre,Puntos / 2025-05-02,Golf,A,4 / ,,b,9 / 2025-05-09,golf,a.,6 / ,,B,1",
    "Player,Date,Title,Score / A,2025-05-02,Golf,4 / A,2025-05-09,Golf,6 / B,2025-05-02,Golf,9"
    " / B,2025-05-09,Golf,1",
    "Golf / Name,2025-05-02,2025-05-09 / A,4,6 / B,9,1",
    "Golf / Date,Player 1,Score 1,Player 2,Score 2 / 2025-05-02,A,4,B,9 / 2025-05-09,A,6,B,1",
]


@pytest.mark.parametrize("text", TWO_GAMES)
def test_two_games_in_many_layouts(text):
    assert games(text) == ["Golf 2025-05-02: A 4, B 9", "Golf 2025-05-09: A 6, B 1"]
    assert keys(text)[1].split("/")[0] == keys(TWO_GAMES[0])[1].split("/")[0]


def keys(text, **options):
    return [game.key for game in read(text, **options).games]


def test_keys_count_like_games_and_ignore_who_wins():
    text = "Date,A,B / 2025-05-02,4,9 / 2025-05-02,4,9 / 2025-05-09,4,9"
    assert len(set(keys(text))) == 3
    assert keys(text, wins="lowest") == keys(text)
    assert keys(f"{text} / 2025-05-09,4,9")[:3] == keys(text)


@pytest.mark.parametrize("text", ONE_GAME + TWO_GAMES)
def test_agreeing_with_every_guess_changes_nothing(text):
    found = read(text)
    said = {name: getattr(found.used, name) for name in found.used.__struct_fields__}
    said["columns"] = {column.number: column.role for column in found.columns}
    assert read(text, **said).games == found.games


def test_a_missed_round_is_none_and_a_missed_game_leaves_the_player_out():
    (game,) = read("Round,A,B,C / 1,4,,/ / 2,1,3,").games
    assert [(each.name, each.rounds) for each in game.results] == [("A", (4, 1)), ("B", (None, 3))]


def test_rounds_that_start_again_are_a_new_game():
    assert games("Round,A,B / 1,4,1 / 2,1,1 / 1,0,3 / 2,2,0") == ["A 5, B 2", "A 2, B 3"]


def test_headings_further_down_bring_their_own_players():
    text = "Round,A,B / 1,4,1 / Total,4,1 /  / Round,B,C,D / 1,0,3,5"
    assert games(text) == ["A 4, B 1", "B 0, C 3, D 5"]
    assert "Column" not in notes(text)


def test_rounds_or_games_is_asked_where_nothing_tells():
    text = "A,B / 9,2 / 0,7"
    assert "row 2" in doubts(text)["rows"]
    assert games(text, rows="rounds") == ["A 9, B 9"]
    assert games(text, rows="games") == ["A 9, B 2", "A 0, B 7"]
    long = "Player,Score / A,9 / B,2 / A,0 / B,7"
    assert "A has another score in row 4" in doubts(long)["rows"]
    assert games(long, rows="games") == ["A 9, B 2", "A 0, B 7"]
    across = "Player,Golf,Rummy / A,9,0 / B,2,7"
    assert "rows" in doubts(across)
    assert games(across, rows="games") == ["Golf: A 9, B 2", "Rummy: A 0, B 7"]


def test_scores_that_only_rise_may_be_running_totals():
    text = "Round,A,B / 1,5,2 / 2,10,11 / 3,22,19"
    assert list(doubts(text)) == ["totals"]
    assert read(text, totals="running").games[0].results[0].rounds == (5, 5, 12)
    assert games(text, totals="each") == games(f"{text} / Total,37,32") == ["A 37, B 32"]


@pytest.mark.parametrize("label", ["Total", ""])
def test_a_total_that_disagrees_is_a_doubt(label):
    text = f"Round,A,B,C / 1,9,2,1 / 2,0,7,1 / {label},19,9,2"
    assert "Row 4 gives A a total of 19, but their rounds come to 9" in doubts(text)["totals"]
    assert games(text, totals="each") == ["A 9, B 9, C 2"]
    assert "a total of 19" in notes(text, totals="each")


def test_all_that_is_left_out_is_listed():
    said = notes("Round,A,B,Note / 1,ten,2,close / break / 2,1,7 / 3,12,5,1,5 / Average,1,4")
    assert "Column D (“Note”)" in said
    assert "Row 2, column B: “ten” is not a score" in said
    assert "Row 3 (“break”)" in said
    assert "Row 5 was left out: it has more cells" in said
    assert "Row 6 was left out: it sums up" in said


def test_columns_of_numbers_that_are_no_players():
    rows = (f"{n},2024,2025-01-{n + 10},{n * 7 % 5 + 9},{20 - n * n},{n % 2}" for n in range(1, 8))
    found = read(" / ".join(["Entry,Vintage,Date,A,B,Paid", *rows]))
    assert [each.heading for each in found.columns if each.role == "scores"] == ["A", "B"]


def test_players_whose_names_look_like_headings():
    text = "Game,N,Ronda,Dia,Max / Golf,4,14,30,1 / Golf,2,40,8,3 / Golf,0,22,19,2"
    assert games(text)[0] == "Golf: N 4, Ronda 14, Dia 30, Max 1"


def test_names_are_spelled_one_way_and_fit_a_table():
    long = "Wilhelmina " * 3
    text = (
        f"Game,Name,Score / 1,ann  lee,1 / 1,{long}A,2 / 1,{long}B,3 / 2,Ann Lee,4 / 2,ANN LEE 2,0"
    )
    first, second = read(text).games
    names = [each.name for each in first.results]
    assert names[0] == second.results[0].name == "Ann Lee"
    assert len(set(names)) == 3
    assert max(map(len, names)) <= 30


def test_two_columns_of_one_name():
    assert games("Game,Al,al / Golf,1, / Golf,,2") == ["Golf: Al 1", "Golf: Al 2"]
    assert games("Game,Al,Al / Golf,1,2") == ["Golf: Al 1, Al 2 2"]


def test_winners_and_places_in_the_sheet_decide_and_show_which_way_points_count():
    (game,) = read("Game,A,B,C,Winner / Golf,4,4,9,a & B").games
    assert (game.winners, game.wins) == (("A", "B"), "lowest")
    (game,) = read("Game,Player,Result / Chess,A,Lost / Chess,B,Won").games
    assert game.winners == ("B",)
    assert games("Spiel;Name;Platz / Golf;A;2. / Golf;B;1st") == ["Golf: A #2, B #1"]


def test_the_same_game_twice_in_one_night():
    text = "Date,Player,Score / 2025-05-02,A,4 / ,B,9 /  / ,C,1 / ,B,2"
    assert games(text) == ["2025-05-02: A 4, B 9", "2025-05-02: C 1, B 2"]
    assert "taken to begin in row 5" in notes(text.replace(" /  / ", " / "))


FULLY_LABELLED = [
    "Date,Game,Player,Score / 2025-05-02,Nap,A,4 / 2025-05-02,Nap,B,9 / 2025-05-02,Uno,A,6"
    " / 2025-05-02,Uno,B,1 / 2025-05-09,Nap,A,2 / 2025-05-09,Nap,C,3",
    "Game no.,Player,Score / 1,A,4 / 1,B,9 / 2,A,6 / 2,B,1 / 3,B,2 / 3,A,3",
    "Game,Round,Player,Score / Nap,1,A,4 / Nap,2,A,1 / Nap,1,B,9 / Nap,2,B,0"
    " / Uno,1,A,6 / Uno,1,B,1",
    "Game,Player,R1,R2 / Nap,A,4,1 / Nap,B,9,0 / Uno,A,6,2 / Uno,B,1,0",
    "Date,Game,Round,A,B / 2025-05-02,Nap,1,4,9 / 2025-05-02,Nap,2,1,0"
    " / 2025-05-02,Uno,1,6,1 / 2025-05-02,Uno,2,2,0",
]


@pytest.mark.parametrize("text", FULLY_LABELLED)
def test_one_blank_date_title_or_game_number_splits_no_game(text):
    rows = [line.split(",") for line in text.split(" / ")]
    columns = [x for x, heading in enumerate(rows[0]) if heading.startswith(("Date", "Game"))]
    for y, x in product(range(1, len(rows)), columns):
        slipped = [list(row) for row in rows]
        slipped[y][x] = ""
        assert games(" / ".join(map(",".join, slipped))) == games(text), (y, x)


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        (",A,4 / ,B,9 / Uno,C,6 / Uno,D,1", ["A 4, B 9", "Uno: C 6, D 1"]),
        (",A,4 / Uno,A,6 / Uno,B,1", ["A 4", "Uno: A 6, B 1"]),
        ("Nap,A,4 / ,C,9 / Uno,A,6 / Uno,B,1", ["Nap: A 4, C 9", "Uno: A 6, B 1"]),
        ("Nap,A,4 / Nap,B,9 /  / ,C,6 / Uno,B,1", ["Nap: A 4, B 9", "Uno: C 6, B 1"]),
    ],
)
def test_a_blank_title_goes_to_the_game_below_only_if_the_row_fits_there_alone(rows, expected):
    assert games(f"Game,Player,Score / {rows}") == expected


def test_a_blank_title_that_fits_either_game_is_pointed_out():
    text = "Game,Player,Score / Nap,A,4 / Nap,B,9 / ,C,6 / Uno,A,1 / Uno,B,2"
    assert games(text) == ["Nap: A 4, B 9, C 6", "Uno: A 1, B 2"]
    assert "taken to begin in row 5" in notes(text)
    assert notes(text.replace("Nap,B", ",B")) == ""
    assert notes("Game,Round,A,B / Nap,1,4,9 / Nap,2,1,1 / ,3,1,1 / Uno,1,2,2 / Uno,2,3,3") == ""


def test_a_title_above_the_headings_can_be_changed_and_one_in_a_column_stays():
    text = "Exported: today / Tuesday nap / Round,A,B / 1,4,9"
    assert games(text) == ["Tuesday nap: A 4, B 9"]
    assert games(text, title="Golf") == ["Golf: A 4, B 9"]
    assert games("Game,A,B / 500,4,9", title="Golf") == ["500: A 4, B 9"]
    assert len(read(f"Game,A,B / {'x' * 150},4,9").games[0].title) == 100


def test_a_grid_with_no_games_comes_back_to_be_corrected():
    text = "Wat,Wie,Zo,Nu / Golf,A,1st,x / Golf,B,2nd,x"
    found = read(text)
    assert not found.games
    assert [each.samples for each in found.columns][1] == ("A", "B")
    assert "No games were found" in notes(text)
    said = {1: "title", 2: "player", 3: "place"}
    assert games(text, header=1, columns=said) == ["Golf: A #1, B #2"]
    assert not read("A,45 / B,38").games


def test_games_past_the_limits_of_a_table():
    crowd = " / ".join(["Game,Player,Score", *(f"Golf,P{n},{n}" for n in range(101))])
    assert games(crowd) == []
    assert "at most 100 players" in notes(crowd)
    endless = " / ".join(["Round,A,B", *(f"{n},1,{n % 2}" for n in range(1, 1001))])
    assert games(endless) == ["A 1000, B 500"]
    assert read(endless).games[0].results[0].rounds == ()


def test_our_export_with_its_column_of_titles_deleted():
    headings = "game,started,round,player,points,game_score,game_place,game_title"
    text = f"{headings} / 1,2025-05-02,1,A,9,9,1,king / 1,2025-05-02,1,B,4,4,2,"
    assert games(text) == ["2025-05-02: A 9 #1, B 4 #2"]
