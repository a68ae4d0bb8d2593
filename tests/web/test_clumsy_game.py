"""Whole games on the table page, three phones and a key.

Every tap is doubled, late or simultaneous, people type as others go on, and wishkey is restarted.
"""

import time
from contextlib import ExitStack
from dataclasses import replace
from random import Random
from unittest.mock import patch
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.running import eventually
from tests.web.test_games import PHONE, caught_up
from tests.web.test_still_writing import OWN_WISH, is_heard_writing, type_into
from tools.drivers.fingers import SETTLE_S, Finger
from tools.drivers.seeded_table import play_until, seat, step
from tools.drivers.served_app import served
from wishkey.engine.moves import Move
from wishkey.engine.setup import Rules
from wishkey.household.household import Household
from wishkey.sim.finger import perform
from wishkey.sim.gestures import PRESS
from wishkey.store.database import Database
from wishkey.table import blank_cards, seats
from wishkey.table.dealing import deal_from_seed
from wishkey.table.floor import next_speaker
from wishkey.table.playing import play, prompt_of
from wishkey.table.seating import Kind
from wishkey.table.table import Table

KINDS, KEY = [*[Kind.PHONE] * 3, Kind.SIMULATED], 3
BIG = "#moves :is(.big, .jump-in), #banner .big"


def table_dealt_from(seed, db=None):
    return Table(
        Household(db or Database(None), "en"),
        lambda *deal: replace(deal_from_seed(seed, *deal), id="one"),
    )


class Slip(AssertionError):
    """The game in the browsers is no longer the careful one."""


class Bouncy:
    """A finger that presses a key twice each time."""

    def __init__(self, key, rng):
        self.key, self.rng, self.wait = key, rng, key.wait

    def do(self, gesture):
        self.key.do(gesture)
        if gesture == PRESS:
            self.wait(self.rng.randint(150, 300))
            self.key.do(gesture)


