"""Whole games in Chromium, on whatever a family has."""

import pytest
from playwright.sync_api import expect

from shared_rules import round_points
from tests.running import eventually
from tools.drivers.page_player import answer, asked, choose, click, close_options, open_options
from tools.drivers.seeded_table import seeded_table
from tools.drivers.served_app import served
from wishkey.engine.views import Phase
from wishkey.table.dealing import deal_from_shelf
from wishkey.table.playing import prompt_of

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
MARKUP = "<img src=x id=bad>"


def name_seat(page, number, name):
    expect(page.locator("dialog[open]")).to_have_count(0)  # it may close after the seat has come
    box = page.get_by_label(f"Name of player {number}")
    box.fill(name)
    box.press("Enter")
    expect(box).to_have_attribute("value", name)


def caught_up(app, seat, number):
    """Wait until a touch page shows its seat's current question."""
    table = app.room.table
    prompt = app.do(lambda: prompt_of(table, table.seating.seats[number].holder))
    seat.locator(f'#seat[data-turn="{prompt.turn}"][data-ask="{prompt.ask.name}"]').wait_for()


def key_caught_up(app, key):
    eventually(lambda: app.do(lambda: all(one.is_current for one in app.room.switchboard.links)))
    return key.hand


def join(open_page, laptop, name):
    phone = open_page(f"http://{laptop.locator('.address').first.inner_text()}/", **PHONE)
    phone.get_by_label("Your name").fill(name)
    phone.get_by_label("The code on the laptop").fill(
        laptop.locator(".code").first.inner_text().lower()
    )
    click(phone, "Join")
    phone.locator("#seat").wait_for()
    return phone


@pytest.mark.slow
def test_two_phones_a_micropython_key_and_a_bot_with_a_phone_reloaded_throughout(
    open_page, plug_in
):
    key, table = plug_in(), seeded_table()
    with served(table, [str(key.port)]) as app:
        key.hand.make("ready")
        laptop = open_page(app.site.address)
        laptop.get_by_role("switch", name="Let phones join").click()
        phones = [join(open_page, laptop, name) for name in ("Maja", MARKUP)]
        click(laptop, "+ Bot")
        click(laptop, "Start")
        reloaded_in = set()
        while eventually(lambda: table.view).phase != "end":
            for number, player in enumerate([key, *phones]):
                caught_up(app, phones[0], 1)
                if (moment := (table.view.phase, asked(phones[0]))) not in reloaded_in:
                    reloaded_in.add(moment)
                    reload_and_compare(phones[0])
                if player is key:
                    key_caught_up(app, key).answer()
                else:
                    caught_up(app, player, number)
                    answer(player)
        caught_up(app, phones[0], 1)
        reload_and_compare(phones[0])
        expect(laptop.locator(".chart")).to_contain_text(MARKUP)
        assert [page.locator("#bad").count() for page in (laptop, *phones)] == [0, 0, 0]
    assert {phase for phase, _ in reloaded_in} >= set(Phase) - {"tally", "end", "abandoned"}
    assert table.record()["finished"]
    assert table.names == ["Player 1", "Maja", MARKUP, "Pixel"]


def reload_and_compare(phone):
    if asked(phone) in ("give", "rank"):
        choose(phone)
    before = phone.locator("#seat").aria_snapshot()
    phone.reload()
    assert eventually(lambda: phone.locator("#seat").aria_snapshot() == before)


@pytest.mark.slow
def test_three_people_pass_the_laptop_and_a_cover_hides_each_hand(app, open_page):
    page, table, names = open_page(app.site.address), app.room.table, ["Maja", "Ola", "Sam"]
    table.dealer = deal_from_shelf  # the seeded one knows no blank cards
    open_options(page)
    for number, name in enumerate(names, start=1):
        click(page, "+ Player on this laptop")
        name_seat(page, number, name)
    open_options(page)
    page.get_by_label("Rounds").select_option("2")
    page.get_by_label("Blank card 1").fill(MARKUP)
    close_options(page)
    click(page, "Start")
    covers = 0
    while (view := eventually(lambda: table.view)).phase != "end":
        number = next(iter(view.waiting_for), view.speaker or 0)
        prompt = app.do(lambda n=number: prompt_of(table, table.seating.seats[n].holder))
        is_secret = prompt.ask.name in ("give", "rank")
        if is_secret:
            expect(page.locator("iframe")).to_have_count(0)
            expect(page.locator("#covered")).to_be_visible()
            secrets = prompt.view.hand if prompt.ask.name == "give" else prompt.view.received
            assert not any(wish.text in page.locator("body").text_content() for wish in secrets)
            covers += 1
        here = page.locator(f"#here-{table.seating.seats[number].id}")
        expect(here).to_have_attribute("data-secret", prompt.ask.name if is_secret else "")
        page.get_by_role("button", name=f"I am {names[number]}: open").click()
        frame = here.locator("iframe").element_handle().content_frame()
        caught_up(app, frame, number)
        assert frame.locator("#bad").count() == page.locator("#bad").count() == 0
        assert frame.locator('[aria-pressed="true"]').count() == 0  # no picks of the last player
        assert answer(frame)
    (one, two) = table.record()["rounds"]
    dealt = [wish["text"] for each in (one, two) for wish in each["wishes"] + each["discards"]]
    assert (covers, dealt.count(MARKUP)) == (3 * 2 * 2, 1)


