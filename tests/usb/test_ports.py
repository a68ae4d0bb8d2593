"""pyserial on real pseudo-terminals."""

import asyncio
import errno
import os
import pty
import threading
import tty
from contextlib import suppress
from types import SimpleNamespace

import pytest
from serial import SerialException
from serial.tools import list_ports

from shared_rules import wire
from tests import patient_http
from tests.link.conftest import room  # noqa: F401
from tests.running import eventually
from tools.drivers.patience import PATIENCE_S
from tools.drivers.seeded_table import seeded_table
from tools.drivers.served_app import served
from wishkey.boards.remote import Remote
from wishkey.boards.serial_status import PortWatcher
from wishkey.room import running
from wishkey.table.seating import Kind
from wishkey.usb import ports
from wishkey.usb.serial_port import SerialPort, open_port


@pytest.fixture
def device():
    """Return a device's own end of a port, and the port's name."""
    ends = []

    def device():
        ends.extend(pty.openpty())
        tty.setraw(ends[-1])
        os.set_blocking(ends[-2], False)
        return ends[-2], os.ttyname(ends[-1])

    yield device
    for end in ends:
        os.close(end)


def test_keys_are_found_as_they_are_plugged_in_and_no_other_device_is_written_to(
    monkeypatch,
    room,  # noqa: F811
    plug_in,
    device,
):
    (modem, modem_port), (pico, pico_port), attached = device(), device(), []

    def attach(port, vid, pid):
        attached.append(SimpleNamespace(device=str(port), vid=vid, pid=pid, serial_number="same"))

    monkeypatch.setattr(list_ports, "comports", lambda: list(attached))
    attach(modem_port, 0x1234, 0x0005)
    attach(pico_port, *ports.PICO_USB_ID)  # it runs MicroPython, but is no key

    async def evening():
        async with running(room.ports.watch()), asyncio.timeout(PATIENCE_S):
            for count in (1, 2):
                attach(plug_in().port, *ports.PICO_USB_ID)
                while len(room.table.seating.seats) < count:
                    os.write(modem, wire.encode(wire.TO_LAPTOP, {"id": "modem"}))
                    os.write(pico, b"temperature: 21\r\n")
                    await asyncio.sleep(0.05)

    asyncio.run(evening())
    assert len({seat.holder.id for seat in room.table.seating.seats} - {"modem"}) == 2
    for end in (modem, pico):
        with pytest.raises(BlockingIOError):
            os.read(end, 1)


def test_a_key_that_floods_and_never_reads_holds_up_no_other(plug_in, device):
    (bad, bad_port), good, stop = device(), plug_in(), threading.Event()
    status = wire.encode(wire.TO_LAPTOP, {"id": "bad", "view": None})

    def flood():
        while not stop.wait(0.001):
            with suppress(BlockingIOError):
                os.write(bad, b"x" * 2000 + b"\n" + status * 20)

    table = seeded_table()
    with served(table, [str(good.port), bad_port]) as app:
        good.hand.play_until("give")
        threading.Thread(target=flood, daemon=True).start()
        try:
            eventually(lambda: app.do(app.room.spare_keys))
            good.hand.play_until("result")
        finally:
            stop.set()
    assert table.view.rounds[0].finished
    assert [seat.holder.kind for seat in table.seating.seats] == [Kind.KEY, Kind.BOT, Kind.BOT]


def test_a_port_that_is_in_use_is_named_and_opened_once_it_is_free(plug_in):
    port = str(plug_in().port)
    with open_port(port) as other_program, served(seeded_table(), [port]) as app:
        eventually(lambda: app.room.ports.trouble == {port: "busy"})
        other_program.close()
        assert eventually(lambda: app.room.table.seating.seats and not app.room.ports.trouble)


@pytest.mark.parametrize(
    ("error", "why"),
    [
        (SerialException(errno.EACCES, "denied"), "forbidden"),
        (SerialException(errno.ENOENT, "missing"), "absent"),
        (SerialException("could not open port 'COM3': PermissionError(13, 'denied')"), "busy"),
    ],
)
def test_why_a_port_did_not_open(error, why):
    assert ports.why_unopened(error) == why


@pytest.mark.slow
def test_a_port_that_opens_and_then_fails_is_named_once_and_taken_up_when_it_mends(
    plug_in, monkeypatch, caplog
):
    def broken(port, line):
        raise SerialException("device reports readiness to read but returned no data")

    port = str(plug_in().port)
    with monkeypatch.context() as patch, served(seeded_table(), [port]) as app:
        patch.setattr(SerialPort, "_exchange", broken)
        eventually(lambda: app.room.ports.trouble == {port: "failing"})
        assert "drops out again and again" in patient_http.get(app.site.address).text
        eventually(lambda: app.room.ports._breaks[port] > 5)
        assert caplog.text.count("returned no data") == 1
        patch.undo()
        assert eventually(lambda: app.room.table.seating.seats and not app.room.ports.trouble)


def test_a_restarting_board_is_told_from_another_that_is_plugged_in_meanwhile(monkeypatch):
    def listed(**serials):
        vid, pid = ports.PICO_USB_ID
        found = [
            SimpleNamespace(device=d, vid=vid, pid=pid, serial_number=serials[d]) for d in serials
        ]
        monkeypatch.setattr(list_ports, "comports", lambda: found)

    listed(COM3="E661", COM4="E662")
    watcher = PortWatcher("COM3")
    listed(COM4="E662", COM5="E663", COM6="e661")
    assert watcher.ports() == ["COM6"]


def test_an_esp32_is_known_by_its_address_as_its_usb_ids_change(monkeypatch):
    def listed(*found):
        found = [SimpleNamespace(device=d, vid=0x303A, pid=p, serial_number=s) for d, p, s in found]
        monkeypatch.setattr(list_ports, "comports", lambda: found)

    listed(("COM3", 0x1001, "F4:12:FA:00:00:01"))
    watcher = PortWatcher("COM3")
    assert watcher.ports() == []
    listed(("COM4", 0x4001, "f412fa0000020000"), ("COM5", 0x4001, "f412fa0000010000"))
    assert watcher.ports() == ["COM5"]


def test_any_laptop_hears_an_esp32_key_and_opens_no_esp32_without_micropython(plug_in, device):
    (strangers, strangers_port), (_, new_port), key = device(), device(), str(plug_in().port)
    found = [(port, ports.ESP32_USB_ID) for port in (key, strangers_port)]
    with served(seeded_table(), scan=lambda: [*found, (new_port, (0x303A, 0x1001))]) as app:
        os.write(strangers, b"temperature: 21\r\n")
        eventually(lambda: app.room.table.seating.seats and new_port in app.room.ports.trouble)
        assert "If it is an M5Dial, it can be a key" in patient_http.get(app.site.address).text
        assert {link.name for link in app.room.switchboard.links} == {key, strangers_port}
    with pytest.raises(BlockingIOError):
        os.read(strangers, 1)


SPY = """
import serial
def note(port):
    with open({log!r}, "a") as log:
        print(port.rts, file=log)
    raise SystemExit
serial.Serial._update_dtr_state = note
"""


def test_rts_is_never_on_so_that_no_way_of_closing_can_reset_an_esp32(
    device, monkeypatch, tmp_path
):
    """A pseudo-terminal has no such line, so pyserial is asked what it would have set."""
    (_, port), log = device(), tmp_path / "rts"
    with open_port(port) as opened:
        assert (opened.dtr, opened.rts) == (True, False)
    (tmp_path / "sitecustomize.py").write_text(SPY.format(log=str(log)))
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    Remote(port).restart()
    assert log.read_text().split() == ["False"]
