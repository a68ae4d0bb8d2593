"""The keys that may play over Wi-Fi. The network's password is never here."""

from dataclasses import astuple, dataclass, field

from wishkey.store.database import Database


@dataclass(frozen=True)
class Pairing:
    key_id: str
    secret: bytes = field(repr=False)
    network: str  # its name
    address: str | None = None  # where the key was last heard, as "host:port"


class Pairings:
    def __init__(self, db: Database) -> None:
        self._db = db
        self._known: dict[str, Pairing] | None = None

    @property
    def by_id(self) -> dict[str, Pairing]:
        if self._known is None:
            rows = self._db.rows("SELECT key_id, secret, network, address FROM pairings")
            self._known = {row[0]: Pairing(*row) for row in rows}
        return self._known

    def reload(self) -> None:
        self._known = None

    def keep(self, pairing: Pairing) -> None:
        self._db.rows("INSERT OR REPLACE INTO pairings VALUES (?, ?, ?, ?)", *astuple(pairing))
        self.reload()

    def forget(self, key_id: str) -> None:
        self._db.rows("DELETE FROM pairings WHERE key_id = ?", key_id)
        self.reload()
