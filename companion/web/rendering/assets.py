"""Static files: shrunk once, and cached for good under an address that changes with them.

Many small files are served as few, so that a first visit needs few requests. `css/base.css` is all
of `css/base/`, and then the games' styles. `css/pages.css`, which the table doesn't need, is all of
`css/pages/`, and then each game's `pages.css`. `css/screen.css`, for the big screen, is joined
likewise. A game's `emblem.svg` is served as a sprite of its own, with the one symbol KIND, so that
only pages that show it pay for it.
"""

import gzip
import hashlib
import json
import re
from functools import cache
from pathlib import Path
from xml.dom import minidom

import rcssmin
import rjsmin
from flask import Blueprint, Response, abort, redirect, request
from flask.typing import ResponseReturnValue

from companion.resources import PACKAGE, STATIC, TEMPLATES
from companion.web.rendering.modules import with_imports
from companion.web.site import site

# Not from mimetypes, which on Windows reads a registry that other programs get wrong.
_TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".webmanifest": "application/manifest+json",
}
_SPRITE = b'<svg xmlns="http://www.w3.org/2000/svg">%s</svg>'
_ENTRY_SCRIPTS = ("js/loaded.js", "js/table.js", "js/notepad.js", "js/screen.js")
_WORKER = "js/service_worker.js"
# Styles that are served only joined, the big screen's own files, and the home screen's icons.
_NOT_FOR_OFFLINE = re.compile(r".*/.*/.*\.css|css/screen\.css|js/screen.*|art/tv-.*|.*\.png")


def _read_files(folder: Path) -> dict[str, bytes]:
    files = {
        path.relative_to(folder).as_posix(): path.read_bytes()
        for path in sorted(folder.rglob("*"))
        if path.suffix in _TYPES
    }
    games_pages = sorted(folder.glob("games/*/pages.css"))
    games_screen = sorted(folder.glob("games/*/screen.css"))
    games_base = sorted({*folder.glob("games/*/*.css")} - {*games_pages, *games_screen})
    for name, games_own in (("base", games_base), ("pages", games_pages), ("screen", games_screen)):
        styles = [*sorted(folder.glob(f"css/{name}/*.css")), *games_own]
        files[f"css/{name}.css"] = b"\n".join(style.read_bytes() for style in styles)
    for emblem in sorted(folder.glob("games/*/emblem.svg")):
        files[emblem.relative_to(folder).as_posix()] = _SPRITE % _as_symbol(emblem)
    return files | {name: with_imports(name, files) for name in _ENTRY_SCRIPTS if name in files}


def _as_symbol(emblem: Path) -> bytes:
    svg = minidom.parseString(emblem.read_bytes()).getElementsByTagName("svg")[0]
    if not svg.hasAttribute("viewBox"):
        raise ValueError(f"{emblem} needs a viewBox.")
    # The page decides how large an emblem is.
    for size in ("width", "height"):
        if svg.hasAttribute(size):
            svg.removeAttribute(size)
    svg.tagName = "symbol"
    svg.setAttribute("id", emblem.parent.name)
    return svg.toxml().encode()


def _stamp_of(files: dict[str, bytes]) -> str:
    return hashlib.sha256(b"".join(files.values())).hexdigest()[:6]


def _pages_makings() -> dict[str, bytes]:
    """Phones keep pages too, and those are stale when any of this changes."""
    paths = [*TEMPLATES.rglob("*.html"), *PACKAGE.rglob("*.py"), *PACKAGE.glob("locales/*.po")]
    return {str(path): path.read_bytes() for path in sorted(paths)}


_FILES = _read_files(STATIC)
STAMP = _stamp_of(_FILES | _pages_makings())

blueprint = Blueprint("assets", __name__)


def asset(name: str) -> str:
    return f"/static/{STAMP}/{name}"


def sprite_with(symbol: str) -> str:
    own = f"games/{symbol}/emblem.svg"
    return asset(own if own in _FILES else "art/emblems.svg")


@cache
def _minified(content: bytes, suffix: str) -> bytes:
    if suffix in (".css", ".js"):
        content = rcssmin.cssmin(content) if suffix == ".css" else rjsmin.jsmin(content)
    return content


def inline_styles() -> dict[str, str]:
    """What first visits carry in the page itself, so that it is painted with no second request."""
    names = {"base": "css/base.css", "home": "css/pages/1-pages.css"}
    return {key: _minified(_FILES[name], ".css").decode() for key, name in names.items()}


@cache
def _packed(content: bytes) -> bytes:
    return gzip.compress(content, mtime=0)


def _send(content: bytes, mimetype: str, caching: str) -> Response:
    packed = _packed(content)
    headers = {"Cache-Control": caching, "Vary": "Accept-Encoding"}
    if len(packed) + 24 < len(content) and request.accept_encodings["gzip"]:
        content, headers["Content-Encoding"] = packed, "gzip"
    return Response(content, content_type=mimetype, headers=headers)


@cache
def _read_once(path: Path) -> bytes:
    return path.read_bytes()


@blueprint.get("/static/<stamp>/<path:name>")
def static_file(stamp: str, name: str) -> Response:
    if name not in _FILES:
        abort(404)
    suffix = Path(name).suffix
    caching = "max-age=31536000,immutable" if stamp == STAMP else "no-cache"
    return _send(_minified(_FILES[name], suffix), _TYPES[suffix], caching)


@blueprint.get("/service-worker.js")
def service_worker() -> Response:
    """Its address never changes. Its text does with each release, and so browsers replace it."""
    files = [asset(n) for n in _FILES if n != _WORKER and not _NOT_FOR_OFFLINE.fullmatch(n)]
    release = f"self.release={json.dumps({'stamp': STAMP, 'files': files})};".encode()
    return _send(release + _minified(_FILES[_WORKER], ".js"), _TYPES[".js"], "no-cache")


@blueprint.get("/htmx.js")
def local_htmx() -> Response:
    path = site().settings.htmx_file or abort(404)
    return _send(_read_once(path), _TYPES[".js"], "max-age=86400")


@blueprint.get("/favicon.ico")
def favicon() -> ResponseReturnValue:
    return redirect(asset("art/icon-192.png"))
