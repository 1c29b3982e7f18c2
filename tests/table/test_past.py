import pytest

from companion.games.refusals import AgainstRules, Conflict
from companion.transfer.archive import read_archive, write_archive
from tests.support.tables import Evening


def games(evening):
    return [game.public() for game in evening.timeline.past().by_date()]


def result(evening, number):
    game = evening.timeline.past().game(number).public()
    rows = [f"{evening.name(r['player'])} {r['total']} {r['place']}" for r in game["standings"]]
    return ", ".join(rows), " ".join(map(evening.name, game["winners"]))


def record(evening, results, by="points", **more):
    pairs = (pair.split() for pair in results.split(", "))
    rows = [{"player": evening.id(name), by: int(figure)} for name, figure in pairs]
    return evening.do("record", **{"title": "Rummy", "at": "2026-01-03", "results": rows} | more)


def score(player, points, was, round=1):
    return {"type": "score", "round": round, "player": player, "points": points, "was": was}


@pytest.fixture
def evening():
    """Game 1 is A 81, B 20, which passed its target. Game 2 is running."""
    evening = Evening("A B C D")
    evening.do("start", kind="scorepad", rules={"target": 50}, players=[1, 2])
    evening.round("A 81, B 20")
    evening.do("start", kind="scorepad", players=[1, 2])
    yield evening
    assert read_archive(write_archive(evening.log))[1].table == evening.table


def test_an_earlier_game_is_corrected_without_touching_later_play(evening):
    evening.round("A 1, B 2")
    running = evening.game
    evening.do("amend", number=1, action=score(1, 18, was=81))
    assert result(evening, 1) == ("B 20 1, A 18 2", "B")
    assert games(evening)[0]["over"]
    assert evening.game == running
    evening.undo()
    assert result(evening, 1) == ("A 81 1, B 20 2", "A")


def test_a_correction_from_a_stale_page_is_offered_again_for_the_same_game(evening):
    with pytest.raises(Conflict) as refused:
        evening.do("amend", number=1, action=score(1, 18, was=80))
    (again,) = refused.value.offers[0].actions
    assert (again.number, again.action["was"]) == (1, 81)


def test_the_latest_game_stays_over_when_it_is_amended(evening):
    evening.undo()
    evening.do("amend", number=1, action=score(1, 18, was=81))
    assert evening.game["over"]
    evening.do("start", kind="scorepad")
    assert result(evening, 1) == ("B 20 1, A 18 2", "B")


def test_amending_the_running_game_is_an_ordinary_move(evening):
    evening.do("amend", number=2, action=score(1, 5, was=None))
    assert not evening.game["over"]
    assert evening.column("total")["A"] == 5


def test_a_hand_of_an_earlier_court_is_corrected_under_a_merged_name():
    evening = Evening("A B C D").court()
    evening.hand("A B C")
    evening.do("end")
    evening.do("add_player", name="E")
    evening.do("merge_players", player="A", into=5)
    evening.start("scorepad")
    assert result(evening, 1)[1] == "E"
    finish = {"type": "finish", "hand": 1, "place": 1, "player": 2, "was": 5}
    evening.do("amend", number=1, action=finish)
    assert result(evening, 1)[1] == "B"


def test_recorded_games_take_numbers_and_are_listed_by_date(evening):
    record(evening, "C 10, D 12", at="2026-04-01")
    record(evening, "C 10, D 12", wins="lowest", at="2025-12-31T23:30:00+01:00")
    evening.do("end")
    evening.start("scorepad")
    assert [game["number"] for game in games(evening)] == [4, 1, 2, 5, 3]
    assert evening.game["number"] == 5
    assert result(evening, 3) == ("D 12 1, C 10 2", "D")
    assert result(evening, 4) == ("C 10 1, D 12 2", "C")


@pytest.mark.parametrize(
    ("results", "more", "expected"),
    [
        ("A 2, B 1", {"by": "place"}, ("B None 1, A None 2", "B")),
        ("A 20, B 20, C 3", {}, ("A 20 1, B 20 1, C 3 3", "A B")),
        ("A 20, B 20, C 3", {"winners": [2]}, ("B 20 1, A 20 2, C 3 3", "B")),
        ("A 20, B 30", {"winners": []}, ("B 30 1, A 20 2", "")),
    ],
)
def test_what_decides_a_recorded_game(evening, results, more, expected):
    record(evening, results, **more)
    assert result(evening, 3) == expected


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"title": " "}, "Give the game a name"),
        ({"at": "last Friday"}, "not a date"),
        ({"at": "0001-01-01"}, "year"),
        ({"results": []}, "1 to 100 players"),
        ({"results": [{"player": 9, "points": 1}]}, "not at this table"),
        ({"results": [{"player": 1, "points": 1}] * 2}, "only once"),
        ({"results": [{"player": 1, "points": 1}, {"player": 2}]}, "everyone a place"),
        ({"results": [{"player": 1, "place": 0}]}, "A place must be"),
        ({"results": [{"player": 1, "points": 1.234}]}, "two decimals"),
        ({"winners": [3]}, "Only someone who played"),
    ],
)
def test_a_wrong_record_is_refused_with_its_cause(evening, fields, cause):
    right = {"title": "Golf", "at": "2026-01-03", "results": [{"player": 1, "points": 1}]}
    with pytest.raises(AgainstRules, match=cause):
        evening.do("record", **right | fields)


