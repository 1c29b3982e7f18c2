"""What every request must pass, and what every answer carries."""

import gzip
import socket
from datetime import timedelta
from functools import lru_cache
from ipaddress import ip_address
from urllib.parse import urlsplit

from flask import Blueprint, Flask, Response, request
from flask.sessions import SecureCookieSessionInterface, SessionMixin
from flask_wtf.csrf import CSRFProtect

from companion.games.refusals import Malformed, NotAllowed, TooLarge
from companion.games.words import say
from companion.settings import LARGEST_BODY, MEGABYTE, Settings
from companion.web.assets import HTMX_URL
from companion.web.site import site

CONTENT_POLICY = (
    f"default-src 'self';script-src 'self' {HTMX_URL};object-src 'none';"
    "base-uri 'none';form-action 'self';frame-ancestors 'none'"
)
# No outsider can register a name that ends in one of these, so none can rebind one to us.
_LOCAL_ENDINGS = (".local", ".localhost", ".lan", ".home", ".home.arpa", ".internal", ".test")
_COMPRESSED_TYPES = ("text/html", "application/json", "image/svg+xml", "text/csv")


class _Cookies(SecureCookieSessionInterface):
    def get_cookie_secure(self, app: Flask) -> bool:
        return request.is_secure

    def save_session(self, app: Flask, session: SessionMixin, response: Response) -> None:
        if request.blueprint != "assets":
            super().save_session(app, session, response)


def install(app: Flask, exempt: Blueprint) -> None:
    app.session_interface = _Cookies()
    app.config.update(
        SESSION_COOKIE_NAME="companion",
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_REFRESH_EACH_REQUEST=False,
        PERMANENT_SESSION_LIFETIME=timedelta(days=400),
        WTF_CSRF_TIME_LIMIT=None,
        # Origin is checked instead of Referer.
        WTF_CSRF_SSL_STRICT=False,
    )
    app.before_request(_check_request)
    CSRFProtect(app).exempt(exempt)
    app.after_request(_finish_response)


def _check_request() -> None:
    settings = site().settings
    if not _is_our_name(request.host, settings):
        raise Malformed(
            say("This server doesn’t answer to that name. Its owner can add it: --allowed-hosts.")
        )
    if request.method in ("GET", "HEAD"):
        return
    origin = request.environ.get("HTTP_ORIGIN")
    if origin and origin.partition("://")[2] != request.host and origin != settings.public_url:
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
def _is_our_name(host: str, settings: Settings) -> bool:
    try:
        name = (urlsplit(f"//{host}").hostname or "").rstrip(".")
    except ValueError:
        return False
    configured = (urlsplit(settings.public_url or "").hostname, *settings.allowed_hosts)
    if name in (*configured, socket.gethostname().lower()) or name.endswith(_LOCAL_ENDINGS):
        return True
    try:
        ip_address(name)
    except ValueError:
        return bool(name) and "." not in name
    return True


def _finish_response(response: Response) -> Response:
    headers = response.headers
    mimetype = response.mimetype
    headers["X-Content-Type-Options"] = "nosniff"
    if mimetype == "text/html":
        headers["Content-Security-Policy"] = CONTENT_POLICY
        # Not no-referrer, which makes form posts send "Origin: null".
        headers["Referrer-Policy"] = "same-origin"
    if "Cache-Control" not in headers:
        headers["Cache-Control"] = "private,no-cache"
        if mimetype in _COMPRESSED_TYPES:
            _compress(response)
    return response


def _compress(response: Response) -> None:
    if (response.content_length or 0) > 1000 and request.accept_encodings["gzip"]:
        response.set_data(gzip.compress(response.get_data(), 6, mtime=0))
        response.headers["Content-Encoding"] = "gzip"
        response.vary.add("Accept-Encoding")
