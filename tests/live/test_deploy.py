"""deploy/ without Docker: its commands and settings, run on loopback behind real Caddy."""

import json
import os
import re
import subprocess
import sys
import time
import tomllib
from contextlib import suppress
from types import SimpleNamespace

import httpx
import psutil
import pytest

from tests.support.browser import NAME
from tests.support.caddy import Caddy, free_port
from tests.support.machine import ROOT
from tests.support.server import Stream

DOCKERFILE = (ROOT / "deploy/Dockerfile").read_text("utf-8").replace("\\\n", "")
COMPOSE = (ROOT / "deploy/compose.yaml").read_text("utf-8")


def instructions(name):
    return re.findall(f"^{name} (.*)", DOCKERFILE, re.M)


def settings_of_the_container():
    image = dict(re.findall(r"(COMPANION_\w+)=(\S+)", instructions("ENV")[0]))
    filled_in = re.sub(r"\$\{\w+:-(\w+)\}", r"\1", re.sub(r"\$\{DOMAIN.*?\}", NAME, COMPOSE))
    return image | dict(re.findall(r"^ +(COMPANION_\w+): (.+)", filled_in, re.M))


def here(command):
    program, *arguments = command
    return [sys.executable, *{"python": [], "companion": ["-m", "companion"]}[program], *arguments]


def is_healthy(environment):
    check = json.loads(instructions("HEALTHCHECK")[0].partition(" CMD ")[2])
    return subprocess.run(here(check), env=environment, capture_output=True).returncode == 0


@pytest.fixture
def deployed(tmp_path):
    port, log = free_port(), tmp_path / "app.log"
    environment = {**os.environ, **settings_of_the_container()}
    environment["COMPANION_TRUSTED_PROXIES"] += ",127.0.0.1"
    environment.update(
        COMPANION_HOST="127.0.0.1", COMPANION_PORT=str(port), COMPANION_DATA=str(tmp_path / "data")
    )
    command = here(json.loads(instructions("CMD")[0]))
    caddy = Caddy(tmp_path, port).start()
    with log.open("wb") as output:
        app = subprocess.Popen(command, env=environment, stdout=output, stderr=output)

    def with_name(request):
        request.extensions["sni_hostname"] = NAME

    try:
        with httpx.Client(
            base_url=f"https://127.0.0.1:{caddy.port}",
            headers={"Host": NAME},
            event_hooks={"request": [with_name]},
            verify=caddy.trust(),
            trust_env=False,
            timeout=30,
        ) as client:
            while client.get("/healthz").status_code == 502:
                assert app.poll() is None, log.read_text("utf-8")
                time.sleep(0.1)
            yield SimpleNamespace(
                app=app, caddy=caddy, client=client, environment=environment, log=log
            )
    finally:
        caddy.stop()
        app.kill()
        app.wait()


def test_from_the_first_start_to_a_stop(deployed):
    client, environment = deployed.client, deployed.environment
    assert is_healthy(environment)
    sockets = psutil.Process(deployed.caddy.process.pid).net_connections()
    assert {each.laddr.ip for each in sockets} == {"127.0.0.1"}

    home = client.get("/")
    assert "; Secure" in home.headers["set-cookie"]
    assert "Start a table" not in home.text
    assert client.post("/api/tables", json={"players": []}).status_code == 403

    asking = re.search(r"docker compose exec companion (.*)", COMPOSE)[1].split()
    link = subprocess.check_output(here(asking), env=environment, text=True).strip()
    owners_page, key = link.removeprefix(f"https://{NAME}"), link.rpartition("/")[2]
    assert "Start a table" in client.get(owners_page, follow_redirects=True).text
    as_owner = {"Authorization": f"Bearer {key}"}
    code = client.post("/api/tables", json={"players": ["A"]}, headers=as_owner).json()["code"]

    events = f"/t/{code}/events"
    with Stream(client, events) as left_early:
        assert left_early.next()["id"] == "0"
    with Stream(client, events) as stream:
        assert stream.next()["id"] == "0"
        action = {"type": "add_player", "id": "1", "name": "B"}
        client.post(f"/api/tables/{code}/actions", json=action)
        assert stream.next()["id"] == "1"
        deployed.app.kill()
        with suppress(httpx.TransportError):
            while stream.next():
                pass

    assert not is_healthy(environment)
    errors_before = deployed.caddy.log.count("http.log.error")
    for path in (owners_page, events):
        assert client.get(path, headers={"Referer": link, **as_owner}).status_code == 502
    while deployed.caddy.log.count("http.log.error") < errors_before + 2:
        time.sleep(0.02)
    assert key not in deployed.caddy.log
    assert code not in deployed.caddy.log
    assert deployed.log.read_text("utf-8") == ""


def test_the_image_is_given_all_that_the_package_is_built_from_and_no_more():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
    needed = {"pyproject.toml", "constraints.txt", "LICENSE", project["project"]["readme"]}
    needed |= {*project["tool"]["hatch"]["build"]["targets"]["wheel"]["only-include"]}
    copies = [line.split() for line in instructions("COPY") if not line.startswith("--from")]
    assert {source for copy in copies for source in copy[:-1]} == needed
    assert set(re.findall("^!(.*)", (ROOT / ".dockerignore").read_text("utf-8"), re.M)) == needed


def test_the_three_files_agree():
    settings = settings_of_the_container()
    caddyfile = (ROOT / "deploy/Caddyfile").read_text("utf-8")
    assert f"reverse_proxy companion:{settings['COMPANION_PORT']} " in caddyfile
    assert f"- data:{settings['COMPANION_DATA']}\n" in COMPOSE
    (user,) = instructions("USER")
    assert int(user) > 0
    assert f"useradd --uid {user} " in DOCKERFILE
    # It believes forwarded headers from any private address, so only Caddy may be published.
    assert "ports:" not in COMPOSE.partition("\n  caddy:")[0]
