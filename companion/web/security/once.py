"""Forms that make a table: sent twice, they make one; opened again, they make another."""

import hashlib
from typing import Any

from flask import Response, request

from companion.store import codes
from companion.web.rendering.templating import page
from companion.web.security.access import this_phone


def page_with_form(template: str, /, status: int = 200, **values: Any) -> Response:
    """For a template that includes `parts/form_id.html`."""
    response = page(template, status, form_id=codes.new_key(), **values)
    # Going Back must fetch a form with a new id.
    response.headers["Cache-Control"] = "private,no-store"
    return response


def request_id(content: bytes) -> str | None:
    """The same only when this phone sends the same form with the same content."""
    form_id = request.form.get("form_id")
    return f"{this_phone()} {form_id} {hashlib.sha256(content).hexdigest()}" if form_id else None
