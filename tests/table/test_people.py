import pytest
from msgspec.structs import asdict

from companion.games.refusals import AgainstRules, Conflict
from companion.table.actions import Leave
from companion.table.names import MOST_PLAYERS, checked_founders, split_names
from companion.transfer.archive import read_archive, write_archive
from tests.support.tables import Evening

FAMILY = "👩‍👩‍👧‍👦"


@pytest.mark.parametrize("typed", ["ZOË", " zoë\t", "Zoe\u0308", "Ｚｏë", "Zo\u200bë", "STRASSE"])
def test_a_name_clashes_whatever_its_case_or_form(typed):
    with pytest.raises(AgainstRules, match="is already"):
        Evening("Zoë Straße").do("add_player", name=typed)


@pytest.mark.parametrize("typed", ["", "  ", "\u200b\u200d", "\u3164", "\u2800", "\u0301", "\0"])
def test_a_name_must_be_visible(typed):
    with pytest.raises(AgainstRules, match="Type a name"):
        Evening("A").do("add_player", name=typed)


@pytest.mark.parametrize("character", ["x", "語", FAMILY, "🇳🇴"])
def test_a_name_has_thirty_characters_as_a_reader_counts_them(character):
    evening = Evening("A")
    assert evening.do("add_player", name=character * 30).name == character * 30
    with pytest.raises(AgainstRules, match="at most 30"):
        evening.do("add_player", name=character * 31)


def test_controls_and_direction_overrides_are_dropped():
    assert Evening("A").do("add_player", name="\u202eMary\n  Ann\0").name == "Mary Ann"


def test_lists_may_be_typed_or_pasted():
    typed = "Ada\r\n\r\n Mary Ann ,Ben;Cleo；\tDev,\rEsme"
    assert checked_founders(split_names(typed)) == ("Ada", "Mary Ann", "Ben", "Cleo", "Dev", "Esme")


def test_a_table_has_a_limit():
    evening = Evening(" ".join(map(str, range(MOST_PLAYERS))))
    with pytest.raises(AgainstRules, match="at most 2000"):
        evening.do("add_player", name="One more")


def test_renaming():
    evening = Evening("ada Ben")
    evening.do("rename", player=1, name="Ada")
    assert evening.do("rename", player=1, name=" Ada") is None
    with pytest.raises(AgainstRules, match="Ben is already"):
        evening.do("rename", player=1, name="ben")
    with pytest.raises(Conflict, match="has Ada, and you entered Addie"):
        evening.do("rename", player=1, name="Addie", was="ada")


def test_seating_changes_during_a_game_and_orders_the_next():
    evening = Evening("A B C D").start("jester")
    evening.round("A 5")
    evening.do("leave", player="B")
    evening.do("seat", players="D A C")
    assert [player["name"] for player in evening.state["players"]] == ["D", "A", "C", "B"]
    assert evening.column("total")["A"] == 5
    with pytest.raises(AgainstRules, match="exactly once"):
        evening.do("seat", players="D A")
    evening.do("end")
    assert evening.start("court").waiting == "D A C"


def test_several_join_as_one_action_and_those_who_are_here_are_left_out():
    evening = Evening("A B C").start("scorepad")
    evening.do("leave", player="B")
    before = evening.state["players"]
    added = evening.do("add_players", names=["a", "D, E", "b", "F", "f"])
    assert (added.names, added.players) == (("D, E", "B", "F"), (4, 2, 5))
    assert set(evening.game["waiting_for"]) == {1, 2, 3, 4, 5}
    assert read_archive(write_archive(evening.log))[1].table == evening.table
    evening.undo()
    assert evening.state["players"] == before
    assert evening.do("add_player", name="G").player == 6


@pytest.mark.parametrize(
    ("names", "words"),
    [(["B", "x" * 31], "too long"), (["a"], "here already"), ([], "Type a name")],
)
def test_several_join_all_or_not_at_all(names, words):
    with pytest.raises(AgainstRules, match=words):
        Evening("A").do("add_players", names=names)


def test_a_move_keeps_what_was_worked_out_from_the_names():
    evening = Evening("A B").start("scorepad")
    roster = evening.table.roster
    evening.round("A 1")
    assert evening.table.roster is roster
    evening.do("rename", player="A", name="Ann")
    assert evening.table.names[1] == "Ann"
    evening.undo()
    assert evening.table.names[1] == "A"


def test_the_name_that_stays_plays_in_place_of_the_other():
    evening = Evening("A B C D")
    evening.do("start", kind="scorepad", players="A B C")
    evening.do("merge_players", player="C", into=4)
    assert evening.waiting == "A B D"


def test_among_more_names_than_shields_those_who_are_here_keep_theirs_apart():
    evening = Evening(" ".join(f"P{n}" for n in range(1, 201)))
    for player in range(3, 201):
        evening.enter(Leave(player=player))
    first = evening.table.arms[1]
    evening.do("add_player", name="New")
    arms = evening.table.arms
    assert arms[1] == first
    assert len({arms[player].design for player in (1, 2, 201)}) == 3
    assert evening.do("arms", player=2, **asdict(arms[50]))
    evening.do("return", player=50)
    assert evening.table.arms[2] == arms[50] != evening.table.arms[50]
