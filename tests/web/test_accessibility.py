"""Every page, at every moment that `make pictures` shows."""

import pytest
from axe_playwright_python.sync_playwright import Axe

from tests.slow import slow_except
from tools.pictures import TOURS, moments

# A phone; a small laptop at 200% zoom; and that laptop as it is.
SIZES = ((360, 640), (683, 384), (1366, 768))
SIDEWAYS = "document.documentElement.scrollWidth - document.documentElement.clientWidth"


@pytest.mark.parametrize(
    ("tour", "language"),
    slow_except(
        [*((tour, "en") for tour in TOURS), ("solo", "nb"), ("library", "nb")], ("lobby", "en")
    ),
)
def test_axe_finds_nothing_and_nothing_moves_or_scrolls_sideways(browser, tour, language):
    faults, seen = [], 0
    for moment, page in moments(browser, tour, language):
        seen += 1
        for width, height in SIZES:
            page.set_viewport_size({"width": width, "height": height})
            if page.evaluate(SIDEWAYS) > 0:
                faults.append((moment, width, "scrolls sideways"))
        if page.evaluate("document.getAnimations().length"):
            faults.append((moment, "moves, though motion is to be reduced"))
        for violation in Axe().run(page).response["violations"]:
            faults.append((moment, violation["id"], violation["nodes"][0]["target"]))
    assert (faults, seen > 0) == ([], True)


def test_axe_can_fail(app, open_page):
    page = open_page(app.site.address + "history")
    page.evaluate("document.querySelector('main').append(document.createElement('select'))")
    assert [one["id"] for one in Axe().run(page).response["violations"]] == ["select-name"]
