"""A room with a key at every seat: simulated, or each a MicroPython process."""

import asyncio
import tempfile
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from functools import partial
from pathlib import Path
from random import Random

from wishkey.demo.players import Players
from wishkey.link.noise import Noise
from wishkey.room import Room, running
from wishkey.sim.micropython_key import MicroPythonKey, new_flash
from wishkey.table.table import Table
from wishkey.usb.ports import Ports

_SERIAL_BREATH_S = 0.004


@asynccontextmanager
async def stage(
    table: Table, micropython: str | None, noise: float, rng: Random
) -> AsyncIterator[tuple[Room, Players]]:
    wrap = partial(Noise, chance=noise, rng=rng)
    room = Room(table, wrap)
    holders = [seat.holder for seat in table.seating.seats]
    async with AsyncExitStack() as stack:
        if micropython is None:
            room.tick()
            players = Players(room, [room.simulated[holder] for holder in holders], 0)
        else:
            flash = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="wishkey-")))
            keys = []
            for holder in holders:
                keys.append(MicroPythonKey(micropython, new_flash(flash / holder.id, id=holder.id)))
                stack.callback(keys[-1].unplug)
            room.ports = Ports(room.switchboard, [key.port for key in keys], list, wrap)
            await stack.enter_async_context(running(room.ports.watch()))
            players = Players(room, keys, _SERIAL_BREATH_S)
        await stack.enter_async_context(running(room.run()))
        await asyncio.sleep(0)
        yield room, players
