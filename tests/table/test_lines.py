"""What merging and removing names does to the games that they are in."""

import pytest

from companion.table.revisions import MergePlayers
from companion.transfer.archive import read_archive, write_archive
from tests.support.tables import Evening


def lines(table):
    return [(table.names[row.player], row.score) for row in table.game.outcome.standings]


def from_paper(evening, name):
    player = evening.table.next_player_id
    evening.do("add_player", name=name)
    evening.do("leave", player=player)
    evening.do("record", title="Golf", at="2026-01-03", results=[{"player": player, "points": 3}])
    return player


def comes_back_whole(evening):
    return read_archive(write_archive(evening.log))[1].table == evening.table


def tied(kind, before_the_end=lambda evening: None):
    """A and B share the crown."""
    evening = Evening("A B C")
    if kind == "scorepad":
        evening.start(kind, rounds=1)
        evening.do("set_start", player="A", points=2)
        before_the_end(evening)
        evening.round("A 3, B 5, C 1")
        return evening
    evening.start(kind, hook=False, cards=1)
    before_the_end(evening)
    for name in "BCA":
        evening.do("bid", round=1, player=name, tricks=0)
    for name, tricks in zip("ABC", (0, 0, 1), strict=True):
        evening.do("took", round=1, player=name, tricks=tricks)
    evening.do("end")
    return evening


def test_a_name_that_goes_during_a_game_leaves_no_line_and_a_correction_still_reopens_it():
    evening = Evening("Ann Bob").start("scorepad", target=20)
    evening.round("Ann 5, Bob 3")
    evening.do("add_players", names=["Typo", "Bobby"])
    evening.do("remove_player", player="Typo")
    evening.do("merge_players", player="Bobby", into=2)
    assert lines(evening.table) == [("Ann", 5), ("Bob", 3)]
    evening.round("Bob 1, Ann 81")
    assert lines(evening.table) == [("Ann", 86), ("Bob", 4)]
    evening.do("score", round=2, player="Ann", points=8, was=81)
    assert evening.waiting == "Ann Bob"


def test_a_name_that_goes_later_leaves_no_line_in_an_earlier_game():
    evening = Evening("A B Typo Bobby").start("scorepad")
    evening.do("leave", player="Typo")
    evening.do("leave", player="Bobby")
    evening.round("A 5, B 3")
    evening.do("end")
    evening.start("scorepad")
    evening.do("end")
    evening.do("remove_player", player="Typo")
    evening.do("merge_players", player="B", into=4)
    earlier = evening.timeline.past().game(1)
    assert [(row.player, row.score) for row in earlier.game.standings] == [(1, 5), (2, 3)]
    assert [row.player for row in earlier.standings] == [1, 4]


def test_removing_a_name_does_not_resize_the_hands():
    evening = Evening("A B C D E F G").start("oh_hell")
    hands = evening.table.game.hands
    evening.do("remove_player", player="G")
    assert evening.table.game.hands == hands
    assert len(lines(evening.table)) == 6


@pytest.mark.parametrize("kind", ["scorepad", "oh_hell"])
@pytest.mark.parametrize("has_own_seat", [False, True])
def test_a_tie_is_played_on_under_the_name_that_stayed(kind, has_own_seat):
    evening = tied(kind, lambda evening: has_own_seat and from_paper(evening, "Ann"))
    ann = evening.id("Ann") if has_own_seat else from_paper(evening, "Ann")
    evening.do("merge_players", player="A", into=ann)
    before = lines(evening.table)
    evening.do("play_on")
    assert lines(evening.table) == before
    assert set(evening.game["waiting_for"]) == {ann, 2, 3}
    if kind == "scorepad":
        evening.round("Ann 1, B 0, C 0")
        assert evening.table.game.winners == (ann,)
    assert comes_back_whole(evening)


def test_the_name_that_stays_gets_the_style_and_the_shield_that_were_chosen():
    evening = Evening("A B")
    evening.do("style", player="A", queenly=True)
    evening.do("arms", player="A", colour="pink", picture="key")
    chosen, ann = evening.table.arms[1], from_paper(evening, "Ann")
    evening.do("merge_players", player="A", into=ann)
    assert (evening.state["queenly"], evening.table.arms[ann]) == ([ann], chosen)
    assert comes_back_whole(evening)


@pytest.mark.parametrize("stays", ["A", "Ann"])
def test_of_two_shields_that_nobody_chose_the_one_that_was_played_with_stays(stays):
    evening = tied("scorepad")
    known = evening.table.arms[1]
    evening.do("leave", player="A")
    evening.do("add_player", name="Ann")
    evening.do("merge_players", player="Ann" if stays == "A" else "A", into=evening.id(stays))
    assert evening.table.arms[evening.id(stays)] == known


def test_a_merge_that_was_logged_without_the_style_replays_as_it_did():
    evening = Evening("A B")
    evening.do("style", player="A", queenly=True)
    evening.enter(MergePlayers(player=1, into=2, name="A"))
    assert evening.do("style", player="B", queenly=True)
    assert comes_back_whole(evening)


def test_the_other_sides_keep_their_numbers_and_play_again_without_a_removed_name():
    evening = Evening("A B C D")
    evening.do("start", kind="scorepad", sides=[[1], [2, 3], [4]])
    evening.do("remove_player", player="A")
    assert evening.table.game.all_sides.index((4,)) == 2
    assert evening.table.setup.sides == ((2, 3), (4,))
