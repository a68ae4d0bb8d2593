"""`wishkey deck`, run as a user runs it."""

import json
import os
import subprocess
import sys
from contextlib import closing

import pypdfium2
import pytest

from wishkey.decks.shelf import Shelf
from wishkey.store.database import Database
from wishkey.store.home import sole_use

LIST = "Ønske;Kategori;Bilde\nLære å fly;Lilla;🦅 ☁️\nKlappe en 猫;Dyr\nLære å fly;\nSove ute;\n"


@pytest.fixture
def wishkey(tmp_path):
    """Run the command beside a list, with streams that cannot hold its letters by themselves."""
    (tmp_path / "ours.csv").write_text(LIST, encoding="utf-8")

    def wishkey(*arguments, group="deck"):
        return subprocess.run(
            [sys.executable, "-c", "from wishkey.cli import main; main()", group, *arguments],
            cwd=tmp_path,
            env=os.environ | {"PYTHONIOENCODING": "cp1252", "WISHKEY_HOME": str(tmp_path)},
            capture_output=True,
            encoding="utf-8",
            errors="replace",
        )

    return wishkey


def test_json_gives_the_cards_and_the_warnings_in_utf_8(wishkey):
    result = wishkey("check", "ours.csv", "--json", "--lang", "en")
    report = json.loads(result.stdout)
    assert report["cards"] == [
        {"text": "Lære å fly", "category": "purple", "picture": "🦅☁️"},
        {"text": "Klappe en 猫", "category": "Dyr", "picture": None},
        {"text": "Sove ute", "category": None, "picture": None},
    ]
    repeat, letter = report["warnings"]
    assert repeat.startswith("ours.csv, row 4:")
    assert "has no 猫" in letter


def test_the_summary_counts_each_category_in_the_chosen_language(wishkey):
    lines = wishkey("check", "ours.csv", "--lang", "nb").stdout.splitlines()
    assert [" ".join(line.split()) for line in lines[:4]] == [
        "ours: 3 ønsker",
        "1 Bragder",
        "1 Dyr",
        "1 Våre egne",
    ]
    assert lines[4].startswith("ours.csv, rad 4:")


def test_the_summary_cuts_a_long_run_of_warnings_short(wishkey, tmp_path):
    (tmp_path / "same.txt").write_text("Fly\n" * 26)
    lines = wishkey("check", "same.txt", "--lang", "en").stdout.splitlines()
    assert (len(lines), lines[-1]) == (23, "… and 5 more warnings")


def test_a_refused_deck_gets_one_message_and_no_output(wishkey, tmp_path):
    (tmp_path / "long.txt").write_text("Fly\n" + "x" * 201)
    result = wishkey("check", "long.txt", "--json", "--lang", "nb")
    assert result.returncode != 0
    assert result.stdout == ""
    assert "long.txt, rad 2:" in result.stderr
    assert "Traceback" not in result.stderr


def test_print_writes_the_kit_on_the_chosen_paper_and_warns_of_stand_ins(wishkey, tmp_path):
    result = wishkey(
        "print", "ours.csv", "--output", "kit.pdf", "--paper", "Letter", "--lang", "nb"
    )
    assert "猫 kan ikke skrives ut" in result.stdout
    assert "3 spillere trenger 15, og her blir det 3" in result.stdout
    assert not (tmp_path / "games.sqlite3").exists()
    with pypdfium2.PdfDocument(tmp_path / "kit.pdf") as kit:
        assert kit[0].get_size() == (612, 792)
        assert "Lære å fly" in kit[1].get_textpage().get_text_bounded()


