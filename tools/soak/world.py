"""What every part of one simulated game shares: the clock, the random source, and counters."""

import secrets
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from random import Random
from unittest.mock import patch


class Failure(Exception):
    """An invariant was broken."""


class World:
    def __init__(self, seed: int) -> None:
        self.rng = Random(seed)
        self.now_ms = 0
        self.is_calm = False  # while it is, nothing goes wrong and nobody changes their mind
        self.tally: Counter[str] = Counter()

    def slips(self, chance: float) -> bool:
        """Say whether something that goes wrong with this chance does so now."""
        return not self.is_calm and self.rng.random() < chance

    def a_while_from_now(self) -> int:
        return self.now_ms + int(self.rng.triangular(100, 4000, 100))

    @contextmanager
    def seeding_secrets(self) -> Iterator[None]:
        """Make the ids that the app draws follow from the seed, like everything else."""

        def token(size: int) -> str:
            return self.rng.randbytes(size).hex()

        with patch.multiple(
            secrets,
            token_hex=token,
            token_urlsafe=token,
            token_bytes=self.rng.randbytes,
            randbelow=self.rng.randrange,
        ):
            yield
