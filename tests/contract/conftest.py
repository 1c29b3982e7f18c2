import pytest

from companion.games.registry import GAMES
from tests.contract import toys


@pytest.fixture
def release(make_app, monkeypatch):
    """Starts the server again on the same data, as a release that has these games too."""

    def start(*games):
        for game in games:
            monkeypatch.setitem(GAMES, game.kind(), game)
        app = make_app()
        app.jinja_loader.searchpath.append(str(toys.TEMPLATES))
        return app

    return start
