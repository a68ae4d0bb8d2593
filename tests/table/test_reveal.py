"""When keys and phones learn what a reveal brings."""

import pytest

from shared_rules.asks import REVEAL_MS
from tests.link.conftest import StillRoom
from tests.table.test_lobby import do
from tools.drivers.seeded_table import next_move, play_until, seat, seeded_table, step
from wishkey.engine.moves import Move
from wishkey.engine.setup import Rules
from wishkey.link.key_view import key_view
from wishkey.sim.finger import perform
from wishkey.sim.simulated_key import SimulatedKey
from wishkey.table.playing import prompt_of
from wishkey.table.seating import Kind
from wishkey.web.framework.pages import render
from wishkey.web.seat.page import context


class Party:
    """Maja is about to name her givers: Ola, who has a key, and Sam, who has a phone."""

    def __init__(self):
        self.room = StillRoom(table := seeded_table())
        self.table, kinds = table, [Kind.PHONE, Kind.KEY, Kind.PHONE]
        self.maja, self.ola, self.sam = seat(table, kinds, Rules(guess=True))
        play_until(table, "share")
        while next_move(table)[1].kind != "hand_back":
            step(table)
        self.key = SimulatedKey(self.room.switchboard, self.ola)
        self.key.poll()

    def wait(self, ms):
        self.room.skipped_ms += ms
        self.room.tick()

    def told(self):
        self.key.poll()
        screen, page = " ".join(self.key.key.frame().words), page_of(self.room, self.sam)
        on_page = [part in page for part in ("gave your gift", 'id="guessed"')]
        return ["You got" in screen, "guess" in screen, *on_page]


def page_of(room, holder):
    return render("seat/body.html", room.table.say, **context(room, holder))


@pytest.fixture
def party():
    return Party()


def test_keys_and_phones_tell_when_the_table_does(party):
    step(party.table)
    party.wait(REVEAL_MS - 1)
    assert not any(party.told())
    assert "from Ola" not in page_of(party.room, party.maja)
    turn = party.key.key.view["turn"]
    party.wait(1)
    assert all(party.told()) and party.key.key.view["turn"] == turn
    assert "from Ola" in page_of(party.room, party.maja)


def test_a_bots_stars_are_held_back_with_its_givers():
    room = StillRoom(table := seeded_table())
    phone, *_ = seat(table, [Kind.PHONE, Kind.BOT, Kind.BOT])
    while next_move(table)[1].kind != "nudge":
        step(table)
    before = prompt_of(table, phone).view.table.round
    step(table)
    assert prompt_of(table, phone).view.table.round == before
    room.skipped_ms += REVEAL_MS
    room.tick()
    assert prompt_of(table, phone).view.table.round == table.view.round != before


@pytest.mark.parametrize("after_ms", [0, REVEAL_MS + 100])
def test_going_on_early_counts_at_once_and_the_news_comes_with_the_next_question(party, after_ms):
    step(party.table)
    party.wait(after_ms)
    do(party.table, party.maja, "go_on")
    assert party.table.view.phase == "share" and all(party.told())
    view = party.key.key.view
    perform(party.key, [view], Move("take_floor", view["turn"]), 0)
    assert party.table.view.speaker == 1 and not any(party.told()[::2])


def test_news_that_there_was_time_to_read_is_not_told_again(party):
    step(party.table)
    party.wait(2 * REVEAL_MS)
    do(party.table, party.maja, "go_on")
    assert not any(party.told())


def test_a_restart_in_mid_reveal_tells_at_once(party):
    step(party.table)
    again = StillRoom(seeded_table(db=party.table.household.db)).table
    assert {"earned", "was_right"} <= set(key_view(again, party.ola))
