"""Whether phones get through to this server, and at which address."""

from flask import Blueprint, Response, request

from companion import network
from companion.games.refusals import NotAllowed
from companion.printing.qr import qr_svg
from companion.web.rendering.templating import page
from companion.web.security.access import NOT_THE_OWNER, device, visitor
from companion.web.site import lasting_url, public_urls, site

__all__ = ()

blueprint = Blueprint("connection", __name__)


@blueprint.before_app_request
def note_arrival() -> None:
    if request.method == "GET" and request.remote_addr:
        site().laptop.saw(request.remote_addr, device())


@blueprint.get("/address")
def address() -> Response:
    """A page that shows a QR code asks whether it is still right."""
    return Response(public_urls()[0], mimetype="text/plain")


@blueprint.get("/address.svg")
def address_as_code() -> Response:
    return Response(qr_svg(public_urls()[0]), mimetype="image/svg+xml")


@blueprint.get("/connection")
def check() -> Response:
    if not visitor().owner:
        raise NotAllowed(NOT_THE_OWNER)
    settings, laptop = site().settings, site().laptop
    return page(
        "connection.html",
        laptop=laptop,
        arrivals=laptop.arrivals(),
        urls=public_urls(),
        lasting_url=lasting_url(),
        serves_network=settings.public_url or network.serves_network(settings.host),
        has_network=settings.public_url or network.reachable_addresses(settings.host),
        port=settings.port,
    )
