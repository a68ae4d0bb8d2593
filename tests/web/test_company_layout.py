"""The pages of a pair, the audience and a class, at each moment that `make pictures` shows."""

from itertools import product

import pytest

from tools.drivers import classroom
from tools.drivers.layout import WORDIEST, faults
from tools.pictures import moments

WIDEST = ["W" * 18 + "".join(letters) for letters in product("WMÆØOQGH", repeat=2)]
PHONES, SCREENS = ((180, 320), (360, 640)), ((1366, 768), (1920, 1080))
MAY_SCROLL = ("phone", "history", "desk", "options", "menu")


@pytest.mark.slow
@pytest.mark.parametrize("tour", ["pair", "late", "class", "full"])
def test_every_word_can_be_read_in_any_company(browser, tour, monkeypatch):
    if tour == "full":
        monkeypatch.setattr(classroom, "PUPILS", WIDEST)
    found = {}
    for moment, page in moments(browser, tour, WORDIEST[0]):
        for width, height in PHONES if moment.endswith("phone") else SCREENS:
            page.set_viewport_size({"width": width, "height": height})
            page.evaluate("dispatchEvent(new Event('resize'))")
            found[moment, width] = faults(page, one_screen=not moment.endswith(MAY_SCROLL))
    assert found and {where: some for where, some in found.items() if some} == {}
