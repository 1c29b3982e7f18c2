"""QR codes, at error correction M: a higher level packs modules too tightly for a far camera."""

from io import BytesIO
from itertools import groupby

import qrcode
from qrcode.constants import ERROR_CORRECT_M
from qrcode.image.pure import PyPNGImage

QUIET_ZONE = 4


def qr_modules(text: str) -> list[list[bool]]:
    """Rows of modules, quiet zone included. True is dark."""
    return [[bool(module) for module in row] for row in _encode(text).get_matrix()]


def qr_svg(text: str) -> bytes:
    """Black on white in one path, one unit to a module."""
    rows = qr_modules(text)
    size = len(rows)
    strokes = "".join(_row_strokes(y, row) for y, row in enumerate(rows) if any(row))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {size} {size}"'
        f' shape-rendering="crispEdges"><rect width="{size}" height="{size}" fill="#fff"/>'
        f'<path stroke="#000" d="{strokes}"/></svg>'
    ).encode()


def qr_png(text: str) -> bytes:
    picture = BytesIO()
    _encode(text).make_image().save(picture)
    return picture.getvalue()


def _encode(text: str) -> "qrcode.QRCode[PyPNGImage]":
    code = qrcode.QRCode(
        error_correction=ERROR_CORRECT_M, border=QUIET_ZONE, box_size=12, image_factory=PyPNGImage
    )
    code.add_data(text)
    code.make(fit=True)
    return code


def _row_strokes(y: int, row: list[bool]) -> str:
    runs = [(dark, len(list(run))) for dark, run in groupby(row)]
    # The last run is the quiet zone, which needs no move.
    return f"M0 {y}.5" + "".join(f"h{n}" if dark else f"m{n} 0" for dark, n in runs[:-1])
