"""Thread-safe access to the laptop's pairings and radio, for the blocking pairing steps."""

import asyncio
from collections.abc import Callable
from typing import TypeVar

from wishkey.store.pairings import Pairing, Pairings
from wishkey.wireless.sockets import Wireless

T = TypeVar("T")


class LaptopRadio:
    """Make it on the loop on which `wireless` is watching, and use it from another thread."""

    def __init__(self, wireless: Wireless, pairings: Pairings) -> None:
        self._wireless, self._pairings = wireless, pairings
        self._loop = asyncio.get_running_loop()

    def pairings(self) -> dict[str, Pairing]:
        return self._on_loop(lambda: dict(self._pairings.by_id))

    def proposed(self, key_id: str) -> Pairing | None:
        return self._on_loop(lambda: self._pairings.proposed.get(key_id))

    def propose(self, pairing: Pairing) -> None:
        self._on_loop(lambda: self._pairings.propose(pairing))

    def withdraw(self, key_id: str) -> None:
        self._on_loop(lambda: self._pairings.withdraw(key_id))

    def keep(self, pairing: Pairing) -> None:
        self._on_loop(lambda: self._pairings.keep(pairing))

    def forget(self, key_id: str) -> None:
        self._on_loop(lambda: self._pairings.forget(key_id))

    def is_heard(self, pairing: Pairing) -> bool:
        """Say whether its key is heard under this very secret, which has then been kept."""
        kept = self.pairings().get(pairing.key_id)
        is_kept = kept is not None and kept.secret == pairing.secret
        return is_kept and self._on_loop(lambda: self._wireless.is_heard(pairing.key_id))

    def trouble(self) -> str | None:
        return self._on_loop(lambda: self._wireless.trouble)

    def _on_loop(self, work: Callable[[], T]) -> T:
        async def call() -> T:
            return work()

        return asyncio.run_coroutine_threadsafe(call(), self._loop).result()
