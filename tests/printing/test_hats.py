"""The hats, measured on the rendered page."""

from dataclasses import dataclass
from io import BytesIO
from itertools import combinations

import pytest
import typst
from PIL import Image, ImageChops, ImageDraw, ImageOps

from companion.games.roles import ROLE_NAMES
from companion.printing.art.hats import hat_front
from companion.printing.documents import PrintStyle
from companion.printing.kit import ITEMS, PrintOrder
from companion.printing.sheets.roles import duty
from tests.printing.paper import PAPERS, Page, Wordy, dark_runs, hats, printed

FINE = 10  # pixels to the millimetre
ROLES = list(ROLE_NAMES)


@dataclass
class Strap:
    length: float
    height: float
    taped_end: str
    overlap: float
    # For each slit: how far from the strap's left end, from which edge, and how deep.
    slits: list[tuple[float, str, float]]


def across(picture: Image.Image, y: float) -> list[tuple[float, float]]:
    row = round(y * FINE)
    return dark_runs(picture.crop((0, row, picture.width, row + 1)), FINE)


def down(picture: Image.Image, x: float) -> list[tuple[float, float]]:
    column = round(x * FINE)
    return dark_runs(picture.crop((column, 0, column + 1, picture.height)), FINE)


def middle(run: tuple[float, float]) -> float:
    return sum(run) / 2


def straps(picture: Image.Image) -> list[Strap]:
    edges = [middle(run) for run in down(picture, 3) if run[0] > 121]
    return [strap(picture, *pair) for pair in zip(edges[::2], edges[1::2], strict=True)]


def strap(picture: Image.Image, top: float, bottom: float) -> Strap:
    left, right = across(picture, top)[0]
    slits = []
    for edge, y in (("top", top + 1), ("bottom", bottom - 1)):
        for x in map(middle, across(picture, y)):
            if left + 1 < x < right - 1:
                start, end = next(run for run in down(picture, x) if run[0] <= y <= run[1])
                if end - start > 5:
                    slits.append((x - left, edge, end - top if edge == "top" else bottom - start))
    # The gold rail runs along all of a strap but the part that is taped.
    pixels = (picture.getpixel((x, round((top + 1) * FINE))) for x in range(round(right * FINE)))
    rail = [x / FINE for x, (red, _, blue) in enumerate(pixels) if red - blue > 80]
    bare = {"left": rail[0] - left, "right": right - rail[-1]}
    taped_end = max(bare, key=bare.get)
    return Strap(right - left, bottom - top, taped_end, bare[taped_end], slits)


@pytest.fixture(scope="module", params=PAPERS)
def sheet(request) -> Image.Image:
    return printed(hats(["prince"]), PrintStyle(paper=request.param))[0].drawing(FINE)


def test_the_ruler_is_50_mm(sheet):
    # The ruler's spine is the first long upright line to the right of the straps.
    lines = (run for x in range(2330, 2400) for run in down(sheet, x / FINE) if run[0] > 121)
    start, end = next(run for run in lines if run[1] - run[0] > 10)
    assert end - start == pytest.approx(50, abs=0.3)


def test_the_slits_interlock_with_the_printed_side_out(sheet):
    a, b = straps(sheet)
    # Taped at opposite ends, both go on the right way up, so each slit keeps its edge.
    assert (a.taped_end, b.taped_end) == ("right", "left")
    assert [edge for _, edge, _ in a.slits] == ["top"]
    assert [edge for _, edge, _ in b.slits] == ["bottom"] * 15
    for _, _, depth in b.slits:
        assert a.slits[0][2] + depth == pytest.approx(a.height, abs=0.4)
    assert (a.height, b.height) == pytest.approx((35, 35), abs=0.3)


def test_a_hat_fits_heads_of_500_to_640_mm(sheet):
    a, b = straps(sheet)
    band = across(sheet, 100)
    front = band[-1][1] - band[0][0]
    round_to_b = (a.length - a.overlap - a.slits[0][0]) + front - b.overlap
    girths = [round_to_b + x for x, _, _ in b.slits]
    assert (a.overlap, b.overlap) == pytest.approx((20, 20), abs=0.5)
    assert girths == pytest.approx(list(range(500, 641, 10)), abs=1)


def big_letters(page: Page):
    return [g for g in page.glyphs if g.character.isalpha() and g.bottom - g.top > 10]