def test_a_recorded_game_is_corrected_like_any_other(evening):
    record(evening, "C 81, D 20")
    evening.do("amend", number=3, action=score(3, 18, was=81))
    assert result(evening, 3) == ("D 20 1, C 18 2", "D")
    rewrite = {"type": "rewrite", "results": [{"player": 1, "place": 1}, {"player": 4, "place": 2}]}
    evening.do("amend", number=3, action=rewrite)
    assert result(evening, 3) == ("A None 1, D None 2", "A")


def test_a_game_is_retitled_redated_struck_and_brought_back(evening):
    evening.do("relabel", number=1, title=" Skat ", at="2027-05-05")
    evening.do("strike", number=1)
    assert evening.do("strike", number=1) is None
    game = games(evening)[-1]
    assert (game["title"], str(game["at"]), game["struck"]) == ("Skat", "2027-05-05", True)
    assert evening.timeline.past().last_played() == evening.table.started_at
    evening.do("strike", number=1, struck=False)
    assert str(evening.timeline.past().last_played()) == "2027-05-05"
    with pytest.raises(AgainstRules, match="still being played"):
        evening.do("strike", number=2)
    with pytest.raises(AgainstRules, match="no game 7"):
        evening.do("strike", number=7)


def test_only_someone_who_never_played_is_removed_and_nobody_elses_shield_changes(evening):
    with pytest.raises(AgainstRules, match="has played"):
        evening.do("remove_player", player="A")
    arms = evening.table.arms[4]
    evening.do("remove_player", player="C")
    evening.do("add_player", name="C")
    assert list(evening.table.by_id) == [1, 2, 4, 5]
    assert evening.table.arms[4] == arms


def test_merging_moves_games_to_one_name_and_undo_parts_them(evening):
    record(evening, "C 5, D 3")
    with pytest.raises(AgainstRules, match="both played in game 1"):
        evening.do("merge_players", player="B", into=1)
    evening.do("merge_players", player="C", into=1)
    assert result(evening, 3) == ("A 5 1, D 3 2", "A")
    with pytest.raises(AgainstRules, match="both played in game 3"):
        evening.do("merge_players", player="D", into=1)
    evening.undo()
    assert result(evening, 3) == ("C 5 1, D 3 2", "C")


def test_a_name_in_the_running_game_is_merged_only_afterwards(evening):
    evening.round("A 60, B 2")
    with pytest.raises(AgainstRules, match="middle of a game"):
        evening.do("merge_players", player="A", into=3)
    evening.do("end")
    evening.do("merge_players", player="A", into=3)
    evening.do("score", round=1, player=1, points=1, was=60)
    assert result(evening, 2) == ("B 2 1, C 1 2", "B")


@pytest.mark.parametrize("kind", ["hearts", "spades"])
def test_someone_whom_the_round_waits_for_is_not_removed(kind):
    evening = Evening("A B C D").start(kind)
    if kind == "hearts":
        evening.round("A 5")
    with pytest.raises(AgainstRules, match="middle of a game"):
        evening.do("remove_player", player="D")


def test_a_bid_is_enough_to_have_played():
    evening = Evening("A B C").start("oh_hell")
    for name in "BC":
        evening.do("bid", round=1, player=name, tricks=1)
    with pytest.raises(AgainstRules, match="both played"):
        evening.do("merge_players", player="B", into=3)


def test_a_removed_player_is_not_crowned_and_a_merged_one_is_by_todays_id(evening):
    evening.do("end")
    evening.start("scorepad").round("B 3, C 1")
    for name in "AD":
        evening.do("leave", player=name)
    evening.do("end")
    evening.do("remove_player", player="D")
    with pytest.raises(AgainstRules, match="not at this table"):
        evening.do("crown", players=[4])
    evening.do("merge_players", player="C", into=1)
    evening.do("crown", players=[1])
    assert result(evening, 3)[1] == "A"


def test_a_score_that_is_cleared_in_the_latest_game_can_be_entered_again(evening):
    evening.undo()
    clear = {"type": "clear_score", "round": 1, "player": 1, "was": 81}
    evening.do("amend", number=1, action=clear)
    evening.do("score", round=1, player="A", points=60)
    assert result(evening, 1) == ("A 60 1, B 20 2", "A")


def test_a_struck_game_does_not_open_again(evening):
    evening.undo()
    evening.do("strike", number=1)
    evening.do("score", round=1, player="A", points=18, was=81)
    assert evening.game["over"]


@pytest.mark.parametrize(("named", "then"), [([3], "D"), ([4], "D"), ([3, 4], "C D")])
def test_a_named_winner_follows_a_correction_only_if_the_points_agreed(evening, named, then):
    record(evening, "C 81, D 20", winners=named)
    evening.do("amend", number=3, action=score(3, 18, was=81))
    assert result(evening, 3)[1] == then


def test_a_rewrite_keeps_which_total_wins(evening):
    record(evening, "C 81, D 20", wins="lowest")
    results = [{"player": 3, "points": 80}, {"player": 4, "points": 20}]
    evening.do("amend", number=3, action={"type": "rewrite", "results": results})
    assert result(evening, 3)[1] == "D"


def test_someone_who_holds_a_hand_is_not_merged():
    evening = Evening("A B C D E").court()
    evening.step("deal")
    with pytest.raises(AgainstRules, match="middle of a game"):
        evening.do("merge_players", player="A", into=2)