@pytest.mark.slow
def test_four_play_with_paper_cards_on_two_keys_and_mistype_a_count(open_page, plug_in):
    keys, table = [plug_in(), plug_in()], seeded_table()
    rounds = [[12, 9, 5, 4], [7, 7, 8, 8], [6, 9, 8, 7]]
    with served(table, [str(key.port) for key in keys]) as app:
        page = open_page(app.site.address)
        for key in keys:
            key.hand.make("ready")
        open_options(page)
        page.locator('[name="paper"]').select_option("true")
        close_options(page)
        for seats in (3, 4):
            click(page, "+ Player with no key")
            # A drawing that comes in mid-click moves the next button from under the pointer.
            expect(page.locator("#seats li:not(.empty)")).to_have_count(seats)
        click(page, "Start")

        def enter(whose, stars):
            key_caught_up(app, keys[whose % 2]).make("enter", whose=whose, stars=stars)

        for number, stars in enumerate(rounds):
            expect(page.locator("#tally")).to_be_visible()
            for whose, count in enumerate([12, 12, 4, 4] if number == 0 else stars):
                enter(whose, count)
            if number == 0:
                expect(page.locator("h1")).to_have_text("Those stars do not add up")
                enter(1, 9)
                page.get_by_label("Stars for Player 3").fill("5")
                page.keyboard.press("Enter")
            expect(page.locator("h1")).to_have_text("Are these stars right?")
            eventually(lambda: not table.writing._writers)  # the page says so after it has saved
            key_caught_up(app, keys[0]).make("confirm")
            for key in keys:
                key_caught_up(app, key).make("count")
            click(page, "Go on")

        expect(page.locator("#ending")).to_be_visible()
        open_options(page)
        page.locator("#correct-2").get_by_label("Player 1").fill("9")
        page.locator("#correct-2 button").click()
        rounds[1][0] = 9
        totals = [sum(points) for points in zip(*map(round_points, rounds), strict=True)]
        expect(page.locator(".chart li > b")).to_have_text(list(map(str, sorted(totals)[::-1])))
    assert [one["stars"] for one in table.record()["rounds"]] == rounds


@pytest.mark.slow
def test_a_player_with_a_dead_phone_is_reseated_from_the_laptop(app, open_page):
    laptop = open_page(app.site.address)
    click(laptop, "Play together")
    old = join(open_page, laptop, "Maja")
    click(old, "Start the game")
    click(old, "Yes, we are all here")
    old.locator('[data-ask="give"]').wait_for()
    hand, address = old.locator(".wish").all_inner_texts(), old.url
    old.goto("about:blank")
    notice = laptop.locator(".notice", has_text="Maja: your phone is not connected")
    expect(notice).to_contain_text(f"with the code {app.site.phones.code}")
    notice.get_by_role("button", name="Phone").click()
    assert join(open_page, laptop, "Maja").locator(".wish").all_inner_texts() == hand
    old.goto(address)
    expect(old.get_by_label("Your name")).to_be_visible()
    assert old.locator(".wish").count() == 0


def test_the_first_phone_in_is_shown_who_is_in_before_it_starts_and_can_leave(app, open_page):
    laptop = open_page(app.site.address)
    click(laptop, "Play together")
    first = join(open_page, laptop, "Maja")
    click(first, "Start the game")
    expect(first.locator("#start .lead")).to_have_text("Maja")
    second = join(open_page, laptop, "Ola")
    expect(first.locator("#start .lead")).to_have_text("Maja and Ola")
    click(first, "No, wait for more")
    for choice in ("No, I am Ola", "Yes, leave this seat"):
        assert app.room.table.names == ["Maja", "Ola"]
        click(second, "Not me")
        click(second, choice)
    expect(second.get_by_label("Your name")).to_be_visible()
    expect(first.locator("#seated .name")).to_have_text(["Maja"])
    assert app.room.table.view is None


@pytest.mark.slow
def test_play_now_needs_only_the_keyboard(app, open_page):
    page, table = open_page(app.site.address), app.room.table

    def tab_to(target):
        for _ in range(80):
            if target.evaluate("one => document.hasFocus() && one === document.activeElement"):
                return
            page.keyboard.press("Tab")
        pytest.fail(f"Tab never reaches {target}")

    def press(target):
        tab_to(target)
        page.keyboard.press("Enter")

    press(page.get_by_role("button", name="Play now", exact=True))
    frame = page.locator("iframe").element_handle().content_frame()
    while len(eventually(lambda: table.view).rounds) == 1:
        caught_up(app, frame, 0)
        ask, turn = asked(frame), frame.locator("#seat").get_attribute("data-turn")
        labels = {"give": (1, 1, 2, 2), "rank": (1, 2, 3, 4)}.get(ask, ())
        for wish, label in enumerate(labels):
            press(frame.locator(".choice").nth(wish).locator(f'[value="{label}"]'))
        if ask == "count":
            tab_to(frame.get_by_role("slider"))
            for _ in range(table.view.round.points[0]):
                page.keyboard.press("ArrowRight")
        press(frame.locator("#seat button.big"))
        frame.locator(f'#seat[data-turn="{turn}"]').wait_for(state="detached")
    assert table.view.totals[0] == table.view.rounds[0].points[0]
