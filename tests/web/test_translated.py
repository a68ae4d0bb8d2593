"""Pages that the browser has translated, which wraps each text in <font>."""

import pytest
from playwright.sync_api import expect

from tests.running import eventually
from tests.web.test_games import PHONE, caught_up
from tools.drivers.page_player import answer, click
from tools.drivers.seeded_table import play_until, seat
from wishkey.engine.setup import Rules
from wishkey.table import seats
from wishkey.table.seating import Kind

# As Chrome does it, but to names too, and with the same words.
TRANSLATE = """() => {
  function translate() {
    const texts = document.evaluate(
      "//body//text()[normalize-space()][not(ancestor::font or ancestor::*[local-name()='svg'])]",
      document, null, XPathResult.ORDERED_NODE_SNAPSHOT_TYPE);
    for (let index = 0; index < texts.snapshotLength; index++) {
      const text = texts.snapshotItem(index);
      const [outer, inner] = [0, 1].map(() => document.createElement("font"));
      if (text.parentNode.matches("button")) outer.style.display = "block";
      text.replaceWith(outer);
      outer.append(inner);
      inner.append(text.nodeValue);
    }
  }
  translate();
  new MutationObserver(translate).observe(document.body, { subtree: true, childList: true });
}"""


def translated(page):
    page.evaluate(TRANSLATE)
    return page


@pytest.mark.slow
def test_translated_pages_play_a_whole_round(app, phones, open_page):
    table = app.room.table
    first, *_ = app.do(lambda: seat(table, [Kind.PHONE, Kind.BOT, Kind.BOT], Rules(rounds=1)))
    laptop = translated(open_page(app.site.address))
    phone = translated(open_page(f"{phones.base_url}/seat/{first.id}", **PHONE))
    click(laptop, "Start")
    while eventually(lambda: table.view).phase != "end":
        caught_up(app, phone, 0)
        assert answer(phone)
    caught_up(app, phone, 0)
    expect(laptop.locator("#podium font").first).to_be_visible()
    for page in (laptop, phone):
        words = page.locator("main").inner_text().split()
        page.reload()
        assert words == page.locator("main").inner_text().split()


def test_a_tap_on_a_buttons_translated_words_counts(app, open_page):
    first, *_ = app.do(lambda: seat(app.room.table, [Kind.SCREEN] * 3))
    app.do(lambda: play_until(app.room.table, "give"))
    page = translated(open_page(f"{app.site.address}seat/{first.id}"))
    page.evaluate("speechSynthesis.getVoices = () => []")
    page.locator("[data-read] font font").click()
    expect(page.locator("#toast")).to_contain_text("voice")
    laptop = translated(open_page(app.site.address))
    laptop.locator("[data-uncover] font font").first.click()
    expect(laptop.locator("iframe")).to_have_count(1)
    laptop.locator("#open-menu font font").click()
    expect(laptop.locator("#menu")).to_be_visible()


def test_a_redraw_keeps_typing_and_translations_but_not_stale_ones(app, phones, open_page):
    table = app.room.table
    first, *_ = app.do(lambda: seat(table, [Kind.PHONE, Kind.SCREEN]))
    phone = translated(open_page(f"{phones.base_url}/seat/{first.id}", **PHONE))
    box = phone.get_by_label("Write a wish of your own")
    box.fill("Ride a")
    for name in ("Kari", "Noor"):
        phone.locator("#blank label font font").evaluate("one => one.textContent = 'Écris'")
        app.do(lambda name=name: seats.rename(table, 1, name))
        expect(phone.locator("#seated .name")).to_have_text(["Maja", name])
    expect(phone.get_by_label("Écris")).to_have_value("Ride a")
    expect(phone.get_by_label("Écris")).to_be_focused()


def test_names_and_the_code_are_not_for_translating(app, phones, open_page):
    first, *_ = app.do(lambda: seat(app.room.table, [Kind.SCREEN] * 3))
    app.do(lambda: play_until(app.room.table, "give"))
    for path in ("", f"seat/{first.id}"):
        page = open_page(app.site.address + path)
        for text in ("Maja", "Ola", *([] if path else [app.site.phones.code])):
            found = page.get_by_text(text, exact=True)
            found.first.wait_for(state="attached")
            assert set(found.evaluate_all("all => all.map(one => one.translate)")) == {False}
