"""King's Court on paper, for any party and by every house rule."""

import re

import pytest

from companion.games.court.rules import HOUSE_RULES, PRESIDENT
from companion.games.house_rules import Choice
from companion.printing.documents import PrintStyle
from companion.printing.kit import ITEMS, PrintOrder
from companion.printing.order import Guest
from companion.web.rendering.languages import translations
from companion.web.routes.print_party import guests as guests_at
from tests.printing.paper import printed
from tests.support.tables import Evening

KEEP = "Keep your cards. You swap with nobody."
CHANGES = [
    (rule.name, value)
    for rule in HOUSE_RULES
    for value in (rule.options if isinstance(rule, Choice) else (rule.least, rule.most))
    if value != rule.default
]


def sheets(item, rules=None, **order):
    own = {"kind": "court", "house_rules": {"court": rules or {}}}
    return ITEMS[item].sheets(PrintOrder("http://table.test", **own, **order))


def duties(rules=None, **order) -> list[tuple[str, str]]:
    roles = (sheet["role"] for sheet in sheets("hats", rules, **order))
    return [(str(role["name"]), str(role["duty"])) for role in roles]


def words(rules, **order) -> list[str]:
    """Of each page that tells of the swaps."""
    items = ("cards", "seats", "rules")
    chosen = [sheet for item in items for sheet in sheets(item, rules, players=4, **order)]
    return [page.text.lower() for page in printed(chosen)]


@pytest.mark.parametrize(
    ("players", "expected"),
    [
        (1, ["King"]),
        (2, ["King", "Jester"]),
        (5, ["King", "Prince", "Knight", "Squire", "Jester"]),
        (6, ["King", "Prince", "Knight", "Squire 1", "Squire 2", "Jester"]),
        (14, ["King", "Prince", "Knight", *(f"Squire {n}" for n in range(1, 9)), "Jester"]),
    ],
)
def test_every_guest_gets_a_hat_and_those_without_a_seat_a_jacks(players, expected):
    jacks = ["Jack"] * (players - len(expected))
    assert [name for name, _ in duties(players=players)] == expected + jacks
    cards = [card for sheet in sheets("cards", players=players) for card in sheet["cards"]]
    assert [str(card["role"]["name"]) for card in cards] == expected


def test_a_game_under_way_with_one_deck_seats_eight():
    names = [name for name, _ in duties({"decks": 1}, players=10, running="court")]
    assert names[-4:] == ["Squire 4", "Jester", "Jack", "Jack"]


def test_with_a_queen_nobody_is_told_of_a_king_or_a_prince():
    assert duties(players=4, queenly=True)[2:] == [
        ("Knight", "Give the Princess your strongest card."),
        ("Jester", "Shuffle and deal. Give the Queen two cards."),
    ]
    for rules in ({}, {"king_gets": "best", "decks": 2}, PRESIDENT.rules):
        for text in words(rules, queenly=True):
            assert not re.search(r"\b(king|prince)\b(?!’s court)", text)


@pytest.mark.parametrize(
    ("players", "between"),
    [
        (3, [KEEP]),
        (4, ["Give the Knight any card.", "Give the Prince your strongest card."]),
        (5, ["Give the Squire any card.", KEEP, "Give the Prince your strongest card."]),
        (6, ["Give Squire 2 any card.", KEEP, KEEP, "Give the Prince your strongest card."]),
    ],
)
def test_in_president_the_second_last_swaps_with_the_prince(players, between):
    assert [duty for _, duty in duties(PRESIDENT.rules, players=players)] == [
        "Lead first. Give the Jester any two cards.",
        *between,
        "Shuffle and deal. Give the King your two strongest cards.",
    ]


def test_presidents_role_cards_show_the_swap_and_the_order():
    (page,) = printed(sheets("cards", PRESIDENT.rules, players=6))
    assert "Squire 2 You give any card You get their strongest card" in page.text
    assert page.text.count("Not in the first hand") == 4 and "JOKER 2 A K" in page.text


def test_without_swaps_nobody_gives_anything():
    assert all("give " in text or "swaps their" in text for text in words({}))
    assert not any("give " in text or "swaps their" in text for text in words({"swaps": "none"}))


@pytest.mark.parametrize(
    ("role", "players", "duty"),
    [
        ("squire_2", 6, "Give the Prince your strongest card."),
        ("squire_2", 7, KEEP),
        ("squire", 7, KEEP),
        ("knight", 6, KEEP),
        ("princess", 3, "Give the Knight any card."),
    ],
)
def test_a_reprinted_hat_has_the_duty_that_it_has_in_the_set(role, players, duty):
    (hat,) = sheets("hat", PRESIDENT.rules, role=role, players=players)
    assert str(hat["role"]["duty"]) == duty


def test_hats_with_names_follow_each_guests_own_title():
    guests = (Guest("Al"), Guest("Bea", queenly=True), Guest("Cy", queenly=True), Guest("Di"))
    assert duties(guests=guests, queenly=True, players=9) == [
        ("King", "Lead first. Give the Jester your two weakest cards."),
        ("Princess", "Give the Knight your weakest card."),
        ("Knight", "Give the Princess your strongest card."),
        ("Jester", "Shuffle and deal. Give the King two cards."),
    ]


def test_the_score_sheet_follows_the_scoring_and_the_end():
    first, second = printed(sheets("scoresheet", {"scoring": "points", "hands": 13}))
    assert "Total" in first.text and "reign" not in first.text
    assert "Stop after hand 13." in first.text and "8 9 10 11 12 13" in second.text
    assert "14" not in second.text
    assert len(sheets("scoresheet", {"hands": 999})) == 5


def test_the_cards_print_under_every_value_of_every_house_rule():
    usual, cards = sheets("rules", players=6), []
    for name, value in CHANGES:
        rules_card = sheets("rules", {name: value}, players=6)
        assert (rules_card == usual) == ((name, value) == ("decks", 1)), name
        cards += rules_card + sheets("cards", {name: value}, players=6)
    assert all(page.overshoot() < 0.4 for page in printed(cards))


@pytest.mark.parametrize("language", ["en", "de", "es", "fr"])
def test_with_every_rule_changed_the_rules_card_is_one_legible_page(language):
    # Without its preset each rule has a line of its own, which is the longest that it gets.
    rules = dict(CHANGES) | {"swaps": "president", "scoring": "reign"}
    style = PrintStyle("letter", language=translations(language))
    (page,) = printed(sheets("rules", rules, players=12, queenly=True), style)
    # A lower-case e is about 1.5 mm high at 10 points.
    assert min(g.bottom - g.top for g in page.glyphs if g.character == "e") > 1.5
    assert page.overshoot() < 0.4


def test_during_the_draw_only_those_who_play_get_a_rank():
    evening = Evening("A B C D E F")
    evening.do("start", kind="court", players="B D F")
    named = {"guests": guests_at(evening.table), "running": "court"}
    assert [guest.name for guest in named["guests"]] == list("BDFACE")
    assert [hat for hat, _ in duties(**named)] == ["King", "Squire", "Jester", *["Jack"] * 3]


def test_one_deck_is_no_house_rule_on_the_rules_card():
    (card,) = sheets("rules", {"decks": 1}, running="court")
    assert card["house"] == []
