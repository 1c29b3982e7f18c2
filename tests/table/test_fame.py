from datetime import timedelta

from companion.table.fame import halls

from tests.support.tables import Evening


def figures(evening):
    """Each hall, as {player: {column: figure}}."""
    games = [table.game for _, table in evening.timeline.checkpoints() if table.game]
    return {
        str(hall.title): {
            evening.name(player): {
                "Games": played,
                "Crowns": hall.crowns[player],
                **{str(feat.label): values.get(player) for feat, values in hall.feats.items()},
                "Ahead of": {evening.name(r): hall.ahead[player, r] for r in hall.rivals(player)},
            }
            for player, played in hall.games.items()
        }
        for hall in halls([*games, evening.table.game])
    }


def test_kings_court_worked_by_pencil():
    evening = Evening("A B C").court()
    evening.hand("C A")  # C rises from Jester. Order: C A B.
    evening.hand("C B")  # C B A
    evening.hand("A B")  # A rises. A B C.
    evening.do("end")  # C: reign 2; A: 1; B: 0.
    evening.court()
    evening.hand("B A")
    evening.hand("A B")
    evening.hand("C")  # undone below
    evening.undo()
    evening.do("end")  # A and B share the crown.
    evening.do("rename", player="C", name="Cleo")
    columns = ("Games", "Crowns", "Hands won", "Longest reign", "Times as Jester")
    columns += ("From Jester to King", "Ahead of")
    assert figures(evening)["King’s Court"] == {
        "A": dict(zip(columns, (2, 1, 2, 1, 1, 1, {"B": 1, "Cleo": 1}), strict=True)),
        "B": dict(zip(columns, (2, 1, 1, 1, 1, 0, {"A": 0, "Cleo": 1}), strict=True)),
        "Cleo": dict(zip(columns, (2, 1, 2, 2, 3, 1, {"A": 1, "B": 1}), strict=True)),
    }


def test_kill_the_jester_worked_by_pencil():
    evening = Evening("A B C").start("jester")
    evening.round("A 12, B 40, C 7", jester="B")
    evening.round("A 15, C 20", jester="C")  # B 40 (Ghost King), A 37, C 27
    evening.start("jester", mode="pacifist", rounds=1)
    evening.round("A 300")
    evening.undo()
    evening.round("A 9, B 3, C 9", jester="B")  # A and C share the crown
    evening.start("jester")
    evening.round("A 200")  # still running
    columns = ("Games", "Crowns", "Ghost Kings", "Times as Jester", "Best round", "Ahead of")
    assert figures(evening)["Kill the Jester"] == {
        "A": dict(zip(columns, (2, 1, 0, 0, 15, {"B": 1, "C": 1}), strict=True)),
        "B": dict(zip(columns, (2, 1, 1, 2, 40, {"A": 1, "C": 1}), strict=True)),
        "C": dict(zip(columns, (2, 1, 0, 1, 20, {"A": 0, "B": 1}), strict=True)),
    }


def test_each_game_on_the_score_pad_has_its_own_hall():
    evening = Evening("A B")
    for name, wins, scores in [
        ("golf", "lowest", "A 4, B -2"),
        ("Rummy", "highest", "A 4, B -2"),
        ("Golf", "lowest", "A 1, B 3"),
    ]:
        evening.start("scorepad", name=name, wins=wins, rounds=1).round(scores)
    evening.start("scorepad", name="Never played").do("end")
    best = {
        game: [p["Best round"] for p in hall.values()] for game, hall in figures(evening).items()
    }
    assert best == {"Golf": [1, -2], "Rummy": [4, -2]}


def test_a_night_runs_past_midnight_and_ends_with_a_long_break():
    evening, nights = Evening("A"), []
    for hours in (0, 4, 3, 17):
        evening.now += timedelta(hours=hours)
        evening.start("scorepad").do("end")
        nights.append(evening.table.night.strftime("%d %H"))
    assert nights == ["06 19", "06 19", "06 19", "07 19"]
