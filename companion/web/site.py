"""What one running application shares between its requests."""

from urllib.parse import urlsplit

from flask import Flask, current_app, request, url_for

from companion import network
from companion.laptop.status import LaptopStatus
from companion.settings import Settings
from companion.store.rooms import Rooms
from companion.web.security.throttle import Throttle


class Site:
    def __init__(self, settings: Settings, rooms: Rooms) -> None:
        self.settings = settings
        self.rooms = rooms
        self.throttle = Throttle(settings)
        self.laptop = LaptopStatus()


def site_of(app: Flask) -> Site:
    installed: Site = app.extensions["companion"]
    return installed


def site() -> Site:
    return site_of(current_app)


def rooms() -> Rooms:
    return site().rooms


def public_urls() -> list[str]:
    """Where every phone can reach this server, likeliest first. Never empty."""
    settings = site().settings
    here = request.host_url.rstrip("/")
    urls = [settings.public_url] if settings.public_url else []
    if not _outlasts_address():
        urls.append(here)
    urls += [network.http_url(a, settings.port) for a in network.reachable_addresses(settings.host)]
    return list(dict.fromkeys(urls)) or [here]


def lasting_url() -> str | None:
    """It will work next week too, though not on every phone."""
    name = site().laptop.lasting_name
    return name and network.http_url(name, site().settings.port)


def urls_to_print() -> list[str]:
    return list(filter(None, [lasting_url(), *public_urls()]))


def changeable_url() -> str | None:
    """The address in this page's QR codes, if that can change while the page goes on working."""
    settings = site().settings
    can_change = network.serves_network(settings.host) and not settings.public_url
    return public_urls()[0] if can_change and _outlasts_address() else None


def _outlasts_address() -> bool:
    """Whether the request came by a name that is no use to some or all phones."""
    name = urlsplit(request.host_url).hostname or ""
    return network.is_loopback(name) or name == site().laptop.lasting_name


def join_url(code: str) -> str:
    return f"{public_urls()[0]}{url_for('table.show', code=code)}"
