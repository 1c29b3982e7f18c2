import io
import random
import re

import pytest
from PIL import Image

from companion.store.feed import board_event
from companion.store.room import Room
from companion.web.rendering import boards
from companion.web.rendering.table_view import Viewer
from tests.support.chance import onward
from tests.support.tables import Evening


@pytest.mark.parametrize("language", ["en", "de"])
def test_a_live_update_for_five_stays_under_8_kb(app, language):
    rng, evening = random.Random(1), Evening(" ".join(letter * 30 for letter in "ABCDE"))
    drawer = boards.Drawer(app)
    for _ in range(400):
        room = Room(1, 0, "7K2MQ9XD", "", "", None, False, {}, evening.table)
        for viewer in (Viewer(language, 1), Viewer(language, introduced=False)):
            board = drawer.board(room, viewer, boards.BoardChoice("table"))
            assert len(board_event(room, board)) <= 8000
        evening.attempt(onward(evening.state, rng, hands=6))
    assert evening.table.game_number > 6


def test_the_manifest_names_icons_that_exist(app):
    client = app.test_client()
    path = re.search(r'rel="manifest" href="([^"]+)"', client.get("/").text)[1]
    icons = client.get(path).json["icons"]
    assert [icon["sizes"] for icon in icons] == ["192x192", "512x512"]
    for icon in icons:
        picture = Image.open(
            io.BytesIO(client.get(f"{path.rpartition('/')[0]}/{icon['src']}").data)
        )
        assert "{}x{}".format(*picture.size) == icon["sizes"]
