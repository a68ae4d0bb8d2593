"""One package for each chip, named after MicroPython's port.

Each has `before_imports()` and `after_imports()`, for the power and the heap; `nap_lightly()`,
which rests for a millisecond at most; and these modules:

dial     `Dial(a, b, steps_per_click, rest_level)`, with `position` and `stirred`
button   `Button(gpio)`, with `is_closed()`, `closed_at` and `moved_at`
console  `Console(may_block)`, a `drivers.usb.Usb` that can write
radio    `Radio()`, a `drivers.radio_chip.RadioChip`; only a paired key loads it
spi      `screen_bus(sck, mosi)`, a `machine.SPI`; only a key with a round screen loads it
"""
