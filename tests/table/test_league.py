import math
import random
from collections import defaultdict
from datetime import UTC, date, datetime, timedelta

import pytest

from companion.games.refusals import AgainstRules
from companion.table import career
from companion.table.league import between, league
from companion.table.tonight import latest_night, on_stage, zone_at
from companion.transfer.archive import read_archive, write_archive
from tests.support.tables import Evening
from tests.table.test_past import record


def counted(evening):
    return [past for past in evening.timeline.past().by_date() if past.counts]


def rows(evening):
    return {
        evening.name(row.player): (row.tally.games, row.tally.crowns, row.tally.average_place)
        for row in league(counted(evening))
    }


def ratings(evening):
    return {row.player: row.rating for row in league(counted(evening))}


def test_a_league_worked_by_pencil():
    evening = Evening("A B C D")
    evening.do("start", kind="scorepad", rules={"rounds": 1}, players=[1, 2, 3])
    evening.round("A 9, B 9, C 1")
    record(evening, "B 1, C 2, A 3", by="place")
    record(evening, "C 50, D 1")
    evening.do("strike", number=3)
    evening.start("scorepad").round("A 1, B 1, C 1, D 90")
    assert list(rows(evening).items()) == [("B", (2, 2, 1)), ("A", (2, 1, 2)), ("C", (2, 0, 2.5))]


def test_games_that_are_no_contest_leave_ratings_and_places_alone():
    evening = Evening("A B")
    record(evening, "A 2, B 1")
    before = ratings(evening)
    record(evening, "B 7")
    record(evening, "A 1, B 9", winners=[])
    record(evening, "A 5, B 5", winners=[1, 2])
    record(evening, "A 5, B 5", sides=[[1, 2]])
    evening.start("scorepad").do("crown", players="A B")
    assert rows(evening) == {"A": (5, 4, 1), "B": (6, 4, 2)}
    assert ratings(evening) == before
    record(evening, "A 5, B 5")
    assert rows(evening)["B"] == (7, 5, 1.5)


def test_partners_rate_as_a_team_and_are_no_rivals_even_after_a_merge():
    evening = Evening("A B C D E")
    evening.do("start", kind="scorepad", players=[1, 2, 3, 4], sides=[[1, 3], [2, 4]])
    evening.round("A 9, B 1")
    evening.do("end")
    evening.do("merge_players", player="C", into=5)
    rated = ratings(evening)
    assert rated[1] == rated[5] > rated[2] == rated[4]
    assert career.rivals(counted(evening), 5) == [(2, 1, 0, 0), (4, 1, 0, 0)]


def test_records_follow_a_merge_and_no_two_headings_are_the_same():
    evening = Evening("A B C D E")
    evening.do("start", kind="hearts", players=[1, 2, 3, 4])
    evening.round("A 26, B 0, C 0, D 0")
    evening.do("end")
    for name, wins, points in (
        ("HEARTS", "lowest", 3),
        ("Hearts", "highest", 4),
        ("X", "lowest", 2),
    ):
        rules = {"name": name, "wins": wins, "rounds": 1}
        evening.do("start", kind="scorepad", rules=rules, players=[1, 2])
        evening.round(f"A {points}, B 9")
    evening.do("relabel", number=4, title="hearts")
    record(evening, "E 40, B 9", title=" hearts", wins="lowest", at="2026-03-07")
    record(evening, "A 1, B 9")
    evening.do("merge_players", player="A", into=5)
    found = career.records(counted(evening), 5, lambda game: str(game.title))
    assert [(r.title, *map(str, r.unlike), r.games, *r.feats.values()) for r in found] == [
        ("Hearts", 1, 1),
        ("Hearts", "Score pad", "The lowest wins", 2, 2),
        ("Hearts", "Score pad", "The highest wins", 1, 4),
        ("Hearts", "Added afterwards", "The lowest wins", 1, 40),
        ("Rummy", 1, 1),
    ]


class Notebook:
    """A second record of the history: each game is a day, and each player's points."""

    def __init__(self):
        self.games, self.struck = [], set()

    def league(self, first):
        results = [
            points
            for _, number, points in sorted((day, n, p) for n, (day, p) in enumerate(self.games, 1))
            if number not in self.struck and self.games[number - 1][0] >= first
        ]
        games, crowns, places = defaultdict(int), defaultdict(int), defaultdict(list)
        skill = defaultdict(lambda: (1000, 120**2))
        for points in results:
            for player, own in points.items():
                games[player] += 1
                crowns[player] += own == max(points.values())
                if len(points) > 1:
                    places[player].append(1 + sum(other > own for other in points.values()))
            if len(points) > 1:
                skill |= weng_lin(points, {p: (skill[p][0], skill[p][1] + 25) for p in points})
        return {
            p: (games[p], crowns[p], sum(places[p]) / len(places[p]) if places[p] else None)
            for p in games
        }, {p: skill[p][0] for p in games}


def weng_lin(points, skill):
    """The update, written out, with the mean of a player's duels."""
    after = {}
    for player, (mu, variance) in skill.items():
        gain = certainty = 0
        for other in skill.keys() - {player}:
            spread = math.sqrt(variance + skill[other][1] + 2 * 120**2)
            chance = 1 / (1 + math.exp((skill[other][0] - mu) / spread))
            won = 0.5 if points[player] == points[other] else points[player] > points[other]
            gain += variance / spread * (won - chance) / (len(skill) - 1)
            certainty += variance**1.5 / spread**3 * chance * (1 - chance) / (len(skill) - 1)
        after[player] = mu + gain, variance * (1 - certainty)
    return after


