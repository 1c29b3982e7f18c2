from tests.live.crowding import check_that_a_flood_is_refused, check_that_all_phones_fit
from tests.support.tables import ApiTable
from tests.windows.wine import PYTHON, windows_path


def test_400_phones_fit(server):
    check_that_all_phones_fit(server, 400)


def test_a_flood_of_connections_is_refused(server):
    check_that_a_flood_is_refused(server, 500)


def test_it_answers_without_delay_and_prints(start_server):
    server = start_server(module="tests.live.probed_server")
    assert server.http.get("/print/tent.pdf").content.startswith(b"%PDF")
    assert server.process.stdout.readline() == "nodelay True\n"


def test_a_data_folder_on_a_network_path(wine, start_server):
    # Wine takes this folder for the share, and asks no network.
    (wine.prefix / "dosdevices/unc/attic/games").mkdir(parents=True)
    server = start_server(data=r"\\attic\games\100% #1")
    table = server.table("A B C").start("jester")
    state = table.state
    server.kill()
    assert ApiTable(server.start(), code=table.code).state == state
    assert "is on the network" in server.errors


def test_an_unwritable_data_folder_is_refused(wine, tmp_path):
    (tmp_path / "data").mkdir(mode=0o500)
    options = ["--host=127.0.0.1", f"--data={windows_path(tmp_path / 'data')}"]
    status, output = wine.run(PYTHON, "-m", "tests.windows.faithful_server", "owner-link", *options)
    assert (status, "Can't write to the data folder" in output) == (1, True), output
