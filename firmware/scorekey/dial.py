"""The public name of the dial's driver. The firmware itself never loads this."""

from scorekey import chip

Dial = chip.part("dial").Dial
