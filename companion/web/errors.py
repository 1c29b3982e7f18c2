"""Refusals and failures, in the form that the asker can use."""

import logging

from flask import Flask, Response, jsonify, render_template, request
from flask_wtf.csrf import CSRFError
from werkzeug.exceptions import HTTPException

from companion.games.refusals import Refusal
from companion.games.words import Phrase, say
from companion.store.rooms import no_such_table
from companion.web.rendering.languages import spoken
from companion.web.rendering.templating import page
from companion.web.security.access import DeadLink, ShutOut, visitor

_REASONS = {
    404: say("There is nothing at this address."),
    405: say("This address can’t be used that way."),
    413: say("That is too much to send."),
}
_NEVER_ECHOED = ("csrf_token", "password", "key")

log = logging.getLogger(__name__)


def install(app: Flask) -> None:
    app.register_error_handler(Refusal, _refused)
    app.register_error_handler(ShutOut, _shut_out)
    app.register_error_handler(DeadLink, _dead_link)
    app.register_error_handler(CSRFError, _form_expired)
    app.register_error_handler(HTTPException, _http_error)
    app.register_error_handler(Exception, _crashed)


def from_script() -> bool:
    """Whether the page's own script sent this, rather than the browser."""
    return "HTTP_X_TAP" in request.environ


def notice(refusal: Refusal) -> Response:
    html = render_template("parts/notice.html", refusal=refusal)
    response = jsonify(error=spoken(refusal.reason), notice=html)
    response.status_code = refusal.status
    return response


def _wants_json() -> bool:
    """Programs read streams too, and unlike a browser they don't ask for a page."""
    for_a_stream = request.path.endswith("/events") and "text/html" not in str(
        request.accept_mimetypes
    )
    return request.path.startswith("/api/") or from_script() or for_a_stream


def _answer(reason: Phrase, status: int, *, resend: bool = False) -> Response:
    if _wants_json():
        response = jsonify(error=spoken(reason))
        response.status_code = status
    else:
        typed = _typed() if resend and request.method == "POST" else []
        response = page(
            "error.html",
            status,
            reason=reason,
            status_code=status,
            typed=typed,
            code_is_unknown=reason == no_such_table().reason,
        )
    if status in (429, 503):
        response.headers["Retry-After"] = "60" if status == 429 else "2"
    return response


def _typed() -> list[tuple[str, str]]:
    fields = request.form.items(multi=True)
    return [(name, value) for name, value in fields if not name.endswith(_NEVER_ECHOED)]


def _refused(refusal: Refusal) -> Response:
    return _answer(refusal.reason, refusal.status, resend=refusal.status in (429, 503))


def _shut_out(refusal: ShutOut) -> Response:
    if _wants_json():
        return _refused(refusal)
    return page("shut_out.html", refusal.status, refusal=refusal, owner=visitor().owner)


def _dead_link(refusal: DeadLink) -> Response:
    if _wants_json():
        return _refused(refusal)
    return page("dead_link.html", refusal.status, reason=refusal.reason)


def _form_expired(error: CSRFError) -> Response:
    reason = say("This page had gone stale, or cookies are off. Nothing was changed.")
    return _answer(reason, 400, resend=True)


def _http_error(error: HTTPException) -> Response:
    status = error.code or 400
    response = _answer(_REASONS.get(status, say("That request could not be understood.")), status)
    response.headers.extend(header for header in error.get_headers() if header[0] == "Allow")
    return response


def _crashed(error: Exception) -> Response:
    # The route's pattern, because its path holds a table's code.
    log.error("%s %s failed", request.method, request.url_rule, exc_info=error)
    return _answer(say("Something went wrong on the server. Your scores are safe."), 500)
