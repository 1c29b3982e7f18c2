"""Real Caddy with deploy/Caddyfile, on loopback, with a certificate of its own making."""

import socket
import ssl
import subprocess
import time
from contextlib import suppress

from tests.support.browser import NAME
from tests.support.machine import ROOT, program

# With these it contacts nobody, installs nothing, and opens one port.
_ALONE = """admin off
    local_certs
    skip_install_trust
    ocsp_stapling off
    auto_https disable_redirects
    default_bind 127.0.0.1
    servers {
        protocols h1 h2
    }
"""


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as free:
        return free.getsockname()[1]


class Caddy:
    def __init__(self, folder, app_port):
        self.folder, self.port, self.process = folder, free_port(), None
        config = (ROOT / "deploy/Caddyfile").read_text("utf-8")
        for old, new in (
            ("admin off", f"{_ALONE} https_port {self.port}"),
            ("companion:8420", f"127.0.0.1:{app_port}"),
        ):
            assert config.count(old) == 1
            config = config.replace(old, new)
        (folder / "Caddyfile").write_text(config, "utf-8")

    def start(self):
        homes = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(self.folder))
        with (self.folder / "caddy.log").open("ab") as log:
            self.process = subprocess.Popen(
                [program("caddy"), "run", "--config", self.folder / "Caddyfile"],
                env={**homes, "DOMAIN": NAME},
                stdout=log,
                stderr=log,
            )
        deadline = time.monotonic() + 20
        while not self._answers():
            if self.process.poll() is not None or time.monotonic() > deadline:
                self.stop()
                raise AssertionError(f"Caddy did not start: {self.log}")
            time.sleep(0.02)
        return self

    def _answers(self):
        with (
            suppress(OSError),
            socket.create_connection(("127.0.0.1", self.port), 5) as plain,
            self.trust().wrap_socket(plain, server_hostname=NAME),
        ):
            return True
        return False

    def trust(self):
        root = self.folder / "caddy/pki/authorities/local/root.crt"
        return ssl.create_default_context(cafile=root)

    def stop(self):
        self.process.kill()
        self.process.wait()

    @property
    def log(self):
        return (self.folder / "caddy.log").read_text("utf-8")
