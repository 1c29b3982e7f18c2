import pytest

from companion.games.refusals import AgainstRules, Conflict, Malformed
from companion.table.arms import COLOURS, DESIGNS, PICTURES, Arms
from companion.transfer.archive import read_archive, write_archive
from tests.support.tables import Evening


def crowd(size):
    return Evening(" ".join(f"P{number}" for number in range(size)))


def designs(evening):
    return {arms.design for arms in evening.table.arms.values()}


def test_twenty_are_told_apart_without_colour_and_ten_by_colour_too():
    assert len(designs(crowd(20))) == DESIGNS == 2 * len(PICTURES)
    assert {arms.colour for arms in crowd(10).table.arms.values()} == set(COLOURS)


def test_no_two_of_two_hundred_have_the_same():
    assert len(set(crowd(200).table.arms.values())) == 200


def test_undone_joinings_use_up_no_design():
    evening = Evening("A")
    for number in range(19):
        evening.do("add_player", name="Typo")
        evening.undo()
        evening.do("add_player", name=str(number))
    assert len(designs(evening)) == 20


def test_arms_stay_through_everything_that_others_do():
    evening = Evening("A B C")
    before = evening.table.arms
    evening.do("seat", players="C B A")
    evening.do("leave", player="A")
    evening.do("rename", player="B", name="Bo")
    evening.do("add_player", name="D")
    evening.do("arms", player="D", picture="key")
    assert evening.table.arms.items() > before.items()


def test_each_part_changes_alone_and_can_be_undone():
    evening = Evening("A B")
    evening.do("arms", player="A", picture="cat")
    evening.do("arms", player="A", colour="pink")
    evening.do("arms", player="A", pale=True)
    shown = evening.state["arms"][0]
    assert shown == {"player": 1, "colour": "pink", "picture": "cat", "pale": True}
    evening.undo()
    assert evening.table.arms[1] == Arms("pink", "cat")
    assert evening.do("arms", player="A", colour="pink") is None
    assert evening.do("arms", player="A") is None


def test_another_players_design_is_refused_in_any_colour():
    evening = Evening("A B")
    with pytest.raises(Conflict, match="B has that shield"):
        evening.do("arms", player="A", picture="fish")
    assert evening.do("arms", player="A", picture="fish", pale=True)


def test_once_every_design_is_worn_another_colour_is_enough():
    evening = crowd(20)
    assert evening.do("arms", player=1, picture="fish")
    with pytest.raises(Conflict, match="P1 has that shield"):
        evening.do("arms", player=1, colour="blue")


def test_a_new_player_whose_design_was_chosen_gets_a_free_one_and_keeps_it():
    evening = Evening("A B")
    evening.do("arms", player="A", picture="tree")
    evening.do("add_player", name="C")
    assert evening.table.arms[3] == Arms("green", "star")
    evening.do("arms", player="A", picture="key")
    assert evening.table.arms[3] == Arms("green", "star")
    for number in range(17):
        evening.do("add_player", name=str(number))
    assert len(designs(evening)) == 20


@pytest.mark.parametrize(
    ("fields", "refusal", "words"),
    [
        ({"colour": "plaid"}, AgainstRules, "no such colour. There are red, blue"),
        ({"picture": ""}, AgainstRules, "no such picture. There are star, fish"),
        ({"pale": "very"}, Malformed, "mistyped"),
        ({"player": 9}, AgainstRules, "not at this table"),
    ],
)
def test_what_does_not_exist_is_refused(fields, refusal, words):
    with pytest.raises(refusal, match=words):
        Evening("A").do("arms", **{"player": 1} | fields)


def test_arms_are_exported_and_imported():
    evening = Evening("A B")
    evening.do("arms", player="B", picture="tree", colour="teal", pale=False)
    evening.do("add_player", name="C")
    _, imported = read_archive(write_archive(evening.log))
    assert imported.table.arms == evening.table.arms
    assert imported.table.arms[2] == Arms("teal", "tree")
