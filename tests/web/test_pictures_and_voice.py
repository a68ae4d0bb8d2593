"""A child who cannot read, on a phone with "Pictures and voice"."""

import pytest
from playwright.sync_api import expect

from tests.web.test_games import PHONE, caught_up
from tests.web.test_strict_browsers import SAFARI, open_with
from tools.drivers.page_player import answer, asked, click
from tools.drivers.seeded_table import next_move, play_until, seat, step
from wishkey.engine.setup import Rules
from wishkey.pictures.faces import FACES
from wishkey.table import seats
from wishkey.table.playing import prompt_of
from wishkey.table.seating import Kind
from wishkey.web.framework.art import emoji_address, scene_address

# It says nothing until it is listened to, so whatever is cancelled before that is never heard.
VOICE = """
window.voices = [{ lang: "en-GB", localService: true }];
window.queue = [];
window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
Object.defineProperty(window, "speechSynthesis", { value: Object.assign(new EventTarget(), {
  pending: true,
  getVoices: () => voices,
  speak: (utterance) => queue.push(utterance),
  cancel: () => queue.splice(0).forEach((one) => one.onerror()),
}) });
window.listen = () => queue.splice(0).map((one) => (one.onend(), one.text));
"""
NO_TEXT = "* { color: #0000 !important; -webkit-text-fill-color: #0000 !important }"
GOLD_BUTTONS = """() => [...document.querySelectorAll("button")].filter((one) =>
  (one.closest("dialog") === document.querySelector("dialog[open]")) && one.offsetWidth
  && getComputedStyle(one).backgroundColor === "rgb(255, 209, 102)")"""


def listen(page):
    return page.evaluate("listen()")


def picture(address):
    return f'img[src="{address}"]'


def tap_the_gold_button(phone):
    (button,) = phone.evaluate_handle(GOLD_BUTTONS).get_properties().values()
    button.as_element().tap()


def label_the_hand(phone, wishes, labels):
    """Find each wish by its picture in the fan and in the hand, hear it, and tap a label."""
    for wish, label in zip(wishes, labels, strict=False):
        scene = picture(scene_address(wish))
        for place in (".fan", ".hand"):
            phone.locator(f"{place} {scene}").tap()
            assert listen(phone) == [wish.text]
        buttons, (selector, name) = phone.locator(f".choice:has({scene}) button"), label
        buttons.filter(has=phone.locator(selector)).tap()
        heard = listen(phone)
        assert heard[0] == name
    assert heard[-1].startswith("The yellow button: Send")


def play_by_pictures(phone, table, view):
    """Answer what is asked, having heard `view`'s question."""
    if asked(phone) == "give":
        faces = [emoji_address(FACES[table.faces[seat]].emoji) for seat in view.receivers]
        names = [table.names[seat] for seat in view.receivers]
        label_the_hand(phone, view.hand, zip(map(picture, faces), names, strict=True))
    elif asked(phone) == "rank":
        heaps = [
            (f"img:nth-child({n}):last-child", f"{n} star{'s' * (n > 1)}") for n in (1, 2, 3, 4)
        ]
        label_the_hand(phone, view.received, heaps)
    elif asked(phone) == "choose":
        return phone.locator(f".options {picture(scene_address(view.choice.options[0]))}").tap()
    elif asked(phone) == "count":
        for _ in range(view.table.round.points[view.seat]):
            tap_the_gold_button(phone)
        assert listen(phone) == ["The yellow button: Done."]
    elif asked(phone) == "start":
        tap_the_gold_button(phone)
        assert listen(phone)[-1] == "The yellow button: Yes, we are all here."
    return tap_the_gold_button(phone)


def phone_with(open_page, phones, holder, script=VOICE):
    return open_with(open_page, script, f"{phones.base_url}/seat/{holder.id}", **PHONE)


