"""A relative on the family's VPN: the invitation, and a slow line that breaks."""

import pytest
from playwright.sync_api import expect

from tests.running import eventually
from tools.drivers.page_player import answer, click, open_options
from tools.drivers.proxy import proxy_to
from tools.drivers.seeded_table import seat
from wishkey.engine.setup import Rules
from wishkey.table.playing import prompt_of
from wishkey.table.seating import Kind
from wishkey.web.phones import site


def test_the_host_picks_the_vpns_address_and_copies_an_invitation(
    app, phones, open_page, monkeypatch
):
    monkeypatch.delenv("WISHKEY_LAN_ADDRESS")  # the site already listens, on loopback alone
    monkeypatch.setattr(site, "lan_addresses", lambda first: ["127.0.0.1", "127.0.0.2"])
    monkeypatch.setattr(site, "vpn_addresses", lambda: ["127.0.0.2"])
    door = app.site.phones
    page = open_page(app.site.address, permissions=["clipboard-read", "clipboard-write"])
    open_options(page)
    page.locator("#far summary").click()
    click(page, "Look for addresses")
    click(page, f"127.0.0.2:{door.port} (VPN)")
    page.locator("#far [data-copies]").click()
    expect(page.locator("#toast")).to_contain_text("Copied")
    invitation = page.evaluate("navigator.clipboard.readText()")
    assert f" http://127.0.0.2:{door.port}/?code={door.code} " in invitation
    assert door.addresses[0] == f"127.0.0.1:{door.port}"  # the QR code is still for home
    click(page, f"127.0.0.2:{door.port} (VPN)")
    expect(page.locator("[data-copies]")).to_have_count(0)


@pytest.mark.slow
def test_a_phone_plays_a_whole_game_over_a_slow_line_that_breaks(app, client, phones, open_page):
    table, turns = app.room.table, []
    app.do(lambda: seat(table, [Kind.BOT] * 2, Rules(rounds=1, favourites=True)))
    with proxy_to(str(phones.base_url), round_trip_s=0.3) as line:
        phone = open_page(f"{line.address}?code={app.site.phones.code}")
        phone.fill("[name=name]", "Grandma")
        phone.locator("button.big").click()
        phone.wait_for_selector("#seated")
        phone.wait_for_load_state()
        holder = table.seating.seats[-1].holder

        def break_at_every_third_turn():
            """The phone then gets neither the answer to its move nor the next drawing."""
            if (turn := prompt_of(table, holder).turn) not in turns:
                turns.append(turn)
                if len(turns) % 3 == 0:
                    line.drop()

        table.on_change.append(break_at_every_third_turn)
        eventually(lambda: client.post("/do/start", json={}).is_success)
        while not table.view.winners:
            eventually(lambda: answer(phone))
        expect(phone.locator("#ending")).to_be_attached()
    assert len(turns) >= 6
    assert table.seating.seats[-1].holder == holder
