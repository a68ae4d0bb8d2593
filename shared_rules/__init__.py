"""The rules of wishkey. The same files run on CPython and on MicroPython.

`round_points` and `winners` are public; the modules of this package are internal.
"""

from shared_rules.scoring import round_points, winners

__all__ = ["round_points", "winners"]
