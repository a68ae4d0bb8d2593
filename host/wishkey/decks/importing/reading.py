"""The one way in for a deck, whether it comes as a file or is pasted."""

import re
from pathlib import PureWindowsPath

from wishkey.decks.categories import category_named
from wishkey.decks.deck import MOST_BYTES, MOST_CELLS, Choices, Deck, too_large
from wishkey.decks.importing import vocabulary as words
from wishkey.decks.importing.columns import find_header
from wishkey.decks.importing.csv_file import text_sheet
from wishkey.decks.importing.decoding import decode
from wishkey.decks.importing.draft import Draft
from wishkey.decks.importing.markup import without_markup
from wishkey.decks.importing.records import record_sheets
from wishkey.decks.importing.sheet import TOP, Sheet
from wishkey.decks.importing.tables import read_sheet
from wishkey.refusal import Refusal
from wishkey.wish import Wish, tidy

_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_OTHER_DOCUMENTS = ("%pdf-", "{\\rtf", "<!doctype", "<html", "<?xml", "<table")
_DEFAULT_TITLE = re.compile(r"[^\W\d]+ ?\d+|Sheet")  # Sheet1, Ark 2


def read_deck(data: bytes, filename: str, choices: Choices | None = None) -> Deck:
    """Return the whole deck, or raise a Refusal that names the file, the row and the fix."""
    draft = read_draft(data, filename, choices or {})
    if draft.doubts:
        raise draft.doubts[0]
    wishes = tuple(Wish(entry.text, entry.category) for entry in draft.entries if entry.is_kept)
    if not wishes:
        raise Refusal("deck_empty", file=draft.file)
    return Deck(draft.name, wishes, tuple(draft.warnings))


def read_draft(data: bytes, filename: str, choices: Choices) -> Draft:
    """Return the likeliest reading. The content decides the format; the name only settles doubt."""
    path = PureWindowsPath(tidy(filename))  # knows both kinds of slash
    draft = Draft(path.name, path.stem, choices)
    sheets = [sheet for sheet in _sheets(data, path.suffix.lower(), draft) if sheet.rows]
    wanted = [str(at) for at, sheet in enumerate(sheets, 1) if sheet.is_wanted or len(sheets) == 1]
    if len(sheets) > 1:
        offered = {str(at): sheet.name for at, sheet in enumerate(sheets, 1)}
        odd = [sheet.rows[0] for sheet in sheets if sheet.is_unsure or not wanted]
        wanted = draft.choose("list", offered, wanted or ["1"], bool(odd) and odd[0])
    for at, sheet in enumerate(sheets, 1):
        draft.source = f"{draft.file} ({sheet.name})" if len(sheets) > 1 else draft.file
        if str(at) in wanted:
            is_category = len(wanted) > 1 and not _DEFAULT_TITLE.fullmatch(sheet.name)
            read_sheet(sheet, draft, sheet.name if is_category and not sheet.keys else None)
        elif "list" not in choices:
            draft.warn("unread_sheet", sheet.rows[0].number, str(sheet.rows[0]))
    return draft


def _sheets(data: bytes, suffix: str, draft: Draft) -> list[Sheet]:
    if len(data) > MOST_BYTES:
        raise too_large(draft.file)
    if data.startswith(_WORKBOOKS):
        from wishkey.decks.importing.workbooks import workbook_sheets  # openpyxl is slow to import

        return _judged([sheet for sheet in workbook_sheets(data, draft.file) if sheet.rows])
    text = decode(data, draft.file)
    if text[:100].lstrip().lower().startswith(_OTHER_DOCUMENTS):
        raise Refusal("deck_unknown_format", file=draft.file)
    # A spreadsheet may save a million empty rows below a table.
    text = text[:end] if (end := text.find("\n", len(text.rstrip(",;\t\n ")))) > 0 else text
    if text.count("\n") + max(map(text.count, ",;|\t[{")) > MOST_CELLS:
        raise too_large(draft.file)
    sheets, is_csv = record_sheets(text, suffix, draft), suffix in (".csv", ".tsv")
    return sheets or [text_sheet(without_markup(text, suffix, draft), draft, is_csv=is_csv)]


def _judged(sheets: list[Sheet]) -> list[Sheet]:
    """If only some sheets have a header or a category's name, those are the wanted ones."""
    ranks = []
    for sheet in sheets:
        header = find_header(sheet.rows)
        names = (*map(str, sheet.rows[:TOP]), *(header.cells if header else ()))
        rank = 1 if header else 2 + words.means(sheet.name, "notes")
        is_named = category_named(sheet.name) or any(words.means(n, "wish") for n in names)
        ranks.append(0 if is_named else rank)
    for sheet, rank in zip(sheets, ranks, strict=True):
        sheet.is_wanted = rank <= max(1, min(ranks))
        is_list = len(sheet.rows) > 1 and all(len(row.filled()) == 1 for row in sheet.rows[:TOP])
        sheet.is_unsure = rank > min(ranks) and (rank == 1 or (rank == 2 and is_list))
    return sheets
