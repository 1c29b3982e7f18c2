"""The real command in a process of its own, on loopback."""

import re
import signal
import subprocess
import sys
from pathlib import Path

import httpx

from tests.support.tables import ApiTable


class Server:
    module = "companion"
    # What to run it through.
    prefix = ()

    def __init__(self, data, *options):
        self.data, self.options, self.port, self.process = data, options, 0, None
        self._log = Path(data) / "errors.log"
        self._log.parent.mkdir(parents=True, exist_ok=True)

    def launch(self):
        command = [sys.executable, "-m", self.module, "--host=127.0.0.1", f"--port={self.port}"]
        command += [f"--data={self.data}", "--no-browser", *self.options]
        with self._log.open("ab") as errors:
            self.process = subprocess.Popen(
                [*self.prefix, *command], stdout=subprocess.PIPE, stderr=errors, encoding="utf-8"
            )
        return self

    def wait_until_ready(self):
        self.banner = ""
        while "Ctrl-C" not in self.banner:
            line = self.process.stdout.readline()
            assert line, f"The server did not start: {self.errors}"
            self.banner += line
        self.port = self.port or int(re.search(r"127\.0\.0\.1:(\d+)", self.banner)[1])
        self.url = f"http://127.0.0.1:{self.port}"
        self.http = httpx.Client(base_url=self.url, trust_env=False, timeout=30, verify=False)
        return self

    def start(self):
        """A second start uses the same port, as a restart would."""
        return self.launch().wait_until_ready()

    def stop(self, how=signal.SIGINT):
        self.process.send_signal(how)
        status = self.process.wait(timeout=20)
        self.kill()
        return status

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()
        if hasattr(self, "http"):
            self.http.close()

    @property
    def errors(self):
        return self._log.read_text(encoding="utf-8")

    def table(self, *names):
        return ApiTable(self, *names)

    def request(self, method, path, **options):
        answer = self.http.request(method, path, **options)
        return answer.status_code, answer.json() if answer.content else None


class Stream:
    """A stream of server-sent events, read one at a time."""

    def __init__(self, client, path, **options):
        self.response = client.send(client.build_request("GET", path, **options), stream=True)
        self._lines = self.response.iter_lines()

    def next(self, beats=False):
        """The next event, or None when the stream has ended."""
        event = {}
        for line in self._lines:
            name, _, value = line.partition(":")
            if line:
                event[name] = value.strip()
            elif beats or event["event"] != "beat":
                return event
            else:
                event = {}
        return None

    def until(self, version):
        while int((event := self.next())["id"]) < version:
            pass
        return event

    def __enter__(self):
        return self

    def __exit__(self, *problem):
        self.response.close()
