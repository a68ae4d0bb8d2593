"""A family comes back: phones find their seats again, and nobody gets another's."""

import re
import time
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests import patient_http
from tests.running import eventually
from tools.drivers.page_player import click
from tools.drivers.seeded_table import play_until, seat, seeded_table, step
from tools.drivers.served_app import served
from wishkey.engine.setup import Rules
from wishkey.store.database import Database
from wishkey.table.seating import Holder, Kind
from wishkey.table.seats import assign, rename

PHONE = {"viewport": {"width": 360, "height": 640}}


def join(open_page, app, name):
    phones = app.site.phones
    phone = open_page(f"http://{phones.addresses[0]}/?code={phones.code}", **PHONE)
    phone.get_by_label("Your name").fill(name)
    phone.get_by_role("button", name="Join").click()
    phone.wait_for_url(re.compile("/(seat|door)/"))
    return phone


def knock(app, phones, name):
    return phones.post("/join", json={"name": name, "code": app.site.phones.code}).json()


@pytest.mark.slow
def test_after_a_restart_at_a_new_address_each_gets_their_own_seat_and_a_guest_a_new_one(
    open_page, tmp_path, monkeypatch
):
    file = tmp_path / "games.sqlite3"
    with closing(Database(file)) as db, served(seeded_table(db=db)) as app:
        app.do(lambda: seat(app.room.table, [], Rules(rounds=1)))
        patient_http.post(f"{app.site.address}do/phones", json={"on": True})
        for name in ("Maja", "Ben"):
            phone = join(open_page, app, name)
            expect(phone.locator("#seat")).to_be_visible()
            phone.close()
        app.do(lambda: play_until(app.room.table, "end"))
    monkeypatch.setenv("WISHKEY_LAN_ADDRESS", "127.0.0.2")  # where no cookie is known
    with closing(Database(file)) as db, served(seeded_table(db=db)) as app:
        laptop = open_page(app.site.address)
        laptop.get_by_role("button", name="Play again").click()
        expect(laptop.locator("h1")).to_have_text("Waiting for Maja and Ben")
        expect(laptop.get_by_role("button", name="Start")).to_be_disabled()
        expect(laptop.locator(".address")).to_contain_text("127.0.0.2")
        for typed, name in (("Maja", "Maja"), ("ben", "Ben")):
            phone = join(open_page, app, typed)
            phone.get_by_role("button", name=f"Yes, I am {name}").click()
            expect(phone.locator("h1")).to_have_text("Look at the laptop")
            question = laptop.locator(".notice", has_text=f"it is {name}")
            question.get_by_role("button", name="Yes").click()
            expect(phone.locator("header strong")).to_have_text(name)
        expect(join(open_page, app, "Noor").locator("header strong")).to_have_text("Noor")
        laptop.get_by_role("button", name="Start").click()
        expect(phone.locator("#seat")).to_have_attribute("data-ask", "give")
        assert app.room.table.names == ["Maja", "Ben", "Noor"]


def test_phones_stay_off_once_they_are_switched_off(app, client, phones):
    knock(app, phones, "Maja")
    client.post("/do/phones", json={"on": False})
    with served(seeded_table(db=app.room.household.db)) as again:
        assert again.site.phones.addresses == []


@pytest.fixture
def giving(app):
    table = app.room.table
    app.do(lambda: (seat(table, [Kind.PHONE, Kind.PHONE, Kind.SCREEN]), play_until(table, "give")))
    return table


def test_in_a_game_a_stranger_is_asked_before_getting_the_open_seat(app, phones, giving):
    app.do(lambda: assign(giving, 0, Holder.new(Kind.OPEN)))
    door = knock(app, phones, "Uncle Bo")["go"]
    page = phones.get(door).text
    assert "Yes, I am Maja" in page and "Yes, I am Sam" not in page
    assert giving.seating.seats[0].holder.kind is Kind.OPEN
    assert phones.get(door.replace("door", "seat")).headers["location"] == "/"
    phones.post(f"{door}/answer", json={"seat": giving.seating.seats[0].id})
    assert phones.get(door).headers["location"] == door.replace("door", "seat")


