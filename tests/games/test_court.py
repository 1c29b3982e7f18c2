import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.games.refusals import AgainstRules, Conflict, Malformed
from tests.support.tables import Evening


def court(players=5, **rules):
    return Evening(" ".join("ABCDEFGHI"[:players])).court(**rules)


@pytest.mark.parametrize(
    ("ranks", "cards"),
    [
        ("king squire jester", [18, 18, 18]),
        ("king prince knight jester", [14, 14, 13, 13]),
        ("king prince knight squire jester", [11, 11, 11, 11, 10]),
        ("king prince knight squire squire squire squire jester", [7] * 6 + [6] * 2),
    ],
)
def test_ranks_and_cards_dealt(ranks, cards):
    evening = court(len(cards))
    assert [rank["rank"] for rank in evening.game["ranks"]] == ranks.split()
    assert list(evening.table.game.card_counts.values()) == cards


def test_it_takes_at_least_three():
    with pytest.raises(AgainstRules, match=r"3 .*Add someone"):
        court(2)


@given(
    st.integers(3, 8),
    st.booleans(),
    st.lists(st.sampled_from(["deal", "king_swap", "prince_swap", "finish"]), max_size=12),
)
def test_steps_are_only_ever_taken_in_order(players, swaps, tries):
    evening = court(players, first_hand_swaps=swaps)
    due = ["deal", "king_swap", "prince_swap"][: (2 if players == 3 else 3) if swaps else 1]
    due.append("finish")
    for step in tries:
        action = {"type": "step", "hand": 1, "step": step}
        if step == "finish":
            action = {"type": "finish", "hand": 1, "place": 1, "player": 1}
        assert bool(evening.attempt(action)) == (due[:1] == [step])
        due = due[1:] if due[:1] == [step] else due
        assert evening.game["next_step"] == (due[0] if len(due) > 1 else None)


def test_a_step_out_of_order_names_the_one_that_is_due():
    evening = court()
    evening.step("deal")
    with pytest.raises(AgainstRules, match="King’s swap"):
        evening.step("prince_swap")
    with pytest.raises(AgainstRules, match="King’s swap"):
        evening.go_out("A")
    with pytest.raises(AgainstRules, match="at hand 1"):
        evening.do("step", hand=2, step="deal")


def test_the_last_is_inferred_and_the_order_gives_the_next_ranks():
    evening = court(first_hand_swaps=False)
    evening.hand("D")
    assert evening.column("wins")["D"] == 1
    evening.go_out("B E A")
    assert (evening.ranked, evening.game["hand"]) == ("D B E A C", 2)
    evening.step("deal")
    assert evening.game["next_step"] == "king_swap"


def test_late_taps_never_reach_the_next_hand():
    evening = court(3)
    evening.hand("B C")
    assert evening.do("step", hand=1, step="deal") is None
    assert evening.do("finish", hand=1, place=3, player="A") is None
    with pytest.raises(Conflict, match="has C, and you entered A"):
        evening.do("finish", hand=1, place=2, player="A")
    assert evening.game["next_step"] == "deal"


def test_places_are_taken_once_and_in_turn():
    evening = court()
    evening.hand("B")
    with pytest.raises(Conflict):
        evening.do("finish", hand=1, place=1, player="C")
    with pytest.raises(AgainstRules, match="not due"):
        evening.do("finish", hand=1, place=3, player="C")
    with pytest.raises(AgainstRules, match="already gone out"):
        evening.go_out("B")
    evening.do("finish", hand=1, place=1, player="C", was=evening.id("B"))
    assert evening.column("wins") == {"A": 0, "B": 0, "C": 1, "D": 0, "E": 0}


def test_places_go_by_reign_then_wins_and_are_shared():
    evening = court(5)
    for winner in "ABACCADE":
        evening.hand(" ".join([winner, *"ABCDE".replace(winner, "")][:4]))
    evening.do("end")
    assert evening.column("wins") == {"C": 2, "A": 3, "B": 1, "D": 1, "E": 1}
    assert evening.column("longest_reign") == {"C": 2, "A": 1, "B": 1, "D": 1, "E": 1}
    assert evening.column("place") == {"C": 1, "A": 2, "B": 3, "D": 3, "E": 3}
    with pytest.raises(AgainstRules, match="over"):
        evening.step("deal")


