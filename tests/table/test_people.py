import pytest

from companion.games.refusals import AgainstRules, Conflict
from companion.table.names import MOST_PLAYERS, checked_founders, split_names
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
    with pytest.raises(AgainstRules, match="at most 200"):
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
