"""Nothing here opens a socket: the interfaces are made up."""

import sys
from types import SimpleNamespace

import pytest

from companion import network
from companion.laptop.awake import LINGER_SECONDS, Wakefulness
from companion.laptop.lasting_name import Announcement
from companion.laptop.status import LaptopStatus
from companion.settings import owner_key
from companion.web.site import site_of
from tests.printing.paper import pages
from tests.support.phone import Phone, words

NAME = "crown-b2c3.local"


@pytest.fixture
def interfaces(monkeypatch):
    found = {}

    def adapters():
        return [
            SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip)])
            for name, ip in found.items()
        ]

    monkeypatch.setattr("ifaddr.get_adapters", adapters)
    return found


@pytest.mark.parametrize(
    ("name", "address", "is_offered"),
    [
        ("en0", "192.168.1.20", True),
        ("en0", "192.0.0.2", False),
        ("eth0", "169.254.3.3", False),
        ("docker0", "172.17.0.1", False),
        ("utun3", "10.8.0.2", False),
        ("Hyper-V Virtual Ethernet Adapter", "172.20.0.1", False),
        ("Microsoft Wi-Fi Direct Virtual Adapter #2", "192.168.137.1", True),
    ],
)
def test_only_addresses_that_phones_can_reach_are_offered(interfaces, name, address, is_offered):
    interfaces[name] = address
    assert network.lan_addresses() == [address] * is_offered


def test_the_tent_has_the_name_and_screens_have_the_address(interfaces, make_app):
    interfaces["wlan0"] = "192.168.1.20"
    app = make_app(host="0.0.0.0")
    site_of(app).laptop.lasting_name = NAME
    phone = Phone(app)
    table = phone.start_table("A B")
    (tent,) = pages(phone.get(f"{table.page}/print/tent.pdf").data)
    assert {code.text for code in tent.codes()} == {f"http://{NAME}:8420{table.page}"}
    assert "Scan the code on the host’s screen" in tent.text
    by_address = f"{table.page}/print/tent.pdf?address=http://192.168.1.20:8420"
    assert "host’s screen" not in pages(phone.get(by_address).data)[0].text
    invitation = words(phone.get(f"{table.page}/invite", base_url=f"http://{NAME}:8420"))
    assert "open http://192.168.1.20:8420 and" in invitation


def test_the_code_that_carries_the_hosts_role_follows_the_address(interfaces, make_app):
    interfaces["wlan0"] = "192.168.1.20"
    phone = Phone(make_app(host="0.0.0.0"))
    link = phone.post(f"{phone.start_table('A B').page}/host/carry").location
    assert '<address-watch data-shown="http://192.168.1.20:8420"' in phone.get(link).text


def owners_page(app, address="127.0.0.1"):
    owner = Phone(app, address)
    owner.get(f"/owner/{owner_key(app.secret_key)}")
    return owner.reads("/connection")


def visit(app, address, path="/", **headers):
    app.test_client().get(path, environ_base={"REMOTE_ADDR": address}, headers=headers)


def test_no_browser_of_the_owner_and_no_health_check_passes_for_a_phone(interfaces, make_app):
    interfaces["wlan0"] = "192.168.1.20"
    app = make_app(host="0.0.0.0")
    for address in ("127.0.0.1", "::1", "192.168.1.20", "::ffff:192.168.1.20"):
        visit(app, address)
    visit(app, "127.0.0.1", **{"X-Forwarded-For": "192.168.1.20"})
    visit(app, "192.168.1.1", "/healthz")
    assert "No phone has got through" in owners_page(app, "172.17.0.1")


def test_a_phone_counts_behind_a_proxy_and_beside_the_computer_in_ipv6(interfaces, make_app):
    interfaces["wlan0"] = ("fd00::20", 0, 0)
    app = make_app(public_url="https://games.test")
    visit(app, "127.0.0.1", **{"X-Forwarded-For": "192.168.1.50", "User-Agent": "iPhone"})
    visit(app, "fd00::51", **{"X-Forwarded-For": "192.168.1.99"})
    page = owners_page(app)
    assert "iPhone · 192.168.1.50" in page and "fd00::51" in page and "1.99" not in page
    assert "with http, not https" not in page


def test_a_phone_beside_the_computer_in_ipv6_is_a_reason_to_stay_awake(interfaces):
    interfaces.update(wlan0=("fd00::20", 0, 0), eth0="192.168.1.20")
    assert network.client_key("fd00::51") not in network.own_clients()
    assert set(map(network.client_key, ["::1", "192.168.1.20"])) <= network.own_clients()


def test_the_computer_may_sleep_a_while_after_the_last_phone(monkeypatch):
    import wakepy

    monkeypatch.setenv("WAKEPY_FAKE_SUCCESS", "1")
    said, held = [], []
    wakefulness = Wakefulness(LaptopStatus(), said.append)
    for now, has_phones in ((1, False), (2, True), (LINGER_SECONDS, False), (9999, False)):
        wakefulness.update(now, has_phones=has_phones)
        held.append(wakepy.modecount())
    assert (held, len(said)) == ([0, 1, 1, 0], 1)


def test_a_library_that_fails_is_only_told_of(monkeypatch):
    monkeypatch.setitem(sys.modules, "wakepy", None)
    monkeypatch.setitem(sys.modules, "zeroconf", None)
    status, said = LaptopStatus(), []
    Wakefulness(status, said.append).update(0, has_phones=True)
    Announcement(NAME, 8420, status, said.append).move_to(["127.0.0.1"])
    assert (status.stays_awake, status.lasting_name) == (False, None)
    assert "can't keep" in said[0] and "can't announce" in said[1]
