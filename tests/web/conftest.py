import pytest

from tools.playing import PATIENCE_MS, chromium
from tools.scenes import seeded_table
from tools.served import served


# Not for the whole session: while Playwright runs, no other test can start an event loop.
@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def open_page(browser):
    """Open an address in a browser of its own. A script error on the page fails the test."""
    contexts, errors = [], []

    def open_page(address, **options):
        options = {
            "viewport": {"width": 1366, "height": 768},
            "reduced_motion": "reduce",
            **options,
        }
        contexts.append(browser.new_context(**options))
        contexts[-1].set_default_timeout(PATIENCE_MS)
        page = contexts[-1].new_page()
        page.on("pageerror", errors.append)
        page.goto(address)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert errors == []


@pytest.fixture
def app():
    with served(seeded_table()) as app:
        yield app
