"""Worked examples of the house rules of King's Court, at the start and changed in mid-game."""

import pytest

from companion.games.court.game import Court
from companion.games.court.moves import AppDraw, CorrectHand, Order
from companion.games.court.rules import PRESIDENT
from companion.games.game import Audience
from companion.games.refusals import AgainstRules, Conflict
from tests.support.tables import Evening


def party(players):
    return Evening(" ".join("ABCDEFGHIJKLMNOP"[:players]))


def court(players=5, **rules):
    evening = party(players).start("court", **rules)
    evening.do("order", players=[each["player"] for each in evening.game["draws"]])
    return evening


def queue(evening):
    return " ".join(map(evening.name, evening.game["queue"]))


def prompt(evening, name):
    table = evening.table
    return str(table.game.prompt(Audience(evening.id(name), table.names, table.by_id)))


def change(evening, **rules):
    return evening.do("set_rules", rules=rules)


def correct(evening, hand, order):
    evening.do("correct_hand", hand=hand, players=order, was=evening.game["hands"][hand - 1])


@pytest.mark.parametrize(
    ("players", "chosen", "decks", "cards"),
    [(8, None, 1, {6, 7}), (9, None, 2, {12}), (12, None, 2, {9}), (4, 2, 2, {27})],
)
def test_the_decks_follow_the_party(players, chosen, decks, cards):
    evening = court(players, decks=chosen)
    assert evening.game["rules"]["decks"] == decks
    assert set(evening.table.game.card_counts.values()) == cards
    assert evening.table.rules_for(Court)["decks"] == chosen
    assert list(map(str, evening.table.game.rules_told())) == ["2 decks"] * (decks - 1)


@pytest.mark.parametrize(
    ("players", "rules", "advice", "fitted"),
    [
        (10, {"decks": 1}, "two decks, take turns .* or choose", {"decks": None}),
        (13, {}, "12 players, and you are 13. Take turns", {"full_table": "rotate"}),
        (14, {"decks": 1}, "choose who plays", {"decks": None, "full_table": "rotate"}),
    ],
)
def test_too_many_are_told_what_would_work(players, rules, advice, fitted):
    with pytest.raises(AgainstRules, match=advice):
        court(players, **rules)
    usual = Court.check_start((1, 2, 3), rules)
    assert Court.fitted(players, usual) == usual | fitted
    assert Court.fitted(8, usual) == usual
    assert len(court(players, **usual | fitted).game["ranks"]) == min(players, 12)


def test_the_start_screen_is_told_of_a_second_deck():
    usual = Court.check_start((1, 2, 3), {})
    assert Court.start_told(8, usual) == []
    assert list(map(str, Court.start_told(9, usual | PRESIDENT.rules))) == [
        "President rules",
        "2 decks",
    ]


def test_two_decks_hold_eight_of_a_card():
    evening = party(9).start("court")
    evening.draws(", ".join(f"{name} K" for name in "ABCDEFGH"))
    with pytest.raises(AgainstRules, match="2 decks have only 8 of the card K"):
        evening.draws("I K")
    evening.do("leave", player="I")
    with pytest.raises(AgainstRules, match="drawn from two decks"):
        change(evening, decks=1)


@pytest.mark.parametrize(
    "action", [{"type": "add_deck", "decks": 2}, {"type": "set_rules", "rules": {"decks": 2}}]
)
def test_a_second_deck_admits_those_who_wait_between_hands(action):
    evening = court(8)
    evening.step("deal")
    evening.do("add_player", name="X")
    evening.do("add_player", name="Y")
    assert prompt(evening, "Y") == "You are number 2 in line."
    with pytest.raises(AgainstRules, match="when this hand is finished"):
        evening.do(action["type"], **action)
    evening.hand("A B C D E F G")
    evening.do(action["type"], **action)
    assert (evening.ranked, queue(evening)) == ("A B C D E F G X Y H", "")
    assert evening.do(action["type"], **action) is None
    with pytest.raises(AgainstRules, match="Keep both decks"):
        change(evening, decks=1)
    with pytest.raises(AgainstRules, match="up to 2"):
        evening.do("add_deck", decks=3)


def test_the_last_one_out_gives_their_seat_to_whoever_has_waited_longest():
    evening = court(10, decks=1, full_table="rotate")
    assert (queue(evening), prompt(evening, "I")) == ("I J", "You come in after this hand.")
    evening.hand("H G F E D C B")
    assert (evening.ranked, queue(evening)) == ("H G F E D C B I", "J A")
    assert prompt(evening, "A") == "You are number 2 in line."
    evening.hand("I H G F E D C")
    assert (evening.ranked, queue(evening)) == ("I H G F E D C J", "A B")


def test_nobody_gives_up_a_seat_while_one_is_free():
    evening = court(9, decks=1, full_table="rotate")
    evening.steps()
    evening.do("leave", player="A")
    evening.go_out("B C D E F G")
    assert (evening.ranked, queue(evening)) == ("B C D E F G I H", "")


