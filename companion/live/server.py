"""Running the production server."""

import asyncio
import errno
import gc
import signal
import socket
import sys
from collections.abc import Callable
from contextlib import suppress
from importlib.util import find_spec

import uvicorn

from companion.live.asgi import AsgiApp
from companion.live.connection import LimitedProtocol
from companion.settings import Settings, StartupError
from companion.store.notifications import Notifications

BACKLOG = 4096
OPEN_FILES = 10_240


def listen(settings: Settings) -> socket.socket:
    family = socket.AF_INET6 if ":" in settings.host else socket.AF_INET
    try:
        return socket.create_server(
            (settings.host, settings.port),
            family=family,
            backlog=BACKLOG,
            dualstack_ipv6=settings.host == "::" and socket.has_dualstack_ipv6(),
        )
    except (OSError, TypeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise StartupError(
                f"Port {settings.port} is in use. Is Paper Crown running already? "
                "If not, choose another with --port."
            ) from None
        cause = str(getattr(error, "strerror", None) or error).partition(" (while")[0]
        raise StartupError(
            f"Can't listen on {settings.host} port {settings.port} ({cause}). "
            "Check --host and --port."
        ) from None


class _Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, app: AsgiApp, on_ready: Callable[[], None]) -> None:
        super().__init__(config)
        self._app = app
        self._on_ready = on_ready

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        self._on_ready()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._app.hub.close()
        # Whoever has not finished by then is stalled.
        asyncio.get_running_loop().call_later(2, self._hang_up)
        await super().shutdown(sockets)

    def _hang_up(self) -> None:
        for connection in list(self.server_state.connections):
            connection.transport.abort()


def serve(
    gate: AsgiApp, listener: socket.socket, settings: Settings, on_ready: Callable[[], None]
) -> None:
    """Serve until Ctrl-C or SIGTERM."""
    app = gate  # the parameter keeps its released name
    _allow_many_open_files()
    # Without this, the system itself would queue megabytes of old boards for a stalled phone.
    if hasattr(socket, "TCP_NOTSENT_LOWAT"):
        with suppress(OSError):
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NOTSENT_LOWAT, 16 * 1024)
    # Spares the collector from walking all the libraries again in the middle of a tap.
    gc.collect()
    gc.freeze()
    gc.set_threshold(20_000)
    config = uvicorn.Config(
        app,
        http=LimitedProtocol,
        ws="none",
        lifespan="off",
        interface="asgi3",
        backlog=BACKLOG,
        # Paths hold table codes.
        access_log=False,
        log_config=None,
        log_level="error",
        server_header=False,
        proxy_headers=bool(settings.trusted_proxies),
        forwarded_allow_ips=list(settings.trusted_proxies),
        timeout_keep_alive=75,
        timeout_graceful_shutdown=10,
    )
    notifications = Notifications(app.rooms, app.hub.watched, app.hub.shown)
    notifications.start()
    # uvicorn raises the signal again once it has stopped; by then there is nothing left to do.
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, lambda number, frame: None)
    with asyncio.Runner(loop_factory=_new_loop) as runner:
        runner.run(_Server(config, app, on_ready).serve([listener]))
    notifications.stop()


def _new_loop() -> asyncio.AbstractEventLoop:
    if sys.platform != "win32" and find_spec("uvloop"):
        import uvloop

        return uvloop.new_event_loop()
    # Windows' default loop can close the listening socket when a client aborts.
    return asyncio.SelectorEventLoop()


def _allow_many_open_files() -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = OPEN_FILES if hard == resource.RLIM_INFINITY else min(OPEN_FILES, hard)
        if 0 <= soft < wanted:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
