"""The one way in for a deck, whether it comes as a file or is pasted."""

import re
from contextlib import suppress
from pathlib import PureWindowsPath

from wishkey.decks.categories import category_named
from wishkey.decks.deck import MOST_BYTES, MOST_CELLS, Choices, Deck, too_large
from wishkey.decks.importing import vocabulary as words
from wishkey.decks.importing.columns import find_header
from wishkey.decks.importing.csv_file import text_sheet
from wishkey.decks.importing.decoding import ask_encoding, decode
from wishkey.decks.importing.draft import Draft
from wishkey.decks.importing.markup import FRONT_MATTER, without_markup
from wishkey.decks.importing.records import record_sheets
from wishkey.decks.importing.sheet import TOP, Sheet
from wishkey.decks.importing.tables import read_sheet
from wishkey.refusal import Refusal
from wishkey.wish import tidy

_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_OTHER_DOCUMENTS = ("%pdf-", "{\\rtf", "<!doctype", "<html", "<?xml", "<table")
_DEFAULT_TITLE = re.compile(r"[^\W\d]+ ?\d+|Sheet")  # Sheet1, Ark 2


def read_deck(data: bytes, filename: str, choices: Choices | None = None) -> Deck:
    """Return the whole deck, or raise a Refusal that names the file, the row and the fix."""
    draft = read_draft(data, filename, choices or {})
    if draft.faults:
        raise draft.faults[0]
    wishes = tuple(entry.wish for entry in draft.entries if entry.is_kept)
    if not wishes:
        raise Refusal("deck_empty", file=draft.file)
    return Deck(draft.name, wishes, (*draft.guesses.values(), *draft.warnings))


def read_draft(data: bytes, filename: str, choices: Choices) -> Draft:
    """Return the likeliest reading. The content decides the format; the name only settles doubt."""
    path = PureWindowsPath(tidy(filename))  # knows both kinds of slash
    draft = Draft(path.name, path.stem, choices)
    if len(data) > MOST_BYTES:
        raise too_large(draft.file)
    if data.startswith(_WORKBOOKS):
        from wishkey.decks.importing.workbooks import workbook_sheets  # openpyxl is slow to import

        _read_sheets([*map(_ranked, workbook_sheets(data, draft.file))], draft)
    else:
        text, encoding, offered = decode(data, draft)
        _read_sheets(_text_sheets(text, path.suffix.lower(), draft), draft)
        ask_encoding(encoding, offered, draft)
    return draft


def _read_sheets(every: list[Sheet], draft: Draft) -> None:
    sheets = {str(at): one for at, one in enumerate((one for one in every if one.rows), 1)}
    best = min((sheet.rank for sheet in sheets.values()), default=(0,))
    wanted = [at for at, sheet in sheets.items() if sheet.rank == best]
    if len(sheets) > 1:
        unsure = [sheets[at].rows[0] for at in wanted if not category_named(sheets[at].name)]
        guess = (unsure[0].number, str(unsure[0])) if unsure and best[0] else None
        wanted = draft.choose("list", {at: one.name for at, one in sheets.items()}, wanted, guess)
    for at, sheet in sheets.items():
        draft.source = f"{draft.file} ({sheet.name})" if len(sheets) > 1 else draft.file
        if at in wanted:
            is_category = len(wanted) > 1 and not _DEFAULT_TITLE.fullmatch(sheet.name)
            read_sheet(sheet, draft, sheet.name if is_category else None)
        else:
            draft.warn("unread_sheet", sheet.rows[0].number, str(sheet.rows[0]), number=at)
    draft.source = draft.file


def _text_sheets(text: str, suffix: str, draft: Draft) -> list[Sheet]:
    if text[:100].lstrip().lower().startswith(_OTHER_DOCUMENTS):
        raise Refusal("deck_unknown_format", file=draft.file)
    # A spreadsheet may save a million empty rows below a table.
    text = text[:end] if (end := text.find("\n", len(text.rstrip(",;\t\n ")))) > 0 else text
    if text.count("\n") + max(map(text.count, ",;|\t[{")) > MOST_CELLS:
        raise too_large(draft.file)
    if sheets := record_sheets(text, suffix, draft):
        return sheets
    if front := re.match(FRONT_MATTER, text, re.MULTILINE):
        with suppress(Refusal):  # a page's settings need not be YAML
            sheets = record_sheets(front[2], ".yaml", draft)
    sheets = [one for one in sheets if one.name and one.rank < (3,)]  # not its settings or tags
    body = text_sheet(without_markup(text, suffix, draft), draft, is_csv=suffix in (".csv", ".tsv"))
    is_longer = any(one.rank < (1,) and len(one.rows) > len(body.rows) for one in sheets)
    return [body._replace(name=draft.name, rank=(1,) if is_longer else (0,)), *sheets]


def _ranked(sheet: Sheet) -> Sheet:
    """If only some of a workbook's sheets have a header or a category's name, those are read."""
    has_word = any(words.means(str(row), "wish") for row in sheet.rows[:TOP])
    is_deck = has_word or find_header(sheet.rows)[0] or category_named(sheet.name)
    return sheet._replace(rank=(1 if is_deck else 2 + words.means(sheet.name, "notes"),))
