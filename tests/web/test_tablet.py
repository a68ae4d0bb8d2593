"""One tablet that a table shares."""

import pytest
from playwright.sync_api import expect

from tests.running import eventually
from tools.drivers.classroom import fill
from tools.drivers.layout import faults
from tools.drivers.page_player import answer
from tools.drivers.seeded_table import play_until
from wishkey.room import Room


@pytest.fixture
def watching(app, phones):
    """The watching page of two tables, with a phone at each."""
    app.room.is_present = lambda holder: True
    app.do(lambda: fill(app.room, 2, 2))
    return phones.post("/watch", json={"code": app.site.phones.code}).json()["go"]


def share(phones, watching):
    return phones.post(f"{watching}/table/2/share", json={}).json()


@pytest.mark.slow
def test_a_tablets_seats_are_covered_between_turns(app, phones, watching, open_page):
    page, table = open_page(str(phones.base_url.join(watching))), app.room.tables.all[1]
    page.locator("#tile-2 > button").click()
    for count in (1, 2):
        page.locator('[data-post="do/add"]').click()
        expect(page.locator("#seats input")).to_have_count(count)
    app.do(lambda: play_until(table, "give"))
    page.wait_for_selector('.private[data-secret="give"]', state="attached")
    assert [wish for wish in table.seat_view(1).hand if wish.text in page.content()] == []
    assert page.locator("iframe").count() == 0
    page.locator("#covers button").first.click()
    frame = page.wait_for_selector("iframe").content_frame()
    expect(frame.locator(".choose")).to_contain_text(table.seat_view(1).hand[0].text)
    answer(frame)
    expect(page.locator("iframe")).to_have_count(0)
    assert table.view.waiting_for == (0, 2)


def test_a_tablets_token_opens_nothing_but_its_own_seats(app, client, phones, watching):
    tablet, table = share(phones, watching)["go"], app.room.tables.all[1]
    phones.post(f"{tablet}do/add", json={}).raise_for_status()
    token, (phone, own), elsewhere = table.seating.tablet, table.seating.seats, app.room.table
    assert phones.get(f"/seat/{token}").headers["location"] == "/"
    assert phones.get(f"/watch/{token}").headers["location"] == "/watch"
    assert not client.get(f"/seat/{own.holder.id}").is_success
    before = table.seating, elsewhere.seating
    for seat in (phone, elsewhere.seating.seats[0]):
        for action in ("remove", "rename", "blank", "assign", "keep_out", "tables", "quit"):
            fields = {"seat": seat.id, "name": "X", "text": "X", "kind": "screen", "count": 1}
            assert "refused" in phones.post(f"{tablet}do/{action}", json=fields).json()
    assert (table.seating, elsewhere.seating) == before
    app.do(lambda: play_until(table, "give"))
    page = phones.get(tablet).text
    secrets = own.holder.id, phone.holder.id, app.site.phones.code
    assert [one for one in secrets if one in page] == [own.holder.id]


def test_a_tablet_is_replaced_only_at_the_laptops_word_and_then_opens_nothing(
    app, client, phones, watching
):
    old, table = share(phones, watching)["go"], app.room.tables.all[1]
    phones.post(f"{old}do/add", json={}).raise_for_status()
    app.do(lambda: play_until(table, "give"))
    was = table.seating.seats[1]
    assert share(phones, watching)["refused"] == "has_tablet"
    client.post("/table/2/do/unlink", json={}).raise_for_status()
    new, now = share(phones, watching)["go"], table.seating.seats[1]
    assert now.id == was.id and now.holder.id in phones.get(new).text
    assert phones.get(old).headers["location"] == "/watch"
    assert phones.post(f"{old}do/add", json={}).json()["refused"] == "no_such_token"
    assert phones.get(f"/seat/{was.holder.id}").headers["location"] == "/"


def test_a_tablet_that_has_gone_to_sleep_is_missed_as_a_phone_is(
    app, client, phones, watching, open_page
):
    address, table = share(phones, watching)["go"], app.room.tables.all[1]
    app.room.is_present = lambda one: one.kind != "tablet" or Room.is_present(app.room, one)
    page = open_page(str(phones.base_url.join(address)))
    page.locator('[data-post="do/add"]').click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Everyone is ready!")
    page.close()
    eventually(lambda: "Wake the tablet up" in client.get("/table/2/").text)
    page = open_page(str(phones.base_url.join(address)))
    eventually(lambda: not table.absent)
    app.do(lambda: play_until(table, "give"))
    assert app.do(lambda: app.room.held_up_by(table)) == []
    page.close()
    eventually(lambda: app.do(lambda: app.room.held_up_by(table)) == [1])
    assert "the tablet is not connected" in client.get("/table/2/").text


@pytest.mark.parametrize(("width", "height"), [(1024, 768), (768, 1024)])
def test_the_buttons_above_an_open_hand_are_clear_of_its_heading(
    app, phones, watching, open_page, width, height
):
    address, table = share(phones, watching)["go"], app.room.tables.all[1]
    for _ in range(2):
        phones.post(f"{address}do/add", json={}).raise_for_status()
    app.do(lambda: play_until(table, "give"))
    page = open_page(
        str(phones.base_url.join(address)), viewport={"width": width, "height": height}
    )
    page.locator("#covers button").first.click()
    frame = page.wait_for_selector("iframe").content_frame()
    frame.wait_for_selector(".choose")
    frame.wait_for_load_state()
    assert faults(frame) == []
