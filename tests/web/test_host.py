"""A host in charge: the door, the desk, and what waits for a yes."""

import pytest
from playwright.sync_api import expect

from tools.drivers.classroom import fill
from tools.drivers.page_player import answer, click
from tools.drivers.seeded_table import play_until, seat
from wishkey.engine.awards import awards
from wishkey.engine.setup import Rules
from wishkey.table.dealing import deal_from_shelf
from wishkey.table.seating import Kind

NAME, WISH = "Captain Pants", "A very rude wish"


@pytest.fixture
def do(app, client):
    """Do something at a laptop whose host is in charge."""

    def do(action, **fields):
        client.post(f"/do/{action}", json=fields).raise_for_status()

    app.room.is_present = lambda holder: True
    app.room.table.dealer = deal_from_shelf  # which deals the written wishes too
    do("hosted", on=True)
    return do


@pytest.fixture
def join(app, phones):
    return lambda name: phones.post(
        "/join", json={"name": name, "code": app.site.phones.code}
    ).json()


def test_a_removed_browser_stays_out_until_it_is_let_back(app, phones, do, join):
    own = join(NAME)["go"]
    do("keep_out", seat=app.room.table.seating.seats[0].id)
    assert phones.get(own).headers["location"] == "/"
    assert not phones.get("/").is_success
    assert join("Another name")["refused"] == "removed"
    do("let_back")
    assert phones.get(join("Another name")["go"]).is_success


def test_a_locked_door_keeps_out_newcomers_and_tablets_but_nobody_inside(app, phones, do, join):
    do("tables", count=2)
    own = join("Maja")["go"]
    watching = phones.post("/watch", json={"code": app.site.phones.code}).json()["go"]
    do("locked", on=True)
    assert join("Ola")["refused"] == "door_locked"
    assert phones.post(f"{watching}/table/1/share", json={}).json()["refused"] == "door_locked"
    assert phones.get(own).is_success
    do("locked", on=False)
    assert "go" in join("Ola")


@pytest.mark.parametrize("tables", [1, 2])
def test_what_waits_for_the_host_is_on_no_page_but_the_desk(app, client, phones, do, join, tables):
    writer, *others = [join(name)["go"] for name in (NAME, "Ola", "Sam")]
    if tables > 1:
        do("tables", count=tables)
        others += [join(name)["go"] for name in ("Noor", "Theo", "Wen")]
    phones.post(f"{writer}/blank", json={"text": WISH}).raise_for_status()
    watching = phones.post("/watch", json={"code": app.site.phones.code}).json()["go"]
    if tables > 1:
        others.append(phones.post(f"{watching}/table/1/share", json={}).json()["go"])
    pages = [(client, path) for path in ("/", "/table/1/", "/history")]
    pages += [(phones, path) for path in (*others, watching, f"{watching}/table/1/")]

    def showing(*texts):
        seen = {path: site.get(path).raise_for_status().text for site, path in pages}
        return [path for path, html in seen.items() if any(text in html for text in texts)]

    desk, table = client.get("/host").text, app.room.table
    assert (NAME in desk, WISH in desk, showing(NAME, WISH)) == (True, True, [])
    do("start_all")
    pages.append((phones, join("Late Larry")["go"]))
    assert showing(NAME, WISH, "Late Larry") == []
    app.do(lambda: play_until(table, "end"))
    assert showing(NAME, WISH, "Late Larry") == []
    do("answer", seat=table.seating.seats[0].id, kind="name", text=NAME, yes=True)
    assert "/table/1/" in showing(NAME)


def test_the_desk_is_covered_until_it_is_opened_and_when_it_is_left(app, do, join, open_page):
    join(NAME)
    desk = open_page(app.site.address + "host")
    name = desk.locator("#unanswered strong", has_text=NAME)
    expect(name).to_be_attached()
    expect(name).to_be_hidden()
    click(desk, "Open the desk")
    expect(name).to_be_visible()
    desk.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(name).to_be_hidden()


def test_a_struck_wish_leaves_a_hand_that_is_open(app, phones, do, open_page):
    table = app.room.table
    holders = app.do(lambda: seat(table, [Kind.PHONE] * 3, Rules(rounds=1)))
    do("blank", number=0, text=WISH)
    do("start")
    [holder] = [
        one for n, one in enumerate(holders) if WISH in [w.text for w in table.seat_view(n).hand]
    ]
    phone = open_page(f"{phones.base_url}/seat/{holder.id}")
    expect(phone.locator(".choose")).to_contain_text(WISH)
    do("strike", text=WISH)
    expect(phone.locator(".choose")).to_contain_text("A wish that was taken out")
    assert WISH not in phone.content()
    assert answer(phone)


def test_a_player_keeps_an_award_that_is_shared_with_someone_who_was_removed(app, client):
    app.room.is_present = lambda holder: True
    app.do(lambda: fill(app.room, 8, 2))
    tables = app.room.tables.all
    for table in tables:
        app.do(lambda table=table: play_until(table, "end"))
    table, given = next(
        (table, award)
        for table in tables
        for award in awards(table.view, ())
        if len(award.seats) == 2
    )
    removed, stays = given.seats
    table.ending.stood_in_for.add(removed)
    app.room.finale_step = tables.index(table) + 1
    assert table.say(given.title) in client.get("/").text
    table.ending.stood_in_for.add(stays)
    assert table.say(given.title) not in client.get("/").text


def test_an_ending_does_not_ask_for_a_press_when_the_host_starts_the_games(app, client, do):
    app.do(lambda: seat(app.room.table, [Kind.PHONE] * 3, Rules(rounds=1)))
    do("start")
    app.do(lambda: play_until(app.room.table, "end"))
    assert "Press to play again" not in client.get("/").text
    do("hosted", on=False)
    assert "Press to play again" in client.get("/").text
