"""Seeded histories, full of corrections, read the same from the database as from their log."""

import random

import msgspec
import pytest

from companion.transfer.archive import read_archive
from tests.support.chance import anything
from tests.support.phone import Phone
from tests.support.tables import ApiTable


def revision(state, games, rng):
    players = [player["id"] for player in state["players"]]
    one, other = rng.choice(players), rng.choice(players)
    number, place = rng.randint(1, len(games) + 1), rng.randint(1, 2)
    results = [{"player": p, "points": rng.randint(0, 3)} for p in rng.sample(players, 2)]
    moves = [
        {"type": "score", "round": 1, "player": one, "points": 2, "was": rng.randint(0, 3)},
        {"type": "finish", "hand": 1, "place": place, "player": one, "was": other},
        {"type": "jester", "round": 1, "player": one, "was": other},
        {"type": "rewrite", "results": results},
        {"type": "crown", "players": [one]},
    ]
    day = f"202{rng.randint(5, 7)}-01-0{rng.randint(1, 9)}"
    return rng.choice(
        [
            {"type": "record", "title": "Golf", "at": day, "results": results},
            {"type": "strike", "number": number, "struck": rng.random() < 0.7},
            {"type": "relabel", "number": number, "at": day},
            {"type": "merge_players" if players[3:] else "style", "player": one, "into": other},
            {"type": "remove_player" if players[3:] else "style", "player": one},
            {"type": "end"},
            *({"type": "amend", "number": number, "action": move} for move in moves),
        ]
    )


@pytest.mark.parametrize("seed", range(2))
def test_a_revised_history_survives_a_restart_and_an_export(make_app, seed):
    rng, table = random.Random(seed), ApiTable(Phone(make_app()), "A B C D E F")

    def games(phone=table.via):
        return phone.request("GET", f"{table.api}/games")[1]["games"]

    for _ in range(200):
        state = table.state
        action = revision(state, games(), rng) if rng.random() < 0.4 else anything(state, rng, 0.3)
        status, answer = table.send(action.pop("type"), **action)
        assert status < 500, (action, answer)
    restarted = Phone(make_app())
    _, timeline = read_archive(restarted.get(f"{table.page}/export.json").data)
    from_log = [game.public() for game in timeline.past().by_date()]
    assert games() == games(restarted) == msgspec.json.decode(msgspec.json.encode(from_log))
    assert any(game["kind"] == "recorded" for game in games())
    players = {player["id"] for player in table.state["players"]}
    assert {row["player"] for game in games() for row in game["standings"]} <= players
    pages = [f"chronicle/{game['number']}" for game in games()]
    for path in (*pages, "chronicle", "log", "fame", "sheet", "export.csv", ""):
        assert restarted.get(f"{table.page}/{path}").status_code == 200, path
