"""The signed cookie that names a phone, and the CSRF protection that goes with it."""

from datetime import timedelta
from functools import lru_cache
from typing import Any

from flask import Flask, Request, current_app, request, session
from flask.sessions import SecureCookieSession, SecureCookieSessionInterface
from flask_wtf import CSRFProtect
from flask_wtf.csrf import validate_csrf
from itsdangerous import BadSignature

_LONGEST_COOKIE = 1000


class _Csrf(CSRFProtect):  # type: ignore[misc]
    def protect(self, *options: Any, **named: Any) -> None:
        # The API needs no token, and a file that is sent there must not be used up as a form.
        is_form = request.method == "POST" and request.blueprint != "api"
        token = request.form.get("csrf_token", "") if is_form else ""
        # Reading the session makes an answer vary by cookie, so a file's request must not.
        is_known = 0 < len(token) <= _LONGEST_COOKIE and _is_valid(
            token, (str(current_app.secret_key), session.get("csrf_token"))
        )
        if not is_known:
            super().protect(*options, **named)


@lru_cache(maxsize=2048)
def _is_valid(token: str, _secrets: tuple[str, str | None]) -> bool:
    """Like its cookie, a phone's token is checked once. The secrets are all that it depends on."""
    try:
        validate_csrf(token)
    except ValueError:
        return False
    return True


csrf = _Csrf()


class _Cookies(SecureCookieSessionInterface):
    def open_session(self, app: Flask, request: Request) -> SecureCookieSession | None:
        cookie = request.cookies.get(self.get_cookie_name(app), "")
        if request.path.startswith("/api/") or not 0 < len(cookie) <= _LONGEST_COOKIE:
            return self.session_class()
        return self.session_class(_verified(app, cookie))

    def get_cookie_secure(self, app: Flask) -> bool:
        # One server may be reached by https and, on its own network, by plain http.
        return request.is_secure


@lru_cache(maxsize=2048)
def _verified(app: Flask, cookie: str) -> dict[str, Any]:
    """A phone sends the same cookie with every tap, so its signature is checked only once."""
    signer = _Cookies().get_signing_serializer(app)
    try:
        return dict(signer.loads(cookie)) if signer else {}
    except BadSignature:
        return {}


def install(app: Flask) -> None:
    app.session_interface = _Cookies()
    app.config.update(
        SESSION_COOKIE_NAME="companion",
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_REFRESH_EACH_REQUEST=False,
        PERMANENT_SESSION_LIFETIME=timedelta(days=400),
        WTF_CSRF_TIME_LIMIT=None,
        # The guard checks Origin, which browsers send even where they hide the Referer.
        WTF_CSRF_SSL_STRICT=False,
    )
    csrf.init_app(app)
