"""Each release's firmware, under MicroPython, against today's laptop."""

import html
import json
import socket
from dataclasses import replace

import pytest

from tests import patient_http
from tests.firmware.released.key import FIRST, FOLDER, SECOND
from tests.firmware.whole_game import play_by_cable
from tests.link.later import with_a_later_rule
from tests.running import eventually
from tests.slow import slow_except
from tools.drivers.key_player import ENDINGS
from tools.drivers.patience import PATIENCE_S
from tools.drivers.seeded_table import seat, seeded_table
from tools.drivers.served_app import served
from wishkey.catalogue import catalogue
from wishkey.engine.setup import Rules
from wishkey.key_text import for_key
from wishkey.sim.gestures import PRESS
from wishkey.store.pairings import Pairing
from wishkey.table.seating import Holder, Kind
from wishkey.table.seats import choose_language, sit, start

SHORT = (SECOND, Rules(rounds=1, guess=True))


@pytest.mark.parametrize(
    ("release", "rules"),
    slow_except([(FIRST, Rules()), (SECOND, Rules()), SHORT], SHORT),
    ids=["129efb0", "92865d0", "92865d0 guessing"],
)
def test_it_plays_a_whole_game(micropython, patient_laptop, tmp_path, release, rules):
    table = seeded_table()
    table.arrange(lambda seating: replace(seating, rules=rules))
    with (
        release.key(micropython, tmp_path / "a") as one,
        release.key(micropython, tmp_path / "b") as two,
        release.key(micropython, tmp_path / "c") as three,
    ):
        keys = one, two, three
        play_by_cable(table, keys)
    record, ids = table.record(), [one.holder.id for one in table.seating.seats]
    assert (record["finished"], table.view.rules) == (True, rules)
    for key in keys:
        status = key.hand.tap.status
        number = ids.index(status["id"])
        assert (status["build"], status.get("crash")) == (release.build, None)
        assert status["counter"] == record["totals"][number]
        given, ranked, guessed = {}, {}, []
        for view, move in key.hand.made:
            texts = [text for text, _ in view.get("wishes", ())]
            if move.kind == "give":
                cards = [texts[card] for card in move.facts["cards"]]
                given |= zip(cards, view["receivers"], strict=True)
            elif move.kind == "rank":
                ranked |= zip(texts, move.facts["stars"], strict=True)
            elif move.kind == "guess":
                guessed.append(texts[move.facts["wish"]])
        wishes = [wish for round_ in record["rounds"] for wish in round_["wishes"]]
        assert given == {
            wish["text"]: table.names[wish["receiver"]]
            for wish in wishes
            if wish["giver"] == number
        }
        assert ranked == {
            wish["text"]: wish["stars"] for wish in wishes if wish["receiver"] == number
        }
        guesses = [one for round_ in record["rounds"] for one in round_.get("guesses", ())]
        assert guessed == [one["text"] for one in guesses if one["guesser"] == number]
        assert bool(guessed) == rules.guess


@pytest.mark.slow
def test_they_are_spread_over_tables_and_told_which_and_two_get_a_bot(
    micropython, patient_laptop, tmp_path
):
    table = seeded_table()
    table.household.choose(tables=2)
    with (
        FIRST.key(micropython, tmp_path / "a") as one,
        SECOND.key(micropython, tmp_path / "b") as two,
        served(table, [str(one.port), str(two.port)]) as app,
    ):
        for key in (one, two):
            key.hand.wait_until(lambda key=key: key.hand.ask == "zero")
        for key in (one, two):
            at = app.room.tables.holding(Holder(Kind.KEY, key.hand.tap.view["id"]))
            assert len(at.seating.seats) == 1
            assert key.hand.tap.view["name"].endswith(table.say(f"tables.{at.title}"))
            app.do(lambda at=at: sit(at, Holder.new(Kind.SCREEN)))
            app.do(lambda at=at: at.arrange(lambda seating: seating.with_seat(0, zeroed=True)))
            app.do(lambda at=at: start(at))
            key.hand.wait_until(lambda key=key: key.hand.ask == "give")
            assert [seat.is_a_bots for seat in at.seating.seats] == [False, False, True]
            assert not key.hand.tap.status.get("crash")


