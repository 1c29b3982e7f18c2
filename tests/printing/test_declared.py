"""A game gets its prints by declaring them."""

import pytest

from companion.games.registry import GAMES
from companion.printing.kit import ITEMS, PrintOrder
from tests.printing.paper import printed
from tests.printing.toy_games import Haunt, Snap


@pytest.fixture(autouse=True)
def toy_games(monkeypatch):
    monkeypatch.setitem(GAMES, "snap", Snap)
    monkeypatch.setitem(GAMES, "haunt", Haunt)


def sheets(item, **order):
    return ITEMS[item].sheets(PrintOrder("http://table.test", **order))


def test_a_score_sheet_and_a_rules_card_need_no_roles():
    kit = sheets("kit", kind="snap", names=("Ada", "Bo"))
    assert [sheet["layout"] for sheet in kit] == ["tent", "scores", "rules", "proclamation"]
    _, scores, rules, _ = printed(kit)
    assert all(words in scores.text for words in ("Snap", "Pile", "Snaps", "Ada"))
    assert rules.text == "Snap Be quick. 1 Shout Two alike? Snap!"
    assert scores.overshoot() < 0.4 and rules.overshoot() < 0.4


@pytest.mark.parametrize("item", ["scoresheet", "rules", "kit"])
def test_items_that_cover_all_games_cover_a_new_one(item):
    titles = {str(sheet.get("title")) for sheet in sheets(item)}
    assert titles >= {"King’s Court", "Kill the Jester", "Snap"}
    assert ("Haunt" in titles) == (item != "rules")


@pytest.mark.parametrize(("players", "told"), [(1, 2), (3, 3), (8, 4)])
def test_a_game_is_asked_only_about_parties_that_it_takes(players, told):
    (sheet,) = sheets("scoresheet", kind="snap", players=players)
    assert str(sheet["notes"][0]) == f"{told} snappers"


@pytest.mark.parametrize("item", ["hats", "hat", "cards", "seats"])
@pytest.mark.parametrize(("stored", "wails"), [({}, 3), ({"wails": 7}, 7)])
def test_duties_follow_the_house_rules_and_their_defaults(item, stored, wails):
    first, *_ = sheets(item, kind="haunt", role="ghost_king", house_rules={"haunt": stored})
    assert f"Wail {wails} times." in printed([first])[0].text


def test_a_game_that_declares_no_score_sheet_gets_a_plain_one_with_its_rules():
    own = {"names": ("Ada",), "house_rules": {"haunt": {"wails": 7}}}
    (page,) = printed(sheets("scoresheet", kind="haunt", **own))
    assert all(words in page.text for words in ("Haunt", "Round", "Total", "Ada", "Wails: 7"))


def test_one_hat_borrows_the_duty_of_a_role_that_the_game_lacks():
    (hat,) = sheets("hat", kind="haunt", role="king")
    assert str(hat["role"]["duty"]).startswith("Lead first.")


def test_more_role_cards_than_fit_go_on_to_a_second_sheet():
    pages = printed(sheets("cards", kind="haunt", players=12))
    assert [page.text.count("a scream") for page in pages] == [7, 4]
    assert all(page.overshoot() < 0.4 for page in pages)
