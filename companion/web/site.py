"""What one running application shares between its requests."""

from urllib.parse import urlsplit

from flask import Flask, current_app, request, url_for

from companion import network
from companion.settings import Settings
from companion.store.rooms import Rooms
from companion.web.security.throttle import Throttle


class Site:
    def __init__(self, settings: Settings, rooms: Rooms) -> None:
        self.settings = settings
        self.rooms = rooms
        self.throttle = Throttle(settings)


def site_of(app: Flask) -> Site:
    installed: Site = app.extensions["companion"]
    return installed


def site() -> Site:
    return site_of(current_app)


def rooms() -> Rooms:
    return site().rooms


def public_urls() -> list[str]:
    """Where phones can reach this server, likeliest first. Never empty."""
    settings = site().settings
    here = request.host_url.rstrip("/")
    urls = [settings.public_url] if settings.public_url else []
    if not network.is_loopback(urlsplit(here).hostname or ""):
        urls.append(here)
    urls += [network.http_url(a, settings.port) for a in network.reachable_addresses(settings.host)]
    return list(dict.fromkeys(urls)) or [here]


def join_url(code: str) -> str:
    return f"{public_urls()[0]}{url_for('table.show', code=code)}"
