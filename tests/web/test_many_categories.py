"""A deck in which every wish has a category of its own."""

from playwright.sync_api import expect

from tools.drivers.seeded_table import play_until, seat
from wishkey.decks.deck import Deck
from wishkey.table.seating import Kind
from wishkey.wish import Wish


def keep(app, numbers):
    wishes = tuple(Wish(f"Wish {number:05}", f"Kind {number:05}") for number in numbers)
    return app.do(lambda: app.room.household.shelf.own.keep(Deck("Many", wishes)))


def test_the_decks_pages_are_as_small_with_20_000_categories_as_with_300(app, client):
    def sizes(deck):
        answers = [client.get(path).raise_for_status() for path in ("/decks", f"/decks/{deck.id}")]
        client.post("/decks/do/delete", json={"deck": deck.id}).raise_for_status()
        return [len(answer.content) for answer in answers]

    few, many = sizes(keep(app, range(300))), sizes(keep(app, range(20_000)))
    assert all(large < small * 1.05 for small, large in zip(few, many, strict=True))
    assert max(many) < 100_000


def test_a_players_page_has_only_the_categories_seen_most(app, client):
    table = app.room.table
    keep(app, range(300))
    app.do(lambda: seat(table, [Kind.SCREEN] * 3))
    for has_box in (True, False, False):
        app.do(lambda has_box=has_box: table.household.shelf.put_builtin_in_play(has_box))
        app.do(lambda: play_until(table, "end"))
        client.post("/do/move", json={"do": "rematch", "turn": table.view.turn})
    listed = client.get("/players/1").text.split('id="categories"')[1].split("</section>")[0]
    assert listed.count("<li>") == 12
    assert any(table.say.category(one) in listed for one in ("purple", "orange", "pink", "green"))


def test_any_category_can_be_typed_for_a_wish(app, open_page):
    deck = keep(app, range(300))
    page = open_page(f"{app.site.address}decks/{deck.id}")
    typed = {300: "kind 00250", 299: app.room.table.say.category("pink"), 298: ""}
    for number, category in typed.items():
        page.locator(f"#wish-{number} [name=category]").fill(category)
        page.keyboard.press("Tab")
        expect(page.locator(f"#wish-{number} form[data-saved]")).to_have_count(1)
    wishes = app.do(lambda: app.room.household.shelf.own.wishes(deck))
    assert [wishes[number].category for number in typed] == ["Kind 00250", "pink", None]


def test_enter_saves_a_wish_whose_category_is_typed(app, open_page):
    deck = keep(app, range(300))
    page = open_page(f"{app.site.address}decks/{deck.id}")
    page.locator("#wish-300 [name=text]").fill("A pony")
    page.keyboard.press("Enter")
    expect(page.get_by_role("button", name="Remove: A pony")).to_be_visible()
    wishes = app.do(lambda: app.room.household.shelf.own.wishes(deck))
    assert wishes[300] == Wish("A pony", "Kind 00299")


def test_any_category_can_be_found_and_left_out(app, open_page):
    keep(app, range(300))
    page = open_page(app.site.address + "decks?page=99")
    expect(page.locator("#categories")).to_contain_text("Kind 00299")
    page.get_by_role("searchbox").fill("KIND 00170")
    page.keyboard.press("Enter")
    page.wait_for_url("**find=*")
    page.get_by_role("switch", name="Kind 00170").click()
    expect(page.locator("#categories [aria-checked=false]")).to_contain_text("Kind 00170")
    assert app.do(lambda: app.room.household.shelf.mix.left_out) == ("Kind 00170",)
    page.goto(app.site.address + "decks?find=nothing")
    expect(page.locator("#none")).to_contain_text("No category")