@pytest.mark.slow
def test_a_child_plays_a_round_by_pictures_and_speech_alone(app, phones, open_page):
    table, kinds = app.room.table, [Kind.PHONE, Kind.SCREEN, Kind.BOT]
    child, *_ = app.do(lambda: seat(table, kinds, Rules(rounds=1, guess=True)))
    phone = phone_with(open_page, phones, child)
    phone.add_style_tag(content=NO_TEXT)
    phone.locator(picture(emoji_address("🦜"))).tap()
    phone.locator("#prompt button").wait_for()
    heard, asks = [], []
    while True:
        caught_up(app, phone, 0)
        prompt = app.do(lambda: prompt_of(table, child))
        asks.append(prompt.ask.name)
        if prompt.view and table.view.speaker is not None:
            for wish, _ in table.view.round.shown[table.view.speaker][-1:]:
                phone.locator(f"#seat {picture(scene_address(wish))}").first.wait_for()
        heard += listen(phone)
        instruction = phone.locator("#prompt :is(h1, p)").all_text_contents()
        assert set(instruction) <= set(heard)
        phone.wait_for_function("document.querySelector('#prompt img').naturalWidth")
        if prompt.ask.name == "choose":
            assert {wish.text for wish in prompt.view.choice.options} <= set(heard)
        if table.view and table.view.winners:
            break
        if app.do(lambda: next_move(table))[0] == child:
            play_by_pictures(phone, table, prompt.view)
            phone.locator(f'#seat[data-turn="{prompt.turn}"]').wait_for(state="detached")
        else:
            app.do(lambda: step(table))
    assert set(asks) >= {"start", "give", "rank", "speak", "choose", "listen", "count", "result"}
    for gift in table.view.round.gifts:
        if gift.receiver != 2:  # a bot's wishes come all at once, and are tapped to be heard
            assert any(gift.wish.text in line and "star" in line for line in heard)
    phone.locator("#prompt button").tap()
    assert listen(phone) == [*instruction, "The yellow button: Play again."]


def test_a_phone_is_silent_until_asked_and_says_when_it_has_no_voice(app, phones, open_page):
    table = app.room.table
    child, *_ = app.do(lambda: seat(table, [Kind.PHONE, Kind.BOT, Kind.BOT]))
    app.do(lambda: play_until(table, "give"))
    phone = phone_with(open_page, phones, child, f"{VOICE} window.AudioContext = null;")
    phone.locator(".card").first.tap()
    assert answer(phone)
    assert listen(phone) == []
    phone.evaluate("window.later = voices.splice(0)")
    expect(phone.locator("#no-voice")).to_be_hidden()
    click(phone, "Pictures and voice")
    expect(phone.locator("#no-voice")).to_be_visible()
    phone.evaluate("voices = later; speechSynthesis.dispatchEvent(new Event('voiceschanged'))")
    expect(phone.locator("#no-voice")).to_be_hidden()
    assert listen(phone)[0] == "Which do you want most?"


def test_the_tap_that_asks_for_the_voice_lets_safari_speak(app, phones, open_page):
    (child,) = app.do(lambda: seat(app.room.table, [Kind.PHONE]))
    phone = phone_with(open_page, phones, child, SAFARI)
    click(phone, "Pictures and voice")
    phone.locator("#prompt button").wait_for()
    assert phone.evaluate("spoken")


def test_go_on_is_not_named_before_it_is_shown(app, phones, open_page):
    table = app.room.table
    child, *_ = app.do(lambda: seat(table, [Kind.PHONE] * 3))
    app.do(lambda: (play_until(table, "reveal"), seats.choose_speech(table, 0, True)))
    phone = open_page("about:blank", guarded=True, **PHONE)
    phone.add_init_script(VOICE)
    phone.clock.install(time=0)
    phone.clock.pause_at(1000)
    phone.goto(f"{phones.base_url}/seat/{child.id}")
    assert listen(phone)[-1] == "Go on when everyone has had their say."
    phone.clock.run_for(int(phone.locator("[data-after]").get_attribute("data-after")))
    assert listen(phone) == ["The yellow button: Go on."]


@pytest.mark.parametrize("is_skipped", [False, True])
def test_the_finale_is_spoken_and_then_how_to_play_again(app, phones, open_page, is_skipped):
    table = app.room.table
    child, *_ = app.do(lambda: seat(table, [Kind.PHONE] * 3, Rules(rounds=1)))
    app.do(lambda: (play_until(table, "result"), seats.choose_speech(table, 0, True)))
    phone = phone_with(open_page, phones, child)
    phone.evaluate("window.revealMs = 1")
    app.do(lambda: step(table))
    phone.locator("#skip").wait_for()
    awards = phone.locator("#awards li").evaluate_all("all => all.map((one) => one.dataset.award)")
    for award in awards[: 1 if is_skipped else None]:
        phone.wait_for_function("queue.length")
        assert listen(phone) == [award]
    if is_skipped:
        click(phone, "Skip")
    expect(phone.locator("h1")).to_be_visible()
    headline, hint = phone.locator("#prompt :is(h1, p)").all_text_contents()
    assert listen(phone) == [headline, hint, "The yellow button: Play again."]
