import pytest

from tests.windows.wine import WineServer, booted


@pytest.fixture(scope="session")
def wine(tmp_path_factory):
    with booted(tmp_path_factory.mktemp("wine")) as wine:
        yield wine


@pytest.fixture
def start_server(wine, tmp_path):
    started = []

    def start(**options):
        started.append(WineServer(wine, tmp_path / "data", **options))
        return started[-1].start()

    yield start
    for server in started:
        server.kill()
