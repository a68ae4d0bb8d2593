"""The demo's wireless keys, which play by UDP on loopback."""

import asyncio
import secrets
from collections.abc import Callable, Sequence
from contextlib import AsyncExitStack, closing
from functools import partial
from random import Random

from shared_rules import datagrams
from wishkey.link.noise import spoil
from wishkey.room import TICK_S, Room, running
from wishkey.sim.gestures import Touchable
from wishkey.sim.wireless_key import (
    LOOPBACK,
    NETWORK,
    LoopbackChip,
    SimulatedWirelessKey,
    radio_fields,
)
from wishkey.store.pairings import Pairing
from wishkey.wireless.sockets import Wireless

StartKey = Callable[[str, dict[str, object]], Touchable]  # from its id and its pairing


async def start_keys(
    stack: AsyncExitStack, room: Room, start_process: StartKey | None, noise: float, rng: Random
) -> list[Touchable]:
    """Return a key for each seat: simulated, unless `start_process` makes them."""
    room.wireless = Wireless(room.switchboard, LOOPBACK, partial(spoil, chance=noise, rng=rng))
    ids = [seat.holder.id for seat in room.table.seating.seats]
    chips = {key_id: stack.enter_context(closing(LoopbackChip())) for key_id in ids}
    processes, simulated = [], []
    for key_id, chip in chips.items():
        secret = secrets.token_bytes(datagrams.SECRET)
        room.household.pairings.keep(Pairing(key_id, secret, NETWORK, f"{LOOPBACK}:{chip.port}"))
        if start_process:
            chip.close()  # it has only kept a port free
            processes.append(start_process(key_id, radio_fields(secret, chip.port)))
        else:
            simulated.append(SimulatedWirelessKey(key_id, secret, chip, room.now_ms))
    await stack.enter_async_context(running(room.wireless.watch()))
    await stack.enter_async_context(running(_poll(simulated)))
    return [*processes, *simulated]


async def _poll(keys: Sequence[SimulatedWirelessKey]) -> None:
    while True:
        for key in keys:
            key.poll()
        await asyncio.sleep(TICK_S)
