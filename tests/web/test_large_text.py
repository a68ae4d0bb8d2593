from playwright.sync_api import expect

from tools.drivers.seeded_table import seat
from wishkey.link.key_view import key_view
from wishkey.table.seating import Kind


def test_the_lobby_switches_large_text_for_a_seat_with_a_key(app, open_page):
    table = app.room.table
    key, *_ = app.do(lambda: seat(table, [Kind.SIMULATED, Kind.SCREEN, Kind.BOT]))
    page = open_page(app.site.address)
    switch = page.get_by_role("button", name="Large text")
    expect(switch).to_have_accessible_name("Large text on the key for Maja")
    for is_large in (True, False):
        switch.click()
        expect(switch).to_have_attribute("aria-pressed", str(is_large).lower())
        assert app.do(lambda: key_view(table, key)).get("large", False) is is_large
