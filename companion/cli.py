"""The `companion` command."""

import io
import logging
import sys
import threading
import webbrowser
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

import qrcode
from sqlalchemy import NullPool, create_engine

from companion import network, options
from companion.app import close, create_app, create_asgi_app
from companion.games.refusals import Refusal
from companion.import_command import import_file
from companion.laptop.caretaker import Caretaker
from companion.live import server
from companion.settings import (
    Settings,
    StartupError,
    load_secret,
    owner_key,
    prepare_data_folder,
)
from companion.store import presence, schema
from companion.store.database import database_url
from companion.web.site import site_of


def main(arguments: Sequence[str] | None = None) -> int:
    for output in (sys.stdout, sys.stderr):
        if isinstance(output, io.TextIOWrapper):
            output.reconfigure(errors="replace", line_buffering=True)
    chosen, settings = options.parse(arguments)
    logging.basicConfig(level=logging.WARNING, format="%(asctime)s %(message)s")
    try:
        if chosen.command == "backup":
            _back_up(settings, chosen.file)
        elif chosen.command == "import":
            import_file(settings, chosen)
        elif chosen.command == "owner-link":
            prepare_data_folder(settings.data)
            print(_owner_link(settings))
        else:
            _serve(settings, browse=not chosen.no_browser, quiet=chosen.quiet)
    except (StartupError, Refusal) as problem:
        print(f"companion: {problem}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0


def _serve(settings: Settings, *, browse: bool, quiet: bool) -> None:
    with server.listen(settings) as listener:
        settings = replace(settings, port=listener.getsockname()[1])
        app = create_app(settings)
        asgi_app = create_asgi_app(app)

        def tell(words: str) -> None:
            if not quiet:
                print(words)

        caretaker = Caretaker(
            settings,
            str(app.secret_key),
            site_of(app).laptop,
            asgi_app.hub.streams,
            tell,
            lambda: tell("\n".join(["The network has changed.", *_whereabouts(settings)])),
        )

        def on_ready() -> None:
            tell(banner(settings))
            if network.serves_network(settings.host):
                caretaker.start()
            if browse:
                # A text browser would hold up the server until it is closed.
                link = _owner_link(settings)
                threading.Thread(target=webbrowser.open, args=(link,), daemon=True).start()

        with _warnings_about_the_folder(settings):
            server.serve(asgi_app, listener, settings, on_ready)
        caretaker.stop()
        close(app)


@contextmanager
def _warnings_about_the_folder(settings: Settings) -> Iterator[None]:
    if settings.database_url:  # PostgreSQL is meant to be shared
        yield
        return
    if settings.data.resolve().drive.startswith("\\\\"):
        print(
            f"companion: The data folder {settings.data} is on the network. Never serve it from "
            "two computers at once, which can damage it. A folder on this computer is safer.",
            file=sys.stderr,
        )
    with presence.serving_from(settings.data) as in_use:
        if in_use:
            print(
                f"companion: Another server is already using the data folder {settings.data}, "
                "so both show the same tables. If you didn't mean that, stop one of them "
                "or choose another folder with --data.",
                file=sys.stderr,
            )
        yield


def banner(settings: Settings) -> str:
    lines = _whereabouts(settings)
    if settings.database_url and not settings.secret:
        lines.append(
            "Give every process the same COMPANION_SECRET, or phones will lose their seats."
        )
    lines.append(f"Your own link, which lists all tables: {_owner_link(settings)}")
    return "\n".join([*lines, "Press Ctrl-C to stop."])


def _whereabouts(settings: Settings) -> list[str]:
    addresses = network.reachable_addresses(settings.host)
    urls = [network.http_url(address, settings.port) for address in addresses]
    if settings.public_url:
        lines = [_terminal_qr(settings.public_url), f"Paper Crown is at {settings.public_url}"]
        return [*lines, f"  and on this computer at {_local_url(settings)}"]
    if urls:
        lines = [_terminal_qr(urls[0]), f"Paper Crown is at {urls[0]}"]
        return lines + [f"  or perhaps {url}" for url in urls[1:]]
    if not network.serves_network(settings.host):
        return [f"Paper Crown is at {_local_url(settings)} for this computer only."]
    return [
        f"No network found: until this computer joins a Wi-Fi or hotspot, "
        f"only it can open {_local_url(settings)}"
    ]


def _terminal_qr(url: str) -> str:
    code = qrcode.QRCode(border=2)
    code.add_data(url)
    picture = io.StringIO()
    code.print_ascii(picture, invert=True)
    lines = picture.getvalue().splitlines()
    if sys.stdout.isatty() and sys.platform != "win32":
        # White on black whatever the terminal's own colours, so that the code is not inverted.
        lines = [f"\x1b[97;40m{line}\x1b[0m" for line in lines]
    return "\n".join(lines)


def _local_url(settings: Settings) -> str:
    everywhere = settings.host in ("0.0.0.0", "::")
    return network.http_url("localhost" if everywhere else settings.host, settings.port)


def _owner_link(settings: Settings) -> str:
    return f"{settings.public_url or _local_url(settings)}/owner/{owner_key(load_secret(settings))}"


def _back_up(settings: Settings, target: Path) -> None:
    schema.back_up(create_engine(database_url(settings), poolclass=NullPool), target)
    print(f"Backed up to {target}")
