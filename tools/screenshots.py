"""Photograph the running app.

python -m tools.screenshots              the pictures of the README and the docs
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
from tests.support.tables import ApiTable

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


def keep(name: str, picture: Image.Image) -> None:
    picture.save(IMAGES / f"{name}.webp", quality=75, method=6)


def seen_by(browser, table: ApiTable, name: str, path: str = "", **options) -> BrowserPhone:
    options = {"reduced_motion": "reduce", "size": (390, 664), **options}
    phone = BrowserPhone(browser, table.via.port, **options)
    return phone.open(table.page).be(name).open(table.page + path)


def kings_court(browser, table: ApiTable) -> None:
    phone = seen_by(browser, table, "Ada")

    def now(path: str = "") -> Image.Image:
        return photograph(phone.open(table.page + path))

    table.start("court").draws("Ben K, Cleo 9, Dev A, Esme 4")
    pictures = [now()]
    table.draws("Ada 2")
    table.step("deal")
    pictures.append(now())
    table.hand("Ada Dev")
    pictures.append(now())
    table.go_out("Esme Ben")
    pictures.append(now("/hat"))
    table.hand("Ada Cleo Dev Esme")
    table.hand("Ben Ada Cleo Dev")
    table.do("end")
    pictures.append(now())
    keep("kings-court", side_by_side(pictures))


def kill_the_jester(browser, table: ApiTable) -> None:
    table.start("jester").round("Ada 12, Ben 71, Cleo 7, Dev 23, Esme 18", jester="Ben")
    phone = seen_by(browser, table, "Ada", color_scheme="dark")
    pictures = [photograph(phone)]
    table.round("Cleo 15", jester="Dev")
    phone.open(table.page).type(21)
    pictures.append(photograph(phone))
    table.round("Ada 21, Dev 4, Esme 9")
    table.round("Ada 8, Cleo 19, Esme 11", jester="Esme")
    table.round("Ada 5, Cleo 14", jester="Ada")
    pictures.append(photograph(seen_by(browser, table, "Ben", color_scheme="dark")))
    keep("kill-the-jester", side_by_side(pictures))


def league(browser, table: ApiTable) -> None:
    for winners in ("Cleo Ada Esme Ben", "Ada Cleo Dev Ben", "Ada Esme Cleo Dev"):
        table.court(hands=1).hand(winners)
    phone = seen_by(browser, table, "Ada")
    paths = ("/fame", f"/fame/{table.id('Ada')}")
    keep("league", side_by_side([photograph(phone.open(table.page + path)) for path in paths]))


def big_screen(browser, table: ApiTable) -> None:
    table.court().hand("Dev Ben Ada Esme")
    table.hand("Dev Cleo Ada Ben")
    table.step("deal")
    _, access = table.via.request("GET", f"{table.api}/access", headers=table.as_host)
    tv = BrowserPhone(browser, table.via.port, size=(1280, 720), reduced_motion="reduce")
    keep("big-screen", photograph(tv.open(access["watch"])))


def for_the_docs(browser, server: Server) -> None:
    """One table's evening, so that the league has games to show."""
    table = server.table(*USUAL)
    for part in (kings_court, kill_the_jester, league, big_screen):
        part(browser, table)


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
                for_the_docs(browser, server)
        finally:
            server.kill()


if __name__ == "__main__":
    main()
