"""Names come out right or as a line to write on, whatever fonts this machine has."""

import pytest
import typst

from companion.games.words import say
from companion.printing.documents import PrintStyle, pdf
from companion.printing.kit import ITEMS, PrintOrder
from companion.printing.lettering import Typed, can_set, needs_system_fonts, tidied
from companion.printing.sheets.proclamation import ProclaimedGame, ProclaimedPlayer, proclamation
from companion.printing.typesetter import SOURCES, TYPESETTER
from tests.printing.paper import dark_runs, hats, printed

ALWAYS = (
    "Zoë",
    "Борис",
    "Ελένη",
    "שרה",
    "W" * 30,
    "#panic() *a* $x$ ]",
    "<b>&amp;</b>",
    '"\\u{41}',
)
# Each with a font that sets it.
WITH_FONTS = {
    "محمد": "Noto Naskh Arabic",
    "प्रिया": "Noto Sans Devanagari",
    "王" * 30: "Noto Sans CJK SC",
    "🦊👩‍🚀": "Noto Color Emoji",
}
NEVER = "Ada \U0010fffd"
NAMES = (*ALWAYS, *WITH_FONTS, NEVER)


def score_sheet(names):
    return ITEMS["scoresheet"].sheets(PrintOrder("http://table.test", kind="court", names=names))


@pytest.fixture
def no_system_fonts(monkeypatch):
    run = TYPESETTER.run
    monkeypatch.setattr(
        TYPESETTER, "run", lambda *job, **how: run(*job, **how | {"system_fonts": False})
    )
    can_set.cache_clear()
    yield
    can_set.cache_clear()


@pytest.fixture
def boxes_are_errors(monkeypatch):
    run = TYPESETTER.run
    strict = {"pdf_standards": ["a-2b"], "timestamp": 0}
    monkeypatch.setattr(
        TYPESETTER, "run", lambda file, options, **how: run(file, options | strict, **how)
    )


def test_a_name_is_set_wherever_its_font_is_installed():
    installed = typst.Fonts().families()
    assert all(can_set(name) for name in ALWAYS)
    assert all(can_set(name) for name, font in WITH_FONTS.items() if font in installed)
    assert not can_set(NEVER)


def test_no_sheet_prints_a_box(boxes_are_errors):
    standings = tuple(ProclaimedPlayer(name, 1, "king", (1,)) for name in NAMES)
    sheets = [
        *score_sheet(NAMES),
        proclamation(ProclaimedGame(NEVER, "today", (say("Total"),), standings)),
    ]
    sheets += [sheet for name in (*WITH_FONTS, NEVER) for sheet in hats(["jester"], name=name)]
    assert pdf(sheets, PrintStyle(), say("Test")).startswith(b"%PDF")


def test_without_system_fonts_other_scripts_become_a_line(no_system_fonts):
    assert [name for name in NAMES if can_set(name)] == list(ALWAYS)
    (page,) = printed(score_sheet(("Ada", *WITH_FONTS)))
    column = page.drawing(8).crop((60 * 8, 46 * 8, 60 * 8 + 1, 194 * 8))
    between_rows = 7
    assert len(dark_runs(column.point(lambda value: value - 40), 8)) == between_rows + len(
        WITH_FONTS
    )


def test_names_stay_text_and_inside_their_column():
    (page,) = printed(score_sheet(NAMES))
    for name in ALWAYS:
        assert name in page.text or name[::-1] in page.text
    written = [
        g for g in page.glyphs if g.top > 45 and g.right > g.left and g.character.isprintable()
    ]
    assert max(glyph.right for glyph in written) < 66


@pytest.mark.parametrize("name", ["W" * 30, "#panic() <b>"])
def test_a_name_on_a_hat_stays_on_its_ribbon(name):
    (page,) = printed(hats(["king"], name=name))
    ribbon = [g for g in page.glyphs if 60 < g.top < 78 and g.character.strip(" \r\n\u2068\u2069")]
    assert "".join(glyph.character for glyph in ribbon) == name.replace(" ", "")
    assert ribbon[0].left > 72 and ribbon[-1].right < 182


def test_controls_and_overrides_go_and_joiners_stay():
    assert tidied("\u202eA\x00d\u2069a\n") == "Ada"
    assert tidied("a\u200cb\u200dc") == "a\u200cb\u200dc"
    assert tidied("x" + "\u0353" * 50) == "x" + "\u0353" * 4
    assert Typed("Ada").lettered() == "\u2068Ada\u2069"


def test_the_built_in_fonts_have_all_that_is_taken_on_trust():
    trusted = "".join(c for c in map(chr, range(0x2100)) if not needs_system_fonts(c))
    document = typst.compile(
        str(SOURCES / "font-trial.typ"),
        sys_inputs={"text": trusted},
        pdf_standards=["a-2b"],
        ignore_system_fonts=True,
    )
    assert document.startswith(b"%PDF") and "ß" in trusted
