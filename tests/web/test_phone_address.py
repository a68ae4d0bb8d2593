"""Which of the laptop's addresses the QR code has. Adapters are mocked, and sockets on loopback."""

import asyncio
from ipaddress import IPv4Interface

import httpx
import ifaddr
import pytest
import segno

from tools.drivers.seeded_table import seeded_table
from tools.drivers.served_app import served
from wishkey.web.phones import site
from wishkey.wireless.networks import lan_addresses


@pytest.fixture
def adapters(monkeypatch):
    def adapters(*named):
        found = [ifaddr.Adapter("lo", "lo", [ifaddr.IP(("fe80::1", 0, 2), 64, "lo")])]
        for name, address in [("lo", "127.0.0.1/8"), ("eth9", "169.254.3.4/16"), *named]:
            one = IPv4Interface(address)
            ips = [ifaddr.IP(str(one.ip), one.network.prefixlen, name)]
            found.append(ifaddr.Adapter(name, name, ips))
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)

    return adapters


@pytest.mark.parametrize(
    "real",
    [
        ("Intel(R) Wi-Fi 6 AX201 160MHz", "192.168.1.20/24"),
        ("en0", "172.20.10.2/28"),
        ("enp3s0", "10.0.0.7/24"),
        ("Realtek PCIe GbE Family Controller", "172.16.4.9/22"),
    ],
)
def test_the_real_network_comes_before_any_virtual_one(adapters, real):
    virtual = [
        ("VirtualBox Host-Only Ethernet Adapter", "192.168.56.1/24"),
        ("Hyper-V Virtual Ethernet Adapter", "192.168.208.5/20"),
        ("TAP-Windows Adapter V9", "10.8.0.6/24"),
        ("docker0", "172.17.0.1/16"),
        ("utun3", "10.9.0.2/24"),
        ("an unknown tunnel", "192.168.200.3/32"),
        ("an unknown host-only network", "192.168.99.1/24"),
    ]
    adapters(*virtual, real)
    first, *others = lan_addresses()
    assert (first, len(others)) == (real[1].split("/")[0], len(virtual))


@pytest.fixture
def two_networks(app, client, adapters, monkeypatch):
    listen = site.listen
    monkeypatch.delenv("WISHKEY_LAN_ADDRESS")
    monkeypatch.setattr(site, "listen", lambda host, ports: listen("127.0.0.1", ports))
    adapters(("wlan0", "192.0.2.5/24"), ("eth0", "198.51.100.5/24"))
    client.post("/do/phones", json={"on": True})
    return list(app.site.phones.addresses)


def visit(app, address, visitor="203.0.113.9"):
    async def visit():  # by calling the app: there is no socket
        transport = httpx.ASGITransport(app.site.phones.app(), client=(visitor, 5000))
        async with httpx.AsyncClient(transport=transport) as browser:
            (await browser.get(f"http://{address}/")).raise_for_status()

    asyncio.run_coroutine_threadsafe(visit(), app.loop).result()


def first_after_a_restart(app):
    with served(seeded_table(db=app.room.household.db)) as again:
        return again.site.phones.addresses[0].split(":")[0]


def test_a_click_on_another_address_puts_it_in_the_qr_code(app, client, two_networks):
    other, phones = two_networks[1], app.site.phones
    assert (
        f'''data-post="do/address" data-fields='{{"address": "{other}"}}''' in client.get("/").text
    )
    client.post("/do/address", json={"address": other})
    assert client.post("/do/address", json={"address": "203.0.113.1:80"}).status_code == 400
    link = segno.make(f"http://{other}/?code={phones.code}", micro=False)
    assert phones.qr_code == link.svg_data_uri(border=3, light="#fff", omitsize=True)
    assert phones.addresses == two_networks[::-1]


def test_the_network_that_a_phone_reached_comes_first_from_then_on(app, adapters, two_networks):
    visit(app, two_networks[1], visitor="198.51.100.5")  # the laptop itself proves nothing
    assert first_after_a_restart(app) == "192.0.2.5"
    visit(app, two_networks[1])
    assert app.site.phones.addresses[0] == two_networks[1]
    adapters(("wlan0", "192.0.2.5/24"), ("eth0", "198.51.100.77/24"))
    assert first_after_a_restart(app) == "198.51.100.77"


def test_a_phone_at_the_old_address_does_not_undo_a_click(app, client, two_networks):
    visit(app, two_networks[0])
    client.post("/do/address", json={"address": two_networks[1]})
    for address in two_networks[::-1]:
        visit(app, address)
    assert app.site.phones.addresses[0] == two_networks[1]
    assert first_after_a_restart(app) == "198.51.100.5"
