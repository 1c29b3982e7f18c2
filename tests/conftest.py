import os
from dataclasses import replace

import pytest
from hypothesis import HealthCheck
from hypothesis import settings as hypothesis_settings
from jinja2 import FileSystemBytecodeCache

from companion.app import close, create_app
from companion.settings import Settings
from companion.web.site import site_of
from tests.support import postgres
from tests.support.machine import lacking
from tests.support.server import Server

hypothesis_settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=HealthCheck
)
hypothesis_settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def no_outside_options(monkeypatch):
    for name in os.environ:
        if name.startswith("COMPANION_"):
            monkeypatch.delenv(name)


@pytest.fixture(scope="session")
def postgres_server():
    if named := os.environ.get("TEST_POSTGRES_URL"):
        yield named
        return
    if not postgres.programs():
        lacking("PostgreSQL is not installed, and TEST_POSTGRES_URL names no server")
    with postgres.temporary_server(synced=False) as server:
        yield server


@pytest.fixture
def postgres_url(postgres_server):
    with postgres.empty_database(postgres_server) as url:
        yield url


@pytest.fixture
def database_url():
    """SQLite. Modules that import `on_both_databases` run on PostgreSQL as well."""


@pytest.fixture
def settings(tmp_path, database_url):
    return Settings(host="127.0.0.1", data=tmp_path / "data", database_url=database_url)


@pytest.fixture(scope="session")
def compiled_templates(tmp_path_factory):
    """Compiling them afresh for each application would take most of a test's time."""
    return FileSystemBytecodeCache(str(tmp_path_factory.mktemp("templates")))


@pytest.fixture
def make_app(settings, compiled_templates):
    made = []

    def make(**changes):
        made.append(create_app(replace(settings, **changes)))
        made[-1].jinja_env.bytecode_cache = compiled_templates
        return made[-1]

    yield make
    for app in made:
        close(app)


@pytest.fixture
def app(make_app):
    return make_app()


@pytest.fixture
def rooms(app):
    return site_of(app).rooms


@pytest.fixture
def start_server(tmp_path):
    started = []

    def start(*options, data=tmp_path / "data"):
        started.append(Server(data, *options))
        return started[-1].start()

    yield start
    for server in started:
        server.kill()


@pytest.fixture
def server(start_server):
    return start_server()
