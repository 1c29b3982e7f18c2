"""Who has a place and who is crowned, when people come and go or a game is broken off."""

import random

import pytest

from companion.games.refusals import AgainstRules, Conflict
from companion.table import fame
from companion.table.actions import Start
from tests.support.tables import Evening


def winners(evening):
    return [evening.name(player) for player in evening.table.game.winners]


def by_the_first_rules(names, kind, **rules):
    evening = Evening(names)
    evening.enter(Start(kind=kind, rules=rules))
    return evening


def join_late(evening):
    for _ in range(4):
        evening.round("A 5")
    evening.do("add_player", name="B")
    evening.round("A 5, B 9")
    return evening


def leave_while_ahead(evening):
    evening.round("A 100, B 20, C 3", jester="C" if evening.game["kind"] == "jester" else None)
    evening.do("leave", player="A")
    evening.do("end")
    return evening


def test_where_the_lowest_wins_a_latecomer_starts_with_the_worst_total():
    pad = join_late(Evening("A").start("scorepad", wins="lowest", rounds=5))
    assert (pad.column("total"), winners(pad)) == ({"A": 25, "B": 29}, ["A"])
    assert pad.game["starts"] == [{"player": 2, "round": 5, "points": 20}]
    assert pad.table.game.chart().lines[2] == [0, 0, 0, 0, 29]


def test_a_fair_start_follows_corrections_and_rules_until_someone_sets_it():
    pad = join_late(Evening("A").start("scorepad"))
    assert pad.column("total") == {"A": 25, "B": 9}
    pad.do("set_rules", rules={"wins": "lowest"})
    pad.do("score", round=1, player="A", points=15, was=5)
    assert pad.column("total") == {"A": 35, "B": 39}
    with pytest.raises(Conflict, match="the table has 30, and you entered 7"):
        pad.do("set_start", player="B", points=7, was=20)
    pad.do("set_start", player="B", points=7, was=30)
    pad.do("score", round=1, player="A", points=5, was=15)
    assert pad.column("total") == {"B": 16, "A": 25}
    assert pad.do("set_start", player="B", points=7) is None


def test_a_missed_round_costs_its_worst_score():
    pad = Evening("A B C").start("scorepad", wins="lowest")
    pad.round("A 1, B 60, C 10")
    pad.do("leave", player="A")
    pad.round("B 3, C 8")
    pad.round("B 4, C 2")
    pad.do("return", player="A")
    assert pad.column("total") == {"A": 13, "C": 20, "B": 67}
    pad.do("set_start", player="A", round=4, points=0)
    pad.do("set_start", player="A", points=100)
    assert pad.column("total")["A"] == 101


def test_stepping_out_after_ones_score_costs_nothing():
    pad = Evening("A B").start("scorepad", wins="lowest")
    pad.round("A 1")
    pad.do("leave", player="A")
    pad.round("B 60")
    pad.do("return", player="A")
    assert (pad.column("total"), "starts" in pad.game) == ({"A": 1, "B": 60}, False)


def test_a_handicap_counts_towards_the_target():
    pad = Evening("A B").start("scorepad", target=50)
    pad.do("set_start", player="B", points=45)
    pad.round("A 30, B 5")
    assert (pad.game["over"], winners(pad)) == (True, ["B"])


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"points": 10_000_000}, "between"),
        ({"points": 5, "round": 2}, "A has no start in round 2"),
    ],
)
def test_a_start_that_cannot_be(fields, cause):
    pad = Evening("A").start("scorepad")
    pad.round("A 1")
    with pytest.raises(AgainstRules, match=cause):
        pad.do("set_start", player="A", **fields)


@pytest.mark.parametrize(("kind", "rules"), [("scorepad", {}), ("jester", {"mode": "pacifist"})])
def test_someone_who_missed_no_round_keeps_their_place(kind, rules):
    assert winners(leave_while_ahead(Evening("A B C").start(kind, **rules))) == ["A"]
    assert winners(leave_while_ahead(by_the_first_rules("A B C", kind, **rules))) == ["B"]


def test_a_stored_latecomer_keeps_their_crown():
    pad = join_late(by_the_first_rules("A", "scorepad", wins="lowest", rounds=5))
    assert (pad.column("total"), winners(pad)) == ({"B": 9, "A": 25}, ["B"])


def test_the_place_goes_once_a_round_counts_without_them():
    pad = Evening("A B C").start("scorepad")
    pad.round("A 100, B 20, C 3")
    pad.do("leave", player="A")
    pad.round("B 1")
    assert pad.column("place") == {"A": 1, "B": 2, "C": 3}
    pad.round("C 1")
    assert pad.column("place") == {"B": 1, "C": 2, "A": None}


@pytest.mark.parametrize(
    ("answer", "totals", "crowned"),
    [
        ({"round": 2, "count": True}, {"A": 23, "B": 20}, ["A"]),
        ({"round": 2}, {"B": 20, "A": 10}, ["B"]),
        ({}, {"B": 20, "A": 10}, ["B"]),
    ],
)
def test_an_unfinished_round_counts_or_is_left_out(answer, totals, crowned):
    pad = Evening("A B").start("scorepad")
    pad.round("A 10, B 20")
    pad.round("A 13")
    pad.do("end", **answer)
    assert (pad.column("total"), winners(pad)) == (totals, crowned)
    pad.undo()
    assert pad.waiting == "B"


