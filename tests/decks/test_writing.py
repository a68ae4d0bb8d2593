import csv
import io
from dataclasses import replace

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from wishkey.catalogue import languages
from wishkey.decks.deck import Deck, wordings_of
from wishkey.decks.importing.reading import read_deck
from wishkey.decks.packs import builtin_deck
from wishkey.decks.spreadsheet import spreadsheet_csv
from wishkey.decks.writing import deck_csv, deck_json
from wishkey.wish import CATEGORIES, Wish, tidy

AWKWARD = [*"=+-@'\",;|#:[{ æ🦄", "1. ", "- ", "```", "text", "category", "sep=;", "Fly"]
TYPED = st.lists(st.sampled_from(AWKWARD), max_size=5).map("".join) | st.text(max_size=12)
TEXTS = TYPED.map(tidy).filter(lambda text: text not in ("~", "null"))  # no value, in any record
OWN_CATEGORIES = TEXTS.filter(bool)
PICTURES = st.sampled_from([None, "🦄", "🏴‍☠️🇳🇴👍🏽", "#️⃣", "ℹ️"])
CODES = st.sampled_from(languages())
WISHES = st.builds(
    lambda text, category, picture, *worded: Wish(
        text, category, picture, None, *wordings_of(text, *worded)
    ),
    TEXTS.filter(bool),
    st.none() | st.sampled_from(CATEGORIES) | OWN_CATEGORIES,
    PICTURES,
    st.none() | CODES,
    st.just({}) | st.dictionaries(CODES, TEXTS, max_size=2),
)


@settings(max_examples=120, derandomize=True, deadline=None, database=None)
@given(st.lists(WISHES, min_size=1, max_size=5, unique_by=lambda wish: wish.text.casefold()))
@example([Wish("text"), Wish("Wish", "category"), Wish("pink", "green")])
@example([Wish("Fly"), Wish("text,", "purple")])
@example([Wish("1. Fly"), Wish("2. Swim"), Wish("'=1"), Wish("---")])
def test_an_exported_deck_reads_back_without_loss(wishes):
    deck = Deck("Våre", tuple(wishes))
    files = [(deck_csv(deck, language), "Våre.csv") for language in ("en", "nb")]
    for file in [*files, (deck_json(deck), "download.json")]:
        read = read_deck(*file)
        assert read == deck
        assert [wish.picture for wish in read.wishes] == [wish.picture for wish in wishes]


@pytest.mark.parametrize("write", [deck_csv, deck_json])
def test_a_built_in_deck_imports_again_as_the_familys_own_with_no_warning(write):
    deck = builtin_deck("fr-little")
    ours = Deck(deck.name, tuple(replace(wish, id=None) for wish in deck.wishes))
    assert read_deck(write(deck), deck.name) == ours


@pytest.mark.parametrize("text", ["=1+1", "+47 phone", "-40 degrees", "@home"])
def test_text_that_a_spreadsheet_would_calculate_is_guarded(text):
    rows = csv.reader(io.StringIO(spreadsheet_csv([[text, -3]]).decode("utf-8-sig")))
    assert list(rows) == [[f"'{text}", "-3"]]


@pytest.mark.parametrize(("language", "line"), [("en", '"Gå",4'), ("nb", '"Gå";4')])
def test_csv_has_the_mark_and_separator_that_excel_expects(language, line):
    assert spreadsheet_csv([["Gå", 4]], language) == f"\ufeff{line}\r\n".encode()
