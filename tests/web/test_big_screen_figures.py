"""What the big screen says. tests/browser checks that it is in view."""

import html
import re

import pytest

from companion.web.rendering.names import short_names
from tests.support.big_screen import GUESTS, LONG_NAMES, every_scene
from tests.support.phone import Phone, words
from tests.support.tables import ApiTable


def watch_path(phone, table):
    return phone.request("GET", f"{table.api}/access", headers=table.as_host)[1]["watch"]


def test_the_longest_reign_is_shown_to_outrank_more_wins(app):
    phone = Phone(app)
    table = ApiTable(phone, "Ada Ben Cleo").court()
    for order in ("Ben Ada", "Ada Ben", "Ada Ben", "Ben Ada", "Cleo Ada", "Ben Ada"):
        table.hand(order)
    table.do("end")
    assert (
        "1 Ada King 2 Longest reign 2 Wins 2 Ben 1 Longest reign 3 Wins 3 Cleo 1 Longest reign 1"
        in phone.reads(watch_path(phone, table))
    )


@pytest.mark.parametrize("wins", ["lowest", "highest"])
def test_it_says_when_the_lowest_total_wins(app, wins):
    phone = Phone(app)
    table = ApiTable(phone, "Ada Ben").start("scorepad", wins=wins)
    table.round("Ada -40, Ben 3")
    said = phone.reads(watch_path(phone, table))
    assert ("The lowest wins" in said, "Ada −40" in said) == (wins == "lowest", True)


def test_no_scene_of_the_watch_link_holds_the_code_and_names_stay_text(app):
    phone = Phone(app)
    table = ApiTable(phone, "<u>Ada</u>", "Ben", "Cleo", "Dev")
    watch = watch_path(phone, table)
    for scene, _ in every_scene(table):
        for answer in (phone.get(watch), phone.get(f"{watch}/events")):
            assert "<u>Ada</u>" in words(answer), scene
            assert not re.search(f"<u>|{table.code[:4]}-?{table.code[4:]}", answer.text), scene


def test_only_real_hats_are_served(app):
    client = app.test_client()
    assert client.get("/tv/hats/ghost_king.svg").mimetype == "image/svg+xml"
    assert client.get("/tv/hats/wizard.svg").status_code == 404


@pytest.mark.parametrize(
    "names", [GUESTS, LONG_NAMES, [f"Alexandra {c} von Humboldt" for c in "ABC"]]
)
def test_no_two_labels_are_alike(names):
    labels = short_names(dict(enumerate(names, 1)), 11).values()
    assert len(set(labels)) == len(names)
    assert max(map(len, labels)) <= 11


def test_the_chart_has_each_players_colour_and_own_label(app):
    phone = Phone(app)
    table = ApiTable(phone, "Christopher A.", "Christopher B.").start("scorepad")
    for player in (1, 2):
        table.do("score", round=1, player=player, points=player)
    page = html.unescape(phone.get(watch_path(phone, table)).text)
    lines = re.findall(r'<g class="(\w+) (dash-\d)">.*?<text[^>]*>(.*?)</text>', page)
    colours, dashes, labels = zip(*lines, strict=True)
    assert (len(set(colours)), len(set(dashes)), labels) == (2, 2, ("Christo…A.", "Christo…B."))
