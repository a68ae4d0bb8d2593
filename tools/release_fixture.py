"""Make the test database for a new schema version: `python -m tools.release_fixture`."""

import json
import sys
from contextlib import closing
from dataclasses import asdict
from pathlib import Path
from typing import Any

from tools.drivers.seeded_table import enter_stars, play_until, seat, seeded_table
from wishkey.decks.deck import Deck
from wishkey.decks.own import OwnDecks
from wishkey.engine.moves import Move
from wishkey.engine.setup import Rules
from wishkey.history.past import History
from wishkey.link.key_view import key_view
from wishkey.store import decks, games, people
from wishkey.store.database import Database
from wishkey.store.pairings import Pairing
from wishkey.store.schema import STEPS
from wishkey.table.playing import play, play_for_table, prompt_of
from wishkey.table.seating import Holder, Kind
from wishkey.table.seats import assign, choose_language, choose_text_size
from wishkey.table.table import Table
from wishkey.wish import Wish

FOLDER = Path(__file__).parent.parent / "tests" / "store" / "released"


def contents(table: Table) -> Any:
    """Return what a family would miss if an upgrade lost it."""
    db, seats = table.db, table.seating.seats
    everything = {
        "games": [History(db).game(game_id).record for game_id in games.ended(db)],
        "unfinished": table.record(),
        "seats": [[one.holder.kind, one.holder.id, one.away and one.away.id] for one in seats],
        "hands": [key_view(table, one.holder).get("wishes") for one in seats],
        "rules": asdict(table.seating.rules),
        "language": table.seating.language,
        "people": [person.name for person in people.remembered(db)],
        "decks": [
            [deck.name, deck.in_play, [asdict(wish) for wish in OwnDecks(db).wishes(deck).values()]]
            for deck in OwnDecks(db).listed()
        ],
        "mix": asdict(table.shelf.mix),
        "pairings": [[one.key_id, one.secret.hex()] for one in table.pairings.by_id.values()],
        "large_text": [one.large_text for one in seats],
        "best_guesses": History(db).best_guess_score(games.unfinished(db) or ""),
        "hidden": list(table.shelf.hidden().values()),
        "dealt": [[text] for text in sorted(decks.dealt(db))],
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
    OwnDecks(db).put_in_play(OwnDecks(db).keep(Deck("Later", (Wish("A pony", "green"),))), False)
    table.shelf.hide("Fly", True)
    table.shelf.leave_out("orange", True)
    table.shelf.put_pack_in_play("friends", True)
    table.pairings.keep(Pairing("k1", bytes(range(32)), "Hjemme", "192.168.1.9:8764"))
    choose_language(table, "nb")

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

    table = Table(db)
    seat(table, [Kind.SIMULATED, Kind.PHONE, Kind.KEY, Kind.SCREEN, Kind.BOT], Rules(middle="3"))
    play_until(table, "rank", 2, steps=1)
    assign(table, 2, Holder(Kind.BOT, "Comet"))


def main() -> None:
    path = FOLDER / f"schema-{len(STEPS)}.sqlite3"
    if path.exists():
        sys.exit(f"{path} exists. The fixture of a released version is never made again.")
    FOLDER.mkdir(exist_ok=True)
    with closing(Database(path)) as db:
        _fill(db)
        text = json.dumps(contents(Table(db)), ensure_ascii=False)
    path.with_suffix(".json").write_text(text + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
