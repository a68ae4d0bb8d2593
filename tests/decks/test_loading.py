import subprocess
import sys

import pytest

from wishkey.catalogue import catalogue
from wishkey.decks.loading import load_deck
from wishkey.decks.packs import builtin_names
from wishkey.refusal import Refusal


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
