"""Where the wires go on a key built by the guide, as GPIO numbers."""

PINS = {"dial_a": 13, "dial_b": 14, "switch": 12, "sda": 4, "scl": 5}
