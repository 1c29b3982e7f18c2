import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.games.refusals import AgainstRules, Conflict, Malformed
from companion.table.decide import decide
from tests.support.tables import Evening


def jester(names="A B C", **rules):
    return Evening(names).start("jester", **rules)


def four_played_out():
    evening = jester("A B C D")
    evening.round("A 1, B 2, C 3, D 4", jester="A")
    evening.round("B 10, C 20, D 30", jester="B")
    evening.round("C 100, D 50", jester="C")
    return evening


def test_a_killed_player_with_the_highest_total_is_ghost_king():
    evening = jester()
    evening.round("A 12, B 40, C 7", jester="B")
    assert (evening.game["round"], evening.waiting) == (2, "A C")
    assert evening.table.game.shuffler == evening.id("B")
    evening.round("A 15, C 20", jester="C")
    assert evening.column("total") == {"A": 37, "B": 40, "C": 27}
    assert evening.column("title") == {"A": None, "B": "ghost_king", "C": None}
    assert evening.column("out") == {"A": False, "B": True, "C": True}
    assert (evening.game["over"], evening.game["round"], evening.waiting) == (True, 2, "")


def test_a_jesters_points_can_count_as_zero():
    evening = jester(jester_scores="zero")
    evening.round("A 12, B 40, C 7", jester="B")
    evening.round("A 15, C 20", jester="C")
    assert evening.column("total") == {"A": 37, "B": 0, "C": 7}
    assert evening.column("title")["A"] == "king"


def test_equal_totals_share_a_title_and_the_next_is_skipped():
    evening = jester("A B C D", mode="pacifist", rounds=1)
    evening.round("A 30, B 30, C 21, D 8", jester="A")
    assert evening.column("title") == {"A": "king", "B": "king", "C": "jack", "D": None}
    assert evening.column("place") == {"A": 1, "B": 1, "C": 3, "D": 4}
    assert not any(evening.column("out").values())


def test_pacifists_play_one_round_fewer_than_they_were_at_the_start():
    evening = jester("A B C D", mode="pacifist")
    evening.do("add_player", name="N")
    assert (evening.game["rules"]["rounds"], evening.waiting) == (3, "A B C D N")


def test_zero_is_a_score_and_a_round_needs_its_jester():
    evening = jester()
    evening.round("A 0, B 0, C 0")
    assert (evening.game["round"], evening.waiting) == (1, "")
    with pytest.raises(AgainstRules, match="at round 1"):
        evening.do("score", round=2, player="A", points=1)
    evening.round("", jester="C")
    with pytest.raises(AgainstRules, match="C is not playing in round 2"):
        evening.round("C 5")


def test_cards_are_counted():
    evening = jester()
    evening.do("score", round=1, player="A", cards=["k", "A", " 7", "joker", "10"])
    evening.do("score", round=1, player="B", cards=[])
    assert (evening.column("total")["A"], evening.waiting) == (28, "C")
    with pytest.raises(AgainstRules, match="“11” is not a card"):
        evening.do("score", round=1, player="C", cards=["11"])
    with pytest.raises(Malformed):
        evening.do("score", round=1, player="C")


def test_an_early_end():
    pacifist, normal = jester(mode="pacifist"), jester()
    for evening in (pacifist, normal):
        evening.round("A 5, B 9, C 1", jester="C")
        evening.round("A 50")
        evening.do("end")
        with pytest.raises(AgainstRules, match="over"):
            evening.do("score", round=2, player="B", points=1)
    assert pacifist.column("title") == {"B": "king", "A": "queen", "C": "jack"}
    assert normal.column("total") == {"A": 55, "B": 9, "C": 1}
    assert not any(normal.column("title").values())


@pytest.mark.parametrize("decks", [1, 2, 3, 4])
def test_a_round_holds_340_points_a_deck(decks):
    evening = jester(decks=decks)
    evening.round(f"A {340 * decks - 10}, B 10")
    with pytest.raises(AgainstRules, match=f"is {340 * decks - 10}, for A") as refusal:
        evening.round("C 1")
    offers = [str(offer.label) for offer in refusal.value.offers]
    assert (
        offers == [f"Take away the {340 * decks - 10} of A", "Add a deck"][: 2 if decks < 4 else 1]
    )
    for action in refusal.value.offers[-1].actions:
        evening.enter(decide(evening.table, action))
    assert evening.column("total")["C"] == 1


