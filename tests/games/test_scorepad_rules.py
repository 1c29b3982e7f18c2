"""What people ask of a score keeper: decimals, sums, counting down, sides, ties and a dealer."""

import random
from decimal import Decimal

import pytest

from companion.games.game import Audience
from companion.games.refusals import AgainstRules, Conflict, Malformed
from companion.games.scores import Score
from companion.table import fame
from companion.transfer.archive import read_archive, write_archive
from tests.support.tables import Evening, public


def pad(names="A B C", **rules):
    return Evening(names).start("scorepad", **rules)


def pairs(**rules):
    evening = Evening("A B C D")
    evening.do("start", kind="scorepad", sides=[[1, 3], [2, 4]], rules=rules)
    return evening


def winners(evening):
    return " ".join(map(evening.name, evening.table.game.winners))


@pytest.mark.parametrize(
    ("typed", "points", "terms"),
    [
        ("7.5", 7.5, None),
        (" 7,50 ", 7.5, None),
        ("−,5", -0.5, None),
        ("7.", 7, None),
        ("125 000", 125_000, None),
        ("12+5+3", 20, "12+5+3"),
        ("0,1 + 0,2 − 0.3", 0, "0.1+0.2-0.3"),
    ],
)
def test_what_is_typed(typed, points, terms):
    fields = Score.read_typed({"points": typed})
    assert (repr(fields["points"]), fields.get("terms")) == (repr(points), terms)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("0.125", "can have two decimals"),
        ("1.000", "type 1000 with no comma"),
        ("-1,250,000.5 + 2", r"type -1250000.5\+2 with no comma"),
        ("40-", "put the − first"),
        ("1,2,3", "as a number"),
        ("12 5", "as a number"),
        ("2*3", "as a number"),
        ("1e3", "as a number"),
        ("1+" * 40 + "1", "80 characters"),
    ],
)
def test_what_cannot_be_read(typed, cause):
    with pytest.raises(AgainstRules, match=cause):
        Score.read_typed({"points": typed})


def test_scores_that_cannot_be():
    for points, cause in ((0.125, "two decimals"), (1e7, "between"), (1e300, "far too large")):
        with pytest.raises(AgainstRules, match=cause):
            pad().do("score", round=1, player="A", points=points)
    with pytest.raises(Malformed, match="comes to 17"):
        pad().do("score", round=1, player="A", points=18, terms="12+5")
    with pytest.raises(Malformed, match="whole number"):
        Evening("A B C").start("jester").do("score", round=1, player="A", points=7.5)


@pytest.mark.parametrize("seed", range(10))
def test_decimals_add_up_exactly_and_survive_an_export(seed):
    rng, game, total = random.Random(seed), pad("A"), Decimal(0)
    for number in range(1, 60):
        points = Decimal(rng.randint(-(10 ** rng.randint(1, 8)), 999_999_900)) / 100
        game.do("score", round=number, player="A", points=float(points))
        total += points
        assert Decimal(repr(game.table.game.standings[0].score)) == total
    game.do("score", round=60, player="A", points=float(-(total % 1)))
    game.do("end")
    assert repr(game.column("total")["A"]) == str(int(total))
    assert public(read_archive(write_archive(game.log))[1].table) == game.state


def test_501_counts_down_to_0():
    game = pad("A B", start=501, count="down", target=0, wins="lowest")
    game.round("A 180, B 60")
    assert (game.column("total"), game.game["over"]) == ({"A": 321, "B": 441}, False)
    game.round("A 321, B 100")
    assert (game.column("total"), winners(game)) == ({"A": 0, "B": 341}, "A")
    assert list(game.table.game.feats().values()) == [{1: 321, 2: 100}]


def test_a_latecomer_begins_with_the_starting_score_where_the_highest_wins():
    game = pad("A", start=10, count="down")
    game.round("A 3")
    game.do("add_player", name="B")
    assert game.column("total") == {"B": 10, "A": 7}


@pytest.mark.parametrize(
    ("rules", "cause"),
    [({"target": 0}, "can’t end there"), ({"count": "down", "target": 9}, "never reaches 9")],
)
def test_a_target_that_is_no_goal(rules, cause):
    with pytest.raises(AgainstRules, match=cause):
        pad(**rules)
    with pytest.raises(AgainstRules, match=cause):
        pad().do("set_rules", rules=rules)


