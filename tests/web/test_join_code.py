"""The table's code, and the cookies that spare a phone or a TV from typing it again."""

from contextlib import contextmanager

import pytest

from tests import patient_http
from tools.drivers.seeded_table import play_until, seat, seeded_table
from tools.drivers.served_app import served
from wishkey.store import people
from wishkey.table.playing import prompt_of
from wishkey.table.seating import Kind
from wishkey.web.phones.join_code import GUESSES_EACH


@contextmanager
def restarted(app):
    with (
        served(seeded_table(db=app.room.household.db)) as again,
        patient_http.client(f"http://{again.site.phones.addresses[0]}") as phones,
    ):
        yield phones


def watch(phones, code):
    return phones.post("/watch", json={"code": code})


def test_a_tv_and_the_code_outlive_a_restart(app, phones):
    page = watch(phones, app.site.phones.code).json()["go"]
    phones.get(page)
    with restarted(app) as later:
        later.cookies = phones.cookies
        assert later.get("/watch").headers["location"] == page
        assert later.get(page).status_code == 200
        assert later.post("/join", json={"name": "Bo", "code": app.site.phones.code}).is_success


def test_switching_phones_off_ends_the_code_and_the_tvs_but_no_seat(app, client, phones):
    code = app.site.phones.code
    page = watch(phones, code).json()["go"]
    phones.get(page)
    own = phones.post("/join", json={"name": "Bo", "code": code}).json()["go"]
    for is_on in (False, True):
        client.post("/do/phones", json={"on": is_on})
    with restarted(app) as later:
        later.cookies = phones.cookies
        assert watch(later, code).json()["refused"] == "wrong_code"
        assert later.get(page).headers["location"] == "/watch"
        assert [later.get(path).status_code for path in ("/watch", own)] == [200, 200]
        assert watch(later, app.site.phones.code).is_success


def test_a_phones_cookie_is_renewed_whenever_it_plays(app, phones):
    table = app.room.table
    holder, *_ = app.do(lambda: seat(table, [Kind.PHONE] * 3))
    app.do(lambda: play_until(table, "give"))
    own, turn = f"/seat/{holder.id}", app.do(lambda: prompt_of(table, holder).turn)
    gift = {"do": "give", "turn": turn, "cards": [0, 1]}
    for response in (phones.get(own), phones.post(f"{own}/move", json=gift)):
        assert f"={holder.id}; HttpOnly; Max-Age={30 * 24 * 3600}" in response.headers["set-cookie"]
    phones.get("/seat/nobodys")
    assert phones.get("/").headers["location"] == own


@pytest.mark.parametrize(
    "typed",
    [
        lambda code: "".join(chr(ord(letter) + 0xFEE0) for letter in code),
        lambda code: "\u3000".join(code.lower()),
        lambda code: f"{code[:2]}-{code[2:]}.\u200b",
    ],
    ids=["full-width", "spaced", "punctuated"],
)
def test_the_code_is_taken_from_any_keyboard(app, phones, typed):
    assert watch(phones, typed(app.site.phones.code)).is_success


def test_a_try_that_could_not_have_been_right_locks_nobody_out(app, phones):
    code = app.site.phones.code
    old = "BBBBB" if code != "BBBBB" else "CCCCC"
    for number in range(GUESSES_EACH + 1):
        for wrong in (old, f"{code[:4]}{number}", code + "B" * (number + 1)):
            assert watch(phones, wrong).json()["refused"] == "wrong_code"
    assert watch(phones, code).is_success


def test_of_two_seats_that_were_stored_with_one_name_a_phone_is_offered_its_own(app, phones):
    table, names = app.room.table, ["O'Brien", "O\u2019Brien"]

    def as_an_earlier_release_left_it():
        seat(table, [Kind.PHONE] * 2)
        for person, name in zip(table.people, names, strict=True):
            people.rename(table.household.db, person, name)
        table.reload_people()

    app.do(as_an_earlier_release_left_it)
    for one, name in zip(table.seating.seats, names, strict=True):
        door = phones.post("/join", json={"name": name, "code": app.site.phones.code}).json()["go"]
        assert phones.post(f"{door}/answer", json={"seat": one.id}).is_success
