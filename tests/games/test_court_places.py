"""Who has a place in King's Court, and why the winner won."""

import pytest

from companion.table.actions import Start
from tests.support.tables import Evening


def won_by(winners, names="A B C D", **rules):
    evening = Evening(names).court(**rules)
    for winner in winners:
        win(evening, winner)
    return evening


def win(evening, winner):
    others = [name for name in evening.ranked.split() if name != winner]
    evening.hand(" ".join([winner, *others[:-1]]))


def why(evening):
    evening.do("end")
    return str(evening.table.game.why_crowned(evening.table.names))


@pytest.mark.parametrize(("version", "place"), [(1, 2), (2, None)])
def test_those_who_only_waited_have_no_place_since_version_2(version, place):
    evening = Evening("A B C D E F G H")
    evening.enter(Start(kind="court", rules={}, rules_version=version))
    evening.do("order", players="A B C D E F G H")
    evening.do("add_player", name="X")
    evening.do("add_player", name="Y")
    assert evening.column("place")["X"] == 1
    win(evening, "A")
    assert evening.column("place")["X"] == place
    evening.do("end")
    assert [evening.column("place")[name] for name in "ABXY"] == [1, 2, place, place]


def test_a_game_that_was_never_dealt_gives_no_place():
    evening = won_by("")
    evening.do("end")
    assert set(evening.column("place").values()) == {None}
    assert evening.table.game.why_crowned(evening.table.names) is None


def test_a_leaver_loses_their_place_only_by_missing_a_hand_and_has_it_again_on_return():
    evening = won_by("AA")
    evening.do("leave", player="A")
    evening.steps()
    assert evening.column("place")["A"] == 1
    evening.go_out("B")
    assert (evening.column("place")["A"], evening.column("wins")["A"]) == (None, 2)
    assert why(evening).endswith("1 win. A left before the end, and so has no place.")
    assert evening.table.game.winners == (2,)
    evening.undo()
    evening.do("return", player="A")
    assert evening.column("place")["A"] == 1


def test_a_hand_that_one_was_dealt_into_is_not_missed():
    evening = won_by("AA")
    evening.steps()
    evening.do("leave", player="A")
    evening.go_out("B C")
    assert evening.column("place")["A"] == 1


def test_waiting_in_the_queue_is_not_leaving():
    evening = won_by("", "A B C D E F G H", full_table="rotate")
    evening.do("add_player", name="X")
    win(evening, "A")
    evening.steps()
    evening.do("leave", player="H")
    win(evening, "A")
    assert evening.column("place")["H"] == 2
    win(evening, "A")
    assert evening.column("place")["H"] is None


@pytest.mark.parametrize(
    ("choice", "wins"), [({}, 1), ({"round": 2, "count": True}, 1), ({"round": 2}, 0)]
)
def test_a_half_played_hand_is_counted_and_listed_or_left_out(choice, wins):
    evening = won_by("A")
    assert evening.table.game.unfinished(evening.table.names) is None
    evening.hand("B")
    question = evening.table.game.unfinished(evening.table.names).question
    assert str(question).startswith("B went out first in hand 2")
    evening.do("end", **choice)
    assert (evening.game["over"], evening.column("wins")["B"]) == (True, wins)
    assert evening.game["half_played"] == ({"hand": 2, "order": [2]} if wins else None)


def test_pages_list_equals_by_their_average_finish():
    evening = won_by("")
    evening.hand("A D C")
    evening.hand("A D B")
    game = evening.table.game
    assert [(evening.name(row.player), row.place) for row in game.outcome.standings] == [
        *[("A", 1), ("D", 2), ("B", 2), ("C", 2)]
    ]
    assert game.average_finishes == {1: 1, 4: 2, 2: 3.5, 3: 3.5}
    assert list(evening.column("place")) == ["A", "B", "C", "D"]


@pytest.mark.parametrize(
    ("winners", "rules", "reason"),
    [
        ("ABBACA", {}, "The longest reign: 2 wins in a row."),
        ("ABA", {}, "The longest reign is a tie, so the most wins decide: 2."),
        ("AB", {}, "Their reigns are just as long, and they have just as many wins."),
        ("AA", {"scoring": "points"}, "The most points: 6."),
    ],
)
def test_the_coronation_says_why(winners, rules, reason):
    assert why(won_by(winners, **rules)) == reason
