"""A table's QR code, and the page that shows it."""

from flask import Blueprint, Response, request

from companion.printing.qr import qr_png, qr_svg
from companion.web.rendering.table_view import view_of
from companion.web.rendering.templating import page
from companion.web.security.access import open_table
from companion.web.site import join_url, public_urls

blueprint = Blueprint("invite", __name__)


@blueprint.get("/t/<code>/qr.svg")
def code_as_svg(code: str) -> Response:
    url = join_url(open_table(code).code)
    response = Response(qr_svg(url), mimetype="image/svg+xml")
    # Seen from elsewhere, such as localhost, it changes when the laptop changes network.
    if url.startswith(request.host_url):
        response.headers["Cache-Control"] = "private,max-age=3600"
    return response


@blueprint.get("/t/<code>/qr.png")
def code_as_png(code: str) -> Response:
    return Response(qr_png(join_url(open_table(code).code)), mimetype="image/png")


@blueprint.get("/t/<code>/invite")
def invite(code: str) -> Response:
    table = view_of(open_table(code))
    return page("invite.html", table=table, urls=public_urls(), new_code="new" in request.args)
