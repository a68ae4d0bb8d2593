"""Real sockets, on loopback alone."""

import asyncio
import errno
import socket
import time
from contextlib import closing
from ipaddress import IPv4Interface
from types import SimpleNamespace

import pytest

from tools.drivers.bare_radio import BareRadio
from tools.drivers.patience import PATIENCE_S
from tools.drivers.seeded_table import seeded_table
from wishkey.catalogue import read_messages
from wishkey.cli import loop
from wishkey.room import Room, running
from wishkey.store.pairings import Pairing
from wishkey.wireless import networks, sockets, udp_socket

SECRET, LOOPBACK = bytes(range(32)), IPv4Interface("127.0.0.1/8")


@pytest.fixture
def room():
    return Room(seeded_table())


@pytest.fixture
def radio():
    with closing(BareRadio("ka", SECRET)) as radio:
        yield radio


@pytest.fixture
def opened(monkeypatch):
    """The carrier's sockets. Each fails with what is put in its `errors`, and notes its sends."""
    made = []

    class Watched(socket.socket):
        def __init__(self, *args):
            super().__init__(*args)
            self.errors, self.sent_to = [], []
            made.append(self)

        def recvfrom(self, size):
            if self.errors:
                raise self.errors.pop()
            return super().recvfrom(size)

        def sendto(self, datagram, to):
            self.sent_to.append(to)
            return super().sendto(datagram, to) if to[0] == "127.0.0.1" else 0

    monkeypatch.setattr(udp_socket, "socket", SimpleNamespace(**vars(socket) | {"socket": Watched}))
    return made


def watching(room, work):
    async def both():
        async with running(room.wireless.watch()):
            await work()

    loop.run(both())


async def until(condition, radio=None):
    deadline = time.monotonic() + PATIENCE_S
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        if radio:
            radio.listen()
            radio.say()
        await asyncio.sleep(0.01)


def test_a_socket_is_open_only_while_a_key_is_paired(room, radio, opened):
    async def work():
        await asyncio.sleep(4 * sockets.TICK_S)
        assert (opened, room.wireless.trouble) == ([], None)
        room.household.pairings.keep(Pairing("ka", SECRET, "Home", radio.address))
        await until(lambda: radio.view.get("ask") == "zero", radio)
        assert room.wireless.is_heard("ka")
        room.household.pairings.forget("ka")
        assert not room.wireless.is_heard("ka")
        await until(lambda: [one.fileno() for one in opened] == [-1])

    watching(room, work)


def test_confined_to_loopback_it_neither_broadcasts_nor_calls_elsewhere(room, radio, opened):
    async def work():
        await until(lambda: radio.view, radio)
        assert set(opened[0].sent_to) == {radio.own}

    room.household.pairings.keep(Pairing("ka", SECRET, "Home", radio.address))
    room.household.pairings.keep(Pairing("far", bytes(32), "Home", "192.0.2.9:8764"))
    watching(room, work)


def test_windows_complaints_about_single_datagrams_end_nothing(room, radio, opened):
    async def work():
        await until(lambda: opened)
        opened[0].errors += [ConnectionResetError(10054, "reset"), OSError(10040, "too long")]
        await until(lambda: radio.view, radio)
        assert (len(opened), opened[0].errors) == (1, [])

    room.household.pairings.keep(Pairing("ka", SECRET, "Home", radio.address))
    watching(room, work)


def test_a_flood_is_read_a_little_at_a_time():
    async def work():
        taken, passes = [], [0]
        listener = udp_socket.UdpSocket(LOOPBACK, lambda *one: taken.append(one), lambda d: [d])
        with closing(listener), socket.socket(type=socket.SOCK_DGRAM) as flooder:
            for _ in range(100):
                flooder.sendto(b"junk", listener.endpoint.own)
            deadline = time.monotonic() + PATIENCE_S
            while len(taken) < 100 and time.monotonic() < deadline:
                await asyncio.sleep(0)
                passes.append(len(taken) - sum(passes))
        assert (sum(passes), max(passes)) == (100, udp_socket.READ_AT_ONCE)

    loop.run(work())


def test_a_laptop_that_may_not_broadcast_says_so(room, opened, monkeypatch):
    def forbid(*_):
        raise OSError(errno.EHOSTUNREACH, "No route to host")

    async def work():
        await until(lambda: opened)
        opened[0].sendto = forbid  # so the broadcast goes nowhere
        room.wireless._sockets[LOOPBACK].endpoint.write(b"", ("127.0.0.1", 9))
        assert room.wireless.trouble is None  # one key is off
        endpoint = room.wireless._sockets[LOOPBACK].endpoint
        endpoint.write(b"", endpoint.broadcast_address)
        assert room.wireless.trouble == "wifi_forbidden"

    room.household.pairings.keep(Pairing("ka", SECRET, "Home"))
    watching(room, work)
    assert {"refusal.wifi_forbidden", "refusal.wifi_offline"} <= set(read_messages("en"))


@pytest.mark.parametrize(
    ("only", "found"),
    [
        (None, {"192.0.2.5/24", "198.51.100.5/25"}),
        ("192.0.2.5", {"192.0.2.5/24"}),
        ("127.0.0.2", {"127.0.0.2/8"}),
        ("192.0.2.6", set()),
        ("kitchen", set()),
    ],
)
def test_it_uses_each_real_network_or_the_one_that_is_named(monkeypatch, only, found):
    prefixes = {"192.0.2.5": 24, "198.51.100.5": 25, "127.0.0.1": 8, "169.254.0.5": 16}
    prefixes |= {"203.0.113.5": 32, ("fe80::1", 0, 0): 64}
    ips = [SimpleNamespace(ip=ip, network_prefix=prefix) for ip, prefix in prefixes.items()]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: [SimpleNamespace(ips=ips)])
    assert set(map(str, networks.interfaces(only))) == found
