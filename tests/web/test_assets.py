import gzip
import subprocess
from xml.etree import ElementTree

import pytest

from companion.web.rendering import assets
from tests.support.machine import program

SVG = "http://www.w3.org/2000/svg"
SHARED = {
    "css/base/look.css": "p { color: red }",
    "art/emblems.svg": f'<svg xmlns="{SVG}"><symbol id="king" viewBox="0 0 64 64"/></svg>\n',
}
EMBLEM = f'<svg xmlns="{SVG}" viewBox="0 0 8 8"><circle r="4"/></svg>'


@pytest.fixture
def read(tmp_path_factory):
    """Reads a static folder that holds the shared files and the given ones."""

    def read(files):
        folder = tmp_path_factory.mktemp("static")
        for name, text in (SHARED | files).items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_text(text, encoding="utf-8")
        return assets._read_files(folder)

    return read


@pytest.fixture
def fetch(app, read, monkeypatch):
    def fetch(name, files, **options):
        monkeypatch.setattr(assets, "_FILES", read(files))
        return app.test_client().get(assets.asset(name), **options)

    return fetch


def test_the_games_styles_follow_the_shared_ones_in_order_of_name(fetch):
    files = {"games/whist/style.css": "b { top: 0 }", "games/snap/style.css": "i { top: 0 }"}
    answer = fetch("css/base.css", files)
    assert (answer.mimetype, answer.text) == ("text/css", "p{color:red}i{top:0}b{top:0}")


def test_what_only_other_pages_need_stays_out_of_the_tables_styles(fetch):
    files = {"css/pages/home.css": "i { top: 0 }", "games/snap/pages.css": "b { top: 0 }"}
    assert fetch("css/pages.css", files).text == "i{top:0}b{top:0}"
    assert fetch("css/base.css", files).text == "p{color:red}"


def test_the_big_screens_styles_stay_out_of_all_others(fetch):
    files = {"css/screen/stage.css": "i { top: 0 }", "games/snap/screen.css": "b { top: 0 }"}
    assert fetch("css/screen.css", files).text == "i{top:0}b{top:0}"
    assert fetch("css/base.css", files).text == "p{color:red}"
    assert fetch("css/pages.css", files).text == ""


def test_a_game_needs_neither_a_style_nor_an_emblem(fetch):
    files = {"games/snap/snap.js": "let  a"}
    assert fetch("css/base.css", files).text == "p{color:red}"
    assert fetch("art/emblems.svg", files).text == SHARED["art/emblems.svg"]
    assert fetch("games/snap/snap.js", files).text == "let a"
    assert fetch("games/snap/style.css", files).status_code == 404


def test_a_games_emblem_is_a_sprite_of_its_own(fetch):
    files = {"games/whist/emblem.svg": EMBLEM, "games/snap/emblem.svg": EMBLEM}
    assert fetch("art/emblems.svg", files).text == SHARED["art/emblems.svg"]
    (symbol,) = ElementTree.fromstring(fetch("games/snap/emblem.svg", files).data)
    assert symbol.tag == f"{{{SVG}}}symbol"
    assert symbol.attrib == {"id": "snap", "viewBox": "0 0 8 8"}
    assert [shape.tag for shape in symbol] == [f"{{{SVG}}}circle"]
    assert assets.sprite_with("snap") == assets.asset("games/snap/emblem.svg")
    assert assets.sprite_with("king") == assets.asset("art/emblems.svg")


def test_an_emblem_from_a_drawing_program_keeps_its_paint_and_loses_its_size(fetch):
    emblem = f"""<?xml version="1.0" encoding="UTF-8"?>
        <!-- An <svg> of a spade. -->
        <svg xmlns="{SVG}" xmlns:xlink="http://www.w3.org/1999/xlink" id="drawing"
             width="80mm" height="80mm" viewBox='0 0 8 8' fill="teal">
          <text id="pip">♠</text><use xlink:href="#pip"/>
        </svg>"""
    answer = fetch("games/snap/emblem.svg", {"games/snap/emblem.svg": emblem})
    symbol = ElementTree.fromstring(answer.data)[0]
    assert symbol.attrib == {"id": "snap", "viewBox": "0 0 8 8", "fill": "teal"}
    assert symbol[0].text == "♠"


def test_an_emblem_without_a_view_box_is_refused(read):
    with pytest.raises(ValueError, match=r"snap.emblem\.svg needs a viewBox"):
        read({"games/snap/emblem.svg": f'<svg xmlns="{SVG}"/>'})


def test_the_stamp_changes_with_a_games_files(read):
    folders = [
        {},
        {"games/snap/style.css": "i { top: 0 }"},
        {"games/snap/style.css": "i { top: 1px }"},
        {"games/snap/emblem.svg": EMBLEM},
        {"games/whist/emblem.svg": EMBLEM},
    ]
    assert len({assets._stamp_of(read(files)) for files in folders}) == len(folders)


def test_the_joined_styles_are_packed_and_cached_for_good(fetch):
    files = {"games/snap/style.css": "i { top: 0 }" * 50}
    answer = fetch("css/base.css", files, headers={"Accept-Encoding": "gzip"})
    assert gzip.decompress(answer.data).decode() == "p{color:red}" + "i{top:0}" * 50
    assert "immutable" in answer.headers["Cache-Control"]


def test_a_file_is_the_same_whatever_the_cookie(app):
    answer = app.test_client().get(f"/static/{assets.STAMP}/art/icon.svg")
    assert (answer.status_code, answer.headers["Vary"]) == (200, "Accept-Encoding")


def test_the_tables_script_comes_with_its_modules_each_once(fetch, tmp_path):
    files = {
        "js/page.js": "export const $ = 100;",
        "js/models/sum.js": "const one = 1;\nexport const more = (n) => n + one;\n"
        "console.log(0);\n",
        "js/part.js": 'import { more } from "./models/sum.js";\nexport const own = more(10);\n',
        "js/table.js": 'import { more } from "./models/sum.js";\nimport { $ } from "./page.js";\n'
        'import {\n  own,\n} from "./part.js";\nconsole.log(more(own + $));\n',
    }
    (tmp_path / "package.json").write_text('{"type": "module"}')
    for name in ("page.js", "table.js"):
        (tmp_path / name).write_bytes(fetch(f"js/{name}", files).data)
    printed = subprocess.check_output([program("node"), tmp_path / "table.js"], text=True)
    assert printed.split() == ["0", "112"]


@pytest.mark.parametrize(
    "line", ['import { a as b } from "./page.js";', "export default 1;", "const $ = 2;"]
)
def test_a_module_that_could_not_be_joined_is_an_error(read, line):
    with pytest.raises(ValueError, match="can't be served"):
        read({"js/page.js": "export const $ = 1;", "js/table.js": line})