def test_a_correction_restarts_the_steps_of_the_next_hand():
    evening = court(4)
    evening.hand("B C D")
    evening.do("add_player", name="N")
    evening.step("deal")
    evening.do("correct_hand", hand=1, players="C B A D", was=[2, 3, 4, 1])
    assert (evening.ranked, evening.game["next_step"]) == ("C B A N D", "deal")
    assert evening.column("wins")["C"] == 1
    with pytest.raises(Conflict, match="started again"):
        evening.step("deal", deal=0)


def test_a_correction_during_play_changes_only_the_standings():
    evening = court(4)
    evening.hand("B C D")
    evening.steps()
    with pytest.raises(Conflict, match="has B, C, D, A, and you entered C, B, A, D"):
        evening.do("correct_hand", hand=1, players="C B A D")
    evening.do("correct_hand", hand=1, players="C B A D", was=[2, 3, 4, 1])
    assert (evening.ranked, evening.game["phase"]) == ("B C D A", "play")
    assert evening.column("wins")["B"] == 0


def test_a_newcomer_joins_the_next_deal_just_above_the_jester():
    evening = court(4)
    evening.do("add_player", name="N")
    assert evening.ranked == "A B C N D"
    evening.step("deal")
    evening.do("add_player", name="O")
    assert evening.ranked == "A B C N D"
    evening.hand("D N C B")
    assert evening.ranked == "D N C B O A"


def test_leaving_during_the_steps_restarts_the_hand():
    evening = court()
    evening.step("deal")
    evening.do("leave", player="B")
    assert (evening.ranked, evening.game["next_step"], evening.game["deal"]) == (
        "A C D E",
        "deal",
        1,
    )


def test_play_goes_on_without_a_leaver_who_keeps_their_wins():
    evening = court()
    evening.hand("B")
    evening.do("leave", player="B")
    evening.do("leave", player="A")
    evening.do("return", player="B")
    evening.go_out("E D")
    assert evening.ranked == "E D B C"
    assert evening.column("wins") == {"B": 1, "A": 0, "C": 0, "D": 0, "E": 0}


def test_with_two_left_the_hand_is_finished_and_the_deal_waits():
    evening = court(3)
    evening.steps()
    evening.do("leave", player="A")
    evening.go_out("C")
    with pytest.raises(AgainstRules, match="three players"):
        evening.step("deal")
    evening.do("return", player="A")
    evening.step("deal")
    assert (evening.ranked, evening.game["hand"]) == ("C A B", 2)


def test_being_left_alone_is_no_win():
    evening = court(3)
    evening.steps()
    evening.do("leave", player="A")
    evening.do("leave", player="B")
    assert (evening.column("wins")["C"], evening.game["hand"]) == (0, 1)


def test_a_ninth_player_waits_for_a_seat():
    evening = court(8)
    evening.do("add_player", name="N")
    assert "N" not in evening.ranked
    evening.do("leave", player="A")
    assert evening.ranked == "B C D E F G N H"


def test_both_sides_confirm_a_swap():
    evening = court(confirm="both")
    evening.step("deal")
    swap = {"hand": 1, "step": "king_swap"}
    with pytest.raises(AgainstRules, match="A and E must each"):
        evening.do("step", **swap)
    with pytest.raises(AgainstRules, match="A and E must each"):
        evening.do("confirm_swap", **swap, player="B")
    evening.do("confirm_swap", **swap, player="E")
    assert evening.do("confirm_swap", **swap, player="E") is None
    assert evening.game["next_step"] == "king_swap"
    evening.do("confirm_swap", **swap, player="A")
    assert evening.game["next_step"] == "prince_swap"


def test_house_rules_have_defaults_and_are_checked():
    assert court(joker=" Unbeatable").game["rules"] == {
        "scoring": "reign",
        "hands": None,
        "target": None,
        "decks": 1,
        "full_table": "wait",
        "top_card": "ace",
        "swaps": "court",
        "revolution": False,
        "steps": "each",
        "king_gets": "dealt",
        "first_hand_swaps": True,
        "confirm": "anyone",
        "joker": "unbeatable",
    }
    with pytest.raises(AgainstRules, match="dealt, best"):
        court(king_gets="all")
    with pytest.raises(AgainstRules, match="no house rule “rounds”"):
        court(rounds=2)
    with pytest.raises(Malformed):
        court(first_hand_swaps=1)
