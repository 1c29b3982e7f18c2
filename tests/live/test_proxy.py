import re
import socket
import ssl
import subprocess
import time

import httpx
import pytest

from tests.support.machine import ROOT, program
from tests.support.server import Stream

NAME = "games.example.org"


@pytest.fixture
def through_nginx(start_server, tmp_path):
    """A client of real nginx, set up as the docs say, but on loopback."""
    nginx, openssl = program("nginx"), program("openssl")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    server = start_server(f"--public-url=https://{NAME}", "--trusted-proxies=127.0.0.1")
    certificate, key = tmp_path / "fullchain.pem", tmp_path / "privkey.pem"
    request = "req -x509 -newkey rsa:2048 -nodes -subj /CN=x -addext subjectAltName=IP:127.0.0.1"
    files = ["-keyout", key, "-out", certificate]
    subprocess.run([openssl, *request.split(), *files], check=True, capture_output=True)
    docs = (ROOT / "docs/public-server.md").read_text("utf-8")
    site = re.search(r"```nginx\n(.*?)```", docs, re.S)[1]
    site = site.replace("listen 443", f"listen 127.0.0.1:{port}").replace(
        ":8420", f":{server.port}"
    )
    site = site.replace(f"/etc/letsencrypt/live/{NAME}", str(tmp_path))
    folders = "".join(
        f"{kind}_temp_path {tmp_path};"
        for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    config = tmp_path / "nginx.conf"
    alone = f"daemon off; master_process off; pid {tmp_path}/pid;"
    config.write_text(f"{alone} events {{}} http {{ {folders} {site} }}")
    trust = ssl.create_default_context(cafile=certificate)
    options = {"verify": trust, "trust_env": False, "headers": {"Host": NAME}}
    with (
        subprocess.Popen([nginx, "-e", "stderr", "-c", config]) as process,
        httpx.Client(base_url=f"https://127.0.0.1:{port}", **options) as client,
    ):
        while not (tmp_path / "pid").exists():
            assert process.poll() is None, "nginx did not start"
            time.sleep(0.02)
        yield server, client
        process.kill()


def test_behind_https_cookies_are_secure_and_streams_unbuffered(through_nginx):
    server, client = through_nginx
    home = client.get("/")
    assert "; Secure" in home.headers["set-cookie"]
    token = re.search(r'name="csrf_token" value="([^"]+)"', home.text)[1]
    form = {
        "data": {"csrf_token": token, "names": "A, B"},
        "headers": {"Origin": f"https://{NAME}"},
    }
    page = client.post("/", **form).headers["location"]
    assert f"https://{NAME}/watch/" in client.get(f"{page}/invite").text
    with Stream(client, f"{page}/events") as events:
        assert events.next()["id"] == "0"
        action = {"type": "add_player", "id": "1", "name": "C"}
        client.post(f"/api/tables/{page[3:]}/actions", json=action)
        assert events.next()["id"] == "1"
    assert server.errors == ""


@pytest.mark.parametrize("trusted", [False, True])
def test_forwarded_headers_count_only_from_a_configured_proxy(start_server, trusted):
    server = start_server("--new-tables-per-minute=1", *["--trusted-proxies=127.0.0.1"] * trusted)
    cookie = server.http.get("/", headers={"X-Forwarded-Proto": "https"}).headers["set-cookie"]
    statuses = [
        server.request(
            "POST", "/api/tables", json={"players": []}, headers={"X-Forwarded-For": ip}
        )[0]
        for ip in ("203.0.113.1", "203.0.113.2")
    ]
    assert ("Secure" in cookie, statuses) == (trusted, [201, 201 if trusted else 429])
