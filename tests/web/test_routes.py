"""Who may reach what, on the laptop's site and on the phones'."""

import html
import inspect
import json
import re
import socket

import pytest
from playwright.sync_api import expect
from starlette.routing import Mount, WebSocketRoute
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from tools.drivers.patience import PATIENCE_S
from tools.drivers.seeded_table import play_until, seat
from wishkey.decks.deck import MOST_BYTES
from wishkey.store import games
from wishkey.table.playing import prompt_of
from wishkey.table.seating import Kind
from wishkey.web.decks import actions as deck_actions
from wishkey.web.framework.pages import LARGEST_BODY
from wishkey.web.laptop import laptop_app
from wishkey.web.phones.join_code import GUESS_WINDOW_MS, GUESSES_EACH
from wishkey.web.table import actions as table_actions


@pytest.fixture
def holders(app):
    """Two phones, a seat on the laptop and a simulated key, giving in their second game."""
    table = app.room.table
    holders = app.do(lambda: seat(table, [Kind.PHONE, Kind.PHONE, Kind.SCREEN, Kind.SIMULATED]))
    app.do(lambda: play_until(table, "end"))
    app.do(table.reopen_lobby)
    app.do(lambda: play_until(table, "give"))
    app.do(app.room.tick)
    return holders


def every_route(app, token):
    """Yield the method and a real path of each route of both sites."""
    game = app.do(lambda: games.ended(app.room.household.db)[0])
    values = {"token": token, "game": game, "deck": "builtin", "ending": "json", "person": 1}
    values |= {"table": 1, "tablet": token, "gathering": "x"}
    values |= {"round": 0, "seat": 0, "action": "clear", "name": "games-1"}
    values |= {"emoji": "x", "backdrop": "x", "picture": "x"}  # pictures are open to all
    for route in [*laptop_app(app.room, app.site.phones).routes, *app.site.phones.app().routes]:
        if not isinstance(route, Mount):
            method = "SOCKET" if isinstance(route, WebSocketRoute) else min(route.methods)
            yield method, re.sub(r"\{(\w+)[:\w]*\}", lambda name: str(values[name[1]]), route.path)


def ask(site, method, path, headers=None, **fields):
    """Return what a site answers, or None if it refuses."""
    site.cookies.clear()
    if method != "SOCKET":
        response = site.request(method, path, json=fields, headers=headers)
        assert response.status_code < 500
        return response.text if response.is_success else None
    origin = (headers or {}).get("Origin")
    with socket.create_connection((site.base_url.host, site.base_url.port)) as connection:
        host = (headers or {}).get("Host", site.base_url.netloc.decode())
        try:
            with connect(f"ws://{host}{path}", sock=connection, origin=origin) as stream:
                return stream.recv(PATIENCE_S)
        except (InvalidStatus, ConnectionClosed):
            return None


def state(app):
    return app.do(lambda: list(app.room.household.db.connection.iterdump()))


@pytest.mark.parametrize("whose", ["nobody's", "a laptop seat's", "a simulated key's", "a seat id"])
def test_without_its_own_token_a_phone_gets_only_the_joining_page(app, phones, holders, whose):
    tokens = ["x", holders[2].id, holders[3].id, app.room.table.seating.seats[0].id]
    token = tokens[["nobody's", "a laptop seat's", "a simulated key's", "a seat id"].index(whose)]
    before, routes = state(app), set(every_route(app, token))
    answered = {route for route in routes if ask(phones, *route) is not None}
    assert (answered, state(app)) == ({("GET", "/"), ("GET", "/watch")}, before)
    assert len(routes) > 20


def test_a_phones_token_opens_its_own_seat_and_nothing_of_another(app, phones, holders):
    table = app.room.table
    mine, *others = app.do(lambda: [prompt_of(table, holder) for holder in holders])
    routes = [one for one in every_route(app, holders[0].id) if not one[1].endswith("/leave")]
    answers = {route: ask(phones, *route) for route in routes}
    own = f"/seat/{holders[0].id}"
    assert {path for (_, path), text in answers.items() if text} == {
        "/",
        "/watch",
        own,
        own + "/language",
        own + "/live",
    }
    everything = html.unescape("".join(filter(None, answers.values())))
    assert all(wish.text in everything for wish in mine.view.hand)
    secrets = [wish.text for other in others for wish in other.view.hand]
    assert not any(secret in everything for secret in secrets + [one.id for one in holders[1:]])
    for turn, gave in ((others[0].turn, set()), (mine.turn, {0})):
        ask(phones, "POST", own + "/move", do="give", turn=turn, cards=[0, 1, 2], seat=1)
        assert table.view.gave == gave


