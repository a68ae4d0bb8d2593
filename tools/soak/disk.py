"""The real store, in memory, on a disk that can fail and a laptop that can lose power."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from wishkey.store.database import Database

BEFORE_COMMIT = "before a commit"
AFTER_COMMIT = "between commit and answer"
WHILE_ANSWERING = "while answering"


class LaptopKilled(BaseException):
    """Unwinds the laptop's stack. It is no Exception, so that the app cannot handle it."""


class Disk(Database):
    """It outlives each laptop, and keeps only what was committed."""

    def __init__(self, on_commit: Callable[[], None]) -> None:
        super().__init__(None)
        self.fatal_moment: str | None = None
        self.is_full = False
        self._on_commit = on_commit

    def protect(self) -> None:
        self.connection.execute("PRAGMA query_only=1")

    def mend(self) -> None:
        self.is_full = False
        self.connection.execute("PRAGMA query_only=0")

    def reach(self, moment: str) -> None:
        if moment == self.fatal_moment:
            self.fatal_moment = None
            raise LaptopKilled(moment)

    @contextmanager
    def transaction(self) -> Iterator[None]:
        if self.connection.in_transaction:
            yield
            return
        with super().transaction():
            yield
            self.reach(BEFORE_COMMIT)
            if self.is_full:
                error = sqlite3.OperationalError("database or disk is full")
                error.sqlite_errorcode = sqlite3.SQLITE_FULL
                raise error
        self._on_commit()
        self.reach(AFTER_COMMIT)
