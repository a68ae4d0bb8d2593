"""The public name of the dial's driver. The firmware itself never loads this."""

from scorekey.drivers.dial import Dial

__all__ = ["Dial"]
