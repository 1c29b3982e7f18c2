"""Reading a rendered PDF as someone with a ruler would. Lengths are in millimetres."""

from dataclasses import dataclass
from gettext import NullTranslations
from itertools import groupby

import pypdfium2
import zxingcpp
from PIL import Image, ImageChops

from companion.games.prints import Rank
from companion.games.words import say
from companion.printing.documents import PrintStyle, pdf
from companion.printing.sheets.roles import duty
from companion.printing.sheets.wearables import hat_sheet

MM = 72 / 25.4
PAPERS = {"a4": (210, 297), "letter": (215.9, 279.4)}
PLAIN = PrintStyle()


@dataclass(frozen=True)
class Glyph:
    """Its box is measured from the top left of the drawing area."""

    character: str
    left: float
    top: float
    right: float
    bottom: float


class Page:
    def __init__(self, document: bytes, index: int):
        self._document, self._index = document, index
        with pypdfium2.PdfDocument(document) as opened:
            page = opened[index]
            self.size = tuple(side / MM for side in page.get_size())
            self.area = (254, 196) if self.size[0] > self.size[1] else (196, 254)
            self.margins = tuple((s - a) / 2 for s, a in zip(self.size, self.area, strict=True))
            letters = page.get_textpage()
            self.text = " ".join(letters.get_text_range().split())
            self.glyphs = [self._glyph(letters, n) for n in range(letters.count_chars())]

    def _glyph(self, letters, number: int) -> Glyph:
        left, bottom, right, top = (edge / MM for edge in letters.get_charbox(number))
        x, y = self.margins[0], self.size[1] - self.margins[1]
        character = chr(pypdfium2.raw.FPDFText_GetUnicode(letters, number))
        return Glyph(character, left - x, y - top, right - x, y - bottom)

    def picture(self, pixels_per_mm: float) -> Image.Image:
        with pypdfium2.PdfDocument(self._document) as opened:
            return opened[self._index].render(scale=pixels_per_mm / MM).to_pil().convert("RGB")

    def drawing(self, pixels_per_mm: float) -> Image.Image:
        """The drawing area alone."""
        (x, y), (wide, high) = self.margins, self.area
        box = (round(edge * pixels_per_mm) for edge in (x, y, x + wide, y + high))
        return self.picture(pixels_per_mm).crop(tuple(box))

    def overshoot(self) -> float:
        """How far ink reaches beyond the drawing area, to the nearest pixel of 0.33."""
        picture = self.picture(3)
        # The renderer stretches the page to a whole number of pixels.
        scales = [pixels / side for pixels, side in zip(picture.size, self.size, strict=True)] * 2
        inked = ImageChops.invert(picture).getbbox()
        left, top, right, bottom = (e / scale for e, scale in zip(inked, scales, strict=True))
        (x, y), (wide, high) = self.margins, self.area
        return max(x - left, y - top, right - x - wide, bottom - y - high)

    def codes(self, dpi: int = 50) -> list:
        return zxingcpp.read_barcodes(self.picture(dpi / 25.4))


class Wordy(NullTranslations):
    """A language with the longest role names, in which all else is 40% longer."""

    def __init__(self):
        super().__init__()
        self.roles = {
            "King": "König",
            "Queen": "Roi fantôme",
            "Prince": "Bufón",
            "Princess": "Prinzessin",
            "Knight": "Caballero",
            "Ghost King": "Geisterkönig",
        }

    def gettext(self, message):
        filler = " wörter mehr" * len(message)
        return self.roles.get(message) or message + filler[: round(len(message) * 0.4)]

    def ngettext(self, singular, plural, n):
        return self.gettext(singular if n == 1 else plural)


def hats(roles, name: str = ""):
    return [hat_sheet(Rank(role, duty(role)), name) for role in roles]


def pages(document: bytes) -> list[Page]:
    with pypdfium2.PdfDocument(document) as opened:
        count = len(opened)
    return [Page(document, index) for index in range(count)]


def printed(sheets, style: PrintStyle = PLAIN) -> list[Page]:
    return pages(pdf(sheets, style, say("Test")))


def dark_runs(strip: Image.Image, pixels_per_mm: float) -> list[tuple[float, float]]:
    """Where each stretch of ink starts and ends along a picture one pixel thick."""
    runs, at = [], 0
    for dark, pixels in groupby(value < 110 for value in strip.convert("L").tobytes()):
        length = len(list(pixels))
        if dark:
            runs.append((at / pixels_per_mm, (at + length) / pixels_per_mm))
        at += length
    return runs
