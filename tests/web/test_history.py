"""The history's pages, as their HTML."""

import re
from contextlib import closing
from html import unescape

import pypdfium2
import pytest

from tests import patient_http
from tools.drivers.seeded_table import play_until, seat, seeded_table
from tools.drivers.served_app import served
from wishkey.catalogue import catalogue
from wishkey.engine.moves import Move
from wishkey.engine.setup import Rules
from wishkey.store import games, people
from wishkey.store.database import Database
from wishkey.table.playing import play_for_table
from wishkey.table.seating import Holder, Kind
from wishkey.table.seats import assign


def play(app, names, until="end", round_number=1):
    """Play a game, and leave it. Return its id."""
    table = app.room.table

    def work():
        seat(table, [Kind.SCREEN] * 3, Rules(round_number), names)
        play_until(table, until, round_number)
        game_id = table.view.id
        play_for_table(table, Move("rematch" if until == "end" else "abandon", table.view.turn))
        return game_id

    return app.do(work)


def page_of(app, name):
    return f"/players/{app.do(lambda: people.find(app.room.household.db, name)).id}"


def printed(response):
    return pypdfium2.PdfDocument(response.content)[0].get_textpage().get_text_bounded()


def test_a_player_is_renamed_on_their_page_in_every_game_and_at_the_table(app, client):
    game = play(app, ["Maja", "Ola", "Sam"])
    client.post(page_of(app, "Maja") + "/rename", json={"name": " Mai "}).raise_for_status()
    assert app.room.table.names == ["Mai", "Ola", "Sam"]
    assert client.get(f"/history/{game}/export.json").json()["players"][0]["name"] == "Mai"


@pytest.mark.parametrize(
    ("name", "refusal"),
    [("oLA", "name_in_history"), ("\u200b", "name_empty"), ("x" * 21, "name_too_long")],
)
def test_a_name_that_is_taken_or_unfit_is_refused(app, client, name, refusal):
    play(app, ["Maja", "Ola", "Sam"])
    play(app, ["Maja", "Noor", "Sam"])
    answer = client.post(page_of(app, "Maja") + "/rename", json={"name": name})
    assert (answer.json()["refused"], app.room.table.names[0]) == (refusal, "Maja")


def test_guests_are_called_in_the_language_of_the_page(app, client):
    game = play(app, ["Maja", "", ""])
    app.do(lambda: app.room.table.household.choose(language="nb"))
    paths = ("/history", f"/history/{game}", f"/history/{game}/export.csv", page_of(app, "Maja"))
    texts = [client.get(path).text for path in paths]
    for text in (*texts, printed(client.get(f"/history/{game}/export.pdf"))):
        assert re.search(r"Spiller [23]", text) and not re.search(r"Player \d", text)


def test_a_game_with_no_round_is_not_listed_and_a_name_with_no_game_stands_apart(app, client):
    kept = play(app, ["Maja", "Ola", "Sam"], "give", 2)
    play(app, ["Maja", "Noor", "Theo"], "score")
    listing = client.get("/history").text
    assert re.findall(r'href="/history/(\w+)"', listing) == [kept]
    assert sorted(re.findall(r'href="/players/\d+">.*?>(\w+)<', listing)) == ["Maja", "Ola", "Sam"]
    assert re.findall(r'/players/\d+" class="button small">(\w+)', listing) == ["Theo", "Noor"]
    assert "0 of 0" not in client.get(page_of(app, "Maja")).text


def test_games_of_one_day_differ_in_name_and_a_player_links_to_their_own(app, client):
    ids = [play(app, names) for names in ("ABC", "BCD", "ABD")]
    links = re.findall(r'href="/history/\w+">([^<]+)', client.get("/history").text)
    names = {client.get(f"/history/{one}/export.csv").headers["content-disposition"] for one in ids}
    assert (len(set(links)), len(names)) == (3, 3)
    for path in (page_of(app, "A"), page_of(app, "A") + "/games"):
        assert re.findall(r'href="/history/(\w+)"', client.get(path).text) == [ids[2], ids[0]]


def test_a_player_from_before_faces_has_the_same_one_on_every_page(app, client):
    def faces(path):
        found = re.findall(r'([^"]+)" alt=""></span><strong[^>]*>(\w+)<', client.get(path).text)
        return {(name, face) for face, name in found}

    ids = [play(app, names) for names in ("ABC", "CDA")]
    app.do(lambda: app.room.household.db.rows("UPDATE people SET face = ''"))
    paths = ("/history", page_of(app, "C"), *(f"/history/{one}" for one in ids))
    seen = set().union(*map(faces, paths))
    assert sorted(name for name, _ in seen) == [*"ABCD"]
    assert len({face for _, face in seen}) == 4


def test_a_listed_game_shows_wishes_that_got_four_stars(app, client):
    game = play(app, "ABC")
    (played,) = client.get(f"/history/{game}/export.json").json()["rounds"]
    shown = re.findall(r'class="wish" lang="en">([^<]+)', client.get("/history").text)
    assert [*map(unescape, shown)] == [one["text"] for one in played["wishes"] if one["stars"] == 4]


@pytest.mark.parametrize("language", ["en", "nb"])
def test_the_pictures_and_fonts_are_credited_at_the_foot(app, client, language):
    app.do(lambda: app.room.household.choose(language=language))
    for path in ("/history", "/decks", "/keys"):
        assert re.search(r"<footer>.*Twemoji.*CC BY 4\.0.*Fredoka.*OFL", client.get(path).text)


def test_a_keepsake_does_not_pass_a_bots_favourite_off_as_a_players(app, client):
    table = app.room.table
    app.do(lambda: seat(table, [Kind.SCREEN] * 3, Rules(1)))
    app.do(lambda: play_until(table, "give"))
    app.do(lambda: assign(table, 2, Holder(Kind.BOT, "Comet")))
    app.do(lambda: play_until(table, "end"))
    assert printed(client.get(f"/history/{table.view.id}/export.pdf")).count("A bot chose") == 1


@pytest.mark.parametrize(("stars", "shown"), [(3.25, "3.25"), (3.125, "3.13"), (3, "3.0")])
def test_an_average_is_rounded_as_at_school(stars, shown):
    assert catalogue().decimal(stars) == shown


def test_the_backup_on_the_page_has_everything_up_to_now(tmp_path):
    with closing(Database(tmp_path / "games.sqlite3")) as db, served(seeded_table(db=db)) as app:
        game = play(app, "ABC")
        saved = patient_http.get(app.site.address + "backup")
    (tmp_path / "saved").write_bytes(saved.content)
    with closing(Database(tmp_path / "saved")) as db:
        assert games.ended(db) == [game]
