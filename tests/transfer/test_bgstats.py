import json

import pytest

from companion.transfer.bgstats import total_of
from tests.support.files import games, notes, read, refusal

PLAYERS = [
    {"id": 1, "name": "A"},
    {"id": 2, "name": "B", "isAnonymous": None},
    {"id": 3, "name": "a"},
    {"id": 4, "name": "Guest", "isAnonymous": True},
]
GAMES = [
    {"id": 1, "name": "Golf", "highestWins": False},
    {"id": 2, "name": "Fireworks", "cooperative": True, "highestWins": None},
]


def export(*plays):
    return json.dumps({"players": PLAYERS, "games": GAMES, "plays": plays}).encode()


def play(*seats, **about):
    return {"gameRefId": 1, "playerScores": seats, **about}


def seat(player, score=None, **more):
    return {"playerRefId": player, "score": score, **more}


@pytest.mark.parametrize(
    ("score", "total"),
    {
        "-4": -4,
        "13.5": 13.5,
        "40+2+": 42,
        "7.+1": 8,
        "5+-2": 3,
        "1,5 + 2": 3.5,
        "3++4": 7,
        **dict.fromkeys(["", "+", "1.2.3", "lots", "12 5", "99999999", "1" * 30]),
    }.items(),
)
def test_untidy_sums(score, total):
    assert total_of(score) == total


def test_the_marked_winner_is_the_result():
    seats = seat(1, "9", winner=True, rank=1), seat(2, "4", rank=0)
    file = export(play(*seats, uuid="AB-1", playDate="2025-05-02 20:15:00"), play(seat(1, "3")))
    marked, unmarked = read(file).games
    assert games(file)[0] == "Golf 2025-05-02T20:15:00: A 9 #1, B 4"
    assert (marked.key, marked.wins, marked.winners) == ("ab-1", "lowest", ("A",))
    assert unmarked.winners == ()


def test_people_of_one_name_and_anonymous_seats_stay_apart():
    guests = seat(4), seat(4), seat(4, anonymousName="B"), seat(4, anonymousName="C")
    file = export(play(seat(3)), play(seat(1), seat(3), *guests, seat(2), seat(9)))
    assert games(file) == ["Golf: a 2", "Golf: A, a 2, Guest, Guest 2, B 2, C, B, #9"]


def test_sides_and_ignored_plays():
    teams = play(seat(1, team="0"), seat(2, team="1"), seat(4, team=0), usesTeams=True)
    together = play(seat(1), seat(2), gameRefId=2, ignored=True)
    traitor = play(seat(1, winner=True), seat(2), gameRefId=2)
    found = read(export(teams, together, traitor)).games
    assert [game.sides for game in found] == [(("A", "Guest"), ("B",)), (("A", "B"),), ()]
    assert [game.struck for game in found] == [False, True, False]


def test_what_cannot_be_read_is_listed():
    odd = play(seat(1, "lots"), None, gameRefId=None, playDate="soon", uuid="x")
    file = export(None, odd, odd)
    assert games(file, title="Snap") == ["Snap: A"]
    for note in ("Play 1 was left out", "Play 2: “lots”", "Play 2: “soon”", "Play 3 was left out"):
        assert note in notes(file)


def test_refusals():
    assert refusal(export()).startswith("422 That file has no games")
    assert "cut off in line 1, at character 39" in refusal(export()[:40])
    assert refusal(b'{"plays":' + b"[" * 100_000).startswith("400")
