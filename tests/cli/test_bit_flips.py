"""With any one bit of the database flipped, wishkey starts, or offers the backup."""

import asyncio
import shutil
from pathlib import Path
from random import Random

import httpx
import pytest

from wishkey.catalogue import catalogue
from wishkey.cli.rescue import Rescue
from wishkey.room import Room
from wishkey.startup import opened
from wishkey.store import backups
from wishkey.store.errors import StorageRefusal
from wishkey.store.home import games_file
from wishkey.web.laptop import laptop_app
from wishkey.web.phones.site import Phones

RELEASED = Path(__file__).parent.parent / "store" / "released" / "schema-2.sqlite3"


@pytest.fixture
def sound(home):
    """The bytes of a database that uses every table, and has a backup."""
    home.mkdir()
    shutil.copy(RELEASED, games_file())
    with opened(games_file()):
        backups.make(games_file())
    return games_file().read_bytes()


async def first_page(room):
    transport = httpx.ASGITransport(laptop_app(room, Phones(room, 0)))
    async with httpx.AsyncClient(transport=transport) as client:
        return await client.get("http://127.0.0.1/")


def outcome(sound, byte, bit):
    flipped = bytearray(sound)
    flipped[byte] ^= 1 << bit
    games_file().write_bytes(flipped)
    try:
        with opened(games_file()) as table:
            assert asyncio.run(first_page(Room(table))).status_code == 200, (byte, bit)
            return "started"
    except StorageRefusal as reason:
        rescue = Rescue(reason, catalogue(), keeps_language=True)
        assert rescue.backup and str(games_file()) in rescue.why, (byte, bit)
        assert games_file().read_bytes() == flipped
        return reason.name


def test_flips_in_the_header_the_schema_and_an_id_are_called_damage(sound):
    with opened(games_file()) as table:
        game_id = table.view.id.encode()
    places = [(47, 0), (18, 0), (sound.rindex(b"CREATE TABLE wishes") + 7, 7)]
    places += [(sound.index(game_id), 0), (sound.rindex(b"large_text INTEGER"), 1)]
    assert [outcome(sound, *place) for place in places] == ["storage_damaged"] * len(places)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(10))
def test_of_3000_seeded_flips_each_starts_or_offers_the_backup(sound, seed):
    rng, used = Random(seed), [at for at, byte in enumerate(sound) if byte or at < 100]
    found = {outcome(sound, rng.choice(used), rng.randrange(8)) for _ in range(300)}
    assert found - {"storage_newer"} == {"started", "storage_damaged"}
