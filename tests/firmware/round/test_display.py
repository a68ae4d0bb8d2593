import sys
from random import Random
from types import SimpleNamespace

import machine
import pytest
from PIL import Image, ImageOps

from scorekey import chip
from scorekey.chips.rp2 import spi
from scorekey.drawing.round import test_card
from scorekey.settings import complete
from tests.slow import slow_except
from tools.drivers.gc9a01 import Gc9a01
from tools.screens import SCREENS, key_showing
from wishkey.boards.models import MODELS
from wishkey.sim.round_screen import FrameBuffer, image_of, memory_of

sys.modules["framebuf"] = SimpleNamespace(FrameBuffer=FrameBuffer)

from scorekey.drivers.round import BRIGHT, DIM, Display  # noqa: E402

MODEL = MODELS["pico-round"]
PINS = MODEL["pins"]


@pytest.fixture(autouse=True)
def on_a_pico(monkeypatch, clock):
    monkeypatch.setattr(Wired, "clock", clock, raising=False)
    monkeypatch.setattr(chip, "part", {"spi": spi}.get)


class Wired:
    """A driver and a model of its screen, joined by the stand-in pins and bus."""

    def __init__(self, frame, **stored):
        self.screen, self.light = Gc9a01(), None
        machine.listeners.append(self.hear)
        self.display = Display(complete(stored, MODEL), self.clock.ms)
        self.show_for(300, frame)

    def hear(self, kind, *news):
        if kind == "spi" and not machine.outputs[PINS["cs"]] and machine.outputs[PINS["reset"]]:
            self.screen.receive(machine.outputs[PINS["dc"]], bytes(news[0]), self.clock.ms)
        elif kind == "pin" and news[0] == PINS["reset"]:
            self.screen.reset(self.clock.ms)
        elif kind == "pwm":
            self.light = news[2]
            assert self.screen.is_on or not self.light

    def show(self, frame, dim=False):
        self.display.show(frame, dim, self.clock.ms)
        while self.display.draw_more():
            pass

    def show_for(self, ms, frame, dim=False):
        for _ in range(ms // 5):
            self.clock.ms += 5
            self.show(frame, dim)

    def shows(self, frame):
        assert self.screen.faults == []
        return self.screen.glass() == painted(frame)


def painted(frame):
    return image_of(memory_of(frame))


def key_at(name, large=False):
    return key_showing(name, "en", large, MODEL["name"])


def frames_of(name):
    key = key_at(name)
    first = key.frame()
    key.turn(1, 0)
    return first, key.frame()


@pytest.mark.parametrize("count", slow_except([20, len(SCREENS)], 20))
def test_from_any_screen_to_any_other_the_bytes_sent_give_the_painters_pixels(count):
    rng, wired = Random(1), Wired(test_card.frame())
    for name in rng.sample([*SCREENS], count):
        key = key_at(name, large=rng.random() < 0.3)
        for _ in range(2):
            wired.show(key.frame())
            assert wired.shows(key.frame()), name
            key.turn(rng.choice((1, -1, 2)), 0)


@pytest.mark.parametrize("name", ["counter", "zero"])
def test_each_click_round_the_ring_sends_a_fraction_of_a_frame(name):
    key = key_at(name)
    wired = Wired(key.frame())
    for clicks in [1] * 16 + [-1, 5, -3]:
        before = wired.screen.pixels_received
        key.turn(clicks, 0)
        wired.show(key.frame())
        assert wired.shows(key.frame())
        assert 0 < wired.screen.pixels_received - before < 240 * 240 // 3


def test_a_wishs_words_come_first_and_a_click_need_not_wait_for_its_picture():
    first, second = frames_of("give_read")
    wired, words, picture = Wired(first), (0, 76, 240, 240), (0, 0, 240, 76)
    wired.display.show(second, False, 0)
    assert wired.screen.glass().crop(words) == painted(second).crop(words)
    assert wired.screen.glass().crop(picture) == painted(first).crop(picture)
    assert wired.display.draw_more()
    same_picture = key_at("give_to").frame()
    wired.show(same_picture)
    assert wired.shows(same_picture)


def test_a_picture_that_comes_late_is_drawn_without_sending_the_words_again():
    key = key_at("give_to")
    whole, key.painter.pictures = key.frame(), {"Maja": key.painter.pictures["Maja"]}
    wired = Wired(bare := key.dialogue.frame(key.dialogue.cursor))
    assert bare.words == whole.words and not wired.shows(whole)
    wired.show(whole)
    assert wired.shows(whole)
    assert all(bottom <= 76 for *_, bottom in whole.changes_from(bare))


@pytest.mark.parametrize("red_first", [False, True])
@pytest.mark.parametrize("mirrored", [False, True])
@pytest.mark.parametrize("turned", range(4))
def test_the_settings_mirror_the_picture_then_turn_it_clockwise(turned, mirrored, red_first):
    first, second = frames_of("zero")
    wired = Wired(first, turned=turned, mirrored=mirrored, red_first=red_first)
    wired.show(second)
    wanted = (ImageOps.mirror(painted(second)) if mirrored else painted(second)).rotate(
        -90 * turned
    )
    assert wired.screen.glass() == (
        Image.merge("RGB", wanted.split()[::-1]) if red_first else wanted
    )


def test_the_test_card_looks_different_under_each_of_the_settings():
    card = painted(test_card.frame())
    cards = [card, Image.merge("RGB", card.split()[::-1])]
    cards += [ImageOps.mirror(one) for one in cards]
    assert len({one.rotate(90 * turns).tobytes() for one in cards for turns in range(4)}) == 16
    assert card.getpixel((120, 188)) == (255, 0, 0)


def test_it_dims_when_idle_and_wakes_at_once():
    first, second = frames_of("counter")
    wired = Wired(first)
    wired.show(first, dim=True)
    assert wired.light == DIM
    wired.show(second)
    assert wired.light == BRIGHT and wired.shows(second)


def test_a_screen_that_lost_power_unnoticed_comes_back_when_the_key_is_woken():
    frame = test_card.frame()
    wired = Wired(frame)
    wired.show(frame, dim=True)
    wired.show(frame)
    wired.screen.reset(0)
    wired.screen.memory[:] = Gc9a01().memory
    wired.show_for(300, frame)
    assert wired.shows(frame)


def test_a_screen_that_is_switched_off_sleeps_and_comes_back_with_the_newest_frame():
    first, second = frames_of("give_read")
    wired = Wired(first)
    wired.display.switch_off()
    assert (wired.light, wired.screen.is_awake, wired.display.draw_more()) == (0, False, False)
    wired.show_for(300, second)
    assert wired.light == BRIGHT and wired.shows(second)


def test_pins_that_cannot_carry_spi_are_a_missing_screen():
    display = Wired(test_card.frame(), pins={"sck": 3, "mosi": 2}).display
    display.switch_off()
    assert display.is_missing and display.has_started()
