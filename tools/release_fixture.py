"""Make the stored data that tests keep from each release.

`python -m tools.release_fixture` makes the database of a new schema version.

`python -m tools.release_fixture COMMIT` makes `killed-COMMIT.zip`. That commit's own code fills a
data folder, starts again, plays on, and is killed in mid-game. The zip has the folder as it was
left, under `home/`, and in `contents.json` what the release held just before the kill.
"""

import json
import os
import shutil
import subprocess
import sys
from contextlib import closing
from dataclasses import asdict
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from tools.drivers.seeded_table import enter_stars, play_until, seat, seeded_table
from wishkey.decks.deck import Deck
from wishkey.decks.own import OwnDecks
from wishkey.engine.moves import Move
from wishkey.engine.setup import Rules
from wishkey.history.past import History
from wishkey.household.household import Household
from wishkey.link.key_view import key_view
from wishkey.store import decks, games, people
from wishkey.store.database import Database
from wishkey.store.pairings import Pairing
from wishkey.store.schema import STEPS
from wishkey.table.playing import play, play_for_table, prompt_of
from wishkey.table.seating import Holder, Kind
from wishkey.table.seats import assign, choose_text_size
from wishkey.table.table import Table
from wishkey.wish import Wish

FOLDER = Path(__file__).parent.parent / "tests" / "store" / "released"

# Run by a release, so it takes its names from that release's copy of this file.
_KILLED_EVENING = """
import asyncio, json, os, signal
from importlib.util import find_spec
from tools import release_fixture as old
from wishkey.store.home import games_file, home, sole_use

def back_up():
    if find_spec("wishkey.table.safekeeping"):  # the first release made no backups
        from wishkey.table import safekeeping
        asyncio.run(safekeeping.back_up(table))

def rematch():
    play = getattr(old, "play_for_table", None) or old.Table.play_for_table
    play(table, old.Move("rematch", table.view.turn))

with sole_use(games_file()):
    with old.closing(old.Database(games_file())) as db:
        old._fill(db)
    db = old.Database(games_file())
    table = old.Table(db)
    back_up()
    old.play_until(table, "end")
    back_up()
    rematch()
    deck = old.Deck("I kveld", (old.Wish("Se nordlyset", "Natur"), old.Wish("Ri på en hval")))
    old.own.keep(db, deck) if hasattr(old, "own") else table.shelf.own.keep(deck)
    table.shelf.hide("Ri på en hval", True)
    kinds = [old.Kind.KEY, old.Kind.PHONE, old.Kind.SCREEN]
    old.seat(table, kinds, old.Rules(rounds=2), ["Maja", "Åse", "Wen"])
    old.play_until(table, "rank", steps=1)
    text = json.dumps(old.contents(table), ensure_ascii=False)
    (home().parent / "contents.json").write_text(text, encoding="utf-8")
    os.kill(os.getpid(), signal.SIGKILL)
"""


def _card(wish: Wish) -> dict[str, object]:
    """Leave out what is not there, as the releases that had none of it did."""
    return {name: value for name, value in asdict(wish).items() if value or name == "category"}


def contents(table: Table) -> Any:
    """Return what a family would miss if an upgrade lost it."""
    db, seats = table.household.db, table.seating.seats
    everything = {
        "games": [History(db).game(game_id).record for game_id in games.ended(db)],
        "unfinished": table.record(),
        "seats": [[one.holder.kind, one.holder.id, one.away and one.away.id] for one in seats],
        "hands": [key_view(table, one.holder).get("wishes") for one in seats],
        "rules": asdict(table.seating.rules),
        "language": table.household.settings.language,
        "people": [person.name for person in people.remembered(db)],
        "decks": [
            [deck.name, deck.in_play, [*map(_card, OwnDecks(db).wishes(deck).values())]]
            for deck in OwnDecks(db).listed()
        ],
        "mix": asdict(table.household.shelf.mix),
        "pairings": [
            [one.key_id, one.secret.hex()] for one in table.household.pairings.by_id.values()
        ],
        "large_text": [one.large_text for one in seats],
        "best_guesses": History(db).best_team_score(games.unfinished(db) or "", "guess"),
        "hidden": decks.hidden(db),
        "dealt": [[text] for text, _ in sorted(decks.dealt(db))],
    }
    return json.loads(json.dumps(everything))


