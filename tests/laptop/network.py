"""A Wi-Fi of the test's own: network namespaces that reach each other, and nothing else."""

import json
import re
import subprocess
import sys

from tests.support.machine import ROOT, lacking, program
from tests.support.server import Server

# It holds a namespace open until its input ends.
_HOLDER = ["sh", "-c", "echo ready; exec cat"]


class Computer:
    def __init__(self, command):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        self._holder = subprocess.Popen([*command, *_HOLDER], **pipes)
        if not self._holder.stdout.readline():
            self.close()
            lacking("network namespaces can't be made here")
        self.id = self._holder.pid
        self.inside = [program("nsenter"), f"--target={self.id}", "--user", "--net"]
        self.inside.append("--preserve-credentials")
        self.ip("link set lo up")

    def ip(self, *commands):
        script = "\n".join(commands)
        subprocess.run(
            [*self.inside, program("ip"), "-batch", "-"], input=script, text=True, check=True
        )

    def move_to(self, address):
        self.ip("address flush wlan0", f"address add {address}/24 dev wlan0")

    def begin(self, errand, *arguments):
        """Starts a function of `errands` here."""
        command = [sys.executable, "-m", "tests.laptop.errands", errand, *arguments]
        return subprocess.Popen([*self.inside, *command], stdout=subprocess.PIPE, cwd=ROOT)

    def do(self, errand, *arguments):
        return json.loads(self.begin(errand, *arguments).communicate(timeout=60)[0])

    def close(self):
        self._holder.communicate()


class WiFi:
    def __init__(self):
        self._router = Computer([program("unshare"), "--map-root-user", "--net"])
        self._router.ip("link add air type bridge mcast_snooping 0", "link set air up")
        self._computers, self._servers = [self._router], []

    def join(self, address):
        computer = Computer([*self._router.inside, program("unshare"), "--net"])
        self._computers.append(computer)
        port = f"port{len(self._computers)}"
        self._router.ip(
            f"link add {port} type veth peer name wlan0 netns {computer.id}",
            f"link set {port} master air up",
        )
        computer.ip("link set wlan0 up")
        computer.move_to(address)
        return computer

    def serve(self, computer, data, host="0.0.0.0", wakepy="WAKEPY_FAKE_SUCCESS"):
        """wakepy's own switches keep it away from this machine's power settings."""
        server = ServerOnWiFi(data, f"--host={host}", "--port=8420")
        server.prefix = [*computer.inside, "env", f"{wakepy}=1"]
        self._servers.append(server)
        return server.start()

    def close(self):
        for server in self._servers:
            server.kill()
        for computer in self._computers:
            computer.close()


class ServerOnWiFi(Server):
    def wait_until_ready(self):
        self.banner = self.says("Ctrl-C")
        self.owner_link = "http://127.0.0.1:8420" + re.search(r"/owner/\S+", self.banner)[0]
        return self

    def says(self, words):
        """All that it prints, up to the line that matches. sed reads no further than that."""
        command = ["timeout", "30", "sed", "--unbuffered", f"/{words}/q"]
        said = subprocess.run(command, stdin=self.process.stdout, capture_output=True).stdout
        assert re.search(words, said.decode()), (said.decode(), self.errors)
        return said.decode()

    def lasting_name(self):
        return re.search(r"crown-\w+\.local", self.says("lasting address"))[0]