@pytest.mark.slow
def test_a_deck_in_two_languages_is_checked_and_printed_in_both(wishkey, tmp_path):
    (tmp_path / "two.csv").write_text("English,Deutsch\nA pony,Ein Pony\nA kite,", encoding="utf-8")
    pony, kite = json.loads(wishkey("check", "two.csv", "--json").stdout)["cards"]
    assert (pony["wordings"], kite["language"]) == ({"de": "Ein Pony"}, "en")
    result = wishkey("print", "two.csv", "--output", "kit.pdf", "--lang", "en", "--also", "de")
    assert "1 card has only one language" in result.stdout
    with pypdfium2.PdfDocument(tmp_path / "kit.pdf") as kit:
        assert "Ein Pony" in kit[1].get_textpage().get_text_bounded()


@pytest.mark.parametrize("output", ["ours.csv", "nowhere/kit.pdf"])
def test_print_refuses_an_output_that_it_should_not_or_cannot_write(wishkey, tmp_path, output):
    result = wishkey("print", "ours.csv", "--output", output)
    assert result.returncode != 0
    assert "Traceback" not in result.stderr
    assert output.split("/")[-1] in result.stderr
    assert (tmp_path / "ours.csv").read_text(encoding="utf-8") == LIST


def hide(home, *texts):
    with closing(Database(home / "games.sqlite3")) as db:
        for text in texts:
            Shelf(db).hide(text, True)


@pytest.mark.parametrize("flags", [(), ("--all",)])
def test_print_leaves_out_hidden_wishes_unless_told_to_print_all(wishkey, tmp_path, flags):
    hide(tmp_path, "SOVE UTE")
    result = wishkey("print", "ours.csv", "--output", "kit.pdf", "--lang", "en", *flags)
    assert ("1 hidden wish is left out" in result.stdout) == (not flags)
    with pypdfium2.PdfDocument(tmp_path / "kit.pdf") as kit:
        cards = kit[1].get_textpage().get_text_bounded()
    assert ("Lære å fly" in cards, "Sove ute" in cards) == (True, bool(flags))


def test_print_refuses_a_deck_with_nothing_left_to_print(wishkey, tmp_path):
    hide(tmp_path, "Lære å fly", "Klappe en 猫", "Sove ute")
    result = wishkey("print", "ours.csv", "--output", "kit.pdf", "--lang", "en")
    assert (result.returncode, (tmp_path / "kit.pdf").exists()) == (1, False)
    assert "no wishes to print" in result.stderr


@pytest.mark.parametrize(
    "command",
    [
        ("deck", "check", "two.csv"),
        ("deck", "print", "two.csv", "--output", "kit.pdf"),
        ("demo", "--headless", "--players", "3", "--deck", "two.csv"),
    ],
    ids=["check", "print", "demo"],
)
@pytest.mark.slow
def test_a_guess_is_told_with_the_option_that_changes_it(wishkey, tmp_path, command):
    (tmp_path / "two.csv").write_text("Name,Description\nA blue kite,Ours is torn\n")
    group, *rest = *command, "--lang", "en"
    guessed, told = (wishkey(*rest, *more, group=group) for more in ([], ["--column", "name"]))
    warning = "as in “A blue kite”. Change that with --column: 1 (Name), 2 (Description)"
    assert (guessed.returncode, told.returncode) == (0, 0)
    assert warning in guessed.stdout + guessed.stderr
    assert "guessed" not in told.stdout + told.stderr


def test_play_tells_its_guesses_before_it_starts(wishkey, tmp_path):
    (tmp_path / "old.txt").write_bytes("Gå på ski".encode("cp1252"))
    with sole_use(tmp_path / "games.sqlite3"):  # or it would serve until it is stopped
        result = wishkey("--no-browser", "--deck", "old.txt", "--lang", "en", group="play")
    assert "guessed to be cp1252, which gives “Gå på ski”" in result.stderr


def test_the_encoding_can_be_told(wishkey, tmp_path):
    (tmp_path / "old.txt").write_bytes("Увидеть кита".encode("cp1251"))
    report = json.loads(wishkey("check", "old.txt", "--json", "--encoding", "windows-1251").stdout)
    assert report["cards"] == [{"text": "Увидеть кита", "category": None, "picture": None}]
