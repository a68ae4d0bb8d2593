"""The keys on Wi-Fi as the pages list them, and what keeps the laptop from calling them."""

from collections.abc import Sequence
from dataclasses import dataclass

from wishkey.room import Room
from wishkey.table.seating import Holder, Kind
from wishkey.table.table import Table
from wishkey.web.setup.attached import Attached, key_name
from wishkey.wish import tidy


@dataclass(frozen=True)
class Paired:
    """A key that is paired at either end."""

    key_id: str
    name: str
    network: str
    state: str  # its message is the catalogue's `setup.<state>`
    board: Attached | None  # if it is heard at all


def paired(room: Room, boards: Sequence[Attached]) -> list[Paired]:
    pairings = room.household.pairings.by_id
    heard = {board.key_id: board for board in boards if board.key_id}
    networks = {key_id: board.radio.network for key_id, board in heard.items() if board.radio}
    networks |= {key_id: tidy(pairing.network) for key_id, pairing in pairings.items()}
    return [
        Paired(key_id, key_name(room, key_id), network, _state(room, key_id, board), board)
        for key_id, network in sorted(networks.items())
        for board in [heard.get(key_id)]
    ]


def radio_trouble_at_table(room: Room, table: Table) -> str | None:
    """Show no Wi-Fi warning to those who are playing by cable, far from any network."""
    if not room.wireless.trouble:
        return None
    holders = {Holder(Kind.KEY, key_id) for key_id in room.household.pairings.by_id}
    missing = {holder for holder in holders if not room.is_present(holder)}
    is_missed = missing & table.absent if table.view else missing
    return room.wireless.trouble if is_missed else None


def _state(room: Room, key_id: str, board: Attached | None) -> str:
    if key_id not in room.household.pairings.by_id:
        return "stranger"
    if board is None:
        return "unheard"
    if key_id in room.wireless.carrier.heard:
        return "by_radio"
    return "by_cable" if board.radio else "self_unpaired"
