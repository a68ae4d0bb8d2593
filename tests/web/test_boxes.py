"""Every box is saved and says so, or is marked unsaved with the reason."""

import re

import pytest
from playwright.sync_api import expect

from tests.running import eventually
from tools.drivers.page_player import click, close_options, open_options
from tools.drivers.seeded_table import enter_stars, play_until, seat
from wishkey.engine.moves import Move
from wishkey.engine.setup import Rules
from wishkey.table.playing import play_for_table
from wishkey.table.seating import Kind

WAITING = "Not saved yet. Waiting for the laptop…"


def form_of(box):
    return box.locator("xpath=ancestor::form")


def test_a_refused_name_is_marked_and_the_game_does_not_start_without_it(app, open_page):
    table = app.room.table
    app.do(lambda: seat(table, [Kind.SCREEN] * 3))
    page = open_page(app.site.address)
    box = page.get_by_label("Name of player 2")
    box.fill("Maja")
    click(page, "Start")
    expect(form_of(box)).to_have_attribute("data-unsaved", re.compile(r"Not saved\. \w"))
    expect(page.locator("[aria-busy]")).to_have_count(0)
    assert table.view is None
    box.fill("Kari")
    box.press("Enter")
    expect(form_of(box)).to_have_attribute("data-saved", "✓ Saved.")
    box.fill("Noor")
    click(page, "Start")
    eventually(lambda: table.view)
    assert table.names == ["Maja", "Noor", "Sam"]


@pytest.mark.parametrize(("seated", "start"), [(3, "Start"), (0, "Play now")])
@pytest.mark.slow
def test_a_rule_changed_while_the_laptop_is_away_is_marked_and_then_saved(
    app, open_page, seated, start
):
    app.do(lambda: seat(app.room.table, [Kind.SCREEN] * seated))
    page = open_page(app.site.address)
    page.route("**/do/rules", lambda route: route.abort())
    open_options(page)
    box = page.get_by_label("Rounds")
    box.select_option("5")
    expect(form_of(box)).to_have_attribute("data-unsaved", WAITING)
    close_options(page)
    click(page, start)
    expect(page.locator("#toast")).to_have_text(WAITING)
    expect(box).to_be_focused()
    assert app.room.table.view is None
    page.unroute("**/do/rules")
    expect(form_of(box)).to_have_attribute("data-saved", "✓ Saved.")
    assert app.room.table.seating.rules.rounds == 5


@pytest.fixture
def deck_page(app, client, open_page):
    client.post("/decks/import", content="A pony\nA kite\nA boat").raise_for_status()
    page = open_page(f"{app.site.address}decks")
    page.locator("#decks a").last.click()
    page.wait_for_url("**/decks/1")
    return page


def test_a_wish_edited_while_the_laptop_is_away_is_marked_and_then_saved(deck_page):
    page, box = deck_page, deck_page.locator("#wishes input").first
    page.route("**/edit_wish", lambda route: route.abort())
    box.fill("A   horse")
    box.press("Enter")
    expect(form_of(box)).to_have_attribute("data-unsaved", WAITING)
    page.unroute("**/edit_wish")
    box.press("Enter")
    expect(box).to_have_attribute("value", "A horse")
    expect(box).to_have_value("A horse")


def test_a_wish_edited_before_the_page_has_loaded_is_saved(deck_page):
    page, held = deck_page, []
    box = page.locator("#wishes input").first
    page.route("**/boxes.js", lambda route: held.append(route))
    with page.expect_request("**/boxes.js"):
        page.reload(wait_until="commit")
    box.fill("A horse")
    box.press("Enter")
    held[0].continue_()
    expect(box).to_have_attribute("value", "A horse")


def test_a_form_that_waits_for_its_answer_sends_nothing_more(deck_page):
    page, sent, held = deck_page, [], []
    page.on("request", lambda request: request.url.endswith("/add_wish") and sent.append(request))
    page.route("**/add_wish", lambda route: held.append(route), times=1)
    page.locator("#add [name=text]").fill("A yak")
    for _ in range(2):
        page.keyboard.press("Enter")
    eventually(lambda: page.wait_for_timeout(10) or held)
    held[0].continue_()
    expect(page.locator("#wishes input")).to_have_count(4)
    expect(page.locator("[aria-busy]")).to_have_count(0)
    assert len(sent) == 1