def test_a_correction_changes_who_gives_up_their_seat():
    evening = court(10, decks=1, full_table="rotate")
    evening.hand("A B C D E F G")
    correct(evening, 1, "H B C D E F G A")
    assert (evening.ranked, queue(evening)) == ("H B C D E F G I", "J A")


@pytest.mark.parametrize("step", ["deal", "king_swap", "prince_swap"])
def test_any_one_step_confirms_all_that_go_together(step):
    evening = court(steps="together")
    told = evening.do("step", hand=1, step=step).told({}, None)
    assert (evening.game["phase"], str(told)) == ("play", "Hand 1: the deal and the swaps are done")
    assert evening.do("step", hand=1, step="deal") is None


def test_only_the_house_rule_makes_steps_go_together():
    evening = court()
    evening.step("deal", together=True)
    assert evening.game["next_step"] == "king_swap"


def test_one_tap_does_not_fit_with_both_sides_confirming():
    with pytest.raises(AgainstRules, match="Let anyone confirm, or take a tap for each"):
        court(steps="together", confirm="both")
    with pytest.raises(AgainstRules, match="Let anyone confirm"):
        change(court(confirm="both"), steps="together")


def test_points_go_by_place_and_can_be_chosen_late():
    evening = court(4)
    evening.hand("A B C")
    evening.hand("C B D")
    assert "points" not in evening.game["standings"][0]
    change(evening, scoring="points")
    assert evening.column("points") == {"B": 4, "C": 4, "A": 3, "D": 1}
    assert evening.column("place") == {"B": 1, "C": 1, "A": 3, "D": 4}
    evening.hand("D B")
    evening.do("end")
    assert evening.column("points") == {"B": 6, "C": 4, "D": 4, "A": 3}
    assert (evening.table.game.winners, evening.column("wins")["B"]) == ((2,), 0)


@pytest.mark.parametrize("rules", [{"hands": 2}, {"target": 2}, {"target": 3, "scoring": "points"}])
def test_the_game_ends_by_itself_once_the_hand_is_finished(rules):
    evening = court(3, **rules)
    evening.hand("A B")
    evening.hand("A")
    assert not evening.game["over"]
    evening.go_out("C")
    assert evening.table.game.winners == (1,)
    with pytest.raises(AgainstRules, match="over"):
        evening.step("deal")
    evening.undo()
    assert not evening.game["over"]


def test_a_correction_reopens_the_game_with_those_who_are_here_by_then():
    evening = court(4, target=2)
    evening.hand("A B C")
    evening.hand("A B C")
    result = evening.game["standings"]
    evening.do("leave", player="C")
    evening.do("add_player", name="N")
    assert evening.game["standings"] == result
    correct(evening, 2, "B A C D")
    assert (evening.game["over"], evening.ranked) == (False, "B A N D")


def test_a_hand_that_is_won_is_played_out_though_a_correction_reaches_the_target():
    evening = court(3, target=2)
    for order in ("A B", "B A", "C"):
        evening.hand(order)
    correct(evening, 2, "A B C")
    assert not evening.game["over"]
    evening.go_out("A")
    assert evening.table.game.winners == (1,)


def test_the_end_cannot_be_put_before_a_hand_that_counts():
    evening = court(3, target=3)
    for order in ("A B", "A B", "B"):
        evening.hand(order)
    with pytest.raises(AgainstRules, match="3 hands count already"):
        change(evening, hands=2)
    with pytest.raises(AgainstRules, match="reached 3 points in hand 2 already"):
        change(evening, scoring="points")
    change(evening, hands=3, scoring="points", target=None)
    evening.go_out("C")
    assert evening.game["over"]


def test_a_two_on_top_ranks_the_draw_but_never_a_settled_one():
    evening = party(3).start("court")
    evening.draws("A 2, B A")
    change(evening, top_card="two")
    evening.draws("C 3")
    assert evening.ranked == "A B C"
    change(evening, top_card="ace")
    assert (evening.ranked, evening.table.game.draw_is_open) == ("A B C", True)
    evening.do("draw", player="C", attempt=1, card="4", was="3")
    assert evening.ranked == "A B C"


@pytest.mark.parametrize(("players", "second_last"), [(4, "C"), (5, "D"), (12, "K")])
def test_in_president_the_second_swaps_with_the_second_last(players, second_last):
    evening = court(players, swaps="president", confirm="both")
    evening.step("deal")
    assert prompt(evening, "A").endswith("any 2 cards back.")
    for player in (1, players):
        evening.do("confirm_swap", hand=1, step="king_swap", player=player)
    assert prompt(evening, second_last) == "Give B your strongest card."
    with pytest.raises(AgainstRules, match=f"B and {second_last} must each"):
        evening.step("prince_swap")


