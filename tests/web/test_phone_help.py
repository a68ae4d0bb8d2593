"""What the laptop says while no phone has got through."""

import asyncio
from types import SimpleNamespace

import httpx
import pytest
from playwright.sync_api import expect

from tools.drivers.seeded_table import play_until, seat
from wishkey.table.seating import Kind
from wishkey.web.phones import site as module


def test_the_lobby_says_what_to_check_until_a_phone_reaches_the_site(app, open_page):
    app.do(lambda: seat(app.room.table, [Kind.SCREEN]))
    laptop = open_page(app.site.address)
    advice, switch = laptop.locator(".phone-help"), laptop.locator("#phones button")
    expect(advice).to_have_count(0)
    switch.click()
    for words in ("same Wi-Fi", "guest network", "VPN", f"port {app.site.phones.port} "):
        expect(advice).to_contain_text(words)
    open_page(f"http://{app.site.phones.addresses[0]}/")
    expect(advice).to_have_count(0)
    switch.click()
    expect(switch).not_to_be_checked()
    switch.click()
    expect(advice).to_be_visible()


@pytest.mark.parametrize(
    ("platform", "words"), [("win32", "choose Private"), ("darwin", "System Settings")]
)
def test_the_firewall_advice_is_for_this_system(app, client, phones, monkeypatch, platform, words):
    assert words not in client.get("/").text
    monkeypatch.setattr(module, "sys", SimpleNamespace(platform=platform))
    app.site.phones.system = module.Phones(app.room, 0).system
    assert words in client.get("/").text


def test_a_seat_opened_for_a_phone_in_a_game_gets_the_advice_too(app, client):
    app.do(lambda: seat(app.room.table, [Kind.SCREEN] * 3))
    app.do(lambda: play_until(app.room.table, "give"))
    client.post("/do/assign", json={"seat": app.room.table.seating.seats[0].id, "kind": "open"})
    assert "your phone open the page?" in client.get("/").text


@pytest.mark.parametrize(("visitor", "counts"), [("192.0.2.1", False), ("192.0.2.2", True)])
def test_trying_the_address_on_the_laptop_itself_proves_nothing(app, visitor, counts):
    async def visit():  # by calling the app: there is no socket
        transport = httpx.ASGITransport(app.site.phones.app(), client=(visitor, 5000))
        async with httpx.AsyncClient(transport=transport) as browser:
            (await browser.get("http://192.0.2.1:8766/")).raise_for_status()

    asyncio.run_coroutine_threadsafe(visit(), app.loop).result()
    assert app.site.phones.was_reached == counts


def test_a_laptop_with_no_network_says_so(app, client, monkeypatch):
    listen = module.listen
    monkeypatch.delenv("WISHKEY_LAN_ADDRESS")
    monkeypatch.setattr(module, "listen", lambda host, ports: listen("127.0.0.1", ports))
    monkeypatch.setattr(module, "lan_addresses", lambda worked: [])
    client.post("/do/phones", json={"on": True})
    assert "This laptop is not on a network" in client.get("/").text
