import pytest

from tests import patient_http
from tools.drivers.page_player import PATIENCE_MS, chromium, skip_delays
from tools.drivers.seeded_table import seeded_table
from tools.drivers.served_app import served


# Not for the whole session: while Playwright runs, no other test can start an event loop.
@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def open_page(browser):
    """Open an address in a browser of its own. A script error on the page fails the test.

    Taps count at once, unless the page is `guarded` as a player's is.
    """
    contexts, errors = [], []

    def open_page(address, guarded=False, **options):
        options = {
            "viewport": {"width": 1366, "height": 768},
            "reduced_motion": "reduce",
            **options,
        }
        contexts.append(browser.new_context(**options))
        contexts[-1].set_default_timeout(PATIENCE_MS)
        if not guarded:
            skip_delays(contexts[-1])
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


@pytest.fixture
def client(app):
    with patient_http.client(app.site.address) as client:
        yield client


@pytest.fixture
def phones(app, client):
    """A client of the phones' site, which listens on loopback in tests."""
    client.post("/do/phones", json={"on": True}).raise_for_status()
    with patient_http.client(f"http://{app.site.phones.addresses[0]}") as phones:
        yield phones
