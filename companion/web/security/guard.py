"""What every request must pass, and what every answer carries."""

import base64
import gzip
import hashlib
import socket
from collections.abc import Iterable
from functools import lru_cache, partial
from ipaddress import ip_address
from urllib.parse import urlsplit

from flask import Flask, Response, request

from companion.games.refusals import REFUSAL, Malformed, NotAllowed, TooLarge
from companion.games.words import say
from companion.resources import HTMX_URL
from companion.settings import LARGEST_BODY, MEGABYTE
from companion.web.site import site

CONTENT_POLICY = (
    f"default-src 'self';script-src 'self' {HTMX_URL};object-src 'none';"
    "base-uri 'none';form-action 'self';frame-ancestors 'none'"
)
# No outsider can register a name that ends in one of these, so none can rebind one to us.
_LOCAL_ENDINGS = (".local", ".localhost", ".lan", ".home", ".home.arpa", ".internal", ".test")
_COMPRESSED_TYPES = ("text/html", "application/json", "image/svg+xml", "text/csv")


def install(app: Flask, inline_styles: Iterable[str] = ()) -> None:
    """Pages may hold `inline_styles`, and no others."""
    digests = (base64.b64encode(hashlib.sha256(each.encode()).digest()) for each in inline_styles)
    hashes = "".join(f" 'sha256-{digest.decode()}'" for digest in digests)
    policy = f"{CONTENT_POLICY};style-src 'self'{hashes}"
    app.before_request(_check_request)
    app.after_request(partial(_finish_response, policy))


def _check_request() -> None:
    if refusal := request.environ.get("asgi.scope", {}).get(REFUSAL):
        raise refusal
    settings, host = site().settings, request.host
    if not _is_our_name(host, settings.public_url, settings.allowed_hosts):
        raise Malformed(
            say("This server doesn’t answer to that name. Its owner can add it: --allowed-hosts.")
        )
    if request.method in ("GET", "HEAD"):
        return
    origin = request.environ.get("HTTP_ORIGIN")
    if origin and origin.partition("://")[2] != host and origin != settings.public_url:
        raise NotAllowed(say("That request came from another website, so it was refused."))
    limit = request.max_content_length = settings.body_limit(request.path)
    if (request.content_length or 0) <= limit:
        return
    if limit == LARGEST_BODY:
        raise TooLarge(
            say("That is too much to send. The limit is %(most)s KB.", most=limit // 1024)
        )
    raise TooLarge(say("That file is too large. The limit is %(most)s MB.", most=limit // MEGABYTE))


@lru_cache(maxsize=64)
def _is_our_name(host: str, public_url: str | None, allowed: tuple[str, ...]) -> bool:
    try:
        name = (urlsplit(f"//{host}").hostname or "").rstrip(".")
    except ValueError:
        return False
    configured = (urlsplit(public_url or "").hostname, *allowed)
    if name in (*configured, socket.gethostname().lower()) or name.endswith(_LOCAL_ENDINGS):
        return True
    try:
        ip_address(name)
    except ValueError:
        return bool(name) and "." not in name
    return True


def _finish_response(policy: str, response: Response) -> Response:
    headers = response.headers
    headers["X-Content-Type-Options"] = "nosniff"
    if response.mimetype == "text/html":
        headers["Content-Security-Policy"] = policy
        # Not no-referrer, which makes form posts send "Origin: null".
        headers["Referrer-Policy"] = "same-origin"
    # Static files come packed already, and the answer to a tap is in a hurry.
    if headers.setdefault("Cache-Control", "private,no-cache").startswith("private"):
        _compress(response)
    return response


def _compress(response: Response) -> None:
    worth_it = response.mimetype in _COMPRESSED_TYPES and (response.content_length or 0) > 1000
    if worth_it and request.accept_encodings["gzip"]:
        response.set_data(gzip.compress(response.get_data(), 6, mtime=0))
        response.headers["Content-Encoding"] = "gzip"
        response.vary.add("Accept-Encoding")
