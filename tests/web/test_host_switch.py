"""The switch for a host in charge, and the overview's way of freeing a table."""

from tools.drivers.classroom import fill


def test_the_switch_stays_on_while_something_waits_for_the_host(app, client):
    client.post("/do/hosted", json={"on": True})
    app.do(lambda: fill(app.room, 1, 2))
    assert client.post("/do/hosted", json={"on": False}).json()["refused"] == "host_has_mail"
    seat = app.room.table.seating.seats[0]
    answer = {"seat": seat.id, "kind": "name", "text": seat.proposed_name, "yes": False}
    client.post("/do/answer", json=answer)
    assert client.post("/do/hosted", json={"on": False}).is_success


def test_one_click_frees_every_seat_that_holds_up_a_table(app, open_page):
    app.do(lambda: fill(app.room, 6, 2))  # whose phones are all asleep
    page = open_page(app.site.address)
    page.locator("#tile-1 .help button").click()
    page.locator("#tile-1 .help").wait_for(state="detached")
    assert [len(table.seating.seats) for table in app.room.tables.all] == [0, 3]
