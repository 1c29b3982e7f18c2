"""The signed cookie that names a phone, and the CSRF token that goes with it.

A phone sends the same two with every tap, so each signature is verified only once.
"""

from datetime import timedelta
from functools import lru_cache
from typing import Any

from flask import Flask, Request, Response, request, session
from flask.sessions import SecureCookieSession, SecureCookieSessionInterface, SessionMixin
from flask_wtf.csrf import CSRFError, validate_csrf
from itsdangerous import BadSignature
from wtforms import ValidationError

_NAME = "companion"
_REMEMBERED = 4096


class _Cookies(SecureCookieSessionInterface):
    def open_session(self, app: Flask, request: Request) -> SecureCookieSession:
        cookie = (
            None if request.path.startswith(("/api/", "/static/")) else request.cookies.get(_NAME)
        )
        return self.session_class(_verified_cookie(app, cookie) if cookie else {})

    def get_cookie_secure(self, app: Flask) -> bool:
        return request.is_secure

    def save_session(self, app: Flask, session: SessionMixin, response: Response) -> None:
        # Nothing that depends on the cookie may be cached by others, so it needs no Vary.
        if session.modified:
            super().save_session(app, session, response)


@lru_cache(maxsize=_REMEMBERED)
def _verified_cookie(app: Flask, cookie: str) -> dict[str, Any]:
    signer = _Cookies().get_signing_serializer(app)
    try:
        return dict(signer.loads(cookie)) if signer else {}
    except BadSignature:
        return {}


def _check_csrf() -> None:
    if request.method == "POST" and request.blueprint not in (None, "api"):
        try:
            _verify_token(request.form.get("csrf_token", "")[:200], session.get("csrf_token"))
        except ValidationError as error:
            raise CSRFError(str(error)) from None


@lru_cache(maxsize=_REMEMBERED)
def _verify_token(token: str, _of_session: str | None) -> None:
    validate_csrf(token)


def install(app: Flask) -> None:
    app.session_interface = _Cookies()
    app.config.update(
        SESSION_COOKIE_NAME=_NAME,
        SESSION_COOKIE_SAMESITE="Lax",
        PERMANENT_SESSION_LIFETIME=timedelta(days=400),
        WTF_CSRF_TIME_LIMIT=None,
    )
    app.before_request(_check_csrf)
