"""QR codes, alone and on the tent."""

from io import BytesIO
from math import dist

import pytest
import typst
import zxingcpp
from PIL import Image

from companion.printing.documents import PrintStyle
from companion.printing.qr import qr_modules, qr_png, qr_svg
from companion.printing.sheets.tent import WiFi, tent
from companion.printing.typesetter import TYPESETTER
from tests.printing.paper import PAPERS, printed

URL = "http://192.168.1.20:8420/t/7K2MQ9XD"


def test_png_and_svg_decode_at_level_m():
    drawn = typst.compile(
        b"#image(bytes(sys.inputs.svg), width: 60mm)",
        sys_inputs={"svg": qr_svg(URL).decode()},
        format="png",
        ignore_system_fonts=True,
    )
    for picture in (qr_png(URL), drawn):
        (code,) = zxingcpp.read_barcodes(Image.open(BytesIO(picture)).convert("L"))
        assert (code.text, code.ec_level) == (URL, "M")


def test_the_quiet_zone_is_four_modules():
    assert [any(row) for row in qr_modules(URL)[:5]] == [False] * 4 + [True]


@pytest.mark.parametrize("paper", PAPERS)
def test_the_tent_scans_at_50_dpi_from_both_sides(paper):
    (page,) = printed(tent(URL, "7K2M-Q9XD"), PrintStyle(paper=paper))
    codes = page.codes(dpi=50)
    assert [code.text for code in codes] == [URL, URL]
    assert {c.position.top_left.x < c.position.top_right.x for c in codes} == {True, False}
    left, right = codes[0].position.top_left, codes[0].position.top_right
    assert dist((left.x, left.y), (right.x, right.y)) * 25.4 / 50 == pytest.approx(50, abs=1)
    assert page.text.count(URL) == page.text.count("7K2M-Q9XD") == 2


@pytest.mark.parametrize(
    ("wifi", "encoded"),
    [
        (WiFi("Cabin", "pine cones"), "WIFI:S:Cabin;T:WPA;P:pine cones;;"),
        (WiFi("Café"), "WIFI:S:Café;T:nopass;;"),
        (WiFi('a;b,"c"', "d:e\\f", hidden=True), r"WIFI:S:a\;b\,\"c\";T:WPA;P:d\:e\\f;H:true;;"),
        (WiFi("n" * 32, "p" * 63), f"WIFI:S:{'n' * 32};T:WPA;P:{'p' * 63};;"),
    ],
)
def test_the_wifi_code_is_escaped_and_scans_at_50_dpi(wifi, encoded):
    (page,) = printed(tent(URL, "7K2M-Q9XD", wifi))
    assert sorted(code.text for code in page.codes(dpi=50)) == [encoded, encoded, URL, URL]


def test_nothing_keeps_the_wifi_password():
    wifi = WiFi("Cabin", "pine cones")
    sheets = tent(URL, wifi=wifi)
    printed(sheets)
    assert TYPESETTER.worker is None
    assert "pine cones" not in repr(wifi) + repr(sheets)
