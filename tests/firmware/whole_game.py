"""A whole game between keys that run under MicroPython."""

from tests.running import eventually
from tools.drivers.key_player import ENDINGS
from tools.drivers.patience import PATIENCE_S
from tools.drivers.served_app import served


def play_by_cable(table, keys):
    with served(table, [str(key.port) for key in keys]) as app:
        links = app.room.switchboard.links
        for key in keys:
            key.hand.wait_until(lambda key=key: key.hand.ask == "zero")

        def is_over():
            for key in keys:
                eventually(lambda: app.do(lambda: all(link.is_current for link in links)))
                key.hand.answer()
            return all(key.hand.ask in ENDINGS for key in keys)

        eventually(is_over, seconds=10 * PATIENCE_S)