def change_both(evening, book, rng):
    """The notebook is changed only if the table takes the action."""
    ids = [player.id for player in evening.table.players]
    points = {p: rng.randint(0, 4) for p in rng.sample(ids, rng.randint(1, min(3, len(ids))))}
    games, struck = list(book.games), set(book.struck)
    number, roll = rng.randint(1, len(games) or 1), rng.random()
    if roll < 0.15:
        evening.now += timedelta(days=1)
        evening.do("start", kind="scorepad", rules={"rounds": 1}, players=list(points))
        for player, each in points.items():
            evening.do("score", round=1, player=player, points=each)
        book.games.append((evening.table.started_at.date(), points))
        return
    if roll < 0.5 or not games:
        day = date(2026, 1, rng.randint(1, 28))
        results = [{"player": player, "points": each} for player, each in points.items()]
        action = {"type": "record", "title": "Rummy", "at": str(day), "results": results}
        games.append((day, points))
    elif roll < 0.65:
        action = {"type": "strike", "number": number, "struck": number not in struck}
        struck ^= {number}
    elif roll < 0.85:
        day, held = games[number - 1]
        player, now = rng.choice(list(held)), rng.randint(0, 4)
        score = {"type": "score", "round": 1, "player": player, "points": now, "was": held[player]}
        action = {"type": "amend", "number": number, "action": score}
        games[number - 1] = day, held | {player: now}
    else:
        gone, into = rng.choice(ids), rng.choice(ids)
        action = {"type": "merge_players", "player": gone, "into": into}
        games = [(day, {into if p == gone else p: n for p, n in of.items()}) for day, of in games]
    if evening.attempt(action):
        if rng.random() < 0.25:
            evening.undo()
        else:
            book.games, book.struck = games, struck


@pytest.mark.parametrize("seed", range(20))
def test_the_league_agrees_with_a_notebook(seed):
    rng, evening, book = random.Random(seed), Evening("A B C D E F G H"), Notebook()
    for _ in range(60):
        change_both(evening, book, rng)
    for first in (date.min, date(2026, 1, 14)):
        found = league(between(counted(evening), first, None))
        figures, rated = book.league(first)
        assert {
            r.player: (r.tally.games, r.tally.crowns, r.tally.average_place) for r in found
        } == figures
        assert {r.player: r.rating for r in found} == pytest.approx(rated, abs=0.01)
        assert [r.rating for r in found] == sorted((r.rating for r in found), reverse=True)


def play(evening, scores, at=None):
    evening.now = at or evening.now
    evening.start("scorepad", rounds=1).round(scores)


def tonight(evening, offset=0):
    night = latest_night(evening.table, evening.timeline.past().by_date(), zone_at(offset))
    return night.day.day, sorted(past.number for past in night.games)


def test_tonight_runs_past_midnight_and_takes_in_that_days_paper_games():
    evening = Evening("A B")
    for day, hour in ((6, 19), (7, 22), (8, 1)):
        play(evening, "A 1, B 2", datetime(2026, 3, day, hour, tzinfo=UTC))
    for at in ("2026-03-07", "2026-03-06", "2062-03-07", "2026-03-07T19:00", "2026-03-07T09:00"):
        record(evening, "A 1, B 2", at=at)
    assert tonight(evening) == (7, [2, 3, 4, 7])
    assert tonight(evening, offset=11 * 60) == (8, [2, 3])
    evening.now += timedelta(days=2)
    record(evening, "A 1, B 2", at="2026-03-09")
    assert tonight(evening) == (9, [9])


def test_a_night_is_not_lost_to_a_paper_game_a_solo_game_or_a_false_start():
    evening = Evening("A B")
    play(evening, "A 2, B 1", datetime(2026, 3, 6, 23, tzinfo=UTC))
    evening.now += timedelta(hours=2)
    record(evening, "B 5", at="2026-03-07")
    record(evening, "A 1, B 2", at="2026-03-07")
    assert tonight(evening) == (6, [1, 3])
    evening.undo()
    evening.now += timedelta(days=3)
    evening.start("scorepad").do("end")
    assert tonight(evening) == (6, [1])


def test_the_second_of_two_recorded_pairs_is_second():
    evening = Evening("A B C D")
    record(evening, "A 9, B 1, C 9, D 1", sides=[[1, 3], [2, 4]])
    assert [row.tally.average_place for row in league(counted(evening))] == [1, 1, 2, 2]


def test_the_champion_goes_by_crowns_then_places_and_survives_an_export():
    evening = Evening("A B C")
    play(evening, "A 3, B 2, C 1")
    play(evening, "A 1, B 3, C 2")
    assert evening.do("crown_champion").champions == [2]
    assert evening.do("crown_champion") is None
    evening.do(
        "amend", number=2, action={"type": "score", "round": 1, "player": 3, "points": 0, "was": 2}
    )
    assert on_stage(evening.table) is None
    assert evening.do("crown_champion", offset=60).champions == [1, 2]
    assert read_archive(write_archive(evening.log))[1].table == evening.table
    evening.undo()
    evening.undo()
    assert on_stage(evening.table).champions == [2]


def test_there_is_no_champion_until_a_crown_is_won_tonight():
    evening = Evening("A B")
    with pytest.raises(AgainstRules, match="No game has been finished tonight"):
        evening.do("crown_champion")
    play(evening, "A 1, B 2")
    evening.now += timedelta(days=7)
    evening.start("scorepad").round("A 1, B 2")
    with pytest.raises(AgainstRules, match="No game has been finished tonight"):
        evening.do("crown_champion")
    evening.do("crown", players=[])
    with pytest.raises(AgainstRules, match="Nobody has won a crown"):
        evening.do("crown_champion")
    with pytest.raises(AgainstRules, match="offset"):
        evening.do("crown_champion", offset=10**12)