def test_an_answer_about_another_round_ends_nothing():
    pad = Evening("A B").start("scorepad")
    pad.round("A 10, B 20")
    pad.round("A 13")
    with pytest.raises(Conflict, match="gone on"):
        pad.do("end", round=1, count=True)


def test_a_round_without_a_jester_can_only_be_left_out():
    game = Evening("A B C").start("jester")
    game.round("A 13")
    with pytest.raises(AgainstRules, match="no Jester yet"):
        game.do("end", round=1, count=True)
    game.do("end", round=1)
    assert game.column("place") == {"A": None, "B": None, "C": None}
    assert not game.table.game.outcome.played


def test_an_impossible_score_is_not_offered_in_place_of_the_tables():
    game = Evening("A B C").start("jester")
    game.round("A 21", jester="C")
    for points, more, offers in ((60, "$", 1), (300, " That is a lot", 1), (600, " .*only 340", 0)):
        with pytest.raises(Conflict, match=rf"has 21, and you entered {points}\.{more}") as refused:
            game.do("score", round=1, player=1, points=points)
        assert len(refused.value.offers) == offers


def test_the_wrong_sum_of_an_earlier_round_names_that_round():
    game = Evening("A B C").start("hearts")
    game.round("A 13, B 5, C 8")
    with pytest.raises(AgainstRules, match=r"^Round 1: That adds up to 16"):
        game.do("score", round=1, player=1, points=3, was=13)


def test_the_jester_of_a_round_that_is_left_out_is_in_no_record():
    game = Evening("A B C").start("jester", mode="pacifist")
    game.round("A 1, B 2, C 3", jester="A")
    game.round("A 13", jester="B")
    game.do("end", round=2)
    feats = {str(feat.label): figures for feat, figures in game.table.game.feats().items()}
    assert feats["Times as Jester"] == {1: 1, 2: 0, 3: 0}


def test_counting_the_last_round_of_kill_the_jester_gives_the_crown():
    game = Evening("A B C").start("jester")
    game.round("A 1, B 2, C 3", jester="C")
    game.round("B 30", jester="B")
    game.do("end", round=2, count=True)
    assert game.column("total") == {"B": 32, "A": 11, "C": 3}
    assert game.column("title")["B"] == "ghost_king"


def test_a_game_with_no_crown_puts_nobody_ahead_of_anyone():
    game = Evening("A B C").start("jester")
    game.round("A 9, B 2, C 3", jester="C")
    game.do("end")
    hall = fame.hall([game.table.game])
    assert (hall.games, hall.crowns.total(), hall.ahead.total()) == ({1: 1, 2: 1, 3: 1}, 0, 0)


def test_whoever_is_left_can_always_play():
    pad = Evening("A B").start("scorepad")
    pad.do("leave", player="A")
    pad.round("B 4")
    pad.do("return", player="A")
    pad.do("clear_score", round=1, player="B", was=4)
    pad.do("leave", player="B")
    pad.round("A 7")
    pad.round("A 1")
    assert pad.column("total")["A"] == 8


def test_the_best_of_those_present_shuffles_for_an_absent_ghost_king():
    game = Evening("A B C").start("jester")
    game.round("A 1, B 2, C 90", jester="C")
    game.do("leave", player="C")
    game.round("A 1, B 30", jester="B")
    assert (winners(game), game.name(game.table.next_shuffler)) == (["C"], "B")
    game.do("add_player", name="D")
    assert game.name(game.start("jester").table.first_shuffler) == "B"


@pytest.mark.parametrize("seed", range(40))
def test_a_pad_with_comings_and_goings_agrees_with_a_pencil(seed):
    rng, pad = random.Random(seed), Evening("A B").start("scorepad", wins="lowest")
    totals, here, owed, last_played = {}, {"A", "B"}, {}, set()
    for _ in range(rng.randint(1, 8)):
        name = rng.choice("ABCDE")
        if name in here and len(here) > 1:
            pad.do("leave", player=name)
            here.remove(name)
        elif name not in here:
            is_known = name in pad.table.names.values()
            pad.do("return", player=name) if is_known else pad.do("add_player", name=name)
            here.add(name)
            worst = max((totals[each] for each in last_played), default=0)
            totals[name] = totals[name] + owed.pop(name, 0) if name in totals else worst
        scores = {each: rng.randint(-5, 20) for each in sorted(here)}
        pad.round(", ".join(f"{each} {points}" for each, points in scores.items()))
        owed |= {each: owed.get(each, 0) + max(scores.values()) for each in totals.keys() - here}
        totals |= {each: totals.get(each, 0) + points for each, points in scores.items()}
        last_played = set(here)
    pad.do("leave", player=rng.choice(sorted(here)))
    pad.do("end")
    placed = {
        name: total for name, total in pad.column("total").items() if pad.column("place")[name]
    }
    assert placed == {name: totals[name] for name in last_played}
    assert set(winners(pad)) == {name for name in placed if placed[name] == min(placed.values())}


def test_0_for_the_rest_goes_to_someone_who_has_just_left_too():
    pad = Evening("A B C").start("scorepad")
    pad.round("A 100, B 20, C 3")
    pad.round("B 3")
    pad.do("leave", player="A")
    pad.do("end", round=2, count=True)
    assert winners(pad) == ["A"]


def test_the_coronation_says_why_a_better_total_has_no_place():
    pad = Evening("A B").start("scorepad")
    pad.round("A 100, B 20")
    pad.round("B 3")
    pad.do("leave", player="A")
    pad.do("end")
    assert str(pad.table.game.why_crowned(pad.table.names)).startswith("No place for A,")
