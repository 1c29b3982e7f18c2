from tests.support.people import play_at_human_speed


def test_every_logged_action_was_meant_and_no_meant_one_is_lost(browser, server):
    tally = play_at_human_speed(browser, server, seed=1, taps=210, taps_a_game=70)
    assert (tally.unmeant, tally.lost) == ([], [])
    # Refusing every tap would be safe too, but no use.
    assert {"draw", "score"} <= set(tally.logged)
    assert tally.logged.total() >= 10