def test_the_laptops_site_opens_no_phones_seat_and_its_page_names_none(app, client, holders):
    routes = [route for route in every_route(app, holders[0].id) if holders[0].id in route[1]]
    assert {ask(client, *route) for route in routes} == {None}
    assert holders[0].id not in client.get("/").text


@pytest.mark.parametrize(
    "headers",
    [{"Origin": "http://other.example"}, {"Origin": "null"}, {"Host": "other.example"}],
    ids=str,
)
def test_another_web_site_can_neither_read_nor_move_anything(app, client, phones, holders, headers):
    before = state(app)
    for site, holder in ((client, holders[2]), (client, holders[3]), (phones, holders[0])):
        assert [one for one in every_route(app, holder.id) if ask(site, *one, headers)] == []
    assert state(app) == before
    assert ask(client, "SOCKET", "/live", {"Origin": app.site.address.rstrip("/")})


@pytest.fixture
def watching(app, phones):
    return phones.post("/watch", json={"code": app.site.phones.code}).json()["go"]


def test_a_tvs_token_opens_its_page_alone_which_holds_no_secret(app, phones, watching, holders):
    before, token = state(app), watching.removeprefix("/watch/")
    answers = {route: ask(phones, *route) for route in every_route(app, token)}
    opened = {path for (_, path), text in answers.items() if text}
    own = {watching + part for part in ("", "/live", "/table/1/", "/table/1/live")}
    assert (opened, state(app)) == ({"/", "/watch", *own}, before)
    everything = html.unescape("".join(filter(None, answers.values())))
    hands = app.do(lambda: [prompt_of(app.room.table, one).view.hand for one in holders])
    secrets = [wish.text for hand in hands for wish in hand] + [one.id for one in holders]
    assert "Maja" in everything
    assert [one for one in [*secrets, app.site.phones.code, "do/"] if one in everything] == []


def test_the_lobby_shows_a_tv_neither_the_code_nor_a_control(app, phones, watching):
    app.do(lambda: seat(app.room.table, [Kind.SIMULATED, Kind.PHONE]))
    page = phones.get(watching).text
    assert "Maja" in page
    assert [
        one for one in (app.site.phones.code, "data-post", "<input", "/key/") if one in page
    ] == []


def wrong_codes(app, count):
    codes = [f"BBBB{letter}" for letter in "BCDFGHJKMN"]
    return [code for code in codes if code != app.site.phones.code][:count]


def test_guesses_at_the_code_are_rationed_for_a_tv_too(app, phones):
    codes = wrong_codes(app, GUESSES_EACH + 1)
    tries = [phones.post("/watch", json={"code": code}) for code in codes]
    assert [one.status_code for one in tries] == [403] * GUESSES_EACH + [429]


def test_a_tv_follows_the_game(app, phones, open_page):
    app.do(lambda: seat(app.room.table, [Kind.PHONE] * 3))
    tv = open_page(f"{phones.base_url}/watch")
    tv.get_by_label("The code on the laptop").fill(app.site.phones.code)
    tv.get_by_role("button", name="Watch").click()
    expect(tv.locator("#table")).to_have_attribute("data-phase", "lobby")
    app.do(lambda: play_until(app.room.table, "reveal"))
    expect(tv.locator("h1")).to_have_text("Who gave Maja what?")


def test_joining_needs_the_code_and_guesses_are_rationed(app, phones):
    def join(code):
        return phones.post("/join", json={"name": "Maja", "code": code})

    assert {join(code).status_code for code in wrong_codes(app, GUESSES_EACH)} == {403}
    assert join(app.site.phones.code).json()["refused"] == "too_many_guesses"
    assert app.room.table.seating.seats == ()
    app.room.skipped_ms += GUESS_WINDOW_MS
    own = join(app.site.phones.code).json()["go"]
    assert phones.get("/").headers["location"] == own  # a closed tab finds its seat again
    assert len(own.removeprefix("/seat/")) >= 22  # 128 bits


