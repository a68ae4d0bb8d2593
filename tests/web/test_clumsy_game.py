"""Whole games on the table page and three phones, with every tap doubled, late or simultaneous."""

import time
from dataclasses import replace
from random import Random

import pytest
from playwright.sync_api import expect

from tests.running import eventually
from tests.web.test_games import PHONE, caught_up
from tools.drivers.fingers import SETTLE_S, Finger
from tools.drivers.seeded_table import play_until, seat
from tools.drivers.served_app import served
from wishkey.engine.moves import Move
from wishkey.engine.setup import Rules
from wishkey.household.household import Household
from wishkey.store.database import Database
from wishkey.table.dealing import deal_from_seed
from wishkey.table.floor import next_speaker
from wishkey.table.playing import play, prompt_of
from wishkey.table.seating import Kind
from wishkey.table.table import Table

SEATS = range(3)
BIG = "#moves :is(.big, .jump-in), #banner .big"


def table_dealt_from(seed):
    return Table(
        Household(Database(None), "en"),
        lambda *deal: replace(deal_from_seed(seed, *deal), id="one"),
    )


class Slip(AssertionError):
    """The game in the browsers is no longer the careful one."""


class Family:
    """Taps its way through a game, while the moves that it means are made on a `careful` table."""

    def __init__(self, app, open_page, seed, guarded):
        self.app, self.table, self.rng = app, app.room.table, Random(seed)
        self.careful = table_dealt_from(seed)
        self.meant = seat(self.careful, [Kind.PHONE] * 3, Rules(rounds=1))
        holders = app.do(lambda: seat(self.table, [Kind.PHONE] * 3, Rules(rounds=1)))
        self.laptop = open_page(app.site.address, guarded)
        self.laptop.request.post(f"{app.site.address}do/phones", data={"on": True})
        site = f"http://{app.site.phones.addresses[0]}"
        self.phones = [open_page(f"{site}/seat/{one.id}", guarded, **PHONE) for one in holders]
        self.looked_at = time.time()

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
        if on_the_laptop:
            self.tap(self.laptop.locator(BIG))
        else:
            self.tap(self.phones[0].locator(BIG))
            self.looked_at = time.time()
            self.tap(self.phones[0].locator("#start .big"), late=[self.laptop.locator(BIG)])
        play_until(self.careful, "give")
        self.look()

    def choose(self, kind):
        picks = []
        for number in SEATS:
            if kind == "give":
                cards = self.rng.sample(range(5), 4)
                receivers = prompt_of(self.careful, self.meant[number]).view.receivers
                picks.append(sorted(zip(cards, receivers, strict=True)))
                self.mean(number, kind, cards=[card for card, _ in sorted(picks[-1], key=label)])
            else:
                picks.append(list(enumerate(self.rng.sample(range(1, 5), 4))))
                self.mean(number, kind, stars=list(map(label, picks[-1])))
        for together in zip(*picks, strict=True):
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
        waiting = self.rng.sample(self.phones, 3)
        while waiting:
            speaker = waiting.pop()
            is_next = speaker is self.phones[next_speaker(self.careful)]
            self.race("take_floor", speaker, waiting, show=is_next)
            for kind in ("show", "show", "show", "show", "hand_back")[is_next:]:
                self.race(kind, speaker, [])
            self.go_on(speaker)

    def count(self):
        time.sleep(SETTLE_S)
        for number, points in enumerate(self.careful.view.round.points):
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
    with served(table_dealt_from(seed)) as app:
        family = Family(app, open_page, seed, guarded=True)
        family.start(on_the_laptop=seed % 2)
        family.choose("give")
        family.choose("rank")
        family.share()
        family.count()
        family.go_on(*family.phones)
        time.sleep(SETTLE_S)
        expect(family.laptop.locator("#ending")).to_be_visible()
        assert not family.table.wants_rematch
        assert timeless(app.do(family.table.record)) == timeless(family.careful.record())
        assert family.careful.record()["finished"]


@pytest.mark.slow
def test_without_the_tap_guard_the_same_taps_spoil_the_game(open_page):
    with served(table_dealt_from(1)) as app:
        family = Family(app, open_page, 1, guarded=False)
        # Unguarded, a doubled tap takes its own label off again, and no gift would ever be sent.
        eventually(lambda: family.laptop.locator(BIG).is_enabled())
        app.do(lambda: play_until(family.table, "share"))
        play_until(family.careful, "share")
        family.look()
        with pytest.raises(Slip):
            family.share()
