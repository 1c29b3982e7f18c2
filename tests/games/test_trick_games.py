"""Hearts, Spades and Oh Hell in worked examples."""

import pytest

from companion.games.refusals import Refusal
from companion.games.spades import game as spades
from companion.games.tricks import Bid
from tests.games import trick_pencils as pencil
from tests.support.tables import Evening


def enter(table, move, numbers):
    number = table.game["round"]
    for player, tricks in enumerate(numbers, 1):
        table.do(move, round=number, player=player, tricks=tricks)


def play(table, bids, took):
    enter(table, "bid", bids)
    enter(table, "took", took)


def feats(table):
    return {str(feat.label): figures for feat, figures in table.table.game.feats().items()}


@pytest.mark.parametrize(
    ("bids", "took", "points", "bags"),
    [
        ((4, 3), (5, 3), 71, 1),
        ((0, 2), (1, 1), -119, 1),
        ((0, 4), (0, 6), 142, 2),
        ((0, 0), (0, 2), 2, 2),
        ((4, 3), (3, 3), -70, 0),
        ((1, 1), (6, 7), -69, 1),
    ],
)
def test_a_side_in_spades(bids, took, points, bags):
    assert pencil.spades_side(bids, took, 0) == (points, bags)
    table = Evening("A B C D").start("spades")
    play(table, (bids[0], 1, bids[1], 1), (took[0], 13 - sum(took), took[1], 0))
    assert table.column("total")["A"] == table.column("total")["C"] == points
    assert table.game["bags"][0] == {"player": 1, "bags": bags}


def test_level_sides_play_on_past_the_target():
    table = Evening("A B C D").start("spades", target=50)
    play(table, (3, 3, 3, 3), (4, 3, 3, 3))
    assert table.game["over"]
    table.start("spades", target=100)
    play(table, (3, 3, 3, 3), (4, 3, 3, 3))
    play(table, (3, 3, 3, 3), (3, 4, 3, 3))
    assert set(table.column("total").values()) == {121}
    assert not table.game["over"]


def test_a_partner_who_left_shares_the_crown():
    table = Evening("A B C D").start("spades", target=50)
    table.do("leave", player="C")
    play(table, (4, 3, 3, 3), (5, 2, 3, 3))
    assert table.table.game.winners == (1, 3)


@pytest.mark.parametrize(("moon", "totals"), [("others", [26, 0, 26]), ("self", [0, -26, 0])])
def test_shooting_the_moon(moon, totals):
    table = Evening("A B C").start("hearts", moon=moon)
    table.do("score", round=1, player="B", points=26, fill=True)
    assert [table.column("total")[name] for name in "ABC"] == totals
    assert feats(table) == {"Moons shot": {1: 0, 2: 1, 3: 0}}


def test_a_moon_in_an_unfinished_round_is_no_record():
    table = Evening("A B C").start("hearts")
    table.round("B 26")
    assert feats(table)["Moons shot"][2] == 0


def test_a_wrong_sum_says_by_how_much_and_keeps_the_rest():
    table = Evening("A B C D").start("hearts")
    table.round("A 13, B 5, C 4")
    with pytest.raises(Refusal, match="27, which is 1 more than 26"):
        table.round("D 5")
    assert table.waiting == "D"


@pytest.mark.parametrize(
    ("kind", "move"),
    [("hearts", {"type": "score", "points": 1}), ("oh_hell", {"type": "bid", "tricks": 1})],
)
def test_too_few_wait_until_someone_is_back(kind, move):
    table, fields = Evening("A B C").start(kind), {"round": 1, "player": 1, **move}
    table.do("leave", player="C")
    with pytest.raises(Refusal, match="needs 3 players"):
        table.do(move["type"], **fields)
    table.do("return", player="C")
    assert table.do(move["type"], **fields)


def test_one_of_seven_can_leave_and_return_during_the_bids():
    table = Evening("A B C D E F G").start("oh_hell")
    enter(table, "bid", [0])
    table.do("leave", player="G")
    table.do("return", player="G")
    play(table, [0] * 7, [1] * 7)
    assert table.waiting == "A B C D E F G"


