"""The decks' pages: what they print, and what they undo."""

import pypdfium2
import pytest
from playwright.sync_api import expect

from wishkey.decks.deck import Deck
from wishkey.wish import Wish

OURS = (Wish("A pony", "green"), Wish("Spinach", "Food"), Wish("A kite"))


def keep(app, wishes):
    return app.do(lambda: app.room.household.shelf.own.keep(Deck("Ours", tuple(wishes)))).id


def test_a_removed_wish_keeps_its_place_until_it_is_put_back(app, open_page):
    earlier = [Wish(f"Wish {number}") for number in range(9)]
    page = open_page(f"{app.site.address}decks/{keep(app, [*earlier, *OURS])}")
    places = "all => all.map(one => [one.offsetLeft, one.offsetTop - all[0].offsetTop])"
    before = page.locator("#wishes li").evaluate_all(places)
    page.get_by_role("button", name="Remove: Spinach").click()
    line = page.locator("#wishes li").nth(1)
    expect(line).to_contain_text("“Spinach” is removed.")
    assert page.locator("#wishes li").evaluate_all(places) == before
    page.reload()
    page.get_by_role("button", name="Undo: Spinach").click()
    expect(line.locator("input")).to_have_value("Spinach")
    expect(line.locator("select")).to_have_value("Food")


def test_the_decks_page_shows_three_cards_of_each_deck_and_a_deck_loads_its_own_lazily(app, client):
    deck = keep(app, (Wish(f"Wish {number}") for number in range(60)))
    tiles = client.get("/decks").text.split('id="decks"')[1].split("</ul>")[0].split("<li")[1:]
    assert [tile.count('class="scene"') for tile in tiles] == [3] * 5
    for address in ("/decks/builtin", f"/decks/{deck}"):
        assert client.get(address).text.count('loading="lazy"') == 48


def test_a_deck_prints_nothing_that_is_hidden_or_left_out_and_says_so(app, client):
    deck = keep(app, OURS)
    client.post("/decks/do/category", json={"category": "Food", "on": False})
    client.post("/decks/do/hide", json={"text": "A kite", "on": True})
    assert "2 wishes are not printed" in client.get(f"/decks/{deck}").text
    with pypdfium2.PdfDocument(client.get(f"/decks/{deck}/print").content) as kit:
        cards = kit[1].get_textpage().get_text_bounded()
    assert [wish.text for wish in OURS if wish.text in cards] == ["A pony"]


@pytest.mark.parametrize(
    ("size", "warning"),
    [(14, "3 players need 15"), (15, "4 players need 16"), (39, "8 players need 40"), (40, None)],
)
def test_too_few_cards_for_a_round_get_a_warning_beside_print(app, client, size, warning):
    deck = keep(app, (Wish(f"Wish {number}") for number in range(size)))
    client.post("/decks/do/play_with", json={"on": False})
    for address in ("/decks", f"/decks/{deck}"):
        text = client.get(address).text
        assert warning in text if warning else "Too few cards" not in text


def test_an_empty_deck_is_not_printed(app, client):
    deck = keep(app, ())
    client.post("/decks/do/play_with", json={"on": False})
    for address in ("/decks", f"/decks/{deck}"):
        text = client.get(address).text
        assert ("no wishes to print" in text, "Print on" in text) == (True, False)
        assert client.get(f"{address}/print").status_code == 409


def test_a_wish_stored_before_text_was_tidied_as_now_can_be_hidden_and_brought_back(app, client):
    text = "A \u202epony"
    keep(app, [Wish(text)])
    for on, in_play in ((True, 300), (False, 301)):
        client.post("/decks/do/hide", json={"text": text, "on": on})
        assert f"In the next game: {in_play} wishes" in client.get("/decks").text


def test_a_deck_stored_in_parts_is_whole_and_in_order(client):
    texts = [f"Wish number {number} of ours" for number in range(2_500)]
    assert "2500 wishes" in client.post("/decks/import", content="\n".join(texts)).text
    assert [card["text"] for card in client.get("/decks/1/export.json").json()["cards"]] == texts


@pytest.mark.slow
def test_a_deck_in_two_languages_is_previewed_translated_and_printed(app, open_page):
    page = open_page(f"{app.site.address}decks")
    page.get_by_label("Or paste a list").fill("English,Español\nA pony,Un poni\nA kite,")
    page.get_by_role("button", name="Import", exact=True).click()
    expect(page.locator("#entries [lang=es]")).to_have_text("es Un poni")
    page.get_by_role("button", name="Add 2 wishes").click()
    page.get_by_role("link", name="Edit 2 wishes").click()
    expect(page.locator("#wishes [lang=es]")).to_have_text("es Un poni")
    page.get_by_role("link", name="Un poni").click()
    page.wait_for_url("**in=es")
    expect(page.get_by_role("link", name="Español", exact=True)).to_have_attribute(
        "aria-current", "page"
    )
    page.get_by_label("A kite", exact=True).fill("Una cometa")
    page.keyboard.press("Enter")
    expect(page.locator("#wishes .wish").first).to_have_text("Una cometa")
    page.get_by_label("A new wish").fill("Volar")
    page.keyboard.press("Enter")
    expect(page.locator("#wishes li")).to_have_count(3)
    shelf = app.room.household.shelf
    ours = app.do(lambda: [*shelf.own.wishes(shelf.own.listed()[0]).values()])
    assert [(one.text, one.language, one.translations) for one in ours[1:]] == [
        ("A kite", "en", {"es": "Una cometa"}),
        ("Volar", "es", {}),
    ]

    app.do(lambda: shelf.put_builtin_in_play(False))
    for address in ("decks/1", "decks"):
        page.goto(app.site.address + address)
        page.get_by_label("Second language").select_option("es")
        with page.expect_download() as download:
            page.get_by_role("link", name="Print on Letter").click()
        with pypdfium2.PdfDocument(download.value.path().read_bytes()) as kit:
            cards = kit[1].get_textpage().get_text_bounded()
        assert all(text in cards for text in ("A kite", "Una cometa", "Volar"))


def test_a_built_in_wish_is_found_by_its_words_in_any_language(client):
    found = client.get("/decks/builtin?find=escarabajo").text
    assert "Discover a new beetle" in found and "Speak every language" not in found
