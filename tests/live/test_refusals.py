"""What the server refuses before Flask has seen the request."""

import asyncio
import json
import socket
from contextlib import ExitStack
from http.client import HTTPResponse

import pytest

from companion.app import create_asgi_app
from companion.live.asgi import LARGE_BODIES_AT_ONCE
from companion.settings import LARGEST_BODY, MEGABYTE, Settings, load_secret, owner_key
from tests.support.server import Server, Stream

HTML, JSON = "text/html", "application/json"
SENDERS = [("/import", "", HTML), ("/api/imports", "", JSON), ("/import", "X-Tap: 1\n", JSON)]
# More than the system's buffers take, so the answer is written while this is still being sent.
FLOOD = "x" * 20 * MEGABYTE


def sent(server, request):
    connection = socket.create_connection(("127.0.0.1", server.port), timeout=30)
    connection.sendall(request.replace("\n", "\r\n").encode())
    return connection


def post(path, headers):
    return f"POST {path} HTTP/1.1\nHost: localhost\nAccept-Language: de\n{headers}"


def refusal(connection, words):
    with connection, HTTPResponse(connection) as answer:
        answer.begin()
        kind, text = answer.headers.get_content_type(), answer.read().decode()
    assert words in (json.loads(text)["error"] if kind == JSON else text)
    assert "set-cookie" not in answer.headers
    return answer.status, kind


def test_a_head_that_is_too_large(server):
    for path, tap, kind in SENDERS:
        connection = sent(server, post(path, f"{tap}Cookie: {FLOOD}\n\n"))
        assert refusal(connection, "64 KB. Lösch die Cookies") == (431, kind)
    assert server.errors == ""


def test_a_head_that_is_too_large_is_answered_in_its_turn(server):
    start = "GET /healthz HTTP/1.1\nHost: localhost\n"
    with sent(server, f"{start}\n{start}X: {'x' * 131_000}\n\n{start}\n") as connection:
        answers = b"".join(iter(lambda: connection.recv(65536), b"")).split(b"HTTP/1.1 ")
    assert [answer[:3] for answer in answers[1:]] == [b"200", b"431"]


def test_too_many_imports(server):
    with ExitStack() as stack:
        for _ in range(LARGE_BODIES_AT_ONCE):
            waiting = post("/api/imports", f"Expect: 100-continue\nContent-Length: {MEGABYTE}\n\n")
            upload = stack.enter_context(sent(server, waiting))
            assert upload.recv(99).startswith(b"HTTP/1.1 100")
            upload.sendall(b" " * (MEGABYTE - 1))
        for path, tap, kind in SENDERS:
            connection = sent(server, post(path, f"{tap}Content-Length: {len(FLOOD)}\n\n{FLOOD}"))
            assert refusal(connection, "mehrere Importe") == (429, kind)
    assert server.errors == ""


def test_a_closed_server_refuses_a_strangers_upload_unread(start_server):
    server = start_server("--closed")
    for path, tap, kind in SENDERS:
        for body in ("", FLOOD):
            connection = sent(server, post(path, f"{tap}Content-Length: {len(FLOOD)}\n\n{body}"))
            assert refusal(connection, "Auf diesem Server") == (403, kind)
    key = owner_key(load_secret(Settings(data=server.data)))
    sheet = "Round,A,B\n1,2,3" + "\n" * LARGEST_BODY
    as_owner = {"Authorization": f"Bearer {key}"}
    assert server.request("POST", "/api/imports", content=sheet, headers=as_owner)[0] == 201
    assert server.errors == ""


def test_too_many_streams(start_server):
    server = start_server("--streams=1")
    path = f"{server.table('A').page}/events"
    with Stream(server.http, path):
        answer = server.http.get(path, headers={"Accept-Language": "fr", "Accept": HTML})
    assert (answer.status_code, answer.headers["retry-after"]) == (429, "60")
    assert '<html lang="fr">' in answer.text and "Trop de téléphones" in answer.text


def test_a_slow_body_and_a_garbled_one(tmp_path):
    class Impatient(Server):
        module = "tests.support.impatient"

    with ExitStack() as stack:
        server = Impatient(tmp_path).start()
        stack.callback(server.kill)
        garbled = stack.enter_context(sent(server, post("/", "Transfer-Encoding: chunked\n\nz\n")))
        assert garbled.recv(99).startswith(b"HTTP/1.1 400")
        slow = [sent(server, post(path, f"{tap}Content-Length: 9\n\n")) for path, tap, _ in SENDERS]
        answers = [refusal(connection, "zu lange unterwegs") for connection in slow]
        assert answers == [(408, kind) for _, _, kind in SENDERS]
        assert server.errors == ""


def test_a_body_that_is_cut_off(app):
    headers = [(b"host", b"localhost"), (b"accept-language", b"es"), (b"content-length", b"9")]
    scope = {"type": "http", "method": "POST", "path": "/", "query_string": b""}
    scope |= {"http_version": "1.1", "headers": headers}
    answer = []

    async def receive():
        return {"type": "http.disconnect"}

    async def send(message):
        answer.append(message)

    asyncio.run(create_asgi_app(app)(scope, receive, send))
    assert answer[0]["status"] == 400
    assert '<html lang="es">' in (page := answer[1]["body"].decode()) and "se cortó" in page


def test_an_import_may_be_large_with_a_trailing_slash(server):
    export = server.http.get(f"{server.table('A').page}/export.json").content
    padded = {"content": export + b" " * LARGEST_BODY, "headers": {"Content-Type": JSON}}
    assert server.http.post("/api/imports/", **padded).status_code == 201


@pytest.mark.parametrize(
    ("path", "large"),
    [
        ("/import/", True),
        ("//import", True),
        ("/api/imports/", True),
        ("/import/x", False),
        ("/t/X/import", True),
        ("/api/tables/X/imports", True),
    ],
)
def test_extra_slashes_do_not_change_the_limit(settings, path, large):
    assert settings.body_limit(path) == (32 * MEGABYTE if large else LARGEST_BODY)
