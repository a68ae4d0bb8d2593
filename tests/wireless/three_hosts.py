"""A laptop and two keys, each key on a network of its own. Run it in a new network namespace.

Prints what the laptop hears at each stage, as JSON.
"""

import asyncio
import json
import select
import socket
import subprocess
import sys
import time
from contextlib import ExitStack

from pyroute2 import IPRoute

from shared_rules import datagrams
from tools.drivers.bare_radio import BareRadio
from tools.drivers.patience import PATIENCE_S
from tools.drivers.seeded_table import seeded_table
from wishkey.cli import loop
from wishkey.room import Room, running
from wishkey.store.pairings import Pairing
from wishkey.wireless import sockets

NETWORKS = {"ka": "192.0.2", "kb": "198.51.100"}


def secret_of(key_id):
    return key_id.encode() * 16


def set_address(device, host):
    with IPRoute() as routes:
        (index,) = routes.link_lookup(ifname=device)
        routes.flush_addr(index=index, family=socket.AF_INET)
        routes.addr("add", index=index, address=host, prefixlen=24)
        routes.link("set", index=index, state="up")


def be_a_key(key_id):
    """Answer each line of input with how many datagrams have come, and where its laptop is."""
    print(flush=True)
    input()  # its cable is in
    host = f"{NETWORKS[key_id]}.77"
    set_address("air", host)
    radio = BareRadio(key_id, secret_of(key_id), host, ("", datagrams.PORT))
    print(flush=True)
    while True:
        radio.listen(0.1)
        radio.say()
        if select.select([sys.stdin], [], [], 0)[0]:
            if not sys.stdin.readline():
                return
            print(radio.arrivals, radio.end.peer, flush=True)


def start_key(stack, key_id):
    command = ["unshare", "--net", sys.executable, "-m", __spec__.name, key_id]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    process = stack.enter_context(subprocess.Popen(command, **pipes))

    def ask():
        print(file=process.stdin, flush=True)
        return process.stdout.readline()

    process.stdout.readline()  # it is in its own namespace
    with IPRoute() as routes:
        peer = {"ifname": "air", "net_ns_pid": process.pid}
        routes.link("add", ifname=key_id, kind="veth", peer=peer)
    ask()
    return ask


async def until(condition):
    deadline = time.monotonic() + PATIENCE_S
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        await asyncio.sleep(0.02)


def new_room(only=None):
    room = Room(seeded_table())
    room.wireless = sockets.Wireless(room.switchboard, only)
    for key_id in NETWORKS:
        room.household.pairings.keep(Pairing(key_id, secret_of(key_id), "Home"))
    return room


async def be_the_laptop(ask):
    seen, room = {}, new_room("192.0.2.1")
    async with running(room.wireless.watch()):
        await until(lambda: room.wireless.trouble)
        seen["with no network"] = room.wireless.trouble
        for key_id, network in NETWORKS.items():
            await asyncio.to_thread(set_address, key_id, f"{network}.1")
        await until(lambda: room.wireless.carrier.heard)
        await asyncio.sleep(0.5)
        seen["confined"] = sorted(room.wireless.carrier.heard), int(ask["kb"]().split()[0])
    room = new_room()
    async with running(room.wireless.watch()):
        await until(lambda: len(room.wireless.carrier.heard) == 2)
        seen["on every network"] = sorted(room.wireless.carrier.heard)
        await asyncio.to_thread(set_address, "ka", "192.0.2.2")
        await until(lambda: "'192.0.2.2'" in ask["ka"]() and room.wireless.is_heard("ka"))
        seen["at a new address"] = sorted(room.wireless.carrier.heard)
        seen["seated"] = sorted(seat.holder.id for seat in room.table.seating.seats)
    print(json.dumps(seen))


if __name__ == "__main__":
    with IPRoute() as own:
        assert not own.get_addr(), "this must have a network namespace to itself"
    if sys.argv[1:]:
        be_a_key(sys.argv[1])
    else:
        sockets.SCAN_S = 0.1
        with ExitStack() as keys:
            loop.run(be_the_laptop({key_id: start_key(keys, key_id) for key_id in NETWORKS}))