def test_swaps_change_until_one_is_ticked():
    evening = court(swaps="none")
    evening.step("deal")
    assert evening.game["phase"] == "play"
    change(evening, swaps="court")
    evening.step("king_swap")
    with pytest.raises(AgainstRules, match="Change them when it is finished"):
        change(evening, swaps="president")
    change(evening, steps="together", joker="unbeatable", revolution=True)
    evening.hand("A B C D")
    change(evening, swaps="president")
    assert evening.table.game.sides("prince_swap") == (2, 4)


def test_a_half_confirmed_swap_can_be_left_to_anyone():
    evening = court(confirm="both")
    evening.step("deal")
    evening.do("confirm_swap", hand=1, step="king_swap", player="A")
    change(evening, confirm="anyone")
    assert (evening.game["confirmed"], evening.game["next_step"]) == ([], "king_swap")


@pytest.mark.parametrize("players", [3, 5])
@pytest.mark.parametrize(
    ("before", "after"),
    [
        ({"swaps": "none"}, {"swaps": "court"}),
        ({"first_hand_swaps": False}, {"first_hand_swaps": True}),
    ],
)
def test_a_hand_that_has_lost_a_player_gains_no_swaps(players, before, after):
    evening = court(players, **before)
    evening.step("deal")
    evening.do("leave", player="B")
    with pytest.raises(AgainstRules, match="Change them when it is finished"):
        change(evening, **after)
    assert evening.game["phase"] == "play"


def test_nobody_gives_up_a_seat_before_they_have_played():
    evening = court(16, decks=1, full_table="rotate")
    evening.hand("A")
    for name in "ABCDEFG":
        evening.do("leave", player=name)
    assert (evening.ranked, queue(evening)) == ("H I J K L M N O", "P")


def test_a_draw_from_two_decks_can_be_corrected_with_one():
    evening = party(6).start("court", decks=2)
    evening.draws("A K, B K, C K, D K, E K, F 2")
    evening.draws("A 6, B 5, C 4, D 3, E 2", attempt=2)
    change(evening, decks=1)
    evening.do("draw", player="F", attempt=1, card="A", was="2")
    assert evening.ranked == "F A B C D E"


def test_an_unrelated_rule_does_not_rank_a_reopened_draw_anew():
    evening = party(3).start("court")
    evening.draws("A 2, B A, C 3")
    change(evening, top_card="two")
    evening.do("draw", player="C", attempt=1, card="A", was="3")
    change(evening, joker="unbeatable")
    evening.draws("B 9, C 8", attempt=2)
    assert evening.ranked == "B C A"


@pytest.mark.parametrize(
    ("order", "said"),
    [
        ("ABCDEFGHIJLK", "K and L traded places"),
        ("ABKCDEFGHIJL", "K is in place 3, not 11"),
        ("BCDEFGHIJKLA", "A is in place 12, not 1"),
        ("ABDCFEGHIJKL", "3. D, 4. C, 5. F …"),
    ],
)
def test_a_correction_says_only_what_changed(order, said):
    names = dict(enumerate("ABCDEFGHIJKL", 1))
    was, now = tuple(names), tuple(ord(name) - ord("A") + 1 for name in order)
    told = CorrectHand(hand=1, players=now, was=was).told(names, None)
    assert str(told) == f"Hand 1 corrected: {said}"
    assert str(Order(players=now, was=was).told(names, None)) == f"Ranks corrected: {said}"


def test_no_line_lists_a_big_party():
    names = party(12).table.names
    drawn = AppDraw(cards=tuple(zip(names, "AKQJ98765432", strict=True)))
    assert str(drawn.told(names, None)) == "The app drew for 12 players"
    assert str(Order(players=tuple(names)).told(names, None)) == "Ranks set: A, B, C … L"
    with pytest.raises(Conflict, match=r"has 11\. K, 12\. L, and you entered 11\. L, 12\. K\.$"):
        court(12).do("order", players=[*range(1, 11), 12, 11])


@pytest.mark.parametrize(("scoring", "goal"), [("reign", "2 wins"), ("points", "2 points")])
def test_a_set_end_is_told_with_what_it_counts(scoring, goal):
    game = court(scoring=scoring, target=2, hands=3).table.game
    assert f"It ends when someone reaches {goal}" in map(str, game.rules_told())
    assert str(game.chapter) == "Hand 1 of 3"


def test_the_hands_can_change_after_a_correction_has_brought_the_target_forward():
    evening = court(3, target=2, swaps="none")
    for hand, order in enumerate(([1, 2], [2, 1], [3]), 1):
        evening.do("step", hand=hand, step="deal")
        for place, player in enumerate(order, 1):
            evening.do("finish", hand=hand, place=place, player=player)
    correct(evening, 2, [1, 2, 3])
    assert change(evening, hands=5)
    with pytest.raises(AgainstRules, match="reached 1 win in hand 1"):
        change(evening, target=1)