@pytest.mark.parametrize(
    ("move", "why"),
    [
        ({"do": "give", "cards": [0, 0, 1]}, "illegal_gifts"),
        ({"do": "take_floor"}, "out_of_turn"),
        ({"do": "abandon"}, "out_of_turn"),
        ({"do": "give", "cards": [0, 1, 2], "turn": "old"}, "stale_turn"),
        ({"do": ["give"]}, "bad_move"),
    ],
)
def test_a_bad_move_gets_a_named_refusal_and_changes_nothing(app, phones, holders, move, why):
    before, turn = state(app), app.do(lambda: prompt_of(app.room.table, holders[0]).turn)
    answer = phones.post(f"/seat/{holders[0].id}/move", json={"turn": turn, **move}).json()
    assert (answer["refused"], state(app)) == (why, before)


def test_only_a_person_in_the_lobby_gets_another_face(app, client, phones):
    table = app.room.table
    phone, *_ = app.do(lambda: seat(table, [Kind.PHONE, Kind.SCREEN, Kind.BOT]))
    mine, _, bots = (one.id for one in table.seating.seats)
    own, before = f"/seat/{phone.id}", state(app)
    refusals = [
        client.post("/do/face", json={"seat": bots}),
        client.post("/do/face", json={"seat": [mine]}),
        client.post("/do/speech", json={"seat": mine, "on": "yes"}),
        phones.post("/seat/nobodys/face", json={}),
        phones.post(f"{own}/face", content=b"[1"),
        phones.post(f"{own}/speech", json={"on": 1}),
        phones.post(f"{own}/react", json={"kind": ["heart"]}),
    ]
    assert ({one.status_code // 100 for one in refusals}, state(app)) == ({4}, before)
    app.do(lambda: play_until(table, "give"))
    before = state(app)
    refusals = [client.post("/do/face", json={"seat": mine}), phones.post(f"{own}/face", json={})]
    assert ({one.json()["refused"] for one in refusals}, state(app)) == ({"game_running"}, before)


def test_the_limits_hold(app, client):
    client.post("/do/add", json={"kind": "screen"})
    before, seat_id = state(app), app.room.table.seating.seats[0].id
    refusals = [
        client.post("/do/rename", json={"seat": seat_id, "name": "n" * 21}),
        client.post("/do/blank", json={"number": 0, "text": "w" * 201}),
        client.post("/do/blank", content=b" " * (LARGEST_BODY + 1)),
        client.post("/do/blank", content=iter([b" " * LARGEST_BODY, b" "])),  # no declared length
        client.post("/decks/import", content=b"\n" * (MOST_BYTES + 1)),
    ]
    names = ["name_too_long", "wish_too_long", "too_large", "too_large", "deck_too_large"]
    assert ([one.json()["refused"] for one in refusals], state(app)) == (names, before)


ODD = [None, True, -1, 2**70, 1.5, "", "\ud800", [], [[]], {"a": 1}]
FIELDS = (
    "kind seat name number text rounds ties middle paper language do turn deck wish category on"
)


def paths_of(prefix, module):
    names = re.findall(r'case "(\w+)"', inspect.getsource(module))
    return [prefix + name for name in dict.fromkeys(names)]


def test_fields_of_any_type_are_refused_or_taken_but_never_break_a_page(app, client):
    client.post("/decks/import", content=b"A pony")
    actions = paths_of("/do/", table_actions) + paths_of("/decks/do/", deck_actions)
    assert len(actions) >= 27
    for path in actions:
        for value in ODD:
            client.post("/do/add", json={"kind": "screen"})
            seats = app.room.table.seating.seats
            for sound in ({}, {"deck": 1, "seat": seats[0].id, "number": 0, "on": True}):
                fields = dict.fromkeys(FIELDS.split(), value) | sound
                assert client.post(path, content=json.dumps(fields)).status_code < 500, (
                    path,
                    fields,
                )
    assert [client.get(path).status_code for path in ("/", "/decks", "/history")] == [200] * 3
