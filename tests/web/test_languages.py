"""Each player in their own language."""

import re
from functools import cache

import pytest
from jinja2 import Environment, nodes
from playwright.sync_api import expect

from tests.web.test_games import PHONE, caught_up
from tests.web.test_pictures_and_voice import VOICE
from tools.drivers.page_player import answer, choose, click, open_options
from tools.drivers.seeded_table import NAMES, next_move, play_until, seat, step
from wishkey.catalogue import catalogue, languages, wish_rows
from wishkey.engine.setup import Rules
from wishkey.key_text import for_key
from wishkey.sim.finger import gestures
from wishkey.table import blank_cards, seats
from wishkey.table.dealing import deal_from_shelf
from wishkey.table.seating import Kind
from wishkey.web.framework.pages import WEB

# All that a page shows or may say, but the menu in which each language has its own name.
READ = """() => {
  const page = document.body.cloneNode(true), texts = [];
  for (const option of page.querySelectorAll("option")) option.remove();
  const walker = document.createTreeWalker(page, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) texts.push(walker.currentNode.data);
  for (const name of ["aria-label", "title", "data-say", "data-speak", "data-aloud", "data-award"])
    for (const one of page.querySelectorAll(`[${name}]`)) texts.push(one.getAttribute(name));
  return [document.documentElement.lang, texts.join(" ")];
}"""


def words(text):
    return set(re.findall(r"[^\W\d_]{2,}", text.casefold()))


@cache
def vocabulary(language):
    say = catalogue(language)
    messages = (one for name, one in say.messages.items() if not name.startswith("import."))
    forms = (form for one in messages for form in ([one] if isinstance(one, str) else one.values()))
    return words(re.sub(r"{\w+}", " ", " ".join([*forms, say.join("AB"), *NAMES])))


def foreign(text, language, dealt=()):
    wishes = " ".join(wish_rows(language)[wish.id]["text"] for wish in dealt)
    return words(text) - vocabulary(language) - words(wishes) - words(for_key(wishes))


def join(open_page, app, locale, name, picked=None):
    site = app.site.phones
    page = open_page(f"http://{site.addresses[0]}/?code={site.code}", locale=locale, **PHONE)
    page.locator("[name=name]").fill(name)
    if picked:
        switch(page, picked)
    page.locator("button.big").click()
    page.wait_for_selector("#seat")
    return page


def switch(page, language):
    page.locator("header select").select_option(language)
    expect(page.locator("html")).to_have_attribute("lang", language)


@pytest.mark.slow
@pytest.mark.usefixtures("patient_laptop")
def test_four_phones_and_a_key_play_a_whole_game_in_five_languages(app, client, phones, open_page):
    table, locales = app.room.table, ("es-MX", "de-AT", "fr-CA", "sv-SE")
    client.post("/do/rules", json={"rounds": 1, "guess": True}).raise_for_status()
    laptop = open_page(app.site.address)
    click(laptop, table.say("lobby.add_simulated"))
    laptop.locator("#seats select").select_option("nb")
    pages = [join(open_page, app, *one) for one in zip(locales, NAMES, strict=False)]
    holder, *on_phones = (one.holder for one in table.seating.seats)
    page_of, key = dict(zip(on_phones, pages, strict=True)), app.room.simulated[holder]
    seen = {language: set() for language in ("nb", *(one[:2] for one in locales))}
    speakers = set()

    def look():
        for number, (page, locale) in enumerate(zip(pages, locales, strict=True), 1):
            caught_up(app, page, number)
            language, text = page.evaluate(READ)
            assert language == locale[:2]
            seen[language].add(text)
        view = table.view
        if view and view.phase == "share" and view.speaker is not None:
            say = table.say_to(table.seating.seats[view.speaker].holder)
            for wish, _ in view.round.shown[view.speaker][-1:]:
                both = laptop.locator(".latest .card :is(.wish, .also)")
                expect(both).to_have_text([wish.text, say.worded(wish).text])
                speakers.add(say.language)

    def use_key(move=None):
        key.poll()
        turn = key.key.view["turn"]
        for gesture in (
            [*gestures([key.key.view], move, key.key.settings["counter"])] if move else ()
        ):
            key.wait(5000)
            seen["nb"].add(" ".join(key.key.frame().words))
            key.do(gesture)
        seen["nb"].add(" ".join(key.key.frame().words))
        assert move is None or key.key.view["turn"] != turn, move

    while not (table.view and table.view.phase == "end"):
        look()
        mover, move = app.do(lambda: next_move(table))
        if mover != holder:
            assert answer(page_of[mover])
        app.do(lambda own=(move if mover == holder else None): use_key(own))
    look()

    dealt = [wish for number in range(5) for wish in table.seat_view(number).hand]
    assert speakers == set(seen)
    for language, texts in seen.items():
        assert set().union(*(foreign(text, language, dealt) for text in texts)) == set(), language
        for other in set(languages()) - {language}:  # or the check could pass whatever is shown
            assert sum(bool(foreign(text, other, dealt)) for text in texts) > 0.8 * len(texts)


@pytest.mark.parametrize(
    ("header", "language"),
    [
        ("de-CH,de;q=0.9,en;q=0.8", "de"),
        ("ja, en;q=0.2, sv;q=0.7", "sv"),
        ("nn-NO", "nb"),
        ("es;q=0, *", "fr"),
        ("zh-Hant-ES;q=1.2.3,,;", "fr"),
    ],
)
def test_a_stranger_is_answered_in_the_browsers_language_or_else_the_tables(
    app, client, phones, header, language
):
    client.post("/do/language", json={"language": "fr"})
    phones.headers["Accept-Language"], say = header, catalogue(language)
    for path in ("/", "/nowhere"):
        assert f'<html lang="{language}">' in phones.get(path).text
    assert '<html lang="fr">' in phones.get("/watch").text
    refused = phones.post("/join", json={"name": "Maja", "code": ""}).json()
    assert refused["message"] == say("refusal.wrong_code")


