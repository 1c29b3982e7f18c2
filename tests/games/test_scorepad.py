import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from companion.games.refusals import AgainstRules
from companion.games.scorepad.game import ScorePad
from tests.support.chance import anything
from tests.support.tables import Evening


def pad(names="A B", **rules):
    return Evening(names).start("scorepad", **rules)


def test_the_lowest_total_can_win_once_someone_reaches_the_target():
    evening = pad("A B C", name=" Hearts ", wins="lowest", target=100)
    evening.round("A 60, B -5, C 20")
    evening.round("A 40, B 30")
    assert not evening.game["over"]
    evening.round("C 5")
    assert evening.column("title") == {"B": "king", "C": "king", "A": None}
    assert evening.game["rules"]["name"] == "Hearts"


def test_a_negative_target_is_reached_from_above():
    evening = pad(target=-10)
    evening.round("A 5, B -9")
    assert not evening.game["over"]
    evening.round("A 5, B -1")
    assert evening.game["over"]


def test_one_player_can_keep_score_for_a_number_of_rounds():
    evening = pad("A", rounds=2)
    evening.round("A 9999999")
    with pytest.raises(AgainstRules, match="9,999,999"):
        evening.round("A -10000000")
    evening.round("A -9999999")
    assert (evening.game["over"], evening.column("total")) == (True, {"A": 0})


def test_a_correction_can_end_the_game_sooner_and_be_taken_back():
    evening = pad(target=50)
    evening.round("A 5, B 1")
    evening.round("A 1, B 30")
    evening.do("score", round=1, player="A", points=50, was=5)
    assert (evening.game["over"], evening.column("total")) == (True, {"A": 50, "B": 1})
    evening.do("score", round=1, player="A", points=5, was=50)
    assert (evening.game["round"], evening.column("total")) == (3, {"B": 31, "A": 6})


def test_newcomers_join_at_any_round_and_leavers_take_no_place():
    evening = pad()
    evening.round("A 5, B 90")
    evening.do("add_player", name="N")
    evening.do("leave", player="B")
    assert (evening.game["round"], evening.waiting) == (2, "A N")
    evening.round("A 1, N 7")
    assert evening.column("place") == {"N": 1, "A": 2, "B": None}
    evening.do("return", player="B")
    assert (evening.game["round"], evening.waiting) == (3, "A B N")


def test_ending_counts_complete_rounds_and_later_leaving_changes_nothing():
    evening = pad()
    evening.round("A 5, B 9")
    evening.round("A 50")
    evening.do("end")
    evening.do("leave", player="B")
    assert evening.column("title") == {"B": "king", "A": None}


def test_a_cleared_score_can_be_entered_after_leaving_and_coming_back():
    evening = pad("A")
    evening.round("A 1")
    evening.round("A 2")
    evening.do("clear_score", round=1, player="A", was=1)
    evening.do("leave", player="A")
    evening.do("return", player="A")
    evening.round("A 5")
    assert (evening.game["round"], evening.waiting, evening.column("total")) == (3, "A", {"A": 7})


def test_someone_who_never_scored_takes_no_place():
    evening = pad(wins="lowest")
    evening.round("A 5, B 9")
    evening.do("add_player", name="N")
    evening.do("end")
    assert evening.column("place") == {"A": 1, "B": 2, "N": None}


def test_a_gap_can_be_filled_after_the_game_was_ended():
    evening = pad()
    evening.round("A 50, B 9")
    evening.round("A 5, B 9")
    evening.round("A 7")
    evening.do("clear_score", round=1, player="B", was=9)
    evening.do("end")
    assert evening.do("score", round=3, player="A", points=7) is None
    evening.do("score", round=1, player="B", points=8)
    assert evening.column("total") == {"A": 55, "B": 17}


def test_a_first_round_that_nobody_is_in_any_more_reaches_no_target():
    evening = pad("A", target=50)
    evening.round("A 1")
    evening.do("leave", player="A")
    evening.do("add_player", name="N")
    evening.round("N 2")
    evening.do("clear_score", round=1, player="A", was=1)
    evening.do("return", player="A")
    evening.do("leave", player="A")
    assert (evening.game["over"], evening.game["round"], evening.waiting) == (False, 3, "N")


def test_a_round_that_everyone_has_left_falls_to_whoever_is_back():
    evening = pad()
    evening.do("leave", player="A")
    evening.round("B 1")
    evening.do("return", player="A")
    evening.do("add_player", name="C")
    evening.do("clear_score", round=1, player="B", was=1)
    evening.do("leave", player="B")
    assert (evening.game["round"], evening.waiting) == (1, "A C")
    evening.round("A 5")
    assert (evening.game["round"], evening.waiting) == (1, "C")
    evening.round("C 2")
    assert (evening.game["round"], evening.waiting) == (2, "A C")


def test_a_long_games_short_chart_is_part_of_the_whole_one():
    evening = pad()
    for number in range(25):
        evening.round(f"A {number}, B -3")
    evening.round("A 100")
    whole, short = evening.table.game.chart(), evening.table.game.short_chart(10)
    assert list(short.rounds) == [2, 5, 8, 11, 14, 17, 20, 23, 26]
    assert short.lines == {
        p: [line[n - 1] for n in short.rounds] for p, line in whole.lines.items()
    }


@given(st.integers(0, 10**6), st.sampled_from([None, 150, -60]), st.sampled_from([None, 6]))
@settings(max_examples=120)
def test_rounds_that_are_handed_on_give_what_adding_up_afresh_does(seed, target, rounds):
    rng, evening = random.Random(seed), pad("A B C", target=target, rounds=rounds)
    for _ in range(90):
        state = evening.state
        evening.attempt(anything(state, rng, trouble=0.3 if evening.table.running else 1))
        if game := evening.table.game:
            afresh = replace(game)
            assert (game.tally, game.public()) == (afresh.tally, afresh.public())


def test_a_move_late_in_a_game_adds_up_only_the_latest_rounds(monkeypatch):
    evening, added = pad(), []
    for _ in range(30):
        evening.round("A 1, B 2")
    gains_in = ScorePad.gains_in
    monkeypatch.setattr(
        ScorePad, "gains_in", lambda *call: added.append(call[1]) or gains_in(*call)
    )
    evening.round("A 1, B 2")
    evening.do("leave", player="B")
    evening.undo()
    assert (evening.column("total"), min(added)) == ({"B": 62, "A": 31}, 30)
