import subprocess
import sys

import pytest

from wishkey.catalogue import catalogue
from wishkey.decks import loading
from wishkey.decks.loading import builtin_names, load_deck
from wishkey.refusal import Refusal
from wishkey.wish import Wish


@pytest.mark.parametrize("name", builtin_names())
def test_a_built_in_deck_loads_by_name_without_a_warning(name):
    deck = load_deck(name)
    assert (deck.name, len(deck.wishes), deck.warnings) == (name, 300, ())


def test_a_new_built_in_deck_takes_only_a_file(tmp_path, monkeypatch):
    (tmp_path / "sv.csv").write_text("text,category\nFlyga,pink\n", encoding="utf-8")
    monkeypatch.setattr(loading, "BUILTIN", tmp_path)
    assert builtin_names() == ("sv",)
    assert load_deck("sv").wishes == (Wish("Flyga", "pink"),)


def test_a_missing_file_is_refused_with_the_built_in_names(tmp_path):
    with pytest.raises(Refusal, match="deck_not_found") as caught:
        load_deck(str(tmp_path / "gone.csv"))
    assert ", ".join(builtin_names()) in catalogue().explain(caught.value)


def test_a_folder_is_refused(tmp_path):
    with pytest.raises(Refusal, match="deck_unreadable"):
        load_deck(str(tmp_path))


def test_a_text_deck_loads_without_the_slow_libraries():
    program = (
        "import sys, wishkey.cli.deck as deck; deck.load_deck('en');"
        "print(sorted({'openpyxl', 'reportlab'} & set(sys.modules)))"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "[]"