def test_a_tie_is_played_on_for_one_round():
    game = pad(target=200)
    with pytest.raises(AgainstRules, match="ended on a tie"):
        game.do("play_on")
    game.round("A 205, B 205, C 90")
    game.do("play_on")
    assert game.do("play_on") is None
    game.round("A 1, B 1, C 0")
    game.do("play_on")
    game.round("A -50, B -40, C 0")
    assert (game.game["round"], winners(game)) == (3, "B")


def test_whoever_went_home_after_the_end_is_not_awaited_in_the_extra_round():
    game = pad()
    game.round("A 5, B 5, C 1")
    game.do("end")
    game.do("leave", player="C")
    game.do("play_on")
    assert game.waiting == "A B"


def test_a_tie_is_settled_by_choosing():
    game = pad(target=200)
    game.round("A 205, B 205, C 90")
    game.do("crown", players="B")
    assert (game.column("place"), winners(game)) == ({"B": 1, "A": 2, "C": 3}, "B")
    game.do("score", round=1, player="A", points=25, was=205)
    assert (game.column("place"), game.game["over"]) == ({"B": 1, "C": 2, "A": 3}, True)


@pytest.mark.parametrize(("won", "ahead"), [("B", 2), ("A B C", 0), ("", 0)])
def test_a_game_without_points(won, ahead):
    game = pad(name="Hanabi")
    game.do("crown", players=won)
    (hall,) = fame.halls([game.table.game])
    assert (winners(game), list(hall.games.values()), hall.ahead.total()) == (won, [1, 1, 1], ahead)
    assert not game.table.game.may_play_on


def test_two_pairs_are_two_sides():
    game = pairs(target=10)
    game.round("C 4")
    assert game.waiting == "B D"
    with pytest.raises(Conflict, match="the table has 4"):
        game.round("A 5")
    game.round("D 2")
    game.do("leave", player="A")
    game.round("C 6, B 1")
    assert game.column("total") == {"A": 10, "C": 10, "B": 3, "D": 3}
    assert (game.column("place")["D"], winners(game)) == (2, "A C")
    assert not game.table.game.may_play_on
    assert len(fame.hall([game.table.game]).games) == 4


def test_crowning_a_player_crowns_their_side():
    game = pairs()
    game.do("crown", players="D")
    assert winners(game) == "B D"


@pytest.mark.parametrize("sides", [[[1, 2], [3]], [[1, 2], [2, 3, 4]], [[1, 2, 3, 4], []]])
def test_sides_that_cannot_be(sides):
    with pytest.raises(AgainstRules, match="exactly one side"):
        Evening("A B C D").do("start", kind="scorepad", sides=sides)


def test_the_rest_scored_0_is_one_action_and_does_no_harm_twice():
    game = pad()
    game.round("B 13")
    game.do("rest_zero", round=1)
    assert (game.game["round"], game.do("rest_zero", round=1)) == (2, None)
    with pytest.raises(AgainstRules, match="First enter a score"):
        game.do("rest_zero", round=2)
    game.undo()
    assert game.waiting == "A C"


def test_a_round_that_must_add_up():
    game = pad(round_total=26)
    game.round("A 13, B 5")
    for move in ({"type": "rest_zero"}, {"type": "score", "player": "C", "points": 0}):
        with pytest.raises(AgainstRules, match="adds up to 18, which is 8 less than 26"):
            game.do(move["type"], round=1, **move)
    game.round("C 8")
    game.round("A 30")
    game.do("score", round=2, player="B", points=0.5, fill=True)
    assert game.column("total") == {"A": 43, "B": 5.5, "C": 3.5}
    with pytest.raises(AgainstRules, match="2 more than 26") as refusal:
        game.do("score", round=1, player="B", points=7, was=5)
    labels = [str(offer.label) for offer in refusal.value.offers]
    assert labels == ["A has 11, not 13", "C has 6, not 8"]
    game.do("score", round=1, player="B", points=7, was=5, balance=3)
    assert game.column("total") == {"A": 43, "B": 7.5, "C": 1.5}
    with pytest.raises(AgainstRules, match="Round 1: That adds up to 26, which is 6 more"):
        game.do("set_rules", rules={"round_total": 20})


