"""Runs a board's main.py with nothing on its I2C bus."""

import time  # noqa: F401  # the stand-in puts the screen on the bus

import machine

machine.devices.clear()
__import__("main")
