"""MicroPython runs this file at power-on."""

from scorekey import chip

chip.part().before_imports()

from scorekey.board import run  # noqa: E402

chip.part().after_imports()
run()
