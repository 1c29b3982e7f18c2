"""Photograph the running app.

python -m tools.screenshots              the README's picture
python -m tools.screenshots --all DIR    every screen, on contact sheets to look through
"""

import argparse
import io
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from tests.support.browser import BrowserPhone, launch
from tests.support.screens import AWKWARD, USUAL, every_screen
from tests.support.server import Server

IMAGES = Path(__file__).resolve().parents[1] / "docs/images"
GAP = 16
LOOKS = {
    "light": (USUAL, {"size": (390, 664)}),
    "dark": (USUAL, {"size": (320, 640), "color_scheme": "dark"}),
    "awkward": (AWKWARD, {"size": (320, 640), "locale": "de"}),
}


def photograph(phone: BrowserPhone) -> Image.Image:
    phone.page.wait_for_timeout(150)
    return Image.open(io.BytesIO(phone.page.screenshot())).convert("RGB")


def side_by_side(pictures: list[Image.Image]) -> Image.Image:
    width, height = pictures[0].size
    sheet = Image.new("RGB", ((width + GAP) * len(pictures) + GAP, height + 2 * GAP), "#dccba6")
    for index, picture in enumerate(pictures):
        sheet.paste(picture, (GAP + index * (width + GAP), GAP))
    return sheet


def for_the_readme(browser, server: Server) -> None:
    table = server.table(*USUAL)

    def seen_by(name: str, path: str = "", **options) -> BrowserPhone:
        options |= {"reduced_motion": "reduce", "device_scale_factor": 1.5, "size": (390, 664)}
        return (
            BrowserPhone(browser, server.port, **options)
            .open(table.page)
            .be(name)
            .open(table.page + path)
        )

    table.court().hand("Dev Ben Ada Esme")
    pictures = [
        photograph(seen_by("Cleo")),
        photograph(seen_by("Ada", "/hat", color_scheme="dark")),
    ]
    table.do("end")
    table.start("jester").round("Ada 12, Ben 71, Cleo 7, Dev 23, Esme 18", jester="Ben")
    table.round("Cleo 15", jester="Dev")
    counting = seen_by("Ada")
    counting.type(21)
    pictures.append(photograph(counting))
    table.round("Ada 21, Dev 4, Esme 9")
    table.round("Ada 8, Cleo 19, Esme 11", jester="Esme")
    table.round("Ada 5, Cleo 14", jester="Ada")
    pictures.append(photograph(seen_by("Ben", color_scheme="dark")))
    side_by_side(pictures).save(IMAGES / "phones.webp", quality=88)


def contact_sheets(browser, server: Server, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for look, (names, options) in LOOKS.items():
        phone = BrowserPhone(browser, server.port, reduced_motion="reduce", **options)
        pictures = [photograph(phone) for _ in every_screen(server, phone, names)]
        for first in range(0, len(pictures), 6):
            side_by_side(pictures[first : first + 6]).save(folder / f"{look}-{first // 6}.png")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--all", type=Path, metavar="DIR")
    folder = parser.parse_args().all
    with tempfile.TemporaryDirectory() as data, sync_playwright() as playwright:
        server, browser = Server(data).start(), launch(playwright)
        try:
            if folder:
                contact_sheets(browser, server, folder)
            else:
                for_the_readme(browser, server)
        finally:
            server.kill()


if __name__ == "__main__":
    main()
