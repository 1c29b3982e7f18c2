import random

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.games.refusals import Conflict
from companion.table.replay import replay
from companion.table.state import Table
from tests.support.chance import anything, onward
from tests.support.tables import Evening, random_evening

seeds = st.integers(0, 10**6)


@given(seeds)
@settings(max_examples=60)
def test_undo_walks_back_through_every_state_to_the_first(seed):
    rng, evening, earlier = random.Random(seed), Evening("A B C D"), []
    for _ in range(120):
        before = evening.state
        action = anything(before, rng)
        if action["type"] != "undo" and evening.attempt(action):
            earlier.append(before)
    for version, state in enumerate(reversed(earlier), len(earlier) + 1):
        evening.undo()
        assert evening.state == state | {"version": version}
    with pytest.raises(Conflict, match="nothing to undo"):
        evening.undo()


@given(seed=seeds)
@settings(max_examples=20)
def test_undo_works_out_the_states_that_were_not_kept(monkeypatch, seed):
    evening = random_evening(seed, 100)
    for _ in range(60):
        evening.attempt({"type": "undo", "of": evening.table.undoable})
    for length in range(1, len(evening.log), 7):
        whole = replay(evening.log[:length])
        with monkeypatch.context() as patch:
            patch.setattr("companion.table.replay.STATES_KEPT", 3)
            thinned = replay(evening.log[:length])
        assert (thinned.table, thinned.checkpoints()) == (whole.table, whole.checkpoints())


@given(seeds)
@settings(max_examples=150)
def test_whatever_happened_the_game_can_be_played_to_its_end(seed):
    rng, evening = random.Random(seed), random_evening(seed, 80, trouble=0.5)
    for _ in range(400):
        if not evening.table.running:
            break
        action = onward(evening.state, rng)
        assert evening.attempt(action) or action["type"] == "draw", action
    assert not evening.table.running


@given(seeds)
@settings(max_examples=30)
def test_a_state_survives_being_stored(seed):
    table = random_evening(seed, 80).table
    assert msgspec.json.decode(msgspec.json.encode(table), type=Table) == table


def test_only_the_latest_action_can_be_undone():
    evening = Evening("A B C").start("jester")
    evening.round("A 5")
    with pytest.raises(Conflict, match="latest is: Round 1: A scored 5"):
        evening.do("undo", of=1)


def test_an_id_is_not_used_again_after_an_undo():
    evening = Evening("A B")
    evening.do("add_player", name="C")
    evening.undo()
    assert evening.do("add_player", name="D").player == 4


def test_a_move_for_an_undone_game_stays_out_of_its_successor():
    evening = Evening("A B C").start("jester")
    stale = {"game": 1, "started": evening.game["started"]}
    evening.undo()
    evening.start("jester")
    with pytest.raises(Conflict, match="another game"):
        evening.do("score", round=1, player="A", points=5, **stale)
