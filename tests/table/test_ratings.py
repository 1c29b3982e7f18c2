import random
from statistics import mean, pstdev

import pytest

from companion.table.ratings import FIRST_RATING, Ratings


def season(seed, size, edge=0.0, games=30):
    """Player 0's rating after games of that size, against seven others who are alike."""
    rng, ratings = random.Random(seed), Ratings()
    for _ in range(games):
        players = [0, *rng.sample(range(1, 8), size - 1)]
        players.sort(key=lambda player: -rng.gauss(edge * (player == 0), 1))
        ratings.add({(player,): place for place, player in enumerate(players, 1)})
    return ratings[0]


def test_equal_players_rate_alike_in_small_and_large_games_and_better_ones_higher():
    seasons = {
        (edge, size): [season(seed, size, edge) for seed in range(40)]
        for edge in (-1, 0, 1)
        for size in (2, 8)
    }
    usual = {key: mean(ratings) for key, ratings in seasons.items()}
    for edge in (-1, 0, 1):
        assert usual[edge, 2] == pytest.approx(usual[edge, 8], abs=25)
    for size in (2, 8):
        assert usual[-1, size] + 100 < usual[0, size] < usual[1, size] - 100
    assert pstdev(seasons[0, 8]) < 1.2 * pstdev(seasons[0, 2])


@pytest.mark.parametrize("size", [2, 3, 8, 20])
def test_a_first_win_is_worth_the_same_in_a_game_of_any_size(size):
    ratings = Ratings()
    ratings.add({(player,): player for player in range(1, size + 1)})
    assert (round(ratings[1]), round(ratings[size])) == (1030, 970)


def test_a_tie_draws_ratings_together():
    ratings = Ratings()
    ratings.add({(1,): 1, (2,): 1})
    assert ratings[1] == ratings[2] == FIRST_RATING
    ratings.add({(1,): 1, (2,): 2})
    apart = ratings[1] - ratings[2]
    ratings.add({(1,): 1, (2,): 1})
    assert 0 < ratings[1] - ratings[2] < apart


def test_partners_move_as_one_and_a_larger_side_is_no_favourite():
    ratings = Ratings()
    ratings.add({(1, 2, 3): 1, (4,): 1})
    assert ratings[1] == ratings[4] == FIRST_RATING
    ratings.add({(1, 2): 2, (3,): 1})
    assert ratings[1] == ratings[2] < FIRST_RATING < ratings[3]
