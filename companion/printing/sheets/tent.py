"""The folded sign with the table's QR code, and the Wi-Fi's if wanted."""

import re
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from companion.games.words import say
from companion.printing.documents import Sheet
from companion.printing.lettering import Typed
from companion.printing.qr import QUIET_ZONE, qr_modules, qr_svg
from companion.printing.sheets.places import FOLD_NOTE
from companion.printing.sheets.roles import portrait

_CODE_MM = 50
_SMALLEST_MODULE_MM = 1.5
_ROOM_MM = 76
_ROLES_AROUND_THE_CODE = ("king", "prince", "knight", "squire", "jester", "ghost_king")


@dataclass(frozen=True)
class WiFi:
    """An open network has no password."""

    network: str
    password: str = field(default="", repr=False)
    hidden: bool = False

    def qr_text(self) -> str:
        security = f"T:WPA;P:{_escaped(self.password)};" if self.password else "T:nopass;"
        return f"WIFI:S:{_escaped(self.network)};{security}{'H:true;' if self.hidden else ''};"


def tent(url: str, code: str = "", wifi: WiFi | None = None) -> list[Sheet]:
    """Without a code, `url` is the home page and the tent serves any table."""
    join = {
        **_qr(url),
        "heading": say("Scan to play"),
        "lines": [[None, Typed(url)], *([[say("Table code"), code]] if code else [])],
    }
    # Some phones can't look up such a name.
    if (urlsplit(url).hostname or "").endswith(".local"):
        join["hint"] = say("Won’t open? Scan the code on the host’s screen.")
    panels = [join]
    if wifi:
        lines = [[say("Network"), Typed(wifi.network, secret=True)]]
        if wifi.password:
            lines.append([say("Password"), Typed(wifi.password, secret=True)])
        panels.insert(0, {**_qr(wifi.qr_text()), "heading": say("Join the Wi-Fi"), "lines": lines})
    return [
        {
            "layout": "tent",
            "panels": panels,
            "roles": [portrait(role) for role in _ROLES_AROUND_THE_CODE],
            "note": FOLD_NOTE,
            "secret": wifi is not None,
        }
    ]


def _qr(text: str) -> dict[str, object]:
    """A long text makes a denser code, which is printed larger so that it scans as well."""
    modules = len(qr_modules(text))
    module_mm = max(_CODE_MM / (modules - 2 * QUIET_ZONE), _SMALLEST_MODULE_MM)
    return {"qr": qr_svg(text).decode(), "width": min(modules * module_mm, _ROOM_MM)}


def _escaped(text: str) -> str:
    return re.sub(r'([\\;,:"])', r"\\\1", text)
