from itertools import product

import pytest

from companion.games.court.referee import cards_to_give, hangs_on_what_is_under, judge

LOW_TO_HIGH = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"]
SETS = [[value] * count for value in LOW_TO_HIGH for count in (1, 2, 3, 4)]


@pytest.mark.parametrize(
    ("table", "play", "allowed", "reason"),
    [
        ("J J", "A A", True, "A is higher than J"),
        ("J J", "Q", False, "exactly 2 cards"),
        ("J J", "10 10", False, "10 is not higher"),
        ("J J", "J J", False, "J is not higher"),
        ("5 5 5 JOKER", "8 8 8", True, "under the joker"),
        ("5 5 5 JOKER", "4 4 4", False, "under the joker"),
        ("JOKER", "A", False, "Only the other joker"),
        ("", "4 5", False, "of one value"),
        ("", "JOKER JOKER", False, "alone"),
        ("4", "K JOKER", False, "alone"),
        ("4 5", "K", False, "only the last play"),
        ("4 JOKER JOKER", "JOKER", False, "A deck has only 2"),
    ],
)
def test_worked_examples(table, play, allowed, reason):
    verdict = judge(table.split(), play.split())
    assert verdict.allowed == allowed
    assert reason in str(verdict.reason)


@pytest.mark.parametrize("unbeatable", [False, True])
@pytest.mark.parametrize("jokers", [0, 1, 2])
def test_every_pairing_of_plays(jokers, unbeatable):
    for under, play in product([[], *SETS], [*SETS, ["JOKER"]]):
        if jokers and unbeatable:
            allowed = []
        elif under:
            higher = LOW_TO_HIGH[LOW_TO_HIGH.index(under[0]) + 1 :]
            allowed = [[value] * len(under) for value in higher] + [["JOKER"]] * (jokers < 2)
        else:
            allowed = [[*SETS, ["JOKER"]], [["JOKER"]], []][jokers]
        verdict = judge(under + ["JOKER"] * jokers, play, unbeatable=unbeatable)
        assert verdict.allowed == (play in allowed), (under, play)


@pytest.mark.parametrize(
    ("rank", "best", "given"),
    [
        ("king", False, ["2", "10"]),
        ("prince", False, ["2"]),
        ("knight", False, ["JOKER"]),
        ("jester", True, ["JOKER", "A"]),
        ("jester", False, []),
        ("squire", True, []),
    ],
)
def test_which_cards_to_give(rank, best, given):
    assert cards_to_give(["A", "10", "JOKER", "2", "K"], rank, king_gets_best=best) == given


@pytest.mark.parametrize("jokers", [["JOKER"], ["JOKER", "JOKER"]])
def test_what_is_under_is_asked_whenever_it_could_change_the_verdict(jokers):
    for play in [*SETS, ["JOKER"], ["4", "5"], ["4", "JOKER"]]:
        verdicts = {judge(under + jokers, play).allowed for under in [[], *SETS]}
        # A 2 beats nothing, but saying why needs the cards beneath.
        expected = len(verdicts) > 1 or set(play) == {"2"}
        assert hangs_on_what_is_under(jokers, play) == expected, play
    assert not hangs_on_what_is_under(["5", *jokers], ["8"])