def test_a_held_seat_stays_put_when_the_laptop_says_no(app, client, phones, giving):
    before, door = giving.seating.seats, knock(app, phones, "Ola")["go"]
    assert phones.post(f"{door}/answer", json={"seat": before[0].id}).status_code == 404
    phones.post(f"{door}/answer", json={"seat": before[1].id})
    (claim,) = app.do(lambda: app.site.phones.claims.pending)
    assert door.removeprefix("/door/") not in client.get("/").text
    client.post("/do/claim", json={"claim": claim, "yes": False})
    client.post("/do/claim", json={"claim": claim, "yes": True})  # too late
    assert "The laptop said no." in phones.get(door).text and giving.seating.seats == before


def test_not_me_frees_a_seat_in_the_lobby_and_opens_it_in_a_game(app, phones):
    table = app.room.table
    first, second = (knock(app, phones, name)["go"] for name in ("Maja", "Ola"))
    phones.post(f"{first}/leave")
    assert table.names == ["Ola"]
    app.do(lambda: play_until(table, "give"))
    phones.post(f"{second}/leave")
    assert (table.seating.seats[0].holder.kind, phones.get(second).status_code) == (Kind.OPEN, 303)


def test_the_code_is_shown_in_a_game_without_unseating_anyone(app, client, phones, giving):
    assert app.site.phones.code in client.get("/").text.split('id="menu"')[1]


def test_a_rematch_shows_no_dial_of_the_last_game(app):
    table, room = app.room.table, app.room
    phone, *_ = app.do(lambda: seat(table, [Kind.PHONE], Rules(rounds=1)))
    app.do(lambda: play_until(table, "score"))
    room.page_counters[phone] = 3
    app.do(lambda: step(table))
    assert room.counter(phone) is None


@pytest.mark.parametrize(
    "path", ["/nowhere", "/static/nothing.js", f"/reveal/{'9' * 5000}/0"], ids=len
)
def test_an_unknown_address_gets_a_page_that_leads_home(client, giving, path):
    answer = client.get(path)
    assert answer.status_code == 404 and "Back to the table" in answer.text


def test_a_claim_can_be_answered_in_whichever_dialog_is_open(app, phones, giving, open_page):
    app.do(lambda: play_until(giving, "reveal"))
    laptop = open_page(app.site.address)
    yes = laptop.locator("dialog[open] .notice", has_text="it is Ola").get_by_text("Yes")
    click(laptop, "Quit")
    door = knock(app, phones, "Ola")["go"]
    phones.post(f"{door}/answer", json={"seat": giving.seating.seats[1].id})
    yes.focus()
    app.do(lambda: rename(giving, 2, "Kari"))
    expect(laptop.locator("#roster")).to_contain_text("Kari")
    expect(yes).to_be_focused()
    for button in ("No, keep playing", "Table"):
        click(laptop, button)
    yes.click(trial=True)
    click(laptop, "Maja, round 1")
    expect(laptop.locator("#again")).to_be_visible()
    yes.click()
    expect(laptop.locator(".claim")).to_have_count(0)
    assert phones.get(door).headers["location"] == door.replace("door", "seat")


@pytest.mark.parametrize("slow", ["**/join", "**/seat/*"], ids=["answer", "next page"])
def test_joining_twice_while_the_laptop_is_slow_joins_once(app, phones, open_page, slow):
    phone, held = open_page(f"{phones.base_url}/?code={app.site.phones.code}", **PHONE), []
    phone.route(slow, lambda route: held.append(route), times=1)
    phone.get_by_label("Your name").fill("Ann")
    # A page that is being left takes no more orders, so it keeps tapping by itself.
    phone.evaluate("""() => {
      const send = fetch;
      window.fetch = (...request) => ((sessionStorage.sent += "!"), send(...request));
      sessionStorage.sent = "";
      setInterval(() => document.querySelector("button").click(), 20);
    }""")
    eventually(lambda: (phone.context.cookies(), held)[1])  # any call lets Playwright run routes
    time.sleep(0.2)
    held[0].continue_()
    expect(phone.locator("header strong")).to_have_text("Ann")
    assert phone.evaluate("sessionStorage.sent") == "!"