@pytest.mark.parametrize(
    "style", [PrintStyle(), PrintStyle(language=Wordy())], ids=["english", "wordy"]
)
def test_the_role_reads_from_across_the_room(style):
    for role, page in zip(ROLES, printed(hats(ROLES), style), strict=True):
        name = ROLE_NAMES[role].spoken(style.language).upper()
        letters = big_letters(page)
        assert "".join(glyph.character for glyph in letters) == name.replace(" ", "")
        lowest = min(glyph.bottom - glyph.top for glyph in letters)
        assert lowest >= (21.9 if name in ("KING", "KNIGHT", "JESTER") else 18)
        assert letters[0].left >= 52 and letters[-1].right <= 202
        assert duty(role, "court").spoken(style.language) in page.text
        small = [
            g for g in page.glyphs if 79 < g.top < 120 and g not in letters and 52 < g.left < 202
        ]
        assert max(g.bottom for g in small if g.character.strip()) < min(g.top for g in letters)


@pytest.mark.parametrize(
    ("order", "expected"),
    [
        ({"players": 3}, "KING SQUIRE JESTER"),
        ({"players": 4, "queenly": True}, "QUEEN PRINCESS KNIGHT JESTER"),
        ({"players": 6}, "KING PRINCE KNIGHT SQUIRE SQUIRE JESTER"),
        ({"kind": "jester"}, "KING GHOSTKING QUEEN JACK"),
    ],
)
def test_one_sheet_for_each_hat_from_high_to_low(order, expected):
    sheets = printed(ITEMS["hats"].sheets(PrintOrder("http://table.test", **order)))
    assert ["".join(g.character for g in big_letters(page)) for page in sheets] == expected.split()


@pytest.fixture(scope="module")
def fronts() -> dict[str, Image.Image]:
    """Each front on nothing, at 4 pixels to the millimetre."""
    source = b"#set page(width: auto, height: auto, margin: 0mm, fill: none)\n"
    source += b"#image(bytes(sys.inputs.svg), width: 254mm)"
    options = {"format": "png", "ppi": 101.6, "ignore_system_fonts": True}
    return {
        role: Image.open(
            BytesIO(typst.compile(source, sys_inputs={"svg": hat_front(role, False)}, **options))
        )
        for role in ROLES
    }


def silhouette(front: Image.Image) -> Image.Image:
    return front.getchannel("A").point(lambda alpha: 255 * (alpha > 127))


@pytest.mark.parametrize("role", ROLES)
def test_a_front_is_cut_out_in_one_go(fronts, role):
    shape = silhouette(fronts[role]).resize((508, 240), Image.Resampling.NEAREST)
    shape = ImageOps.expand(shape, 1)
    ImageDraw.floodfill(shape, (0, 0), 255)
    assert shape.histogram()[0] / 4 < 3, "square millimetres of holes"
    top_edge = [fronts[role].getpixel((x, 0)) for x in range(fronts[role].width)]
    assert all(red < 110 for red, _, _, alpha in top_edge if alpha > 200), "a cropped cut line"


@pytest.mark.parametrize("role", ROLES)
def test_the_instructions_have_the_corners_to_themselves(fronts, role):
    for box in ((0, 0, 44, 22), (210, 0, 254, 15), (222, 15, 250, 30)):
        assert silhouette(fronts[role]).crop([edge * 4 for edge in box]).getbbox() is None


def test_squires_differ_by_a_large_number_and_a_charge_even_as_outlines():
    sheets = ITEMS["hats"].sheets(PrintOrder("http://table.test", players=12))[3:-1]
    assert len({sheet["role"]["colour"] for sheet in sheets}) == 8
    pages = printed(sheets, PrintStyle(outlines=True))
    for number, page in enumerate(pages, 1):
        large = [g.character for g in page.glyphs if g.bottom - g.top > 24 and g.bottom < 66]
        assert large == [str(number)] and f"SQUIRE {number}" in page.text
    emblems = [page.drawing(3).crop((51, 265, 111, 325)).convert("L") for page in pages]
    for one, other in combinations(emblems, 2):
        assert sum(ImageChops.difference(one, other).histogram()[128:]) > 60


def test_no_two_silhouettes_are_alike(fronts):
    for one, other in combinations(ROLES, 2):
        unshared = ImageChops.difference(silhouette(fronts[one]), silhouette(fronts[other]))
        assert unshared.histogram()[255] / 16 > 1500, (one, other)
