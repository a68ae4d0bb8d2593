"""Names and categories across the family's decks."""

import sqlite3
from contextlib import closing

import pytest

from wishkey.decks.deck import Deck
from wishkey.decks.shelf import Shelf
from wishkey.refusal import Refusal
from wishkey.store.database import Database
from wishkey.store.schema import APPLICATION_ID, STEPS
from wishkey.wish import Wish


def test_two_decks_cannot_share_a_name_in_any_case():
    own = Shelf(Database(None)).own
    first, second = own.keep(Deck("Våre", ())), own.keep(Deck("VÅRE", ()))
    with pytest.raises(Refusal, match="deck_name_taken"):
        own.rename(second, "våre")
    own.rename(first, "våre")
    assert [deck.name for deck in own.listed()] == ["våre", "VÅRE 2"]


def test_a_category_is_one_in_every_deck_and_case():
    shelf = Shelf(Database(None))
    shelf.own.keep(Deck("A", (Wish("Row", "Øyer"),)))
    other = shelf.own.keep(Deck("B", (Wish("Swim", "øyer"),)))
    shelf.own.add_wish(other, "Dive", "ØYER")
    assert {wish.category for wish in shelf.own.wishes(other).values()} == {"Øyer"}
    shelf.leave_out("øyer", True)
    assert shelf.playable(shelf.own.by_text(other)) == {}


def test_wishes_join_a_deck_all_or_none_and_never_twice():
    own = Shelf(Database(None)).own
    deck = own.keep(Deck("A", (Wish("Row"),)))
    with pytest.raises(KeyboardInterrupt), own.staging(deck) as parcel:
        own.extend(parcel, [Wish("Dive")])
        raise KeyboardInterrupt
    with own.staging(deck) as parcel:
        own.extend(parcel, [Wish("ROW"), Wish("Swim")])
    assert ([*own.wishes(deck).values()], own.get(deck.id).size) == ([Wish("Row"), Wish("Swim")], 2)


def test_the_first_releases_twins_get_a_number_and_its_categories_one_spelling(tmp_path):
    with closing(sqlite3.connect(tmp_path / "games.sqlite3")) as old:
        old.executescript(
            f"""{STEPS[0]} PRAGMA user_version=1; PRAGMA application_id={APPLICATION_ID};
            INSERT INTO decks (name) VALUES ('Våre'), ('VÅRE'), ('Våre 2'), ('Våre');
            INSERT INTO wishes (deck, text, category)
            VALUES (1, 'Row', 'øyer'), (2, 'Swim', 'Øyer'), (2, 'Fly', NULL);"""
        )
    with closing(Database(tmp_path / "games.sqlite3")) as db:
        own = Shelf(db).own
        assert [deck.name for deck in own.listed()] == ["Våre", "VÅRE 3", "Våre 2", "Våre 4"]
        assert [*own.wishes(own.get(2)).values()] == [Wish("Swim", "øyer"), Wish("Fly")]
