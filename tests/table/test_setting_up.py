"""Who plays, and house rules that change while a game runs."""

import pytest

from companion.games.refusals import AgainstRules
from tests.support.tables import Evening


def four_of_six():
    evening = Evening("A B C D E F")
    evening.do("start", kind="scorepad", players="D A B C")
    return evening


def test_only_those_who_were_chosen_play():
    evening = four_of_six()
    assert (evening.waiting, evening.game["watching"]) == ("A B C D", [5, 6])
    assert all(player["present"] for player in evening.state["players"])


def test_those_who_watch_come_and_go_without_touching_the_game():
    evening = four_of_six()
    game = evening.table.game
    evening.do("leave", player="E")
    evening.do("return", player="E")
    evening.do("add_player", name="G")
    assert (evening.table.game, evening.game["watching"]) == (game, [5, 6, 7])
    evening.do("leave", player="A")
    evening.do("return", player="A")
    assert evening.waiting == "A B C D"


def test_someone_who_watches_can_be_dealt_in():
    evening = four_of_six()
    assert (
        str(evening.do("return", player="F").told(evening.table.names, None)) == "F joined the game"
    )
    assert (evening.waiting, evening.do("return", player="F")) == ("A B C D F", None)
    evening.do("end")
    assert evening.start("scorepad").waiting == "A B C D E F"


@pytest.mark.parametrize(
    ("players", "cause"),
    [
        ([1, 2], "needs 3 players, not 2"),
        ([], "needs 3 players, not 0"),
        ([1, 2, 2], "only once"),
        ([1, 2, 9], "not at this table"),
        ([1, 2, 4], "Away: D"),
    ],
)
def test_a_choice_of_players_that_cannot_be(players, cause):
    evening = Evening("A B C D")
    evening.do("leave", player="D")
    with pytest.raises(AgainstRules, match=cause):
        evening.do("start", kind="jester", players=players)


def test_a_forgotten_rule_counts_from_the_beginning_and_is_remembered():
    pad = Evening("A B").start("scorepad", name="Golf", target=99)
    pad.round("A 10, B 20")
    changed = pad.do("set_rules", rules={"wins": "lowest", "name": "Golf", "target": None})
    assert str(changed.told({}, None)) == (
        "New house rules: The winner has the lowest total and Ends at a total of: not set"
    )
    assert pad.column("place") == {"A": 1, "B": 2}
    assert pad.table.rules_again["scorepad"] == pad.game["rules"]
    assert pad.do("set_rules", rules={"wins": "lowest"}) is None
    pad.undo()
    assert (pad.column("place"), pad.game["rules"]["target"]) == ({"B": 1, "A": 2}, 99)


def test_an_end_that_has_just_been_reached_ends_the_game():
    pad = Evening("A B").start("scorepad")
    pad.round("A 10, B 20")
    pad.round("A 1")
    pad.do("clear_score", round=2, player="A", was=1)
    pad.do("set_rules", rules={"rounds": 1})
    assert pad.column("title") == {"B": "king", "A": None}
    with pytest.raises(AgainstRules, match="is over"):
        pad.do("set_rules", rules={"rounds": 2})


@pytest.mark.parametrize(
    ("rules", "cause"),
    [
        ({"rounds": 1}, "Round 2 has been played, and the game would end before it"),
        ({"target": 15}, "Round 2 has been played"),
        ({"rounds": 0}, "from 1 to 999"),
        ({"trumps": 1}, "no house rule “trumps”"),
    ],
)
def test_a_rule_that_would_cost_a_score_is_refused(rules, cause):
    pad = Evening("A B").start("scorepad")
    pad.round("A 10, B 20")
    pad.round("A 1")
    with pytest.raises(AgainstRules, match=cause):
        pad.do("set_rules", rules=rules)


@pytest.mark.parametrize(("mode", "other"), [("normal", "pacifist"), ("pacifist", "normal")])
def test_kill_the_jester_changes_its_mode_until_that_would_change_who_played(mode, other):
    game = Evening("A B C D").start("jester", mode=mode)
    game.round("A 1, B 2, C 3, D 4", jester="D")
    game.do("set_rules", rules={"mode": other})
    assert game.game["rules"]["rounds"] == (3 if other == "pacifist" else None)
    game.round(", ".join(f"{name} 5" for name in game.waiting.split()), jester="A")
    with pytest.raises(AgainstRules, match="others would have played round 2"):
        game.do("set_rules", rules={"mode": mode})


def test_decks_that_a_round_needed_stay():
    game = Evening("A B C").start("jester", decks=3)
    game.round("A 300, B 100")
    game.do("set_rules", rules={"decks": 2})
    with pytest.raises(AgainstRules, match="Round 1 needs more decks"):
        game.do("set_rules", rules={"decks": 1})
    with pytest.raises(AgainstRules, match="Only a Pacifist"):
        game.do("set_rules", rules={"rounds": 3})


def test_a_watcher_is_told_when_it_is_too_late_to_join():
    evening = Evening("A B C D")
    evening.do("start", kind="jester", players="A B C")
    evening.round("A 1, B 2, C 3", jester="C")
    with pytest.raises(AgainstRules, match="D can’t join this game now"):
        evening.do("return", player="D")
