import time
from importlib import import_module

import machine

from scorekey.drivers.controls import Controls
from tools.drivers.esp32_counter import esp32_part

A, B, SWITCH = 13, 14, 12


def _rp2_part(name):
    return import_module(f"scorekey.chips.rp2.{name}")


class Bench:
    """The controls, with a key that only notes its gestures."""

    def __init__(self, clock, chip, reverse=False):
        part = esp32_part if chip == "esp32" else _rp2_part
        self.clock, self.position, self.chosen, self.holds = clock, 0, [], 0
        self.controls = Controls(part("dial").Dial(A, B), part("button").Button(SWITCH), reverse)

    def turn(self, clicks, now_ms):
        self.position += clicks

    def press(self, now_ms):
        self.chosen.append(self.position)

    def hold(self, now_ms):
        self.holds += 1

    def wait(self, ms, redrawing=False):
        for _ in range(ms):
            self.clock.ms += 1
            if not redrawing:
                self.controls.poll(self, time.ticks_ms())

    def click(self, then_ms):
        for pin, level in [(A, 0), (B, 0), (A, 1), (B, 1)]:
            machine.drive(pin, level)
        self.wait(then_ms)

    def switch(self, level, then_ms, redrawing=False):
        for bouncing in (level, 1 - level, level, 1 - level):
            machine.drive(SWITCH, bouncing)
            self.wait(1, redrawing)
        machine.drive(SWITCH, level)
        self.wait(then_ms, redrawing)
