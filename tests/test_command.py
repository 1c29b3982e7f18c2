import re
import socket
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from types import SimpleNamespace

import httpx
import pytest
import zxingcpp
from PIL import Image

from companion import cli, network, options
from companion.store.database import DATABASE_FILE
from companion.store.presence import serving_from
from tests.support.tables import ApiTable


@pytest.fixture
def fails(capsys):
    """Run the command, and return the one line with which it gave up."""

    def run(*arguments):
        try:
            status = cli.main(["--host=127.0.0.1", "--no-browser", *map(str, arguments)])
        except SystemExit as stop:
            status = stop.code
        lines = capsys.readouterr().err.splitlines()
        assert (bool(status), len(lines)) == (True, 1), lines
        return lines[0]

    return run


def adapters(monkeypatch, **addresses):
    found = [
        SimpleNamespace(
            nice_name=name, ips=[SimpleNamespace(ip=ip), SimpleNamespace(ip=("::1", 0, 0))]
        )
        for name, ip in addresses.items()
    ]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: found)


def test_wifi_comes_before_other_interfaces(monkeypatch):
    adapters(monkeypatch, lo="127.0.0.1", usb0="10.8.0.2", wlan0="192.168.1.20")
    assert network.lan_addresses() == ["192.168.1.20", "10.8.0.2"]


def test_the_terminal_shows_the_address_and_its_qr_code(monkeypatch, settings):
    adapters(monkeypatch, wlan0="192.168.1.20")
    banner = cli.banner(replace(settings, host="0.0.0.0", secret="x" * 16))
    rows = [
        [255 * (block in lit) for block in line]
        for line in banner.splitlines()
        if "█" in line or "▀" in line
        for lit in ("█▀", "█▄")
    ]
    picture = Image.frombytes("L", (len(rows[0]), len(rows)), b"".join(map(bytes, rows)))
    (found,) = zxingcpp.read_barcodes(picture.resize((picture.width * 6, picture.height * 6), 0))
    assert found.text == "http://192.168.1.20:8420"
    assert f"is at {found.text}" in banner


def test_no_network_is_said_in_one_line(monkeypatch, settings):
    adapters(monkeypatch, lo="127.0.0.1")
    banner = cli.banner(replace(settings, host="0.0.0.0", secret="x" * 16))
    assert banner.splitlines()[0].startswith("No network found")
    assert banner.splitlines()[-1] == "Press Ctrl-C to stop."


def test_a_busy_port(fails, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "is in use" in fails("--port", taken.getsockname()[1], "--data", tmp_path)


def test_an_unwritable_data_folder(fails, tmp_path):
    (tmp_path / "file").touch()
    assert "Can't write to the data folder" in fails("--port=0", "--data", tmp_path / "file/data")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--port=99999"], "not a port"),
        (["--public-url=https://example.org/games"], "no path"),
        (["--trusted-proxies=everyone"], "not an address"),
        (["--database-url=mysql://x", "--port=0"], "postgresql://"),
        (["backup"], "takes a FILE"),
        (["backup", "{tmp}/copy"], "no database"),
        (["import", "{tmp}/missing.json"], "Can't read"),
        (["import", __file__, "--dates=dym"], "“dates” must be dmy, mdy or ymd"),
        (["--preview"], "only with import"),
    ],
)
def test_a_bad_argument(fails, tmp_path, arguments, cause):
    assert cause in fails(
        "--data", tmp_path, *(a.replace("{tmp}", str(tmp_path)) for a in arguments)
    )
    assert not (tmp_path / DATABASE_FILE).exists()


def test_options_come_from_the_environment_unless_given(monkeypatch):
    for name, value in {
        "PORT": "9000",
        "HOST": "::",
        "PUBLIC_URL": "Pi.local:9000/",
        "NO_BROWSER": "1",
    }.items():
        monkeypatch.setenv(f"COMPANION_{name}", value)
    chosen, settings = options.parse(["serve", "--host", "127.0.0.1"])
    assert (settings.port, settings.host, chosen.no_browser) == (9000, "127.0.0.1", True)
    assert settings.public_url == "http://pi.local:9000"


def test_the_printed_link_names_the_owner_across_restarts(server, capsys):
    server.table("Ada")
    link = re.search(r"http://\S+/owner/\w+", server.banner)[0]
    server.http.get(link)
    cookies = server.http.cookies
    server.kill()
    server.start()
    assert "Ada" in httpx.get(f"{server.url}/owner", cookies=cookies, trust_env=False).text
    cli.main(["owner-link", "--host=127.0.0.1", f"--port={server.port}", f"--data={server.data}"])
    assert capsys.readouterr().out.strip() == link


def test_backup_while_serving_and_restore(server, start_server, tmp_path):
    table = server.table("A B C").start("jester")
    state = table.state
    assert cli.main(["backup", str(tmp_path / "new" / DATABASE_FILE), f"--data={server.data}"]) == 0
    table.do("end")
    assert ApiTable(start_server(data=tmp_path / "new"), code=table.code).state == state


def test_import_while_serving(server, tmp_path, capsys):
    table = server.table("A B C").start("jester")
    (tmp_path / "x.json").write_bytes(server.http.get(f"{table.page}/export.json").content)
    assert cli.main(["import", str(tmp_path / "x.json"), f"--data={server.data}"]) == 0
    copy = ApiTable(server, code=re.search(r"Code: (\S+)", capsys.readouterr().out)[1])
    assert (copy.game, copy.state["code"] != table.code) == (table.game, True)


def test_only_a_server_that_still_runs_is_warned_of(start_server):
    def warnings():
        return first.errors.count(f"Another server is already using the data folder {first.data}")

    first = start_server()
    first.kill()
    first.start()
    assert first.errors == ""
    second = start_server()
    assert warnings() == 1
    first.kill()
    first.start()
    assert warnings() == 2
    first.kill()
    second.kill()
    start_server()
    assert warnings() == 2


def test_the_warning_of_another_server_is_not_quieted(server, monkeypatch, capsys):
    monkeypatch.setattr("companion.live.server.serve", lambda *arguments: arguments[-1]())
    quietly = ["--host=127.0.0.1", "--port=0", "--no-browser", "--quiet"]
    assert cli.main([*quietly, f"--data={server.data}"]) == 0
    printed = capsys.readouterr()
    assert (printed.out, printed.err.count("\n"), "--data" in printed.err) == ("", 1, True)


def test_of_servers_that_start_together_all_but_one_notice(tmp_path):
    def start(_):
        with serving_from(tmp_path) as in_use:
            all_started.wait()
            return in_use

    all_started = threading.Barrier(4)
    with ThreadPoolExecutor(4) as threads:
        assert sorted(threads.map(start, range(4))) == [False, True, True, True]


def test_a_folder_that_cannot_be_locked_is_still_served(start_server, tmp_path):
    (tmp_path / "data/serving.lock").mkdir(parents=True)
    assert start_server().errors == ""


def test_neither_a_first_nor_a_later_start_loads_alembic(settings):
    program = (
        "import sys, pathlib; from companion import cli; "
        "cli.create_app(cli.Settings(data=pathlib.Path(sys.argv[1]))); "
        "sys.exit('alembic' in sys.modules)"
    )
    for _ in range(2):
        assert subprocess.call([sys.executable, "-c", program, settings.data], timeout=60) == 0


def test_a_database_that_cannot_be_opened_is_not_called_damaged(fails, tmp_path):
    (tmp_path / DATABASE_FILE).mkdir()
    assert "Can't open the database" in fails("--port=0", "--data", tmp_path)
