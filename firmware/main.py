"""MicroPython runs this file at power-on."""

from scorekey import chip

start = chip.part("start")
start.before_imports()

from scorekey.board import run  # noqa: E402

start.after_imports()
run()
