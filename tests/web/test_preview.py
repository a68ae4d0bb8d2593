"""An import's preview: what it shows, what can be mended in it, and what is stored."""

import pytest
from playwright.sync_api import expect

from tools.drivers.seeded_table import play_until, seat
from wishkey.decks.deck import Deck
from wishkey.engine.setup import Rules
from wishkey.table.seating import Kind
from wishkey.web.decks import jobs
from wishkey.web.decks.preview import Preview
from wishkey.wish import Wish

DREAMS = [f"Sail to island number {number}" for number in range(17)]
REASONS = [f"Because of reason {number}" for number in range(17)]
TWO_COLUMNS = "Name;Description\n" + "\n".join(map(";".join, zip(REASONS, DREAMS, strict=True)))


def stored(app):
    own = app.room.household.shelf.own
    return app.do(lambda: {deck.name: [*own.wishes(deck).values()] for deck in own.listed()})


def keep(app, *wishes):
    return app.do(lambda: app.room.household.shelf.own.keep(Deck("Ours", wishes))).id


def previewed(client, text, **query):
    return client.post("/decks/preview", params=query, content=text).json()["go"]


@pytest.mark.slow
def test_a_wrong_guess_is_corrected_and_the_result_is_played_with(app, open_page):
    page = open_page(f"{app.site.address}decks")
    file = {"name": "Øyer.csv", "mimeType": "text/csv", "buffer": TWO_COLUMNS.encode()}
    page.get_by_label("Import a file").set_input_files(file)
    question = page.get_by_role("group", name="Which columns have wishes?")
    expect(question).to_contain_text("only a guess")
    expect(page.get_by_role("checkbox", name=REASONS[0])).to_be_checked()
    question.get_by_role("switch", name="Description").click()
    expect(page.locator("#read-title")).to_have_text("34 wishes to add, 1 line left out")
    question.get_by_role("switch", name="Name").click()
    expect(page.get_by_role("checkbox", name=REASONS[0])).to_have_count(0)
    page.get_by_role("checkbox", name=DREAMS[16]).click()
    page.get_by_role("checkbox", name=DREAMS[15]).click()
    counts = "15 wishes to add, 3 lines left out, 1 column left out"
    expect(page.locator("#read-title")).to_have_text(counts)
    expect(question).not_to_contain_text("only a guess")
    assert stored(app) == {}
    page.get_by_role("button", name="Add 15 wishes").click()
    page.get_by_role("switch", name="The box").click()
    expect(page.locator("#in-play-title")).to_have_text("In the next game: 15 wishes")

    page.get_by_role("link", name="Back to the table").click()
    app.do(lambda: seat(app.room.table, [Kind.SCREEN, Kind.BOT, Kind.BOT], Rules(rounds=1)))
    page.get_by_role("button", name="Start").first.click()
    page.locator("iframe").wait_for()
    app.do(lambda: play_until(app.room.table, "end"))
    (played,) = app.do(app.room.table.record)["rounds"]
    assert {wish["text"] for wish in played["wishes"] + played["discards"]} == set(DREAMS[:15])


def test_lines_pasted_into_a_deck_are_previewed_and_added_to_it(app, open_page):
    page = open_page(f"{app.site.address}decks/{keep(app, Wish('A pony'))}")
    page.locator("#add select").select_option("pink")
    page.get_by_label("A new wish").evaluate(
        """(box, text) => {
            const clipboardData = new DataTransfer();
            clipboardData.setData("text/plain", text);
            box.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
        }""",
        "Santa's list\nA PONY\nA kite",
    )
    expect(page.get_by_role("checkbox", name="A PONY")).to_be_disabled()
    page.get_by_role("checkbox", name="Santa's list").click()
    page.get_by_role("button", name="Add 2 wishes").click()
    expect(page.locator("#added-1")).to_have_text("Added to “Ours”: 2 wishes.")
    added = [Wish("Santa's list", "pink", "🎅"), Wish("A kite", "pink", "🪁")]
    assert stored(app) == {"Ours": [Wish("A pony"), *added]}


def test_a_preview_is_added_once_and_says_that_its_category_is_out_of_play(app, client):
    keep(app, Wish("Taco", "Food"))
    client.post("/decks/do/category", json={"category": "Food", "on": False})
    address = previewed(client, "Wish,Category\nPizza,FOOD\n" + "x" * 201)
    assert "“Food” is left out of play" in client.get(address).text
    client.post(f"{address}/tick", json={"line": 2, "text": "x" * 201, "on": True})
    done = client.post(f"{address}/add", json={"name": "OURS"}).json()["go"]
    client.post(f"{address}/add", json={"name": "OURS"})
    assert "“Food” is left out of play" in client.get(done).text
    assert stored(app) == {"Ours": [Wish("Taco", "Food")], "OURS 2": [Wish("Pizza", "Food", "🍕")]}


