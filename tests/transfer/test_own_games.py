"""A table knows its own games in an older export, and takes no other game for one of them."""

import random
from datetime import date

import pytest

from companion.transfer.any_file import read_any
from companion.transfer.archive import write_archive
from companion.transfer.findings import Options
from companion.transfer.planning import plan_import
from companion.transfer.spreadsheet import write_rounds
from companion.transfer.workbook import write_workbook
from tests.support.chance import anything
from tests.support.tables import Evening


def exports(evening):
    games, names = evening.timeline.past().games(), evening.table.names
    return [write_archive(evening.log), write_rounds(games, names), write_workbook(games, names)]


def games_in(file):
    return read_any(file, Options()).findings.games


def added(evening, games):
    past = evening.timeline.past()
    return plan_import(games, evening.table, past, date.today(), log=lambda: evening.log).action


def results(*points):
    return [{"player": player, "points": each} for player, each in enumerate(points, 1)]


def three_games():
    """A played one, a recorded one, and the latest, which has ended on a tie."""
    evening = Evening("A B C")
    evening.do("leave", player="C")
    evening.start("scorepad", rounds=1).round("A 81, B 20")
    evening.do("record", title="Nap", at="2025-02-14", results=results(4, 9))
    evening.start("scorepad", rounds=2).round("A 5, B 3")
    evening.round("A 1, B 3")
    return evening


def correct(evening):
    evening.do("amend", number=1, action=score(1, 18, was=81))
    evening.do("amend", number=2, action=score(1, 14, was=4))
    evening.do("score", round=1, player=1, points=7, was=5)


def score(player, points, was):
    return {"type": "score", "round": 1, "player": player, "points": points, "was": was}


def relabel(evening, at="2025-06-01", title="Golf"):
    for number in (1, 2, 3):
        evening.do("relabel", number=number, at=at, title=title)


def strike(evening):
    for number in (1, 2, 3):
        evening.do("strike", number=number)


def rewrite(evening):
    by_place = [{"player": 3, "place": 1}, {"player": 2, "place": 2}]
    evening.do("amend", number=2, action={"type": "rewrite", "results": by_place})


def play_on(evening):
    evening.do("play_on")
    evening.round("A 2, B 8")


def replay_the_last_score(evening):
    evening.undo()
    evening.round("B 30")


def rename(evening):
    for player, name in ((1, "X"), (2, "A"), (1, "B")):
        evening.do("rename", player=player, name=name)


def merge(evening):
    evening.do("merge_players", player=1, into=3)


def everything(evening):
    for change in (correct, relabel, rename, merge, strike):
        change(evening)
    relabel(evening, "2025-07-01T20:00:00", "Skat")


@pytest.fixture(scope="module")
def exported():
    return [games_in(file) for file in exports(three_games())]


@pytest.mark.parametrize(
    "change",
    [correct, relabel, strike, rewrite, play_on, replay_the_last_score, rename, merge, everything],
)
def test_an_older_export_brings_nothing_new(exported, change):
    evening = three_games()
    change(evening)
    assert [(len(games), added(evening, games).games) for games in exported] == [(3, ())] * 3


def test_nor_does_one_with_corrections_that_were_undone_or_replaced():
    evening = three_games()
    before = evening.table.undoable
    for change in (correct, relabel, rename, merge):
        change(evening)
    files = exports(evening)[:2]
    while evening.table.undoable != before:
        evening.undo()
    evening.do("amend", number=2, action=score(2, 1, was=9))
    assert [added(evening, games_in(file)).games for file in files] == [(), ()]


def test_nor_does_one_in_which_a_name_has_passed_to_a_player_with_the_same_total():
    evening = Evening("A B")
    evening.do("rename", player=1, name="C")
    evening.do("rename", player=2, name="A")
    evening.do("record", title="Nap", at="2025-02-14", results=results(4, 4)[::-1])
    games = games_in(exports(evening)[1])
    evening.do("amend", number=1, action=score(1, 14, was=4))
    assert added(evening, games).games == ()


@pytest.mark.parametrize("seed", range(4))
def test_nor_does_one_from_any_moment_of_an_evening(seed):
    rng, evening, files = random.Random(seed), Evening("A B C D"), []
    for step in range(200):
        evening.attempt(anything(evening.state, rng, 0.2))
        games = evening.timeline.past().games()
        if step % 8 == 0 and games and any(games[-1].game.results()):
            files.append((games[-1], write_rounds(games[-1:], evening.table.names)))
    standing = {game.entered for game in evening.timeline.past().games()}
    kept = [file for game, file in files if game.entered in standing]
    assert len(kept) > 5
    assert not [file for file in kept if added(evening, games_in(file)).games]


@pytest.mark.parametrize(
    ("names", "title", "scores"),
    [("A B", "Nap", "A 81, B 21"), ("A B", "Golf", "A 81, B 20"), ("C D", "Nap", "C 81, D 20")],
)
def test_another_tables_game_of_the_same_number_and_second_is_new(names, title, scores):
    ours, theirs = Evening("A B"), Evening(names)
    ours.start("scorepad", name="Nap", rounds=1).round("A 81, B 20")
    ours.do("amend", number=1, action=score(1, 18, was=81))
    theirs.start("scorepad", name=title, rounds=1).round(scores)
    assert ours.table.started_at == theirs.table.started_at
    assert [len(added(ours, games_in(file)).games) for file in exports(theirs)[:2]] == [1, 1]


def test_so_is_one_with_the_same_totals_the_other_way_round():
    ours, theirs = Evening("A B"), Evening("A B")
    ours.start("scorepad", rounds=1).round("A 9, B 4")
    theirs.start("scorepad", rounds=1).round("A 4, B 9")
    assert [len(added(ours, games_in(file)).games) for file in exports(theirs)[:2]] == [1, 1]


def test_a_corrected_game_does_not_also_stand_for_one_that_it_now_resembles():
    ours, copy = Evening("A B"), Evening("A B")
    for evening, points in ((ours, 4), (copy, 4), (copy, 14)):
        evening.do("record", title="Nap", at="2025-02-14", results=results(points, 9))
    ours.do("amend", number=1, action=score(1, 14, was=4))
    for file in exports(copy)[:2]:
        assert [game.results[0].points for game in added(ours, games_in(file)).games] == [14]
