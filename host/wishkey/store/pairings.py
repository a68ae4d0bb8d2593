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
    """A cable may be pulled at any time, so a key that is paired again has two for a while."""

    def __init__(self, db: Database) -> None:
        self._db = db
        self._known: dict[str, dict[str, Pairing]] = {}  # by table

    @property
    def by_id(self) -> dict[str, Pairing]:
        return self._read("pairings")

    @property
    def proposed(self) -> dict[str, Pairing]:
        """Return the new pairings that their keys may or may not have been given."""
        return self._read("proposed_pairings")

    def reload(self) -> None:
        self._known = {}

    def propose(self, pairing: Pairing) -> None:
        """Store a pairing beside the key's present one, which `keep` then replaces."""
        is_another = self.by_id.get(pairing.key_id, pairing).secret != pairing.secret
        self._write("proposed_pairings" if is_another else "pairings", pairing)

    def keep(self, pairing: Pairing) -> None:
        self._write("pairings", pairing)
        if (proposed := self.proposed.get(pairing.key_id)) and proposed.secret == pairing.secret:
            self.withdraw(pairing.key_id)

    def withdraw(self, key_id: str) -> None:
        self._db.rows("DELETE FROM proposed_pairings WHERE key_id = ?", key_id)
        self.reload()

    def forget(self, key_id: str) -> None:
        self.withdraw(key_id)
        self._db.rows("DELETE FROM pairings WHERE key_id = ?", key_id)
        self.reload()

    def _read(self, table: str) -> dict[str, Pairing]:
        if table not in self._known:
            rows = self._db.rows(f"SELECT key_id, secret, network, address FROM {table}")
            self._known[table] = {row[0]: Pairing(*row) for row in rows}
        return self._known[table]

    def _write(self, table: str, pairing: Pairing) -> None:
        self._db.rows(f"INSERT OR REPLACE INTO {table} VALUES (?, ?, ?, ?)", *astuple(pairing))
        self.reload()
