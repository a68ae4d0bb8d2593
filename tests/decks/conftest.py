import io

import openpyxl
import pytest

from wishkey.catalogue import catalogue, languages
from wishkey.decks.importing.reading import read_deck
from wishkey.refusal import Refusal


def _read(content, filename, **choices):
    data = content.encode() if isinstance(content, str) else content
    return read_deck(data, filename, {name: one.split("+") for name, one in choices.items()})


@pytest.fixture
def cards():
    """Read a deck and return its (text, category) pairs. Options are given as column="1+2"."""
    return lambda content, filename="pasted", **choices: [
        (wish.text, wish.category) for wish in _read(content, filename, **choices).wishes
    ]


@pytest.fixture
def warned():
    """Read a deck and return each warning's (name, row), once every language has worded it."""

    def warned(content, filename="pasted"):
        warnings = _read(content, filename).warnings
        for language in languages():
            assert all(filename in each.explain(catalogue(language)) for each in warnings)
        return [(each.name.split(".")[1], each.details["row"]) for each in warnings]

    return warned


@pytest.fixture
def guessed():
    """Return each guess's option with the text that it quotes, if every language names both."""

    def guessed(content, filename="pasted", **choices):
        found = {}
        for each in _read(content, filename, **choices).warnings:
            if each.name.startswith("guess."):
                option = each.name.removeprefix("guess.").split("_")[0]
                found[option] = each.details["text"]
                for words in (each.explain(catalogue(language)) for language in languages()):
                    assert f"--{option}" in words and found[option] in words
        return found

    return guessed


@pytest.fixture
def refused():
    """Return the (name, row) of a deck's refusal, once every language has worded it."""

    def refused(content, filename="pasted"):
        with pytest.raises(Refusal) as caught:
            _read(content, filename)
        row = caught.value.details.get("row")
        for language in languages():
            message = catalogue(language).explain(caught.value)
            assert filename in message
            assert row is None or f" {row}:" in message.replace("\xa0:", ":")
        return caught.value.name.removeprefix("deck_"), row

    return refused


@pytest.fixture
def workbook():
    """Return an XLSX file of sheets given as title=rows. A title starting with _ is hidden."""

    def workbook(**sheets):
        book = openpyxl.Workbook()
        book.remove(book.active)
        for title, rows in sheets.items():
            sheet = book.create_sheet(title)
            sheet.sheet_state = "hidden" if title.startswith("_") else "visible"
            for row in rows:
                sheet.append(row)
        file = io.BytesIO()
        book.save(file)
        return file.getvalue()

    return workbook
