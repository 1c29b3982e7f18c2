"""Whether phones get through to this server, and at which address."""

from flask import Blueprint, Response, request

from companion import network
from companion.games.refusals import NotAllowed
from companion.laptop.status import Caller
from companion.printing.qr import qr_svg
from companion.web.rendering.templating import page
from companion.web.security.access import NOT_THE_OWNER, device, visitor
from companion.web.site import lasting_url, public_urls, site

__all__ = ()

_IPV4_IN_IPV6 = "::ffff:"
_LONGEST_ADDRESS = 45

blueprint = Blueprint("connection", __name__)


@blueprint.after_app_request
def note_arrival(response: Response) -> Response:
    """Only a page counts: a health check is no phone."""
    if (request.method, response.status_code, response.mimetype) == ("GET", 200, "text/html"):
        site().laptop.saw(_caller())
    return response


def _caller() -> Caller:
    """A proxy on this computer says whom it speaks for. It is only shown, so needs no trust."""
    address = (request.remote_addr or "").removeprefix(_IPV4_IN_IPV6)
    if network.is_loopback(address) and request.access_route:
        address = request.access_route[-1].removeprefix(_IPV4_IN_IPV6)[:_LONGEST_ADDRESS]
    return Caller(address, device())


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
    settings, laptop, urls = site().settings, site().laptop, public_urls()
    return page(
        "connection.html",
        laptop=laptop,
        # Behind Docker or far from the server, the owner's own browser looks like any other.
        arrivals=laptop.arrivals(besides=_caller()),
        urls=urls,
        lasting_url=lasting_url(),
        serves_network=network.serves_network(settings.host),
        can_be_reached=not network.is_loopback_url(urls[0]),
        port=settings.port,
    )
