"""One wish in several languages: showing it, hiding it, and remembering that it was dealt."""

import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

from tools.drivers.seeded_table import play_until, seat, seeded_table
from wishkey.catalogue import catalogue, languages, wish_rows
from wishkey.decks.deck import Deck
from wishkey.decks.packs import box_in, identity, scene_of
from wishkey.decks.shelf import Shelf
from wishkey.refusal import Refusal
from wishkey.store import decks
from wishkey.store.database import Database
from wishkey.table import blank_cards
from wishkey.table.seating import Kind
from wishkey.wish import Wish

RELEASED = Path(__file__).parents[1] / "store/released"
BEETLE = box_in("en").wishes[0]
PONY = Wish("A pony", language="en", wordings=(("en", "A pony"), ("nb", "En ponni")))


def ids_in_play(shelf, language):
    return {wish.id for wish in shelf.pool(language).chosen.values()}


def test_a_built_in_wish_is_read_in_each_language_but_a_game_keeps_its_own_words():
    assert catalogue("nb").worded(BEETLE) == box_in("nb").wishes[0] != BEETLE
    as_played = replace(BEETLE, text="Find a beetle")
    assert catalogue("en").worded(as_played) == as_played
    of_a_release = Wish(BEETLE.text, BEETLE.category)
    assert catalogue("nb").worded(of_a_release) == of_a_release


def test_a_familys_wish_with_no_wording_in_a_language_is_shown_as_it_was_written():
    in_norwegian = catalogue("nb").worded(PONY)
    assert (in_norwegian.text, in_norwegian.language) == ("En ponni", "nb")
    assert catalogue("de").worded(in_norwegian) == PONY
    assert scene_of(in_norwegian) == scene_of(PONY)


@pytest.mark.parametrize("language", languages())
def test_a_wish_is_hidden_and_shown_again_in_every_language(language):
    shelf = Shelf(Database(None))
    shelf.hide(BEETLE.text, True)
    theirs = box_in(language).wishes[0].text
    assert BEETLE.id not in ids_in_play(shelf, language)
    assert shelf.hidden_texts(language) == [theirs]
    shelf.hide(theirs, False)
    assert BEETLE.id in ids_in_play(shelf, "en")


def test_what_a_release_hid_by_its_old_norwegian_words_stays_hidden():
    db = Database(None)
    was = {row["was"]: id_ for id_, row in wish_rows("nb").items() if row["was"]}
    decks.hide(db, old := next(iter(was)))
    assert {was[old]} == {wish.id for wish in box_in("fr").wishes} - ids_in_play(Shelf(db), "fr")


def test_dealt_longest_ago_goes_by_the_wish_in_whichever_language():
    db, rng = Database(None), Random(0)
    decks.note_dealt(db, [wish.text for wish in box_in("en").wishes[:100]], turn=1)  # a release's
    second = {wish.id for wish in Shelf(db).draw(box_in("nb").wishes, 200, rng)}
    third = {wish.id for wish in Shelf(db).draw(box_in("es").wishes, 100, rng)}
    assert third == {wish.id for wish in box_in("en").wishes[:100]} and not second & third


def test_the_record_has_each_id_and_the_tables_words_through_a_change_of_language():
    table = seeded_table()
    table.household.choose(language="nb")
    seat(table, [Kind.SCREEN] * 3)
    play_until(table, "rank")
    table.household.choose(language="en")
    play_until(table, "end")
    cards = [card for one in table.record()["rounds"] for card in one["wishes"] + one["discards"]]
    words = wish_rows("nb")
    assert cards and all(card["text"] == words[card["id"]]["text"] for card in cards)


def test_a_familys_wish_is_dealt_in_the_tables_language_and_hidden_by_any():
    table = seeded_table()
    table.household.shelf.only = Deck("Ours", (PONY,))
    table.household.choose(language="nb")
    seat(table, [Kind.SCREEN] * 3)
    play_until(table, "give")
    (dealt,) = table.written_in_game()
    assert (dealt.text, dealt.written) == ("En ponni", "A pony")
    play_until(table, "end")
    assert not blank_cards.to_keep(table.household.shelf, table.view)  # it is in a deck already
    table.household.shelf.hide(dealt.written, True)
    assert not table.household.shelf.pool("nb").chosen


@pytest.mark.parametrize("in_norwegian", [True, False])
def test_only_a_household_that_has_played_in_norwegian_gets_that_pack(tmp_path, in_norwegian):
    path = Path(shutil.copy(RELEASED / "schema-2.sqlite3", tmp_path))
    with closing(sqlite3.connect(path)) as old, old:
        old.execute("PRAGMA foreign_keys = ON")
        dealt = [text for (text,) in old.execute("SELECT text FROM dealt")]
        if not in_norwegian:
            old.executescript("DELETE FROM games; DELETE FROM dealt;")
    assert sum(identity(text) == text for text in dealt) <= 3  # the family's own
    with closing(Database(path)) as db:
        assert Shelf(db).mix.packs == ("friends", "norwegian")[: 1 + in_norwegian]


def test_wordings_are_added_changed_and_removed_and_outlast_editing_removal_and_a_restart():
    db = Database(None)
    own = Shelf(db).own
    deck = own.keep(Deck("Ours", (PONY,)))
    (number,) = own.wishes(deck)
    own.edit_wish(deck, number, "Un poni", "", language="es")
    own.edit_wish(deck, number, "Ein Pony", "", language="de")
    own.edit_wish(deck, number, " ", "", language="nb")
    own.edit_wish(deck, number, "A small pony", "green")
    own.remove_wish(deck, number)
    own.restore_wish(deck, number)
    wordings = ("en", "A small pony"), ("de", "Ein Pony"), ("es", "Un poni")
    wanted = {number: Wish("A small pony", "green", language="en", wordings=wordings)}
    assert own.wishes(deck) == Shelf(db).own.wishes(deck) == wanted
    for text, language in (("", "en"), ("x" * 201, "es")):
        with pytest.raises(Refusal):
            own.edit_wish(deck, number, text, "", language=language)
    assert Shelf(db).own.wishes(deck) == wanted
