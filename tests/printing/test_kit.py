"""Every sheet of the kit: its paper, its ink and what it says."""

from dataclasses import replace
from io import BytesIO

import pytest
from PIL import Image, ImageChops, ImageStat

from companion.games.words import say
from companion.printing.documents import PREVIEW_PIXELS, PrintStyle, paper_of, picture, preview
from companion.printing.kit import ITEMS, PrintOrder
from companion.printing.sheets.proclamation import ProclaimedGame, ProclaimedPlayer, proclamation
from companion.printing.sheets.tent import WiFi
from tests.printing.paper import PAPERS, Wordy, dark_runs, printed

ORDER = PrintOrder(
    "http://192.168.1.20:8420/t/7K2MQ9XD", code="7K2M-Q9XD", names=("Ada", "Bo", "Cy")
)


def text_of(item: str, **changes) -> str:
    return " ".join(page.text for page in printed(ITEMS[item].sheets(replace(ORDER, **changes))))


def result(*standings: tuple) -> ProclaimedGame:
    rows = tuple(
        ProclaimedPlayer(name, place, title, (total,)) for name, place, title, total in standings
    )
    return ProclaimedGame(say("Kill the Jester"), "1 May 2026", (say("Total"),), rows)


@pytest.mark.parametrize(
    ("style", "changes"),
    [
        (PrintStyle("a4"), {}),
        (PrintStyle("letter", outlines=True), {"players": 3}),
        (
            PrintStyle("letter", language=Wordy()),
            {"players": 8, "queenly": True, "wifi": WiFi("a", "b")},
        ),
    ],
    ids=["a4", "outlines", "wordy"],
)
def test_every_sheet_is_one_page_with_its_ink_in_the_printable_area(style, changes):
    sheets = ITEMS["kit"].sheets(replace(ORDER, **changes))
    pages = printed(sheets, style)
    assert len(pages) == len(sheets)
    for sheet, page in zip(sheets, pages, strict=True):
        assert sorted(page.size) == pytest.approx(PAPERS[style.paper], abs=0.05)
        assert page.overshoot() < 0.4, sheet["layout"]
        red, _, blue = page.picture(1).split()
        tinted = ImageChops.difference(red, blue).getextrema()[1] > 30
        assert tinted != style.outlines, sheet["layout"]


def test_the_kit_holds_every_item_and_each_crown_once():
    layouts = [sheet["layout"] for sheet in ITEMS["kit"].sheets(ORDER)]
    assert layouts.count("hat") == 5 + 3
    assert set(layouts) == {s["layout"] for item in ITEMS.values() for s in item.sheets(ORDER)}


def test_cut_marks_give_poker_sized_cards():
    drawing = printed(ITEMS["cards"].sheets(ORDER))[0].drawing(10)
    above = [sum(run) / 2 for run in dark_runs(drawing.crop((0, 70, 2540, 71)), 10)]
    beside = [sum(run) / 2 for run in dark_runs(drawing.crop((290, 0, 291, 1960)), 10)]
    assert [x - above[0] for x in above] == pytest.approx([0, 63, 126, 189], abs=0.2)
    assert [y - beside[0] for y in beside] == pytest.approx([0, 88, 176], abs=0.2)


def test_role_cards_follow_the_house_rule_for_the_kings_swap():
    assert "dealt face down" in text_of("cards")
    assert "2 strongest cards" in text_of("cards", house_rules={"court": {"king_gets": "best"}})


def test_rules_cards_show_the_tables_house_rules():
    usual = text_of("rules")
    own = text_of(
        "rules",
        house_rules={
            "court": {"joker": "unbeatable", "first_hand_swaps": False},
            "jester": {"mode": "pacifist", "rounds": 7, "forfeit": "sing #loudly"},
        },
    )
    for words in (
        "nothing beats it",
        "no swaps in the first hand",
        "Nobody is killed",
        "7 rounds",
        "sing #loudly",
    ):
        assert words in own and words not in usual
    assert "†" not in usual + own
    assert "10 extra points" in usual and "10 extra points" not in own


def test_three_players_have_no_prince():
    assert "Prince" not in text_of("rules", players=3) + text_of("cards", players=3)


def test_a_long_game_gets_a_column_for_every_round():
    rules = {"jester": {"mode": "pacifist", "rounds": 25}}
    pages = printed(ITEMS["scoresheet"].sheets(replace(ORDER, kind="jester", house_rules=rules)))
    assert len(pages) == 3
    assert "25" in pages[2].text.split() and all("Ada" in page.text for page in pages)


