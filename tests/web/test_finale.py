"""The finale, on the table page and on a phone. A stand-in voice holds it at each award."""

import pytest
from playwright.sync_api import expect

from tests.running import eventually
from tests.web.test_games import PHONE
from tests.web.test_pictures_and_voice import VOICE, listen
from tests.web.test_strict_browsers import open_with
from tools.drivers.page_player import click
from tools.drivers.seeded_table import play_until, seat, step
from wishkey.engine.setup import Rules
from wishkey.link.key_view import key_view
from wishkey.table.seating import Kind

# Notes each change in what is shown: which awards, which places, and whether the headline.
WATCH = """() => {
  window.revealMs = 20;
  window.seen = [];
  const all = (selector) => [...document.querySelectorAll(selector)];
  const isShown = (one) => one.checkVisibility({ visibilityProperty: true });
  new MutationObserver(() => {
    const now = [
      all("#awards li").flatMap((one, index) => (isShown(one) ? [index] : [])),
      all("#podium li").filter(isShown).map((one) => Number(one.dataset.place)),
      all("h1").some(isShown),
    ];
    if (window.ending && JSON.stringify(now) !== JSON.stringify(seen.at(-1))) seen.push(now);
  }).observe(document.body, { subtree: true, childList: true, attributes: true });
}"""


@pytest.fixture
def table(app):
    app.room.is_present = lambda holder: True
    app.do(lambda: seat(app.room.table, [Kind.PHONE] * 4, Rules(rounds=2)))
    app.do(lambda: play_until(app.room.table, "result", 2))
    return app.room.table


@pytest.fixture
def held(app, table, open_page):
    """The table page, at the first award."""
    page = open_with(open_page, VOICE, app.site.address)
    page.evaluate("window.revealMs = 1")
    click(page, "Read aloud")
    click(page, "Go on")
    expect(page.locator("#awards li:visible")).to_have_count(1)
    return page


def test_awards_come_one_by_one_then_the_podium_from_below_and_only_then_the_winner(
    app, table, phones, open_page
):
    address = f"{phones.base_url}/seat/{table.seating.seats[0].holder.id}"
    pages = open_page(app.site.address), open_page(address, **PHONE)
    for page in pages:
        page.evaluate(WATCH)
    app.do(lambda: step(table))
    places = sorted(table.view.places)
    steps = [[place for place in places if place >= low] for low in sorted(set(places))[:0:-1]]
    for page in pages:
        expect(page.locator("#podium .first").first).to_be_visible()
        awards = list(range(page.locator("#awards li").count()))
        assert len(awards) > 1 and steps
        assert page.evaluate("seen") == [
            *([[award], [], False] for award in awards),
            *([[], step, False] for step in ([], *steps)),
            [awards, places, True],
        ]


def test_skip_shows_the_end_the_awards_can_be_seen_again_and_a_reload_shows_the_end(table, held):
    def is_at_the_end():
        expect(held.locator("#podium li:visible")).to_have_count(4)
        expect(held.get_by_role("heading", level=1)).to_contain_text("win")
        return not held.locator("#skip").is_visible()

    click(held, "Skip")
    assert is_at_the_end()
    assert listen(held) == [held.locator("h1").text_content()]
    click(held, "See the awards again")
    expect(held.locator("#podium")).to_be_hidden()
    held.add_init_script("addEventListener('readystatechange', () => (revealMs = 1e6), true)")
    held.reload()
    assert is_at_the_end()


def test_play_again_is_not_held_up_and_ends_the_finale(table, held):
    click(held, "Play again")
    expect(held.get_by_role("heading", level=1)).to_have_text("Everyone is ready!")
    assert table.view is None
    assert listen(held) == []


@pytest.mark.parametrize("ending", ["played", "skipped", "closed"])
def test_keys_keep_the_result_until_the_table_page_has_shown_it(app, table, open_page, ending):
    def is_kept():
        return "finale" in app.do(lambda: key_view(table, table.seating.seats[0].holder))

    page = open_page(app.site.address, guarded=True)
    eventually(lambda: table.before_podium)
    assert not is_kept()
    app.do(lambda: step(table))
    expect(page.locator("#awards li:visible")).to_have_count(1)
    assert is_kept()
    if ending == "skipped":
        page.locator("#skip").dispatch_event("click")
    elif ending == "closed":
        page.close()
    else:
        page.evaluate("window.revealMs = 1")
    eventually(lambda: not is_kept())