def test_the_focus_stays_on_the_line_of_a_wish_that_is_removed(deck_page):
    deck_page.get_by_label("Remove: A kite").press("Enter")
    expect(deck_page.locator("#wishes .removed button")).to_be_focused()
    deck_page.keyboard.press("Enter")
    expect(deck_page.locator("#wishes input").nth(1)).to_have_value("A kite")
    expect(deck_page.locator("#wishes li:focus-within input")).to_have_value("A kite")


def test_the_scripts_words_follow_the_language_on_a_page_with_no_socket(deck_page):
    deck_page.get_by_label("Language", exact=True).select_option("nb")
    expect(deck_page.locator("html")).to_have_attribute("lang", "nb")
    deck_page.route("**/hide", lambda route: route.abort())
    deck_page.locator('#wishes [data-post$="hide"]').first.click()
    expect(deck_page.locator("#toast")).to_have_text("PC-en svarte ikke. Prøv igjen.")


@pytest.fixture(params=["table", "seat"])
def paper(request, app, open_page):
    table = app.room.table
    first, *_ = app.do(lambda: seat(table, [Kind.SCREEN, *[Kind.NOBODY] * 3], Rules(paper=True)))
    app.do(lambda: play_until(table, "tally"))
    page = open_page(app.site.address + {"table": "", "seat": f"seat/{first.id}"}[request.param])
    return page, table


def test_enter_saves_all_four_numbers_and_confirming_takes_a_corrected_one(paper):
    page, table = paper
    for whose, stars in enumerate("9876"):
        page.locator(f"#stars-{whose}").fill(stars)
    page.keyboard.press("Enter")
    expect(page.locator(".entered")).to_have_text(["9★", "8★", "7★", "6★"])
    page.locator("#stars-1").fill("99")
    page.locator("#banner .big, #moves .big").click()
    expect(page.locator("#entry-1")).to_have_attribute("data-unsaved", re.compile("from 3 to 12"))
    assert table.view.phase == "tally"
    page.locator("#stars-1").fill("7")
    page.locator("#banner .big, #moves .big").click()
    eventually(lambda: table.view.phase != "tally")
    assert list(table.view.round.stars) == [9, 7, 7, 6]


def test_of_two_entries_made_at_once_both_count(app, paper):
    (page, table), held = paper, []
    app.do(lambda: enter_stars(table, 9, 8, 7, 6))
    expect(page.locator(".entered").last).to_have_text("6★")
    page.route("**/move", lambda route: held.append(route), times=1)
    page.locator("#stars-3").fill("7")
    page.keyboard.press("Enter")
    eventually(lambda: page.wait_for_timeout(10) or held)
    app.do(lambda: enter_stars(table, 8))
    held[0].continue_()
    expect(page.locator(".entered")).to_have_text(["8★", "8★", "7★", "7★"])


def test_correcting_the_stars_saves_every_edited_round(app, open_page):
    table = app.room.table

    def play_two_rounds():
        seat(table, [Kind.NOBODY] * 4, Rules(paper=True))
        table.begin()
        for _ in range(2):
            enter_stars(table, 9, 8, 7, 6)
            play_for_table(table, Move("confirm", table.view.turn))
            play_for_table(table, Move("go_on", table.view.turn))

    app.do(play_two_rounds)
    page = open_page(app.site.address)
    click(page, "Table")
    page.locator("#correct-1").get_by_label("Maja").fill("8")
    page.locator("#correct-2").get_by_label("Ola").fill("7")
    expect(page.locator(".correct[data-unsaved]")).to_have_count(2)
    page.locator("#correct-2 button").click()
    expect(page.locator("#menu")).to_be_hidden()
    assert [list(one.stars) for one in table.view.rounds[:2]] == [[8, 8, 7, 6], [9, 7, 7, 6]]