@pytest.mark.parametrize(
    ("standings", "verdict"),
    [
        ([("Bo", 1, "ghost_king", 40), ("Ada", 2, None, 37)], "is crowned Ghost King"),
        ([("Bo", 1, "king", 9), ("Ada", 1, "ghost_king", 9)], "crown as King and Ghost King"),
        ([("Bo", 1, None, -5), ("Ada", None, None, 3)], "the crown stays in its box"),
        ([("Bo", None, None, 0)], "the crown stays in its box"),
    ],
)
def test_the_proclamation_names_the_winners_and_the_scores(standings, verdict):
    text = text_of("proclamation", result=result(*standings))
    assert verdict in text and "1 May 2026" in text and "Kill the Jester" in text
    for name, _, _, total in standings:
        assert name in text and str(total).replace("-", "−") in text


def test_without_a_crown_nobody_has_a_place():
    crowned, uncrowned = (
        proclamation(result(("Bo", 1, title, 9), ("Ada", 2, None, 5), ("Cy", None, None, 0)))
        for title in ("king", None)
    )
    assert [row["place"] for row in crowned["rows"]] == ["1", "2", "–"]
    assert [row["place"] for row in uncrowned["rows"]] == ["–"] * 3 and not uncrowned["winners"]


def test_a_figure_may_be_a_fraction_a_text_or_missing():
    rows = [("Bo", 1, "king", -1.5), ("Ada", 2, None, "2nd #of 3"), ("Cy", 3, None, None)]
    text = text_of("proclamation", result=result(*rows))
    assert "−1.5" in text and "2nd #of 3" in text and "Cy –" in text.replace("\u2069", "")


def test_the_score_pads_sheet_has_its_name_and_rules():
    rules = {"name": "*Golf*", "wins": "lowest", "rounds": 9, "target": 0}
    order = replace(ORDER, kind="scorepad", house_rules={"scorepad": rules})
    (page,) = printed(ITEMS["scoresheet"].sheets(order))
    for words in ("*Golf*", "The lowest total wins.", "reaches 0.", "1 2 3 4 5 6 7 8 9"):
        assert words in page.text
    assert "10" not in page.text and "Score pad" not in page.text


def test_the_jesters_prints_follow_its_titles_and_rules():
    own = {"kind": "jester", "queenly": True}
    zero = {"jester": {"jester_scores": "zero"}}
    assert "The Jester scores 0" in text_of("rules", house_rules=zero, **own)
    assert "highest total is Queen" in text_of("rules", **own)
    for mode, duty in (("normal", "Most points"), ("pacifist", "Second place")):
        order = replace(ORDER, house_rules={"jester": {"mode": mode}}, **own)
        assert str(ITEMS["hats"].sheets(order)[2]["role"]["duty"]).startswith(duty)


def test_twenty_winners_stay_inside_the_frame():
    tie = result(*((f"{'W' * 28}{n:02}", 1, "king", -99999 * 999) for n in range(20)))
    (page,) = printed([proclamation(tie)], PrintStyle(language=Wordy()))
    assert page.text.count("W" * 28) == 40
    assert all(
        10 < g.left < g.right < 186 and g.bottom < 244 for g in page.glyphs if g.character > " "
    )


def test_the_picture_to_share_is_the_proclamation():
    sheet = proclamation(result(("Bo", 1, "king", 40), ("Ada", 2, None, 37)))
    shared = Image.open(BytesIO(picture(sheet, PrintStyle()))).convert("RGB")
    assert shared.width >= 1080
    assert difference(shared, printed([sheet])[0].drawing(2)) < 15


def test_a_preview_shows_the_page_itself():
    shown = Image.open(BytesIO(preview(ITEMS["hat"].sheets(ORDER), PrintStyle())))
    assert shown.size == PREVIEW_PIXELS
    shown = shown.crop(shown.getchannel("A").getbbox()).convert("RGB")
    king, knight = (
        printed(ITEMS["hat"].sheets(replace(ORDER, role=r)))[0] for r in ("king", "knight")
    )
    assert difference(shown, king.picture(2)) < 6 < difference(shown, knight.picture(2))


def difference(one: Image.Image, other: Image.Image) -> float:
    return max(
        ImageStat.Stat(ImageChops.difference(one.resize((40, 40)), other.resize((40, 40)))).mean
    )


@pytest.mark.parametrize(
    ("region", "paper"), [("US", "letter"), ("mx", "letter"), ("GB", "a4"), (None, "a4")]
)
def test_paper_follows_the_region(region, paper):
    assert paper_of(region) == paper


def test_an_endless_forfeit_wraps():
    order = replace(ORDER, kind="jester", house_rules={"jester": {"forfeit": "W" * 120}})
    (page,) = printed(ITEMS["rules"].sheets(order))
    assert page.text.count("W") >= 120 and page.overshoot() < 0.4