def test_a_bidder_stays_in_the_round_though_an_earlier_one_is_open():
    table = Evening("A B C D").start("oh_hell", cards=2)
    play(table, (0, 0, 0, 0), (2, 0, 0, 0))
    enter(table, "bid", (0, 0, 0, 0))
    table.do("clear_score", round=1, player="A", was=2)
    table.do("leave", player="D")
    enter(table, "took", [2])
    enter(table, "took", (1, 0, 0, 0))
    assert table.column("total") == {"A": 3, "B": 20, "C": 20, "D": 20}


def test_the_dealer_is_settled_by_the_first_bid():
    table = Evening("A B C").start("oh_hell")
    enter(table, "bid", [1])
    with pytest.raises(Refusal, match="before a round’s first bid"):
        table.do("set_dealer", round=1, player="B")


def test_an_emptied_bid_does_not_offer_to_remove_the_tricks():
    with pytest.raises(Refusal) as refused:
        Bid.read_typed({"round": "1", "player": "1", "was": "2", "points": ""})
    assert not refused.value.offers


def test_a_tie_is_played_on_with_the_last_hand():
    table = Evening("A B C").start("oh_hell", cards=1)
    play(table, (0, 0, 0), (1, 0, 0))
    assert table.table.game.winners == (2, 3)
    table.do("play_on")
    play(table, (0, 0, 0), (0, 1, 0))
    assert table.table.game.winners == (3,)
    assert feats(table)["Exact bids"] == {1: 1, 2: 1, 3: 2}


@pytest.mark.parametrize(("kind", "total"), [("spades", 71), ("oh_hell", 5)])
def test_ending_in_mid_round_leaves_that_round_out(kind, total):
    table = Evening("A B C D").start(kind)
    play(table, (4, 3, 3, 3), (5, 2, 3, 3 if kind == "spades" else 0))
    play(table, (0, 1, 1, 1), [2])
    table.do("end")
    assert table.column("total")["A"] == total


@pytest.mark.parametrize(
    ("kind", "rules", "move", "field", "last"),
    [
        ("hearts", {}, "score", "points", 20),
        ("scorepad", {"round_total": 10}, "score", "points", 4),
        ("spades", {}, "took", "tricks", 7),
        ("oh_hell", {}, "took", "tricks", 4),
    ],
)
def test_a_round_that_is_corrected_after_the_end_must_still_add_up(kind, rules, move, field, last):
    table = Evening("A B C D").start(kind, **rules)
    if move == "took":
        enter(table, "bid", (1, 1, 1, 1))
    for player, number in enumerate((1, 2, 3, last), 1):
        table.do(move, round=1, player=player, **{field: number})
    table.do("end")
    totals = table.column("total")
    table.do("clear_score", round=1, player="A", was=1)
    with pytest.raises(Refusal, match="which is 1 more than"):
        table.do(move, round=1, player="A", **{field: 2})
    table.do(move, round=1, player="A", fill=True, **{field: 1})
    assert table.column("total") == totals


def test_a_round_that_was_left_out_does_not_fill_itself_in():
    table = Evening("A B C").start("hearts")
    table.round("A 5")
    table.do("end")
    with pytest.raises(Refusal, match="This game is over"):
        table.do("score", round=1, player="A", points=26, was=5, fill=True)


def test_a_start_in_hearts_is_a_whole_number():
    with pytest.raises(Refusal, match="whole numbers"):
        Evening("A B C").start("hearts").do("set_start", player="A", points=7.5)


@pytest.mark.parametrize(
    ("sides", "bidders"),
    [
        ([[1, 3], [4, 2]], (2, 3, 4, 1)),
        ([[4, 2], [3, 1]], (2, 3, 4, 1)),
        ([[4, 3], [2, 1]], (3, 2, 4, 1)),
    ],
)
def test_the_bids_go_round_the_table_however_the_sides_are_listed(sides, bidders):
    table = Evening("A B C D")
    table.do("start", kind="spades", sides=sides)
    assert table.table.game.due.missing == bidders


def test_a_late_round_of_spades_does_not_count_the_earlier_bags_again(monkeypatch):
    table, counted, side_result = (
        Evening("A B C D").start("spades", target=9999),
        [],
        spades.side_result,
    )
    monkeypatch.setattr(spades, "side_result", lambda *a: counted.append(a) or side_result(*a))
    work = []
    for _ in range(12):
        counted.clear()
        play(table, (3, 3, 3, 3), (4, 3, 3, 3))
        assert table.game["bags"]
        work.append(len(counted))
    assert work[-1] == work[2]
    assert table.column("total")["A"] == 12 * 61 - 100
