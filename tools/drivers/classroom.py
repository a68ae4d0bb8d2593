"""A room with several tables, filled without a browser."""

from itertools import islice, product

from wishkey.room import Room
from wishkey.table import audience, gathering
from wishkey.table.seating import Holder, Kind

_FIRST = (
    "Maja Ola Sam Noor Bjørn Priya Theo Wen Amara Jonas Lea Mateo Ingrid Yusuf Freya Kofi"
    " Elif Hugo Mei Oskar Zara Luca Astrid Idris Nora Alexandra"
)
PUPILS = [f"{name}{more}" for more, name in product(("", " B.", " K."), _FIRST.split())]


def fill(room: Room, people: int, tables: int, kind: Kind = Kind.PHONE) -> list[Holder]:
    """Open tables, and let people arrive as they would by the code."""
    gathering.resize(room.tables, tables)
    holders = []
    for name in islice(PUPILS, people):
        holders.append(Holder.new(kind))
        audience.arrive(room.tables.for_newcomer(), holders[-1], name)
    return holders