@pytest.mark.parametrize(("first", "second"), [("QQQ", "QQ"), (["JOKER"] * 2, ["JOKER"])])
def test_a_round_holds_only_the_cards_of_its_decks(first, second):
    evening = jester()
    evening.do("score", round=1, player="A", cards=list(first))
    with pytest.raises(AgainstRules, match="can hold only"):
        evening.do("score", round=1, player="B", cards=list(second))
    evening.do("add_deck", decks=2)
    assert evening.do("add_deck", decks=2) is None
    assert evening.do("score", round=1, player="B", cards=list(second))


def test_negative_scores_and_odd_rules_are_refused():
    with pytest.raises(AgainstRules, match="less than 0"):
        jester().round("A -1")
    for rules in ({"decks": 5}, {"rounds": 2}, {"mode": "pacifist", "rounds": 51}):
        with pytest.raises(AgainstRules):
            jester(**rules)


def test_a_score_changes_only_for_someone_who_saw_it():
    evening = jester()
    evening.round("A 12")
    assert evening.do("score", round=1, player="A", points=12, was=99) is None
    with pytest.raises(Conflict, match="has 12, and you entered 21"):
        evening.round("A 21")
    evening.do("score", round=1, player="A", points=21, was=12)
    evening.do("clear_score", round=1, player="A", was=21)
    assert evening.waiting == "A B C"


def test_a_correction_after_the_game_moves_the_crown():
    evening = four_played_out()
    assert evening.column("title")["C"] == "ghost_king"
    evening.do("score", round=3, player="C", points=10, was=100)
    assert evening.column("title") == {"D": "king", "C": None, "B": None, "A": None}


def test_changing_an_earlier_jester_sets_aside_and_reopens():
    evening = four_played_out()
    evening.do("jester", round=1, player="B", was=1)
    second = evening.game["rounds"][1]
    assert (evening.game["over"], evening.game["round"], evening.waiting) == (False, 2, "A")
    assert (second["jester"], second["jesters_set_aside"]) == (None, [2])
    assert second["set_aside"] == [{"player": 2, "points": 10}]
    assert evening.column("total") == {"A": 1, "B": 2, "C": 123, "D": 84}
    evening.round("A 7", jester="A")
    assert (evening.game["over"], evening.column("total")["D"]) == (True, 94)


@pytest.mark.parametrize("meanwhile", ["A", "C", "D"])
def test_changing_it_back_brings_back_all_that_was_set_aside(meanwhile):
    evening = four_played_out()
    standings = evening.game["standings"]
    evening.do("jester", round=1, player="B", was=1)
    evening.round("A 7", jester=meanwhile)
    evening.do("jester", round=1, player="A", was=2)
    assert (evening.game["over"], evening.game["standings"]) == (True, standings)


def test_a_newcomer_after_the_first_round_waits_for_the_next_game():
    evening = jester()
    evening.round("A 1, B 2, C 3", jester="A")
    evening.do("add_player", name="N")
    assert "N" not in evening.column("total")


def test_a_ghost_king_may_be_crowned_in_their_absence():
    evening = jester()
    evening.round("A 12, B 40, C 7", jester="B")
    evening.do("leave", player="B")
    evening.round("A 15, C 20", jester="C")
    standings = evening.game["standings"]
    assert evening.column("title")["B"] == "ghost_king"
    evening.do("leave", player="A")
    assert evening.game["standings"] == standings


def test_a_leaver_keeps_points_but_takes_no_place():
    evening = jester("A B C D")
    evening.round("A 1, B 99, C 3, D 4", jester="A")
    evening.do("leave", player="B")
    assert evening.waiting == "C D"
    evening.round("C 1, D 1", jester="C")
    assert (evening.column("total")["B"], evening.column("place")["B"]) == (99, None)
    assert evening.column("title")["D"] == "king"


