import pytest

from tests.table.company import playing, refused, restarted
from tools.drivers.seeded_table import play_until, seat, seeded_table, step
from wishkey.catalogue import catalogue
from wishkey.engine.setup import Rules
from wishkey.table import audience, blank_cards, hosting, seats
from wishkey.table.dealing import deal_from_shelf, top_up
from wishkey.table.seating import Holder, Kind


def languages_at(table):
    return [table.say_to(one.holder).language for one in table.seating.seats]


def join(table, name, **languages):
    audience.arrive(table, holder := Holder.new(Kind.PHONE), name, **languages)
    return holder


@pytest.fixture
def table():
    """Maja has played in Spanish, and Ola in German only because his browser was. Both left."""
    table = seeded_table()
    seats.choose_language(table, join(table, "Maja"), "es")
    join(table, "Ola", browser_language="de")
    seats.start(table)
    play_until(table, "end")
    table.clear()
    return table


def test_a_choice_is_remembered_and_beats_the_browser_but_not_a_new_choice(table):
    join(table, "Maja", browser_language="fr")
    seats.sit(table, Holder.new(Kind.KEY), "Ola")
    assert languages_at(table) == ["es", "en"]
    table.clear()
    join(table, "Maja", language="sv")
    table.clear()
    seats.sit(table, Holder.new(Kind.KEY), "Maja")
    assert languages_at(restarted(table).table) == ["sv"]


def test_only_a_player_with_none_follows_the_table(table):
    first, *_ = seat(table, [Kind.SCREEN] * 2)
    table.household.choose(language="nb")
    assert languages_at(table) == ["es", "nb"]
    seats.choose_language(table, first, "")
    assert languages_at(table) == ["nb", "nb"]
    with refused("unknown_language"):
        seats.choose_language(table, first, "xx")


def test_it_goes_with_its_player_and_not_with_the_seat(table):
    seat(table, [Kind.KEY] * 2)
    seats.swap(table, 0, 1)
    assert languages_at(table) == ["en", "es"]
    seats.rename(table, 1, "Sam")
    assert languages_at(table) == ["en", "en"]


def test_what_a_guest_chose_stays_when_they_give_a_name_that_has_none(table):
    for holder in seat(table, [Kind.KEY] * 3, names=[""] * 3):
        seats.choose_language(table, holder, "fr")
    for number, name in enumerate(["Maja", "Ola", "Nwe"]):
        seats.rename(table, number, name)
    seats.rename(table, 2, "New")
    assert languages_at(table) == ["es", "fr", "fr"]


def test_it_outlasts_a_restart_a_stand_in_and_a_move_to_a_key():
    table = seeded_table()
    phone = join(table, "Maja", browser_language="de")
    seats.start(table)
    late = join(table, "Sam", browser_language="sv")
    hosting.go_without(table, 0)
    table = restarted(table).table
    assert [table.say_to(one).language for one in (phone, late)] == ["de", "sv"]
    seats.assign(table, 0, Holder.new(Kind.KEY))
    audience.admit(table, table.seating.onlooker(late))
    play_until(table, "give", 2)
    assert languages_at(table) == ["de", "en", "en", "sv"]


def test_a_blank_card_is_in_the_language_that_its_writer_had():
    table = seeded_table()
    table.dealer, phone = deal_from_shelf, join(table, "Maja", browser_language="es")
    table.arrange(lambda old: blank_cards.write(blank_cards.write_own(old, 0, "Un gato"), 0, "Tea"))
    seats.choose_language(table, phone, "de")
    seats.start(table)
    tea, cat = table.written_in_game()
    assert (tea.language, cat.language, catalogue("de").worded(cat)) == ("en", "es", cat)
    assert "🐈" in cat.picture or "🐱" in cat.picture


def test_the_norwegian_pack_is_dealt_only_while_everyone_reads_norwegian():
    table = seeded_table(language="nb")
    shelf = table.household.shelf
    shelf.put_builtin_in_play(False)
    shelf.put_pack_in_play("norwegian", True)
    first, *_ = seat(table, [Kind.PHONE] * 3, Rules(rounds=1))
    assert top_up(shelf, table.seating, "nb") == 0
    seats.choose_language(table, first, "es")
    assert top_up(shelf, table.seating, "nb") > 0
    step(table)
    assert {catalogue("es").worded(wish).language for wish in table.seat_view(0).hand} == {"es"}


def test_a_struck_wish_says_so_to_each_reader():
    table = playing(3)
    hosting.strike(table, table.seat_view(0).hand[0].text)
    say = catalogue("fr")
    assert say.worded(table.seat_view(0).hand[0]).text == say("host.struck")