class Family(ExitStack):
    """Taps its way through a game, while the moves that it means are made on a `careful` table."""

    def __init__(self, open_page, seed, guarded):
        super().__init__()
        self.seed, self.rng = seed, Random(seed)
        app = self.serve()
        self.careful = table_dealt_from(seed)
        self.meant = seat(self.careful, KINDS, Rules(rounds=1))
        *holders, self.key = app.do(lambda: seat(self.table, KINDS, Rules(rounds=1)))
        step(self.careful)  # the key is turned to 0
        app.do(lambda: step(self.table))
        self.laptop = open_page(app.site.address, guarded)
        self.laptop.request.post(f"{app.site.address}do/phones", data={"on": True})
        site = f"http://{app.site.phones.addresses[0]}"
        self.phones = [open_page(f"{site}/seat/{one.id}", guarded, **PHONE) for one in holders]
        self.looked_at = time.time()

    def serve(self, db=None, port=0):
        self.app = self.enter_context(served(table_dealt_from(self.seed, db), http_port=port))
        self.table = self.app.room.table
        return self.app

    def restart(self):
        self.close()
        expect(self.laptop.locator("#toast")).not_to_be_empty()
        self.serve(self.table.household.db, urlsplit(self.app.site.address).port)
        for phone in self.phones:
            old, new = urlsplit(phone.url).netloc, self.app.site.phones.addresses[0]
            if old != new:  # something else has taken the port
                phone.goto(phone.url.replace(old, new))
        expect(self.laptop.locator("#resumed")).to_be_visible()
        eventually(lambda: not self.table.absent)
        self.look()

    def press(self, kind, **facts):
        def make_the_move():
            self.app.room.tick()
            simulated, now = self.app.room.simulated[self.key], self.app.room.now_ms()
            view, counter = simulated.key.view, simulated.key.settings["counter"]
            with patch.object(simulated, "_clock", lambda: now):  # however slow this machine is
                perform(
                    Bouncy(simulated, self.rng), [view], Move(kind, view["turn"], facts), counter
                )

        self.app.do(make_the_move)
        self.mean(KEY, kind, **facts)

    def tap(self, *controls, late=()):
        """Tap controls together, each twice. The `late` are aimed at before, and tapped after."""
        fingers, slow = list(map(Finger.over, controls)), list(map(Finger.over, late))
        time.sleep(max(0, self.looked_at + SETTLE_S - time.time()))
        firsts = [finger.tap() for finger in fingers]
        again = [*zip(firsts, fingers, strict=True), *((firsts[0], one) for one in slow * 2)]
        timed = [(first + self.rng.uniform(0.08, 0.25), finger) for first, finger in again]
        for at, finger in sorted(timed, key=lambda pair: pair[0]):
            finger.tap(at)
        for control in (*controls, *late):  # so that no slip is still on its way
            control.page.wait_for_selector("[aria-busy]", state="detached", strict=False)

    def mean(self, number, kind, **facts):
        holder = self.meant[number]
        play(self.careful, holder, Move(kind, prompt_of(self.careful, holder).turn, facts))

    def look(self):
        """Wait until every page shows what was meant."""
        meant = self.careful.view

        def events(view):
            return int(view.turn.rpartition(".")[2]) if view else -1

        eventually(lambda: events(self.table.view) >= events(meant))
        if self.app.do(lambda: self.table.view) != meant:
            raise Slip(f"after {events(meant)} moves, in {meant.phase}")
        for number, phone in enumerate(self.phones):
            caught_up(self.app, phone, number)
        self.laptop.locator(f'[data-phase="{meant.phase}"] [data-fields*="{meant.turn}"]').or_(
            self.laptop.locator("#ending")
        ).first.wait_for(state="attached")
        self.looked_at = time.time()

    def start(self, on_the_laptop):
        expect(self.laptop.locator(BIG)).to_be_enabled()
        for number, phone in enumerate(self.phones):
            caught_up(self.app, phone, number)
        self.looked_at = time.time()
        laptop, (starter, _, writer) = self.laptop, self.phones
        type_into(self.app, laptop.get_by_label("Name of player 2"), "Ka")
        self.tap_through(starter, BIG, "#start .big", "#still-writing .big")
        laptop.keyboard.type("ri\n")
        seats.rename(self.careful, 1, "Kari")
        eventually(lambda: not is_heard_writing(self.app))
        type_into(self.app, writer.get_by_label(OWN_WISH), "Ride a")
        if on_the_laptop:
            self.tap_through(laptop, BIG, "#still-writing [data-post]")
        else:
            self.tap_through(starter, BIG, "#start .big")
            self.tap_through(starter, "#still-writing [data-post]", late=[laptop.locator(BIG)])
        play_until(self.careful, "give")
        self.look()
        assert blank_cards.written(self.table.seating) == []
        self.tap_through(writer, ".late button")

    def tap_through(self, page, *selectors, late=()):
        for selector in selectors:
            expect(page.locator(selector)).to_be_visible()
            self.looked_at = time.time()
            self.tap(page.locator(selector), late=late)
        self.looked_at = time.time()

    def choose(self, kind):
        picks = []
        if kind == "give":
            self.press(kind, cards=self.rng.sample(range(4), 3))
        else:
            self.press(kind, stars=self.rng.sample([1, 3, 4], 3))
        for number in range(KEY):
            if kind == "give":
                cards = self.rng.sample(range(4), 3)
                receivers = prompt_of(self.careful, self.meant[number]).view.receivers
                picks.append(sorted(zip(cards, receivers, strict=True)))
                self.mean(number, kind, cards=[card for card, _ in sorted(picks[-1], key=label)])
            else:
                picks.append(list(enumerate(self.rng.sample([1, 2, 4], 3))))
                self.mean(number, kind, stars=list(map(label, picks[-1])))
        for together in zip(*picks, strict=True):
            thumbs = [
                phone.locator(".fan button").nth(wish)
                for phone, (wish, _) in zip(self.phones, together, strict=True)
            ]
            self.tap(*thumbs)
            for thumb in thumbs:
                expect(thumb).to_have_attribute("aria-current", "true")
            self.tap(
                *(
                    phone.locator(".choice").nth(wish).locator(f'[value="{value}"]')
                    for phone, (wish, value) in zip(self.phones, together, strict=True)
                )
            )
        self.looked_at = time.time()
        self.tap(*(phone.locator(".send button") for phone in self.phones))
        self.look()

    def race(self, kind, first, others, **facts):
        """Make a move that others are about to make too."""
        self.tap(first.locator(BIG), late=[page.locator(BIG) for page in others])
        mover = self.phones.index(first) if first in self.phones else self.careful.view.speaker
        self.mean(mover or 0, kind, **facts)
        self.look()

    def go_on(self, *phones):
        first, *others = pages = self.rng.sample([self.laptop, *phones], len(phones) + 1)
        for page in pages:
            expect(page.locator(BIG)).to_be_visible()
        self.looked_at = time.time()
        self.race("go_on", first, others)

    def share(self):
        waiting = self.rng.sample(range(len(KINDS)), len(KINDS))
        while waiting:
            number = waiting.pop()
            shows_at_once = number in (KEY, next_speaker(self.careful))
            kinds = ("show", "show", "show", "hand_back")[shows_at_once:]
            if number == KEY:
                self.press("take_floor", show=True)
                for kind in (*kinds, "go_on"):
                    self.press(kind)
                self.look()
                continue
            speaker, others = self.phones[number], [self.phones[n] for n in waiting if n != KEY]
            self.race("take_floor", speaker, others, show=shows_at_once)
            for kind in kinds:
                self.race(kind, speaker, [])
            self.go_on(speaker)

    def count(self):
        time.sleep(SETTLE_S)
        *on_phones, on_key = self.careful.view.round.points
        self.press("count", points=on_key)
        for number, points in enumerate(on_phones):
            arrow = Finger.over(self.phones[number].locator('[data-clicks="1"]'))
            for _ in range(points):  # here alone, every quick tap is meant
                arrow.tap()
            self.mean(number, "count", points=points)
        self.tap(*(phone.locator(".count .big") for phone in self.phones))
        self.look()


def label(pick):
    return pick[1]


def timeless(record):
    return {name: value for name, value in record.items() if name not in ("started", "ended")}


@pytest.mark.parametrize("seed", [1, 2])
@pytest.mark.slow
def test_a_clumsy_game_ends_with_the_record_of_a_careful_one(open_page, seed):
    with Family(open_page, seed, guarded=True) as family:
        family.start(on_the_laptop=seed % 2)
        family.choose("give")
        family.restart()
        family.choose("rank")
        family.share()
        family.restart()
        family.count()
        family.go_on(*family.phones)
        time.sleep(SETTLE_S)
        expect(family.laptop.locator("#ending")).to_be_visible()
        assert not family.table.wants_rematch
        assert timeless(family.app.do(family.table.record)) == timeless(family.careful.record())
        assert family.careful.record()["finished"]


@pytest.mark.slow
def test_without_the_tap_guard_the_same_taps_spoil_the_game(open_page):
    with Family(open_page, 1, guarded=False) as family:
        # Unguarded, a doubled tap takes its own label off again, and no gift would ever be sent.
        eventually(lambda: family.laptop.locator(BIG).is_enabled())
        family.app.do(lambda: play_until(family.table, "share"))
        play_until(family.careful, "share")
        family.look()
        with pytest.raises(Slip):
            family.share()
