"""The pictures of a pair, a latecomer and a class."""

from collections.abc import Iterator
from functools import partial

from tools.drivers.classroom import fill
from tools.drivers.seeded_table import play_until
from tools.drivers.tour import Tour
from wishkey.engine.setup import Rules
from wishkey.table import audience, blank_cards, gathering, hosting
from wishkey.table.seating import Holder, Kind


def _open_door(tour: Tour) -> str:
    """Let phones in, take them all for connected, and return their site's address."""
    tour.app.room.is_present = lambda holder: True  # type: ignore[method-assign]
    tour.page.request.post(tour.app.site.address + "do/phones", data={"on": True})
    return f"http://{tour.app.site.phones.addresses[0]}"


def pair(tour: Tour) -> Iterator[str]:
    site = _open_door(tour)
    first, _ = tour.seat(Kind.PHONE, Kind.PHONE)
    tour.visit()
    yield "lobby"
    for phase, number in (("give", 1), ("reveal", 1), ("score", 1), ("result", 2), ("end", 3)):
        tour.until(phase, number)
        tour.visit()
        yield phase
        tour.page.goto(f"{site}/seat/{first}")
        yield f"{phase}-phone"
    tour.visit("history")
    tour.page.locator("#games a").click()
    yield "history"


def late(tour: Tour) -> Iterator[str]:
    site, table, guest = _open_door(tour), tour.app.room.table, Holder.new(Kind.PHONE)
    tour.seat(*[Kind.PHONE] * 4, rules=Rules(guess=True, favourites=True))
    tour.until("rank")
    tour.app.do(lambda: audience.arrive(table, guest, "Grandpa"))
    tour.visit()
    yield "asks"
    tour.page.goto(f"{site}/seat/{guest.id}")
    yield "asks-phone"
    tour.app.do(lambda: audience.admit(table, table.seating.audience[0]))
    tour.until("share", steps=1)
    yield "guess-phone"
    tour.page.locator(".options button").first.click()
    tour.until("share", steps=4)
    yield "listen-phone"
    tour.visit()
    yield "favourite"
    tour.page.locator("#open-menu").click()
    yield "menu"
    tour.page.keyboard.press("Escape")
    tour.until("result")
    yield "result"
    tour.until("result", 2)
    yield "dealt-in"


def a_class(tour: Tour) -> Iterator[str]:
    site, room, do = _open_door(tour), tour.app.room, tour.app.do
    first, *_ = do(lambda: fill(room, 26, 1))
    tour.visit()
    yield "ninth"
    tour.page.locator("#more-tables button").click()
    tour.page.wait_for_selector("#tiles")
    yield "gathered"
    tour.page.locator("#open-menu").click()
    tour.page.locator("#far summary").click()
    tour.page.locator("#far button").first.click()
    yield "options"
    tour.page.goto(f"{site}/seat/{first.id}")
    yield "phone"
    do(lambda: room.household.choose(hosted=True))
    do(lambda: room.table.arrange(lambda old: blank_cards.write_own(old, 0, "A dragon")))
    do(lambda: audience.arrive(room.table, Holder.new(Kind.PHONE), "Captain Underpants"))
    tour.visit("host")
    yield "covered"
    tour.page.locator("#cover button").click()
    yield "desk"
    do(lambda: hosting.answer(room.table, 0, "wish", "A dragon", True))
    tour.page.goto(f"{site}/watch/{room.household.settings.watch_token}")
    yield "pick"
    tour.page.locator(".tile > button").last.click()
    tour.page.locator('[data-post="do/add"]').click()
    yield "tablet"
    yield from _playing(tour)


def full_room(tour: Tour) -> Iterator[str]:
    _open_door(tour)
    tour.app.do(lambda: fill(tour.app.room, 64, 12))
    tour.visit()
    yield "gathered"
    yield from _playing(tour)


def _playing(tour: Tour) -> Iterator[str]:
    room, do = tour.app.room, tour.app.do
    do(lambda: gathering.start_all(room.tables, True))
    for number, table in enumerate(room.tables.all):
        phase = ("give", "reveal", "rank", "score")[number % 4]
        do(partial(play_until, table, phase, number % 3 + 1, 1))
    gone = room.table.seating.seats[-1].holder
    room.is_present = lambda holder: holder != gone  # type: ignore[method-assign]
    tour.visit()
    yield "playing"
    for table in room.tables.all:
        do(partial(play_until, table, "end"))
    yield "loved"
    tour.page.locator("#banner .big").click()
    yield "awards"
