import random

import pytest

from companion.games.game import Audience
from tests.support.chance import anything
from tests.support.tables import Evening


def errands(evening):
    names = evening.table.names
    chairs = evening.table.game.chairs
    return {names[each.player]: str(each.errand.told(names)) for each in chairs if each.errand}


def awaited(evening):
    chairs = evening.table.game.chairs
    return {evening.name(each.player): str(each.awaited) for each in chairs if each.awaited}


def test_the_first_seats_go_clockwise_from_the_throne():
    assert errands(Evening("A B C").court()) == {
        "A": "Sit on the throne.",
        "B": "Sit to the left of A.",
        "C": "Sit to the left of B.",
    }


def test_after_a_hand_each_is_told_whose_seat_and_hat_to_take():
    evening = Evening("A B C D E F").court()
    evening.hand("F B A E D")
    assert errands(evening) == {
        "F": "Take A’s seat and hat.",
        "A": "Take C’s seat and hat.",
        "B": "Stay where you are.",
        "E": "Take D’s seat and hat.",
        "D": "Take E’s seat and hat.",
        "C": "Take F’s seat and hat.",
    }
    assert [chair.seats_risen for chair in evening.table.game.chairs] == [5, 0, -2, 1, -1, -3]


def test_a_new_seat_is_found_by_its_neighbour_and_the_jester_stays():
    evening = Evening("A B C D").court()
    evening.hand("A B C")
    evening.do("add_player", name="E")
    assert errands(evening) == dict.fromkeys("ABCD", "Stay where you are.") | {
        "E": "Sit to the left of C."
    }


def test_after_a_deal_in_vain_nobody_is_sent_to_a_seat_of_the_hand_before():
    evening = Evening("A B C D").court()
    evening.hand("D C B")
    evening.step("deal")
    evening.do("leave", player="C")
    assert errands(evening)["B"] == "Sit to the left of D."


def test_who_is_awaited_at_each_step():
    evening = Evening("A B C D E").court(confirm="both")
    assert awaited(evening) == {"E": "deals"}
    evening.step("deal")
    assert awaited(evening) == {"A": "swaps", "E": "swaps"}
    evening.do("confirm_swap", hand=1, step="king_swap", player="A")
    assert awaited(evening) == {"E": "swaps"}
    for step, player in (("king_swap", "E"), ("prince_swap", "B"), ("prince_swap", "C")):
        evening.do("confirm_swap", hand=1, step=step, player=player)
    assert awaited(evening) == {"A": "plays first"}
    evening.go_out("C")
    assert (awaited(evening), errands(evening)) == ({}, {"C": "Out, in place 1."})


@pytest.mark.parametrize("seed", range(5))
def test_every_prompt_is_one_short_line(seed):
    rng, evening, prompts = random.Random(seed), Evening("A B C D E"), set()
    for _ in range(600):
        if not evening.table.running:
            evening.attempt({"type": "start", "kind": "court"})
        evening.attempt(anything(evening.state, rng, 0.2))
        table = evening.table
        if table.running and table.game.kind() == "court":
            names = dict.fromkeys(table.names, "Cleo")
            for me in (None, *table.present):
                prompts.add(str(table.game.prompt(Audience(me, names, table.by_id))))
    assert len(prompts) > 15
    # Only a list of those who left in the middle of a hand can be longer.
    assert [line for line in prompts if len(line) > 34 and "Put aside" not in line] == []


def test_a_squire_is_told_when_the_hat_gets_or_loses_a_number():
    evening = Evening("A B C D E").court()
    evening.hand("A B C D")
    evening.do("add_player", name="N")
    assert errands(evening)["D"] == "Stay, but wear the Squire 1 hat."
    assert errands(evening)["N"] == "Sit left of D, as Squire 2."
    evening.hand("A B C N D")
    evening.do("leave", player="D")
    assert errands(evening)["N"] == "Take D’s seat, as Squire."
