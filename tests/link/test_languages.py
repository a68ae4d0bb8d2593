from dataclasses import replace

from tools.drivers.seeded_table import play_until, seat, seeded_table
from wishkey.catalogue import catalogue
from wishkey.engine.moves import Move
from wishkey.key_text import word_breaks
from wishkey.link.key_view import key_view
from wishkey.room import Room
from wishkey.sim.finger import gestures
from wishkey.sim.gestures import PRESS
from wishkey.table import seats
from wishkey.table.seating import Kind
from wishkey.wish import Wish


def test_a_key_has_its_hand_and_the_guests_names_in_its_players_language():
    table = seeded_table()
    key, *_ = seat(table, [Kind.KEY] * 3, names=[""] * 3)
    seats.choose_language(table, key, "de")
    play_until(table, "give")
    view, say = key_view(table, key), catalogue("de")
    assert (view["lang"], set(view["receivers"])) == ("de", {"Gast 2", "Gast 3"})
    hand = table.seat_view(0).hand
    assert [one[0] for one in view["wishes"]] == [say.worded(wish).text for wish in hand]
    assert not {one[0] for one in view["wishes"]} & {wish.text for wish in hand}


def test_a_wish_with_no_wording_for_a_key_is_hyphenated_as_its_own_language_is():
    text = "Fußballweltmeisterschaftsendspiel"

    def edit(setup):
        deals = (one.with_wishes(lambda _: Wish(text, language="de")) for one in setup.deals)
        return replace(setup, deals=tuple(deals))

    table = seeded_table(edit=edit)
    key, *_ = seat(table, [Kind.KEY] * 3)
    seats.choose_language(table, key, "es")
    play_until(table, "give")
    assert key_view(table, key)["breaks"] == word_breaks([text], "de") != word_breaks([text], "es")


def test_a_half_made_move_outlasts_a_change_of_language():
    room = Room(table := seeded_table())
    holder, *_ = seat(table, [Kind.SIMULATED, Kind.SCREEN, Kind.SCREEN])
    room.tick()
    play_until(table, "give")
    key = room.simulated[holder]
    key.poll()
    move = Move("give", key.key.view["turn"], {"cards": [3, 0, 4, 1]})
    to_make = list(gestures([key.key.view], move, 0))
    for number, gesture in enumerate(to_make):
        if number == len(to_make) - 3:
            english = key.key.frame().words
            seats.choose_language(table, holder, "sv")
            key.poll()
            assert key.key.frame().words != english
        key.wait(2000)
        key.do(gesture)
    assert to_make[:-3].count(PRESS) > 2
    assert list(table.seat_view(0).given) == [3, 0, 4, 1]