def test_a_round_that_must_add_up_keeps_its_players():
    game = pad(round_total=10)
    game.round("A 4")
    game.do("leave", player="B")
    game.do("add_player", name="D")
    assert game.waiting == "B C"
    game.round("B 1, C 5")
    assert game.waiting == "A C D"


def test_the_deal_moves_left_past_those_who_are_away():
    game, dealers = pad("A B C D"), []
    game.do("set_dealer", round=1, player="C")
    game.do("leave", player="A")
    for _ in range(4):
        dealers.append(game.name(game.game["dealer"]))
        game.round("B 1, C 1, D 1")
    assert dealers == ["C", "D", "B", "C"]


def test_the_deal_follows_a_new_seating():
    game = pad()
    game.round("A 1, B 1, C 1")
    game.do("seat", players="A C B")
    assert game.name(game.game["dealer"]) == "B"
    game.round("A 1, B 1, C 1")
    assert game.name(game.game["dealer"]) == "A"


def come_back_in_round_3(**rules):
    game = pad(wins="lowest", round_total=10, **rules)
    game.round("A 3, B 3, C 4")
    game.do("leave", player="C")
    game.round("A 5, B 5")
    game.round("A 4")
    game.do("return", player="C")
    return game


def test_coming_back_too_late_for_the_last_round_wins_nothing():
    game = come_back_in_round_3(rounds=3)
    game.round("B 6")
    assert (winners(game), game.column("place")["C"]) == ("A", None)


def test_a_round_that_is_left_out_costs_nobody_anything():
    game = come_back_in_round_3()
    game.do("end", round=3)
    assert game.column("total") == {"A": 8, "B": 8, "C": 9}


def test_a_leaver_stays_in_every_round_that_has_begun_and_must_add_up():
    game = pad("A B", round_total=0)
    game.round("A 1, B -1")
    game.round("A 3")
    game.do("clear_score", round=1, player="A", was=1)
    game.do("leave", player="B")
    game.round("A 1")
    assert (game.game["round"], game.waiting) == (2, "B")


def test_whoever_came_after_the_end_plays_if_a_correction_reopens_the_game():
    game = pad("A B", target=10)
    game.round("A 1, B 1")
    game.do("leave", player="A")
    game.round("B 50")
    game.do("return", player="A")
    game.do("add_player", name="C")
    assert game.column("place") == {"B": 1, "A": None}
    game.do("score", round=2, player="B", points=5, was=50)
    assert game.waiting == "A B C"


def test_the_extra_round_begins_blank_and_gives_way_to_a_later_end():
    game = pad("A B")
    game.round("A 1, B 1")
    game.round("B 9")
    game.do("end", round=2)
    game.do("play_on")
    assert game.waiting == "A B"
    game.do("set_rules", rules={"rounds": 3})
    game.round("A 2, B 1")
    assert not game.game["over"]


def test_a_game_that_the_table_ended_stays_ended():
    game = pad(target=10)
    game.round("A 13")
    game.do("end", round=1, count=True)
    game.do("score", round=1, player="A", points=3, was=13)
    assert game.game["over"]


def test_a_watcher_who_joins_deals_from_their_own_seat():
    game = Evening("A B C")
    game.do("start", kind="scorepad", players="A C")
    game.do("return", player="B")
    game.round("A 1, B 1, C 1")
    assert game.name(game.game["dealer"]) == "B"


def test_the_prompt_counts_one_score_for_each_side():
    names = {player: f"A long name {player}" for player in range(1, 5)}
    assert str(pairs().table.game.prompt(Audience(None, names, names))) == "Waiting for 2 scores."


@pytest.mark.parametrize("wins", ["highest", "lowest"])
def test_a_countdown_says_who_wins(wins):
    told = pad(start=50, target=0, count="down", wins=wins).table.game.rules_told()
    assert [str(each) for each in told if "winner" in str(each)] == [
        f"The winner has the {wins} total"
    ]