def test_a_paired_one_takes_a_seat_by_radio(micropython, tmp_path):
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    table, radio = seeded_table(), json.loads((FOLDER / "radio-1.json").read_bytes())
    secret = bytes.fromhex(radio["secret"])
    table.household.pairings.keep(Pairing("ka", secret, radio["network"], f"127.0.0.1:{port}"))
    with SECOND.key(micropython, tmp_path, radio | {"port": port}, id="ka") as key, served(table):
        eventually(lambda: key.hand.tap.status.get("radio", {}).get("state") == "linked")
        eventually(lambda: [one.holder.id for one in table.seating.seats] == ["ka"])


def test_under_a_later_scoring_rule_it_says_update_me_and_the_page_offers_that(
    micropython, tmp_path, monkeypatch
):
    table, words = seeded_table(), FIRST.words("en")
    (holder,) = seat(table, [Kind.KEY], with_a_later_rule(monkeypatch)(last=0))
    notice = FIRST.code.dialogue.Dialogue(lambda: (yield words.notice("update", None)))
    with (
        FIRST.key(micropython, tmp_path, id=holder.id) as key,
        served(table, [str(key.port)]) as app,
    ):
        key.hand.wait_until(lambda: key.hand.ask == "update")
        eventually(lambda: key.screen.glass() == notice.frame(0).pages)
        page = html.unescape(patient_http.get(app.site.address).text)
    said = table.say("notice.lacks_a_rule", key=table.say("notice.key_of", name="Maja"))
    button = page.split(said)[1].split("</p>")[0]
    assert ">Update</button>" in button and "/keys/start" in button and str(key.port) in button


@pytest.mark.parametrize("release", [FIRST, SECOND], ids=["129efb0", "92865d0"])
def test_it_is_stopped_once_by_a_writer_and_then_starts(
    micropython, patient_laptop, tmp_path, release
):
    table = seeded_table()
    with release.key(micropython, tmp_path) as key, served(table, [str(key.port)]) as app:
        app.do(lambda: table.writing.note("a page", None, True))
        for ask in ("zero", "start"):
            key.hand.wait_until(lambda ask=ask: key.hand.ask == ask)
            eventually(lambda: app.do(lambda: app.room.switchboard.links[0].is_current))
            key.hand.begin(key.hand.onward())
        key.hand.wait_until(lambda: any("refused" in view for view in key.hand.tap.views))
        key.hand.wait_until(lambda: "move" not in key.hand.tap.status)
        assert table.view is None
        for _ in range(2):  # the first puts the message away
            key.wait(1000)
            key.do(PRESS)
        key.hand.wait_until(lambda: key.hand.ask == "give")


@pytest.mark.slow
@pytest.mark.parametrize("release", [FIRST, SECOND], ids=["129efb0", "92865d0"])
def test_one_that_lacks_its_players_language_keeps_its_words_and_gets_their_wishes(
    micropython, patient_laptop, tmp_path, release
):
    table = seeded_table(language="nb")
    table.arrange(lambda seating: replace(seating, rules=Rules(rounds=1)))
    with release.key(micropython, tmp_path) as key, served(table, [str(key.port)]) as app:
        key.hand.wait_until(lambda: key.hand.ask == "zero")
        app.do(lambda: choose_language(table, table.seating.seats[0].holder, "fr"))

        def is_over():
            eventually(lambda: app.do(lambda: app.room.switchboard.links[0].is_current))
            key.hand.answer()
            return key.hand.ask in ENDINGS

        eventually(is_over, seconds=10 * PATIENCE_S)
        key.wait(3000)  # until it saves
        saved = key.flash / "wishkey.json"
        eventually(lambda: json.loads(saved.read_text() or "{}").get("language") == "nb")
    (given,) = (view for view, move in key.hand.made if move.kind == "give")
    french = [for_key(catalogue("fr").worded(wish).text) for wish in table.seat_view(0).hand]
    assert ([text for text, _ in given["wishes"]], key.hand.tap.status.get("crash")) == (
        french,
        None,
    )