def test_a_guessed_encoding_quotes_a_wish_and_is_changed_with_a_click(app, client):
    address = previewed(client, "Wish;Who\nУвидеть кита;Ida".encode("cp1251"))
    assert "Check the letters in “Óâèäåòü êèòà”" in client.get(address).text
    assert "The column “Who” is left out." in client.get(address).text
    client.post(f"{address}/choose", json={"option": "encoding", "value": "cp1251"})
    assert "only a guess" not in client.get(address).text
    client.post(f"{address}/add", json={"name": "Ours"})
    assert stored(app) == {"Ours": [Wish("Увидеть кита")]}


@pytest.mark.parametrize(
    ("option", "value", "kept"),
    [
        ("encoding", "cp1250", []),
        ("separator", "none", ["encoding"]),
        ("column", "1", ["encoding", "separator", "header"]),
        ("category", "none", ["encoding", "separator", "header", "column"]),
        ("header", "no", ["encoding", "separator", "column", "category"]),  # the same columns
    ],
)
def test_a_choice_forgets_the_later_ones_that_rest_on_it(option, value, kept):
    answers = {"encoding": "cp1252", "separator": "semicolon", "header": "yes", "column": "2"}
    choices = {name: [one] for name, one in (answers | {"category": "1"}).items()}
    data = TWO_COLUMNS.encode()
    preview = Preview(data, "a.csv", jobs.preview(data, "a.csv", choices, "en"), choices=choices)
    expected = {name: choices[name] for name in kept} | {option: [value]}
    if option == "column":
        expected[option] = ["1", "2"]
    assert preview.choosing(option, value) == expected
    assert preview.choosing(option, *choices[option]) == choices, "nothing changed"


def test_a_tick_stays_with_its_own_line_in_another_encoding(app, client):
    address = previewed(client, "Wish 1;Wish 2\nКот;Дом\nСад;Мяч".encode("cp1251"))
    client.post(f"{address}/tick", json={"line": 2, "text": "Äîì", "on": False})
    client.post(f"{address}/choose", json={"option": "encoding", "value": "cp1251"})
    client.post(f"{address}/add", json={"name": "Ours"})
    assert stored(app) == {"Ours": [Wish("Кот"), Wish("Сад"), Wish("Мяч")]}


def test_only_encodings_that_can_read_the_file_are_offered(app, client):
    address = previewed(client, "Eine Tüte Bonbons\nEin Fahrrad".encode("cp850"))
    shown = client.get(address).text
    assert "encoding-cp1252" not in shown and "--encoding" not in shown
    client.post(f"{address}/choose", json={"option": "encoding", "value": "cp850"})
    client.post(f"{address}/add", json={"name": "Ours"})
    assert stored(app) == {"Ours": [Wish("Eine Tüte Bonbons"), Wish("Ein Fahrrad")]}


def test_odd_fields_are_refused_and_store_nothing(app, client):
    address = previewed(client, "A pony")
    for value in (None, -1, 2**70, "", [[]]):
        fields = dict.fromkeys(("option", "value", "line", "text", "on", "deck", "name"), value)
        for action in ("choose", "tick", "into", "add", "other"):
            assert 400 <= client.post(f"{address}/{action}", json=fields).status_code < 500
    assert client.get("/decks/preview/gone").status_code == 404
    assert stored(app) == {}


def test_a_pasted_list_is_back_in_its_box_after_cancel_and_gone_once_added(app, open_page):
    page, text = open_page(f"{app.site.address}decks"), "Mia - a pony\nOla - a boat"
    box = page.locator("#paste textarea")
    box.fill(text)
    page.locator("#paste button").click()
    page.get_by_role("link", name="Cancel").click()
    expect(box).to_have_value(text)
    page.locator("#paste button").click()
    page.get_by_role("button", name="Add 2 wishes").click()
    page.wait_for_url("**/decks?added=*")
    expect(box).to_have_value("")
    page.get_by_role("link", name="Back to the table").click()
    expect(page.locator("#packs")).to_contain_text("+ 1 deck of your own")


@pytest.mark.parametrize(("file", "picture"), [("", "🐴"), ("list.txt", None)])
def test_a_pasted_wish_gets_a_picture_as_a_typed_one_does(app, client, file, picture):
    text = "My own horse\nMuch of everything\nBring the dodo back"
    address = client.post("/decks/preview", params={"file": file}, content=text).json()["go"]
    client.post(f"{address}/add", json={"name": "Ours"}).raise_for_status()
    own = app.room.household.shelf.own
    wishes = app.do(lambda: own.wishes(own.listed()[0]))
    assert [wish.picture for wish in wishes.values()] == [picture, None, None]
