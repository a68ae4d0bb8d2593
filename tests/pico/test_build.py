"""The faster copy of rp2040py, against the one that pip installed."""

import subprocess
import sys

import pytest

from tools.pico import FAST_RP2040PY

pytestmark = pytest.mark.board

# The boot reaches USB's interrupts, the divider, the timer and MicroPython's compiler.
BOOT = """
import hashlib, {first}, rp2040py
from tools.pico.emulator import Pico
from tools.pico.image import find_image
pico = Pico(find_image(), {{"main.py": b"while True: x = [-7 // n for n in range(1, 9)]"}})
pico.wait(40)
print(rp2040py.__file__)
print(pico.now_ms, list(pico._mcu.core.registers)[:16], hashlib.sha256(pico._mcu.sram).hexdigest())
"""


def boot(first):
    """Return which rp2040py is used when this module is imported first, and the board's state."""
    command = [sys.executable, "-c", BOOT.format(first=first)]
    return subprocess.check_output(command, text=True).splitlines()


def test_the_fast_emulator_reaches_the_same_state_at_the_same_time():
    (fast, fast_state), (stock, stock_state) = boot("tools.pico"), boot("rp2040py")
    assert fast.startswith(str(FAST_RP2040PY))
    assert not stock.startswith(str(FAST_RP2040PY))
    assert fast_state == stock_state
