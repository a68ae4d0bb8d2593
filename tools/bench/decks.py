"""How long `wishkey deck check` takes over the largest decks, and to refuse larger ones."""

import csv
import json
import subprocess
import sys
import tempfile
import zipfile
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
        swollen = _swell(book, folder / "swollen.xlsx", megabytes=500)
        for what, file, refusal in (
            (f"{5 * MOST_WISHES:,} cards, CSV", long_text, too_many_wishes),
            (f"{MOST_WISHES + 1:,} cards, XLSX", long_book, too_many_wishes),
            ("a workbook that unpacks to 500 MB", swollen, too_large),
        ):
            _refused(f"Refuse {what}", file, refusal(file.name))

        small = save_xlsx(folder / "small.xlsx", deck_rows(1))
        for what, (part, before, filler) in STUFFINGS.items():
            stuffed = stuff(small, folder / "stuffed.xlsx", part, before, filler)
            what = f"Refuse a workbook of {what}, {stuffed.stat().st_size / 1000:.0f} KB"
            _refused(what, stuffed, Refusal("deck_too_elaborate", file=stuffed.name))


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


def _swell(book: Path, path: Path, megabytes: int) -> Path:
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