def _fill(db: Database) -> None:
    """Use every table, and every kind of event."""
    table = seeded_table(db=db)

    def click(kind: str, **facts: object) -> None:
        assert table.view is not None
        play_for_table(table, Move(kind, table.view.turn, facts))

    OwnDecks(db).keep(
        Deck("Våre", (Wish("Bake blåbærbrød", "Mat"), Wish("=1+1"), Wish("Fly", "pink")))
    )
    OwnDecks(db).put_in_play(
        OwnDecks(db).keep(Deck("Later", (Wish("A pony", "green", "🐴"),))), False
    )
    table.household.shelf.hide("Fly", True)
    table.household.shelf.leave_out("orange", True)
    table.household.shelf.put_pack_in_play("friends", True)
    table.household.pairings.keep(Pairing("k1", bytes(range(32)), "Hjemme", "192.168.1.9:8764"))
    table.household.choose(language="nb")

    first, *_ = seat(table, [Kind.KEY, Kind.PHONE, Kind.SCREEN, Kind.BOT], Rules(guess=True))
    choose_text_size(table, 0, True)
    play_until(table, "give", steps=1)
    gave = prompt_of(table, first)
    play(table, first, Move(gave.ask.hold, gave.turn))
    play_until(table, "share", steps=2)
    click("leave_floor")
    play_until(table, "end")
    click("rematch")

    seat(table, [Kind.SCREEN, *[Kind.NOBODY] * 3], Rules(rounds=2, ties="competition", paper=True))
    play_until(table, "tally")
    enter_stars(table, 9, 8, 7, 6)
    click("confirm")
    play_until(table, "tally", 2)
    click("correct", round=0, stars=[9, 9, 7, 6])
    click("abandon")

    table = Table(Household(db))
    seat(table, [Kind.SIMULATED, Kind.PHONE, Kind.KEY, Kind.SCREEN, Kind.BOT], Rules(middle="3"))
    play_until(table, "rank", 2, steps=1)
    assign(table, 2, Holder(Kind.BOT, "Comet"))


def _make_killed_folder(commit: str, path: Path) -> None:
    with TemporaryDirectory() as scratch:
        code, left = Path(scratch, "code"), Path(scratch, "left")
        archive = code.with_suffix(".zip")
        subprocess.run(["git", "archive", "-o", archive, commit], cwd=FOLDER.parents[2], check=True)
        shutil.unpack_archive(archive, code)
        imports = os.pathsep.join(map(str, (code, code / "host", code / "firmware")))
        env = os.environ | {"PYTHONPATH": imports, "WISHKEY_HOME": str(left / "home")}
        subprocess.run([sys.executable, "-c", _KILLED_EVENING], cwd=code, env=env, check=False)
        if not (left / "contents.json").exists():
            sys.exit(f"{commit} stopped before it was killed.")
        shutil.make_archive(str(path.with_suffix("")), "zip", left)


def main(commit: str | None = None) -> None:
    path = FOLDER / (f"killed-{commit}.zip" if commit else f"schema-{len(STEPS)}.sqlite3")
    if path.exists():
        sys.exit(f"{path} exists. The fixture of a released version is never made again.")
    FOLDER.mkdir(exist_ok=True)
    if commit:
        _make_killed_folder(commit, path)
        return
    with closing(Database(path)) as db:
        _fill(db)
        text = json.dumps(contents(Table(Household(db))), ensure_ascii=False)
    path.with_suffix(".json").write_text(text + "\n", encoding="utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
