"""What is done to the firmware's words and source on their way to a key."""

import re

import pytest

from scorekey.about import WordTable
from wishkey.boards.firmware import _with_fewer_names, board_files, key_words, write_files
from wishkey.boards.models import MODELS
from wishkey.catalogue import languages


def test_a_key_finds_every_word_of_every_language_and_no_other(tmp_path, monkeypatch):
    write_files(board_files(), tmp_path)
    monkeypatch.chdir(tmp_path)
    for language in languages():
        table, words = WordTable(language), key_words(language)
        assert {name: table[name] for name in words} == words
        with pytest.raises(KeyError):
            table["menu_"]


def test_an_inlined_number_moves_no_line_and_is_used_only_below_it_in_its_own_module():
    files = {path: data for model in MODELS for path, data in board_files(model).items()}
    sources = [data.decode() for path, data in files.items() if path.endswith(".py")]
    everything, inlined = "".join(sources), []
    for source in sources:
        changed = _with_fewer_names(source)
        assert changed.count("\n") == source.count("\n") and "TYPE_CHECKING" not in changed
        for found in re.finditer(r"(\w+) = const\(", changed):
            inlined.append(name := found[1])
            assert not re.search(rf"\b{name}\b", changed[: found.start()])
    assert "_NAP_MS" in inlined
    assert not re.findall(rf"(?:\.|import .*)\b(?:{'|'.join(inlined)})\b", everything)
