"""The stock MicroPython image on an emulated RP2040, wired up as a key."""
