"""A picture tells its wish, so no page may name or fetch one that its viewer may not see."""

from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.web.test_games import PHONE, caught_up
from tests.web.test_secrets import known_wishes
from tools.drivers.page_player import click
from tools.drivers.seeded_table import play_until, seat, step
from wishkey.engine.setup import Rules
from wishkey.table.seating import Kind
from wishkey.web.framework.art import scene_address


class Viewer:
    """A page, with all that it has been sent and has asked for."""

    def __init__(self, page, address, seat=None):
        self.page, self.seat, self.sent, self.fetched = page, seat, [], set()
        page.on("request", lambda request: self.fetched.add(urlsplit(request.url).path))
        page.on("websocket", lambda socket: socket.on("framereceived", self.hear))
        self.sent.append(page.goto(address).text())

    def hear(self, frame):
        self.sent.append(frame)

    def pictures_of(self, wishes):
        self.page.wait_for_function("[...document.images].every((one) => one.complete)")
        told = "".join([*self.sent, *self.fetched])
        return {wish for wish in wishes if scene_address(wish) in told}


def dealt(game):
    return {wish for deal in game.setup.deals for hand in deal.hands for wish in hand}


@pytest.mark.slow
def test_no_page_names_or_fetches_the_picture_of_a_secret_wish(app, phones, open_page):
    table, kinds = app.room.table, [Kind.PHONE, Kind.SCREEN, Kind.SCREEN, Kind.BOT]
    holder, *_ = app.do(lambda: seat(table, kinds, Rules(rounds=2, guess=True)))
    app.do(lambda: play_until(table, "give"))
    watch = f"{phones.base_url}/watch/{app.site.phones._code.watch_token}"
    screens = [Viewer(open_page("about:blank"), address) for address in (app.site.address, watch)]
    phone = Viewer(open_page("about:blank", **PHONE), f"{phones.base_url}/seat/{holder.id}", 0)
    while True:
        caught_up(app, phone.page, 0)
        game = table._game
        for screen in screens:
            screen.page.wait_for_selector(f'#table[data-phase="{game.phase}"]')
        for viewer in (*screens, phone):
            assert viewer.pictures_of(dealt(game) - known_wishes(game, viewer.seat)) == set()
        if len(game.rounds) == 2:
            break
        app.do(lambda: step(table))
    for viewer in (*screens, phone):  # so the check can see a picture
        known = known_wishes(game, viewer.seat)
        assert viewer.pictures_of(known) == known


def test_a_seat_on_the_laptop_fetches_its_pictures_only_once_it_is_opened(app, open_page):
    table = app.room.table
    app.do(lambda: seat(table, [Kind.SCREEN] * 3))
    app.do(lambda: play_until(table, "give"))
    laptop, game = Viewer(open_page("about:blank"), app.site.address), table._game
    assert laptop.pictures_of(dealt(game)) == set()
    click(laptop.page, "I am Ola: open")
    hand = set(game.round.deal.hands[1])
    frame = laptop.page.locator("iframe").element_handle().content_frame()
    expect(frame.locator(".choice")).to_have_count(len(hand))
    frame.wait_for_load_state()
    assert laptop.pictures_of(dealt(game)) == hand
