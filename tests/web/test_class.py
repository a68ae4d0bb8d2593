"""A whole class on one laptop and one code, and all of it from one address."""

import re
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from functools import partial
from itertools import islice, product

import pytest
from playwright.sync_api import expect

from tests import patient_http
from tests.running import Laptop, eventually
from tools.drivers.classroom import PUPILS, fill
from tools.drivers.page_player import answer, asked, click
from tools.drivers.patience import PATIENCE_S
from tools.drivers.plain_phone import Follower, PlainPhone
from tools.drivers.seeded_table import play_until
from wishkey.web.phones.join_code import GUESSES_EACH
from wishkey.web.seat import page as seat_page
from wishkey.web.table import page as table_page


def phones_site(laptop):
    """Return the phones' address and the code, as the command prints them."""
    address, code = re.findall(r"open (\S+) .* (\w+)$", laptop.process.stdout.readline())[0]
    return f"http://{address}", code


@pytest.mark.slow
def test_a_class_of_26_goes_from_the_code_to_the_finale_through_a_kill(open_page):
    with ExitStack() as stack:
        laptop = stack.enter_context(Laptop("--lan", "--tables", 6))
        address, code = phones_site(laptop)
        site, projector = (
            stack.enter_context(patient_http.client(address)),
            open_page(laptop.address),
        )
        rules = {"rounds": 1, "favourites": True}
        patient_http.post(laptop.address + "do/rules", json=rules).raise_for_status()
        projector.locator("#hall-tools [role=switch]").click()
        projector.wait_for_selector("#open-desk")

        pupil = open_page(address, viewport={"width": 360, "height": 640})
        pupil.fill("[name=name]", PUPILS[0])
        pupil.fill("[name=code]", projector.locator("#way-in .code").inner_text())
        pupil.locator("button.big").click()
        pupil.wait_for_selector("#own-table")
        others = [
            stack.enter_context(closing(PlainPhone(site, name, code))) for name in PUPILS[1:26]
        ]
        desk = open_page(laptop.address + "host")
        click(desk, "Open the desk")
        click(desk, "Yes to these 26 names")
        names = projector.locator(".tile li")
        expect(names.filter(has_text=PUPILS[25])).to_be_visible()
        assert sorted(name.strip() for name in names.all_text_contents()) == sorted(PUPILS[:26])
        desk.close()

        click(projector, "Start all tables")
        pupil.wait_for_selector("[data-ask=give]")
        answer(pupil)
        for phone in others[:15]:
            eventually(phone.play)
        eventually(lambda: asked(pupil) == "gave" and others[14].ask == "gave")
        laptop.kill()
        expect(projector.locator("#toast")).to_have_text("Looking for the laptop…")
        again = stack.enter_context(Laptop(http_port=laptop.http_port))
        assert phones_site(again) == (address, code)
        for phone in others:
            phone.connect()
        assert [phone.ask for phone in others] == ["gave"] * 15 + ["give"] * 10
        expect(projector.locator("h1")).to_have_text("6 tables are playing")
        expect(pupil.locator("#toast")).to_be_empty()

        def has_ended():
            for phone in others:
                phone.play()
            if not pupil.locator(".jump-in").count():
                answer(pupil)
            return projector.locator("#finale-0").count()

        eventually(has_ended, 3 * PATIENCE_S)
        expect(projector.locator(".loved .wish")).to_have_count(5)
        expect(pupil.locator("#ending")).to_be_attached()
        for number in range(1, 7):
            projector.locator("#banner .big").click()
            expect(projector.locator(f"#finale-{number} .prizes li").first).to_be_visible()
        expect(projector.locator("#banner .big")).to_have_text("Mix and play again")


def mistyped(code):
    """Yield different codes that could each have been the right one."""
    return (one for letters in product("BCDF", repeat=5) if (one := "".join(letters)) != code)


@pytest.mark.slow
def test_64_phones_behind_one_address_all_get_in_though_each_mistypes(
    app, client, phones, monkeypatch
):
    monkeypatch.setattr("wishkey.web.phones.site._CLASS_GRACE_S", PATIENCE_S)  # for a slow machine
    client.post("/do/tables", json={"count": 12}).raise_for_status()
    code, where = app.site.phones.code, (phones.base_url.host, phones.base_url.port)
    asking = b"GET /static/framework/icon.svg HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n"

    def arrive(name, wrong):
        with ExitStack() as six:
            opened = [
                six.enter_context(socket.create_connection(where, PATIENCE_S)) for _ in range(6)
            ]
            for one in opened:
                one.sendall(asking)
            assert [one.recv(12) for one in opened] == [b"HTTP/1.1 200"] * 6
        refused = phones.post("/join", json={"name": name, "code": wrong}).json()["refused"]
        assert refused == "wrong_code"
        return stack.enter_context(closing(PlainPhone(phones, name, code)))

    with ExitStack() as stack, ThreadPoolExecutor(64) as pool:
        everyone = list(pool.map(arrive, PUPILS[:64], mistyped(code)))
        client.post("/do/start_all", json={}).raise_for_status()
        eventually(lambda: {phone.ask for phone in everyone} == {"give"})
    assert sorted(table.view.players for table in app.room.tables.all) == [5] * 8 + [6] * 4


@pytest.mark.parametrize(("tables", "allowed"), [(1, GUESSES_EACH), (2, GUESSES_EACH + 128)])
def test_only_several_tables_allow_more_wrong_codes(app, client, phones, tables, allowed):
    client.post("/do/tables", json={"count": tables}).raise_for_status()
    refusals = [
        phones.post("/watch", json={"code": wrong}).json()["refused"]
        for wrong in islice(mistyped(app.site.phones.code), allowed + 1)
    ]
    assert refusals == ["wrong_code"] * allowed + ["too_many_guesses"]


def test_a_move_at_one_table_draws_no_other_tables_pages(app, client, phones, monkeypatch):
    """Not even to find that nothing has changed."""
    room, drawn = app.room, []
    holders = app.do(lambda: fill(room, 6, 2))
    room.is_present = lambda holder: True
    app.do(room.tick)
    client.post("/do/start_all", json={}).raise_for_status()

    def note(module, table_of):
        real = module.context
        monkeypatch.setattr(
            module, "context", lambda *args: drawn.append(table_of(args[1])) or real(*args)
        )

    note(seat_page, room.tables.of)
    note(table_page, lambda table: table)
    with ExitStack() as stack:
        pages = [(client, "/table/2"), *((phones, f"/seat/{one.id}") for one in holders[1::2])]
        pages += [(client, "/table/1"), (phones, f"/seat/{holders[0].id}")]
        *_, phone = [stack.enter_context(closing(Follower(*page))) for page in pages]
        for phase in ("rank", "result"):  # by the first, the pages have settled
            app.do(room.tick)
            app.do(drawn.clear)
            app.do(partial(play_until, room.table, phase))
            eventually(lambda phase=phase: f'data-ask="{phase}"' in phone.html)
        app.do(room.tick)
        assert set(drawn) == {room.table}
