"""How long `wishkey deck check` takes over the largest decks, and to refuse larger ones."""

import csv
import json
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Iterator
from html import escape
from itertools import cycle, islice
from pathlib import Path
from statistics import median
from typing import Any

import openpyxl

from wishkey.catalogue import catalogue
from wishkey.decks.deck import MOST_WISHES, too_large, too_many_wishes
from wishkey.decks.loading import load_deck
from wishkey.decks.packs import builtin_names
from wishkey.refusal import Refusal

RUNS = 5

_WISHKEY = "from wishkey.cli import main; main()"
_ONLY_CSV = "import csv, sys; list(csv.reader(open(sys.argv[1], encoding='utf-8')))"
_ONLY_OPENPYXL = (
    "import openpyxl, sys; list(openpyxl.load_workbook(sys.argv[1], read_only=True).active.values)"
)
# Each unpacks to just under the limit: the part, the tag before which it goes, and what goes there.
STUFFINGS = {
    "empty cells": ("sheet1.xml", b"</sheetData>", b"<row>" + b"<c/>" * 2_500_000 + b"</row>"),
    "styles": ("styles.xml", b"</cellXfs>", b"<xf/>" * 2_000_000),
}
_ODS_ROW = '<table:table-row table:number-rows-repeated="{}">{}</table:table-row>'
_ODS_CELL = (
    '<table:table-cell table:number-columns-repeated="{}"><text:p>{}</text:p></table:table-cell>'
)
# A child's peak memory starts from its parent's, so a small process stands between.
_STOPWATCH = """
import json, resource, subprocess, sys, time
start = time.perf_counter()
done = subprocess.run([sys.executable, "-c", *sys.argv[1:]], capture_output=True, encoding="utf-8")
seconds = time.perf_counter() - start
peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
megabytes = peak * (1 if sys.platform == "darwin" else 1024) / 1e6
print(json.dumps({"seconds": seconds, "megabytes": megabytes, "code": done.returncode,
                  "out": done.stdout, "error": done.stderr}))
"""


def run() -> None:
    """Print a row for each case: what, the median time, and the peak memory."""
    print("| | Median time | Peak memory |\n|---|---|---|")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        full, over = deck_rows(MOST_WISHES), deck_rows(5 * MOST_WISHES)
        text, book = _save_csv(folder / "full.csv", full), save_xlsx(folder / "full.xlsx", full)

        _checked("Check the built-in deck (start-up)", "en", len(load_deck("en").wishes))
        _checked(f"Check {MOST_WISHES:,} cards, CSV", str(text), MOST_WISHES)
        _baseline("Baseline: the `csv` module only reads that file", _ONLY_CSV, text)
        _checked(f"Check {MOST_WISHES:,} cards, XLSX", str(book), MOST_WISHES)
        _baseline("Baseline: openpyxl only reads that file", _ONLY_OPENPYXL, book)

        long_text = _save_csv(folder / "over.csv", over)
        long_book = save_xlsx(folder / "over.xlsx", over[: MOST_WISHES + 2])
        swollen = _pad_workbook(book, folder / "swollen.xlsx", megabytes=500)
        for what, file, refusal in (
            (f"{5 * MOST_WISHES:,} cards, CSV", long_text, too_many_wishes),
            (f"{MOST_WISHES + 1:,} cards, XLSX", long_book, too_many_wishes),
            ("a workbook that unpacks to 500 MB", swollen, too_large),
        ):
            _refused(f"Refuse {what}", file, refusal(file.name))

        for file in _other_formats(folder, full):
            _checked(f"Check {MOST_WISHES:,} cards, {file.name}", str(file), MOST_WISHES)
        for what, file in _hostile(folder):
            _survived(f"{what}, {file.stat().st_size / 1000:.0f} KB", file)


def _other_formats(folder: Path, rows: list[tuple[str, str | None]]) -> Iterator[Path]:
    records = [{"text": text, "category": category} for text, category in rows[1:]]
    texts = {
        "full.json": json.dumps(records),
        "full.yaml": "".join(f"- text: {json.dumps(t)}\n  category: {c}\n" for t, c in rows[1:]),
        "plain.md": "".join(f"- {text}\n" for text, _ in rows[1:]),
        "bold.md": "".join(f"- **{text}**\n" for text, _ in rows[1:]),
    }
    for name, text in texts.items():
        (folder / name).write_text(text, encoding="utf-8")
        yield folder / name
    cells = ("".join(_ODS_CELL.format(1, escape(text or "")) for text in row) for row in rows)
    yield _save_ods(folder / "full.ods", "".join(_ODS_ROW.format(1, row) for row in cells))


