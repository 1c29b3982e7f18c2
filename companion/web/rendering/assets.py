"""Static files: shrunk once, and cached for good under an address that changes with them."""

import gzip
import hashlib
from functools import cache
from pathlib import Path

import rcssmin
import rjsmin
from flask import Blueprint, Response, abort, redirect, request
from flask.typing import ResponseReturnValue

from companion.resources import STATIC
from companion.web.site import site

# Not from mimetypes, which on Windows reads a registry that other programs get wrong.
_TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".webmanifest": "application/manifest+json",
}
_FILES = {
    path.relative_to(STATIC).as_posix(): path
    for path in sorted(STATIC.rglob("*"))
    if path.suffix in _TYPES
}
STAMP = hashlib.sha256(b"".join(path.read_bytes() for path in _FILES.values())).hexdigest()[:6]

blueprint = Blueprint("assets", __name__)


def asset(name: str) -> str:
    return f"/static/{STAMP}/{name}"


@cache
def _prepared(path: Path) -> tuple[bytes, bytes]:
    content = path.read_bytes()
    if path.is_relative_to(STATIC) and path.suffix in (".css", ".js"):
        content = rcssmin.cssmin(content) if path.suffix == ".css" else rjsmin.jsmin(content)
    return content, gzip.compress(content, mtime=0)


def _send(path: Path, mimetype: str, caching: str) -> Response:
    content, packed = _prepared(path)
    headers = {"Cache-Control": caching, "Vary": "Accept-Encoding"}
    if len(packed) + 24 < len(content) and request.accept_encodings["gzip"]:
        content, headers["Content-Encoding"] = packed, "gzip"
    return Response(content, content_type=mimetype, headers=headers)


@blueprint.get("/static/<stamp>/<path:name>")
def static_file(stamp: str, name: str) -> Response:
    path = _FILES.get(name) or abort(404)
    caching = "max-age=31536000,immutable" if stamp == STAMP else "no-cache"
    return _send(path, _TYPES[path.suffix], caching)


@blueprint.get("/htmx.js")
def local_htmx() -> Response:
    return _send(site().settings.htmx_file or abort(404), _TYPES[".js"], "max-age=86400")


@blueprint.get("/favicon.ico")
def favicon() -> ResponseReturnValue:
    return redirect(asset("art/icon-192.png"))
