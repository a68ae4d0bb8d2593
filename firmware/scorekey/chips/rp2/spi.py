"""The bus of a round screen. On a Pico, the pins decide which of the two it is."""

from machine import SPI, Pin


def screen_bus(sck: int, mosi: int) -> SPI:
    return SPI(sck >> 3 & 1, 40_000_000, sck=Pin(sck), mosi=Pin(mosi), miso=None)