def _hostile(folder: Path) -> Iterator[tuple[str, Path]]:
    """Yield files that are small on disk, or just under the limit, and as much work as can be."""
    small, ods = save_xlsx(folder / "small.xlsx", deck_rows(1)), folder / "endless.ods"
    for what, stuffing in STUFFINGS.items():
        yield f"A workbook of {what}", stuff(small, folder / "stuffed.xlsx", *stuffing)
    for what, rows, cells in (("row", 10**9, 200), ("cell", 1, 10**9)):
        row = _ODS_ROW.format(rows, _ODS_CELL.format(cells, "Fly"))
        yield f"ODS with an endless {what}", _save_ods(ods, row)
    yield "ODS of empty cells", _save_ods(ods, _ODS_ROW.format(1, "<table:table-cell/>" * 490_000))
    aliases = (f"a{n + 1}: &a{n + 1} [{f'{{a: *a{n}}}, ' * 9}]\n" for n in range(20))
    for what, name, text in (
        ("YAML of aliases", "a.yaml", "a0: &a0 [Fly]\n" + "".join(aliases)),
        ("YAML of depth", "a.yaml", "- " * 1_000_000),
        ("YAML of fields", "a.yaml", ("- a: b\n" + "  c: d\n" * 60) * 20_000),
        ("JSON of fields", "a.json", json.dumps([dict.fromkeys(range(45), "a")] * 20_000)),
        ("CSV of columns", "a.csv", "".join(f"{f'a {n},' * 199}a\n" for n in range(4_000))),
        ("Markdown of brackets", "a.md", ("- " + "![" * 90 + "\n") * 20_000),
        ("Markdown of stars", "a.md", "".join(f"- {n} {'*a _' * 45}\n" for n in range(20_000))),
    ):
        (folder / name).write_text(text, encoding="utf-8")
        yield what, folder / name


def _survived(what: str, file: Path) -> None:
    runs = _measure(_WISHKEY, "deck", "check", str(file), "--json", "--lang", "en")
    if any(run["code"] and not run["error"].startswith(file.name) for run in runs):
        raise RuntimeError(f"{what}: expected cards or a refusal. {runs[0]['error']}")
    _report(f"{what}: {'refused' if runs[0]['code'] else 'read'}", runs)


def _save_ods(path: Path, rows: str) -> Path:
    spaces = (
        f'xmlns:{n}="urn:oasis:names:tc:opendocument:xmlns:{n}:1.0"' for n in ("table", "text")
    )
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as book:
        book.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        book.writestr("content.xml", f"<table:table {' '.join(spaces)}>{rows}</table:table>")
    return path


def _checked(what: str, deck: str, cards: int) -> None:
    runs = _measure(_WISHKEY, "deck", "check", deck, "--json", "--lang", "en")
    if any(run["code"] or len(json.loads(run["out"])["cards"]) != cards for run in runs):
        raise RuntimeError(f"{what}: expected {cards} cards. {runs[0]['error']}")
    _report(what, runs)


def _refused(what: str, file: Path, refusal: Refusal) -> None:
    runs = _measure(_WISHKEY, "deck", "check", str(file), "--json", "--lang", "en")
    message = catalogue().explain(refusal)
    if not all(run["code"] and message in " ".join(run["error"].split()) for run in runs):
        raise RuntimeError(f"{what}: expected {message!r}. {runs[0]['error']}")
    _report(what, runs)


def _baseline(what: str, program: str, file: Path) -> None:
    runs = _measure(program, str(file))
    if any(run["code"] for run in runs):
        raise RuntimeError(f"{what}: {runs[0]['error']}")
    _report(what, runs)


def _measure(*command: str) -> list[dict[str, Any]]:
    stopwatch = [sys.executable, "-c", _STOPWATCH, *command]
    return [json.loads(subprocess.check_output(stopwatch)) for _ in range(RUNS)]


def _report(what: str, runs: list[dict[str, Any]]) -> None:
    seconds = median(run["seconds"] for run in runs)
    megabytes = max(run["megabytes"] for run in runs)
    print(f"| {what} | {seconds:.2f} s | {megabytes:.0f} MB |", flush=True)


def deck_rows(count: int) -> list[tuple[str, str | None]]:
    """Return a header and the built-in wishes over and over, each made unique by a number."""
    wishes = cycle([wish for name in builtin_names() for wish in load_deck(name).wishes])
    numbered = enumerate(islice(wishes, count))
    return [("text", "category"), *((f"{w.text} {n}", w.category) for n, w in numbered)]


def _save_csv(path: Path, rows: list[tuple[str, str | None]]) -> Path:
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(rows)
    return path


def save_xlsx(path: Path, rows: list[tuple[str, str | None]]) -> Path:
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    book.save(path)
    return path


def _pad_workbook(book: Path, path: Path, megabytes: int) -> Path:
    """Copy a workbook, padding its sheet with spaces that pack down to almost nothing."""
    with zipfile.ZipFile(book) as old, zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as new:
        for name in old.namelist():
            with new.open(name, "w") as part:
                part.write(old.read(name))
                for _ in range(megabytes if name.endswith("sheet1.xml") else 0):
                    part.write(b" " * 1_000_000)
    return path


def stuff(book: Path, path: Path, part: str, before: bytes, filler: bytes) -> Path:
    with zipfile.ZipFile(book) as old, zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as new:
        for name in old.namelist():
            xml = old.read(name)
            new.writestr(name, xml.replace(before, filler + before) if name.endswith(part) else xml)
    return path
