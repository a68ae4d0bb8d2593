"""MicroPython runs this file at power-on."""

from scorekey.board import run

run()
