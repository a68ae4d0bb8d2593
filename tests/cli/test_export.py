import csv
import json
from contextlib import closing

import pypdfium2
import pytest

from tests.running import wishkey
from tools.drivers.seeded_table import enter_stars, play_until, seat
from wishkey.decks.deck import Deck
from wishkey.engine.moves import Move
from wishkey.engine.setup import Rules
from wishkey.household.household import Household
from wishkey.store.database import Database
from wishkey.store.home import games_file
from wishkey.table.playing import play_for_table
from wishkey.table.seating import Kind
from wishkey.table.table import Table
from wishkey.wish import LONGEST_WISH, Wish

NAMES = ["@Åse", "<b>Ola</b>", *("W" * 19 + str(number) for number in range(6))]


@pytest.fixture
def table(home):
    home.mkdir()
    with closing(Database(games_file())) as db:
        table = Table(Household(db))
        texts = [f'={number}+1, "blåbær"; <b> '.ljust(LONGEST_WISH, "w") for number in range(200)]
        table.household.shelf.only = Deck("odd", tuple(Wish(text, "pink") for text in texts))
        yield table


def play(table, players, rounds, *until):
    seat(table, [Kind.SCREEN] * players, Rules(rounds), NAMES)
    play_until(table, *until)
    return table.record()


def export(tmp_path, name, *args):
    done = wishkey("export", "--output", tmp_path / name, *args)
    assert (done.returncode, done.stderr) == (0, "")
    return tmp_path / name


def test_it_prints_the_latest_games_finished_rounds_or_the_game_that_is_named(table):
    first = play(table, 3, 1, "end")
    play_for_table(table, Move("rematch", table.view.turn))
    play(table, 4, 3, "reveal", 2)
    latest = json.loads(wishkey("export").stdout)
    assert (latest["finished"], len(latest["rounds"]), latest["winners"]) == (False, 1, [])
    assert json.loads(wishkey("export", first["id"], "--format", "json").stdout) == first


@pytest.mark.parametrize(("language", "separator"), [("en", ","), ("nb", ";")])
def test_csv_opens_in_a_spreadsheet_and_keeps_text_as_text(table, tmp_path, language, separator):
    record = play(table, 3, 2, "end")
    text = export(tmp_path, "game.csv", "--lang", language).read_text(encoding="utf-8")
    assert text[0] == "\ufeff"
    rows = list(csv.DictReader(text[1:].splitlines(), delimiter=separator))
    gifts = [(row["wish"], int(row["stars"])) for row in rows if row["kind"] == "gift"]
    assert gifts == [
        ("'" + w["text"], w["stars"]) for one in record["rounds"] for w in one["wishes"]
    ]
    points = [int(row["points"]) for row in rows if row["points"] and row["player"] == "'@Åse"]
    assert sum(points) == record["totals"][0]


def keepsake(path):
    (page,) = pypdfium2.PdfDocument(path)
    text = page.get_textpage()
    boxes = [text.get_rect(index) for index in range(text.count_rects())]
    width, height = page.get_size()
    assert all(
        30 < left < right < width - 30 and 30 < low < top < height - 30
        for left, low, right, top in boxes
    )
    return "".join(letter for letter in text.get_text_range() if letter not in " \r\n-\x02\ufffe")


@pytest.mark.parametrize(("players", "rounds", "paper"), [(3, 1, "a4"), (8, 5, "letter")])
@pytest.mark.slow
def test_the_keepsake_is_one_page_with_every_four_star_wish(
    table, tmp_path, players, rounds, paper
):
    record = play(table, players, rounds, "end")
    printed = keepsake(export(tmp_path, "game.pdf", "--paper", paper))
    best = [w["text"] for one in record["rounds"] for w in one["wishes"] if w["stars"] == 4]
    assert [text for text in best + NAMES[:players] if text.replace(" ", "") not in printed] == []


def test_a_game_on_paper_or_with_no_finished_round_has_a_keepsake_too(table, tmp_path):
    seat(table, [Kind.SCREEN] * 4, Rules(1, paper=True))
    play_until(table, "tally")
    assert "Notplayedtotheend" in keepsake(export(tmp_path, "game.pdf"))
    enter_stars(table, 9, 8, 7, 6)
    play_for_table(table, Move("confirm", table.view.turn))
    play_until(table, "end")
    assert "Majawon" in keepsake(export(tmp_path, "game.pdf"))


def test_a_mistake_gets_one_message_and_loses_nothing(table, tmp_path):
    record = play(table, 3, 1, "end")
    for args in (["nope"], ["--output", tmp_path / "no" / "x"], ["--output", games_file()]):
        done = wishkey("export", *args)
        assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1)
    assert json.loads(wishkey("export").stdout) == record


def test_against_the_deck_the_keepsake_has_the_deck_on_the_podium(table, tmp_path):
    record = play(table, 2, 1, "end")
    printed = keepsake(export(tmp_path, "game.pdf"))
    ours, say = record["totals"][0], table.say
    for name, points, others in ((NAMES[0], ours, 4 - ours), (say("pair.deck"), 4 - ours, ours)):
        step = f"{1 + (points < others)}{say('count.points', count=points)}{name}"
        assert step.replace(" ", "") in printed
