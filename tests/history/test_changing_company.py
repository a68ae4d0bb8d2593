"""The history's pages and files for a pair's game, and for one whose players changed."""

import csv
import html

import pytest

from tests import patient_http
from tests.table.company import admitted, playing, press
from tools.drivers.seeded_table import play_until
from tools.drivers.served_app import served
from wishkey.table.hosting import remove


@pytest.mark.slow
@pytest.mark.parametrize("company", ["pair", "changing", "abandoned"])
def test_each_player_is_in_the_history_the_files_and_their_own_page(company):
    table = playing(2 if company == "pair" else 3)
    if company != "pair":
        admitted(table, "Zed")
        remove(table, table.seating.seats[0].holder)  # so a bot gives for them, and then goes
    play_until(table, "give", 2)
    game, people = table.view.id, table.people
    press(table, "abandon" if company == "abandoned" else "last_round")
    if table.view:
        play_until(table, "end")
    with served(table) as app:

        def get(path):
            return patient_http.get(app.site.address + path).raise_for_status()

        page = html.unescape(get(f"history/{game}").text)
        assert all(one.name in page and game in get(f"players/{one.id}").text for one in people)
        assert (table.say("pair.the_deck").lower() in page.lower()) == (company == "pair")
        assert game in get("history").text
        assert get(f"history/{game}/export.pdf").content.startswith(b"%PDF")
        record = get(f"history/{game}/export.json").json()
        rows = list(csv.DictReader(get(f"history/{game}/export.csv").text.splitlines()))
    assert record["totals"] == [
        sum(int(row["points"] or 0) for row in rows if row["player"] == one.name) for one in people
    ]
