"""The one way in for a deck, whether it comes as a file or is pasted."""

import re
from pathlib import PureWindowsPath

from wishkey.decks.deck import MOST_BYTES, Deck, too_large
from wishkey.decks.importing.csv_file import read_text
from wishkey.decks.importing.decoding import decode
from wishkey.decks.importing.draft import Draft
from wishkey.decks.importing.json_file import looks_like_json, read_json
from wishkey.refusal import Refusal
from wishkey.wish import tidy

_ZIP = b"PK\x03\x04"
_OTHER_DOCUMENTS = (b"\xd0\xcf\x11\xe0", b"%PDF-", b"{\\rtf")  # the first is old Word and Excel
_MARKUP = ("<!doctype", "<html", "<?xml", "<table")
_CODE_FENCE = re.compile(r"^```\w* *$", re.MULTILINE)  # around a list copied from a chat


def read_deck(data: bytes, filename: str) -> Deck:
    """Return the whole deck, or raise a Refusal that names the file, the row and the fix.

    The content decides the format, and the name only settles doubt. Pasted text goes by any name
    without a suffix.
    """
    path = PureWindowsPath(tidy(filename))  # knows both kinds of slash
    file, suffix = path.name, path.suffix.lower()
    if len(data) > MOST_BYTES:
        raise too_large(file)
    if data.startswith(_OTHER_DOCUMENTS):
        raise Refusal("deck_unknown_format", file=file)

    draft = Draft(file, name=path.stem)
    if data.startswith(_ZIP):
        from wishkey.decks.importing.xlsx_file import read_workbook  # openpyxl is slow to import

        read_workbook(data, draft)
        return draft.finish()

    text = _CODE_FENCE.sub("", decode(data, file))
    if text[:100].lstrip().lower().startswith(_MARKUP):
        raise Refusal("deck_unknown_format", file=file)
    if suffix in (".json", ".jsonl", ".ndjson") or looks_like_json(text):
        read_json(text, draft)
    else:
        read_text(text, draft, is_csv=suffix in (".csv", ".tsv"))
    return draft.finish()