@pytest.mark.parametrize(("entered", "waiting"), [("B 5, ", "A B C D"), ("", "A C D")])
def test_a_leaver_resumes_unless_they_missed_a_round(entered, waiting):
    evening = jester("A B C D", mode="pacifist")
    evening.round(f"{entered}A 1")
    evening.do("leave", player="B")
    evening.round("C 1, D 1", jester="A")
    evening.do("return", player="B")
    assert evening.waiting == waiting


def test_leaving_can_make_a_survivor():
    evening = jester()
    evening.round("A 1, B 2, C 3", jester="A")
    evening.do("leave", player="B")
    assert (evening.game["over"], evening.column("total")["C"]) == (True, 13)


@pytest.mark.parametrize(("drew_the_joker", "total"), [("C", 8), ("B", 18)])
def test_a_begun_round_is_finished_before_a_survivor_is_named(drew_the_joker, total):
    evening = jester()
    evening.round("A 1, B 2, C 3", jester="A")
    evening.round("C 5, B 0")
    evening.do("leave", player="B")
    assert not evening.game["over"]
    evening.round("", jester=drew_the_joker)
    assert (evening.game["over"], evening.column("total")["C"]) == (True, total)


def test_leaving_just_before_being_named_jester_is_leaving_after_being_killed():
    evening = jester()
    evening.round("A 1, B 40, C 1")
    evening.do("leave", player="B")
    evening.round("", jester="B")
    evening.round("A 2, C 2", jester="C")
    assert evening.column("title") == {"B": "ghost_king", "A": None, "C": None}


def test_leaving_while_an_early_round_is_reopened_costs_nothing_that_was_played():
    evening = four_played_out()
    standings = evening.game["standings"]
    evening.do("clear_score", round=1, player="A", was=1)
    evening.do("leave", player="D")
    evening.round("A 1")
    assert (evening.game["over"], evening.game["standings"]) == (True, standings)


def test_a_deck_is_not_offered_when_no_number_of_decks_would_do():
    evening = jester()
    evening.round("A 1")
    for points in (4000, 10**4299):
        with pytest.raises(AgainstRules) as refusal:
            evening.do("score", round=1, player="B", points=points)
        assert refusal.value.offers == ()


def test_a_correction_does_not_wait_for_someone_who_went_home():
    evening = jester("A B C D")
    evening.round("A 1, B 2, C 3, D 4", jester="A")
    evening.do("leave", player="A")
    evening.do("jester", round=1, player="B", was=1)
    assert evening.waiting == "C D"
    evening.round("C 1, D 1", jester="C")
    assert evening.column("place")["A"] is None


@given(st.integers(3, 20), st.booleans(), st.booleans(), st.integers(0, 10**6))
def test_totals_match_a_pencil_whatever_the_order_of_entry(players, pacifist, zero, seed):
    rng = random.Random(seed)
    rules = {"mode": "pacifist", "rounds": 3} if pacifist else {}
    names = [f"P{number}" for number in range(players)]
    evening = jester(" ".join(names), jester_scores="zero" if zero else "keep", **rules)
    pencil, alive = dict.fromkeys(names, 0), list(names)
    for number in range(1, 4 if pacifist else players):
        scores, fool = {name: rng.randint(0, 17) for name in alive}, rng.choice(alive)
        entries = [("score", name, {"points": points}) for name, points in scores.items()]
        for kind, name, more in rng.sample([*entries, ("jester", fool, {})], len(alive) + 1):
            assert not evening.table.game.over
            evening.do(kind, round=number, player=names.index(name) + 1, **more)
        for name in alive:
            pencil[name] += 0 if zero and name == fool else scores[name]
        alive = alive if pacifist else [name for name in alive if name != fool]
    pencil[alive[0]] += 0 if pacifist else 10
    assert evening.game["over"]
    assert evening.column("total") == pencil
    beaten_by = {
        name: sum(other > own for other in pencil.values()) for name, own in pencil.items()
    }
    assert evening.column("place") == {name: count + 1 for name, count in beaten_by.items()}
