"""The sides of a game that was scored elsewhere place as they would at the table."""

import json

import pytest

from companion.games.recorded import Recorded, Result
from tests.support.phone import Phone

NONE = (None,) * 4


@pytest.mark.parametrize(
    ("points", "written", "winners", "places", "crowned"),
    [
        ((9, 9, 4, 4), NONE, None, [1, 1, 2, 2], (1, 2)),
        ((9, 1, 4, 5), NONE, None, [1, 1, 2, 2], (1, 2)),
        ((4, 4, 4, 4), NONE, None, [1, 1, 1, 1], (1, 2, 3, 4)),
        (NONE, (3, 3, 1, 1), None, [2, 2, 1, 1], (3, 4)),
        (NONE, NONE, (3, 4), [2, 2, 1, 1], (3, 4)),
        ((9, None, 4, None), NONE, (), [1, 1, 2, 2], ()),
        ((9, 9, 4, 4), NONE, (1,), [1, 2, 3, 3], (1,)),
    ],
)
def test_a_side_places_as_one(points, written, winners, places, crowned):
    lines = tuple(map(Result, (1, 2, 3, 4), points, written))
    game = Recorded(rules={}, lines=lines, chosen_winners=winners, sides=((1, 2), (3, 4)))
    assert [row.place for row in sorted(game.standings)] == places
    assert game.winners == crowned


def test_so_does_a_team_of_bg_stats(app):
    seats = [
        {"playerRefId": ref, "team": team, "score": score, "winner": team == "0"}
        for ref, (team, score) in enumerate(zip("00112", ("3", "", "8", "1", "5"), strict=True))
    ]
    file = json.dumps({"plays": [{"usesTeams": True, "playerScores": seats}]})
    phone = Phone(app)
    code = phone.request("POST", "/api/imports", data=file)[1]["code"]
    (game,) = phone.get(f"/api/tables/{code}/games").json["games"]
    assert [row["place"] for row in game["standings"]] == [1, 1, 2, 2, 3]