def test_a_claim_and_the_audience_are_in_the_phones_language(app, phones):
    table = app.room.table
    app.do(lambda: (seat(table, [Kind.PHONE] * 3, names=["Maja", "", ""]), seats.start(table)))
    phones.headers["Accept-Language"] = "es"
    door = phones.post("/join", json={"name": "Sam", "code": app.site.phones.code}).json()["go"]
    assert catalogue("es")("lobby.guest", number=2) in phones.get(door).text
    phones.post(f"{door}/language", json={"language": "de"}).raise_for_status()
    assert "Gast 2" in phones.get(door).text
    phones.post(f"{door}/answer", json={}).raise_for_status()
    own = door.replace("door", "seat")
    assert catalogue("de")("audience.title") in phones.get(own).text
    refused = phones.post(f"{own}/face", json={}).json()
    assert refused["message"] == catalogue("de")("refusal.stale_turn")


def test_a_change_of_language_loses_nothing_typed_chosen_or_counted(app, client, phones, open_page):
    table = app.room.table
    phone = join(open_page, app, "de-DE", "Maja", picked="es")
    assert (table.names, table.seating.seats[0].language) == (["Maja"], "es")
    phone.locator("#blank input").fill("Volar")
    switch(phone, "sv")
    expect(phone.locator("#blank")).to_have_attribute("data-unsaved", catalogue("sv")("box.edited"))
    expect(phone.locator("#blank input")).to_have_value("Volar")
    phone.locator("#blank button").click()
    expect(phone.locator("#blank")).to_have_attribute("data-saved", re.compile("."))

    app.do(lambda: play_until(table, "give"))
    phone.wait_for_selector(".choose")
    choose(phone)
    client.post("/do/language", json={"language": "nb"})
    switch(phone, "fr")
    hand = [catalogue("fr").worded(wish).text for wish in table.seat_view(0).hand]
    expect(phone.locator(".hand .wish")).to_have_text(hand)
    phone.locator(".send .big").click()
    phone.wait_for_selector("[data-ask=rank]")
    assert sorted(table.seat_view(0).given) == [0, 1, 2, 3]

    app.do(lambda: play_until(table, "score"))
    phone.locator('[data-clicks="1"]').click()
    switch(phone, "de")
    expect(phone.locator(".count .big")).to_have_text(catalogue("de")("seat.move.count"))
    expect(phone.locator(".dial")).to_have_attribute("aria-valuenow", "1")


@pytest.mark.slow
def test_a_laptop_that_is_passed_round_calls_each_player_in_their_language(app, open_page):
    table, say = app.room.table, catalogue("es")
    app.do(lambda: (seat(table, [Kind.SCREEN] * 3, names=[""] * 3), seats.start(table)))
    laptop = open_page(app.site.address)
    open_options(laptop)
    laptop.get_by_label("Language for Player 2").select_option("es")
    laptop.keyboard.press("Escape")
    click(laptop, say("here.open", name=say("lobby.guest", number=2)))
    expect(laptop.locator(".private:has(iframe) .under button")).to_have_text(say("here.cover"))
    frame = laptop.wait_for_selector("iframe").content_frame()
    frame.wait_for_selector(".choose")
    assert foreign(frame.evaluate(READ)[1], "es", table.seat_view(1).hand) == set()
    expect(laptop.locator("html")).to_have_attribute("lang", "en")


def test_a_wish_with_no_wording_is_marked_and_spoken_in_its_own_language(app, phones, open_page):
    table = app.room.table
    table.dealer = deal_from_shelf

    def deal_a_spanish_wish():
        writer, *_ = holders = seat(table, [Kind.PHONE] * 3, Rules(rounds=1))
        seats.choose_language(table, writer, "es")
        table.arrange(lambda seating: blank_cards.write_own(seating, 0, "Un gato"))
        step(table)
        (wish,) = table.written_in_game()
        number = next(n for n in range(3) if wish in table.seat_view(n).hand)
        seats.choose_language(table, holders[number], "de")
        return holders[number]

    phone = open_page(f"{phones.base_url}/seat/{app.do(deal_a_spanish_wish).id}")
    expect(phone.locator(".wish[lang=es]")).to_have_text("Un gato")
    phone.evaluate(
        VOICE + 'voices = ["de-DE", "es-ES"].map(lang => ({ lang, localService: true }))'
    )
    phone.evaluate('import("/static/parts/voice.js").then(one => void one.speak("4: Un gato!"))')
    assert phone.evaluate("queue.map(one => [one.text, one.lang])") == [
        ["4: ", "de-DE"],
        ["Un gato", "es-ES"],
    ]


def test_no_page_of_a_game_reads_a_wishs_text_without_wording_it():
    folders = ("table", "seat", "parts", "overview", "history", "phones", "../ways")
    paths = [path for folder in folders for path in (WEB / folder).rglob("*.html")]

    def is_worded(node):
        return isinstance(node, nodes.Call) and getattr(node.node, "attr", "") == "worded"

    unworded = {
        (path.name, getattr(one.node, "name", None))
        for path in paths
        for one in Environment().parse(path.read_text(encoding="utf-8")).find_all(nodes.Getattr)
        if one.attr == "text" and not is_worded(one.node)
    }
    # The shared macros do the wording, a family edits its own words, and a notice is no wish.
    assert unworded == {
        ("parts.html", "wish"),
        ("picker.html", "wish"),
        ("room_notices.html", "notice"),
    }
