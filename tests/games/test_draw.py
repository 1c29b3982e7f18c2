import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.games.cards import CARDS, STRENGTH
from companion.games.court.moves import AppDraw
from companion.games.refusals import AgainstRules, Conflict
from companion.table.decide import decide, with_chance
from tests.support.tables import Evening


@pytest.fixture
def five():
    return Evening("A B C D E").start("court")


def test_a_redraw_orders_the_tied_and_never_passes_anyone_else(five):
    five.draws("A 9, B Q, C 9, D 2, E 9")
    assert (five.waiting, five.game["ranks"]) == ("A C E", [])
    five.draws("A A, C 4, E A", attempt=2)
    assert five.waiting == "A E"
    five.draws("A 3, E JOKER", attempt=3)
    assert five.ranked == "B E A C D"
    assert (five.game["phase"], five.game["next_step"]) == ("steps", "deal")


def test_separate_ties_redraw_independently_and_two_jokers_tie(five):
    five.draws("A JOKER, B 2, C JOKER, D 2, E 7")
    five.draws("B 5, D 5", attempt=2)
    five.draws("B 3, D 4", attempt=3)
    assert five.waiting == "A C"
    five.draws("A 2, C 3", attempt=2)
    assert five.ranked == "C A E D B"


@pytest.mark.parametrize(
    ("drawn", "card"), [("A 7, B 7, C 7, D 7", "7"), ("A JOKER, B JOKER", "joker")]
)
def test_a_card_that_the_deck_does_not_hold_is_refused(five, drawn, card):
    five.draws(drawn)
    with pytest.raises(AgainstRules, match="A deck has only"):
        five.draws(f"E {card}")


def test_the_deck_is_whole_again_for_a_redraw(five):
    five.draws("A JOKER, B JOKER, C 4, D 3, E 2")
    five.draws("A JOKER, B JOKER", attempt=2)
    assert five.waiting == "A B"


def test_a_redraw_is_not_due_before_the_group_has_drawn(five):
    five.draws("A 9, B 9")
    with pytest.raises(AgainstRules, match="not due"):
        five.draws("A 4", attempt=2)


def test_two_different_cards_give_both_and_a_choice(five):
    five.draws("A 9")
    assert five.do("draw", player="A", attempt=1, card=" 9 ") is None
    with pytest.raises(Conflict, match="has 9, and you entered K") as clash:
        five.draws("A k")
    five.enter(decide(five.table, clash.value.offers[0].actions[0]))
    assert five.game["draws"][0]["cards"] == ["K"]


def test_a_card_corrected_before_the_deal_settles_the_ranks_again(five):
    five.draws("A A, B K, C Q, D J, E 10")
    five.do("draw", player="E", attempt=1, card="K", was="10")
    assert five.waiting == "B E"


def test_ranks_by_hand_need_everyone_once(five):
    with pytest.raises(AgainstRules, match="exactly once"):
        five.do("order", players="A B C D D")
    five.do("order", players="E D C B A")
    assert five.ranked == "E D C B A"


def test_a_newcomer_draws_too_and_a_leaver_is_not_waited_for(five):
    five.draws("A 9, B Q, C 9, D 2")
    five.do("add_player", name="F")
    five.do("leave", player="E")
    assert five.waiting == "F"
    five.draws("F K")
    five.do("leave", player="A")
    assert five.ranked == "F B C D"


@given(st.integers(3, 8), st.integers(0, 10**6))
def test_any_draw_in_any_order_ranks_by_cards_from_first_to_last(players, seed):
    rng = random.Random(seed)
    evening = Evening(" ".join("ABCDEFGH"[:players])).start("court")
    cards = {player: [] for player in range(1, players + 1)}
    while evening.game["phase"] == "draw":
        player, card = rng.choice(evening.game["waiting_for"]), rng.choice(CARDS[-4:])
        attempt = len(cards[player]) + 1
        if evening.attempt({"type": "draw", "player": player, "attempt": attempt, "card": card}):
            cards[player].append(STRENGTH[card])
    ranked = [rank["player"] for rank in evening.game["ranks"]]
    assert ranked == sorted(cards, key=cards.get, reverse=True)
    # Nobody drew a card that was not needed to tell them from someone else.
    for player, own in cards.items():
        others = [theirs for other, theirs in cards.items() if other != player]
        assert any(theirs[: len(own) - 1] == own[:-1] for theirs in others)


@given(st.integers(0, 10**6))
def test_the_app_draws_the_rest_and_logs_its_cards(seed):
    evening = Evening("A B C D E F G H").start("court")
    evening.draws("A 9, B 9")
    drawn = with_chance(evening.table, AppDraw(), random.Random(seed).shuffle)
    evening.enter(decide(evening.table, drawn))
    cards = {d["player"]: [STRENGTH[card] for card in d["cards"]] for d in evening.game["draws"]}
    assert [r["player"] for r in evening.game["ranks"]] == sorted(cards, key=cards.get)[::-1]
    assert len(evening.log[-1].action.cards) == sum(map(len, cards.values())) - 2
