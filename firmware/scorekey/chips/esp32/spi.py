"""The bus of a round screen. Any pins will do, but bus 0 is the flash's."""

from machine import SPI, Pin


def screen_bus(sck: int, mosi: int) -> SPI:
    return SPI(1, 40_000_000, sck=Pin(sck), mosi=Pin(mosi), miso=None)
