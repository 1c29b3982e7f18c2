"""Phones on bare sockets, light enough that a thousand leave the processor to the server."""

import asyncio
import gzip
import json
import random
import re
import time
from itertools import count
from urllib.parse import urlencode

from tests.support.chance import onward
from tests.support.tables import Evening

NAMES = "Ada Ben Cleo Dev Esme"
GAMES = ("court", "jester")
_PARTIES = count(1)


class Connection:
    """One kept-alive connection, with one phone's cookie."""

    def __init__(self, port):
        self.port, self.cookie, self.token, self._streams = port, "", "", None
        self.sent_at, self._free = 0.0, asyncio.Lock()

    def head(self, method, path, *headers):
        lines = [f"{method} {path} HTTP/1.1", f"Host: 127.0.0.1:{self.port}", *headers]
        lines += ["Accept-Language: en-GB,en;q=0.9", "Accept-Encoding: gzip, deflate"]
        lines += [f"Cookie: {self.cookie}"] if self.cookie else []
        return "\r\n".join([*lines, "", ""]).encode()

    async def request(self, method, path, body=b"", *headers):
        async with self._free:
            return await self._exchange(method, path, body, *headers)

    async def _exchange(self, method, path, body, *headers):
        if self._streams is None or self._streams[0].at_eof():
            self._streams = await asyncio.open_connection("127.0.0.1", self.port)
        reader, writer = self._streams
        request = self.head(method, path, f"Content-Length: {len(body)}", *headers) + body
        self.sent_at = time.perf_counter()
        writer.write(request)
        head = (await reader.readuntil(b"\r\n\r\n")).decode()
        content = await reader.readexactly(int(re.search(r"content-length: (\d+)", head)[1]))
        assert int(head[9:12]) < 400, content
        if cookie := re.search(r"set-cookie: ([^;]+)", head):
            self.cookie = cookie[1]
        return gzip.decompress(content) if "content-encoding: gzip" in head else content

    async def send_json(self, path, value):
        body = json.dumps(value).encode()
        return await self.request("POST", path, body, "Content-Type: application/json")

    async def open_page(self, path):
        page = (await self.request("GET", path)).decode()
        self.token = re.search(r'name="csrf_token" value="([^"]+)"', page)[1]

    async def tap(self, path, do, seen):
        """As the page's script sends it."""
        body = urlencode({"do": do, "seen": seen, "csrf_token": self.token}).encode()
        headers = ("Content-Type: application/x-www-form-urlencoded", "X-Tap: 1")
        return await self.request(
            "POST", path, body, *headers, f"Origin: http://127.0.0.1:{self.port}"
        )

    def close(self):
        if self._streams:
            self._streams[1].close()
        self._streams = None


class Listener(asyncio.Protocol):
    """Notes when each whole board arrives, and how large it is."""

    def __init__(self, request):
        self.arrivals, self.sizes, self.status = {}, [], None
        self.out_of_order = 0
        self.version, self.changed, self.lost = -1, asyncio.Event(), False
        self._request, self._buffer = request, b""

    def connection_made(self, transport):
        self.transport = transport
        transport.write(self._request)

    def connection_lost(self, error):
        self.lost = True
        self.changed.set()

    def data_received(self, data):
        self.status = self.status or int(data[9:12])
        *events, self._buffer = (self._buffer + data).split(b"\n\n")
        for event in events:
            if board := re.search(rb"event: board\nid: (\d+)", event):
                self.out_of_order += int(board[1]) < self.version
                self.version = int(board[1])
                self.arrivals.setdefault(self.version, time.perf_counter())
                self.sizes.append(len(event) - board.start() + 2)
        self.changed.set()

    async def reach(self, version):
        """When it had this version or a later one."""
        async with asyncio.timeout(60):
            while self.version < version:
                assert self.status in (None, 200) and not self.lost, f"refused: {self.status}"
                self.changed.clear()
                await self.changed.wait()
        return min(at for seen, at in self.arrivals.items() if seen >= version)


async def listen(phone, path):
    listener = Listener(phone.head("GET", path))
    await asyncio.get_running_loop().create_connection(lambda: listener, "127.0.0.1", phone.port)
    return listener


def script(seed, length, kinds=GAMES):
    """Actions that play whole games, worked out beforehand so that choosing costs no time."""
    rng, evening, actions = random.Random(seed), Evening(NAMES), []
    while len(actions) < length:
        action = onward(evening.state, rng, kinds)
        if evening.attempt(action):
            actions.append(action)
    return actions


def written(action):
    fields = {**action, **{f"rule.{k}": v for k, v in action.get("rules", {}).items()}}
    return ";".join(f"{name}={value}" for name, value in fields.items() if name != "rules")


class Party:
    """A table of five, each with a phone that knows who it is and a stream."""

    view = "table"

    def __init__(self, port, actions, phones=5):
        self.phones = [Connection(port) for _ in range(phones)]
        self.actions, self.version, self.listeners = actions, 0, []
        self._played, self._in_turn, self._queenly = 0, asyncio.Lock(), False

    async def gather(self):
        # Names of its own, so that no table profits from what was drawn for another.
        number = next(_PARTIES)
        names = [f"{name} {number}" for name in NAMES.split()]
        created = await self.phones[0].send_json("/api/tables", {"players": names})
        return await self.sit_down(json.loads(created))

    async def sit_down(self, state):
        self.code, self.version = state["code"], state["version"]
        self.page = f"/t/{self.code}"
        for player, phone in enumerate(self.phones, 1):
            await phone.open_page(self.page)
            await phone.tap(self.page, f"type=i_am;player={player}", "0")
        await self.connect()
        return self

    @property
    def events(self):
        return f"{self.page}/events?view={self.view}"

    async def connect(self):
        self.listeners = [await listen(phone, self.events) for phone in self.phones]
        await self.all_current()

    async def all_current(self, version=None):
        version = self.version if version is None else version
        return max([await listener.reach(version) for listener in self.listeners])

    async def send(self, phone, action):
        """Gives the table's version after it."""
        path = self.page if self.view == "table" else f"{self.page}/{self.view}"
        return json.loads(await phone.tap(path, written(action), self.version))["version"]

    async def tap(self):
        """Seconds from sending the next action to the last phone having its board, or a later one.

        The game's next action waits for this one's answer, but not for the phones.
        """
        async with self._in_turn:
            action = self.actions[self._played]
            self._played += 1
            sent_at, version = await self._answered(self._played, action)
        return await self.all_current(version) - sent_at

    async def interrupt(self):
        """Like `tap`, for an action from another phone that fits at any moment."""
        self._queenly = not self._queenly
        action = {"type": "style", "player": 1, "queenly": self._queenly}
        sent_at, version = await self._answered(self._played + 3, action)
        return await self.all_current(version) - sent_at

    async def _answered(self, sender, action):
        phone = self.phones[sender % len(self.phones)]
        version = await self.send(phone, action)
        self.version = max(self.version, version)
        return phone.sent_at, version

    def hang_up(self):
        for listener in self.listeners:
            listener.transport.close()
        for phone in self.phones:
            phone.close()


class ScriptedParty(Party):
    """The same table, played through the JSON route."""

    async def send(self, phone, action):
        path = f"/api/tables/{self.code}/actions"
        answer = await phone.send_json(path, {"id": f"tap {self.version}", **action})
        return int(re.search(rb'"version":(\d+)', answer)[1])
