import json
import shutil

import pytest

from companion.laptop.lasting_name import name_from
from tests.laptop.network import WiFi
from tests.support.browser import need_chromium

HERE = "http://127.0.0.1:8420"


@pytest.fixture
def wifi():
    wifi = WiFi()
    yield wifi
    wifi.close()


@pytest.fixture
def laptop(wifi):
    return wifi.join("10.9.0.2")


@pytest.fixture
def phone(wifi):
    return wifi.join("10.9.0.50")


def test_the_name_the_terminal_and_the_code_follow_a_new_address(wifi, laptop, phone, tmp_path):
    need_chromium()
    laptop.ip("link add docker0 type bridge", "address add 172.17.0.1/16 dev docker0")
    server = wifi.serve(laptop, tmp_path)
    assert "is at http://10.9.0.2:8420" in server.banner and "172.17" not in server.banner
    with laptop.begin("watch_the_code", HERE) as browser:
        name = server.lasting_name()
        assert phone.do("look_up", name) == ["10.9.0.2"]
        assert json.loads(browser.stdout.readline()).startswith("http://10.9.0.2:8420/t/")
        laptop.move_to("10.9.0.3")
        assert "█" in server.says("is at http:..10.9.0.3")
        assert server.lasting_name() == name
        assert phone.do("look_up", name) == ["10.9.0.3"]
        assert json.loads(browser.stdout.readline()).startswith("http://10.9.0.3:8420/t/")
    assert (server.stop(), server.errors) == (0, "")
    assert wifi.serve(laptop, tmp_path).lasting_name() == name


def test_two_servers_have_two_names_and_a_copy_takes_neither(wifi, laptop, phone, tmp_path):
    first = wifi.serve(laptop, tmp_path / "first")
    second = wifi.serve(wifi.join("10.9.0.4"), tmp_path / "second")
    names = first.lasting_name(), second.lasting_name()
    shutil.copytree(tmp_path / "first", tmp_path / "copy")
    copy = wifi.serve(wifi.join("10.9.0.5"), tmp_path / "copy")
    assert "10.9.0.2" in copy.says("already has the name")
    assert [phone.do("look_up", name) for name in names] == [["10.9.0.2"], ["10.9.0.4"]]


def test_a_server_on_loopback_announces_nothing(wifi, laptop, phone, tmp_path):
    server = wifi.serve(laptop, tmp_path / "own", host="127.0.0.1")
    # By the time that a later one has announced its name, the first would have.
    wifi.serve(phone, tmp_path / "later").lasting_name()
    assert phone.do("look_up", name_from((tmp_path / "own/secret.key").read_text())) == []
    assert "this computer only" in laptop.do("read", server.owner_link, f"{HERE}/connection")


@pytest.mark.parametrize(
    ("wakepy", "words"),
    [("WAKEPY_FAKE_SUCCESS", "stays awake"), ("WAKEPY_FORCE_FAILURE", "keep this computer awake")],
)
def test_the_owner_hears_of_a_phone_and_of_sleep(wifi, laptop, phone, tmp_path, wakepy, words):
    server = wifi.serve(laptop, tmp_path, wakepy=wakepy)
    check = ("read", server.owner_link, f"{HERE}/connection")
    before = laptop.do(*check)
    assert "No phone has got through" in before and words not in before
    with phone.begin("sit_at_a_table", "http://10.9.0.2:8420") as guest:
        assert "keep its lid open" in server.says(words)
        after = laptop.do(*check)
        guest.kill()
    assert "10.9.0.50" in after and words in after
