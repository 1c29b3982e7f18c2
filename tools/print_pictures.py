"""Makes docs/images/print-*.png from the real PDFs: `python -m tools.print_pictures`."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import pypdfium2
from PIL import Image

from companion.games.prints import Rank
from companion.games.registry import GAMES
from companion.games.roles import ROLE_NAMES
from companion.games.words import say
from companion.printing.documents import PrintStyle, Sheet, pdf
from companion.printing.kit import ITEMS, PrintOrder
from companion.printing.sheets.proclamation import ProclaimedGame, ProclaimedPlayer
from companion.printing.sheets.roles import duty
from companion.printing.sheets.tent import WiFi
from companion.printing.sheets.wearables import hat_sheet

IMAGES = Path(__file__).resolve().parent.parent / "docs" / "images"
WIDTH = 1380
GAP = 12
TABLETOP = "#d9cdb4"

RESULT = ProclaimedGame(
    GAMES["jester"].name,
    "1 May 2026",
    (GAMES["jester"].score_label,),
    (
        ProclaimedPlayer("Bo", 1, "ghost_king", (40,)),
        ProclaimedPlayer("Ada", 2, None, (37,)),
        ProclaimedPlayer("Cy", 3, None, (27,)),
    ),
)
ORDER = PrintOrder(
    "http://192.168.1.20:8420/t/7K2MQ9XD",
    code="7K2M-Q9XD",
    names=("Ada", "Bo", "Cy", "Dee", "Eli"),
    result=RESULT,
)


def save(name: str, sheets: Sequence[Sheet], columns: int, *, outlines: bool = False) -> None:
    """The sheets must all lie the same way round."""
    wide = (WIDTH - GAP) // columns - GAP
    with pypdfium2.PdfDocument(pdf(sheets, PrintStyle(outlines=outlines), say("Hats"))) as document:
        # Drawn large and reduced, because the renderer thickens hairlines to a whole pixel.
        pages = [p.render(scale=3 * wide / p.get_width()).to_pil().reduce(3) for p in document]
    high = pages[0].height
    board = Image.new("RGB", (WIDTH, -(-len(pages) // columns) * (high + GAP) + GAP), TABLETOP)
    for number, page in enumerate(pages):
        row, column = divmod(number, columns)
        board.paste(page, (GAP + column * (wide + GAP), GAP + row * (high + GAP)))
    palette = board.quantize(16 if outlines else 256, Image.Quantize.FASTOCTREE)
    palette.save(IMAGES / f"print-{name}.png", optimize=True)


def main() -> None:
    sheets = {name: item.sheets(ORDER) for name, item in ITEMS.items()}
    regalia, chain = sheets["regalia"]
    wifi = ITEMS["tent"].sheets(replace(ORDER, wifi=WiFi("Cabin", "pine cones")))
    hats = {role: hat_sheet(Rank(role, duty(role))) for role in ROLE_NAMES}
    squires = ITEMS["hats"].sheets(replace(ORDER, players=12))[3:-1]
    save("hats", list(hats.values()), 3)
    save("squires", squires, 4)
    save("outlines", [hats["king"], hats["knight"], squires[1]], 3, outlines=True)
    save("table", [*sheets["cards"], regalia, *sheets["seats"][::2], *sheets["scoresheet"][:2]], 3)
    save("pages", [*sheets["tent"], *wifi, chain, *sheets["rules"], *sheets["proclamation"]], 3)


if __name__ == "__main__":
    main()
