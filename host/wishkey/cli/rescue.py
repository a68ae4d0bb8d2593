"""What `wishkey play` does about a damaged database."""

import sys
from functools import partial

from wishkey.catalogue import Catalogue
from wishkey.cli import loop
from wishkey.refusal import Refusal
from wishkey.store import backups, files
from wishkey.store.home import games_file, publish_address, withdraw_address
from wishkey.table.safekeeping import last_good_backup


class Rescue:
    """Each way out leaves a database that opens, or raises a Refusal and changes nothing."""

    def __init__(self, damage: Refusal, say: Catalogue) -> None:
        self._path, self._damage, self._say = games_file(), damage, say
        self._backup, self._when = last_good_backup(self._path), None
        self._folder = files.aside_folder(self._path)
        if self._backup:
            made = backups.made_at(self._backup)
            self._when = say("history.when", date=say.date(made.date()), time=say.time(made))

    def refusal(self) -> Refusal:
        if self._backup is None:
            return self._damage
        return Refusal("storage_has_backup", file=self._path, when=self._when)

    def restore(self) -> None:
        if self._backup is None:
            raise self._damage
        backups.restore(self._path, self._backup)
        print(self._say("rescue.restored", when=self._when, folder=self._folder), file=sys.stderr)

    def ask_in_browser(self, http_port: int | None) -> int:
        """Return the port on which the page now waits for the table."""
        from wishkey.web.laptop import USUAL_PORTS, open_browser
        from wishkey.web.plumbing.server import listen
        from wishkey.web.rescue.page import offer

        listener = listen("127.0.0.1", USUAL_PORTS if http_port is None else [http_port])
        port: int = listener.getsockname()[1]
        address = f"http://127.0.0.1:{port}/"

        async def ask() -> None:
            mend = partial(backups.restore, self._path, self._backup)
            if not await offer(listener, self._say.language, self._when, self._folder, mend):
                raise self.refusal()

        publish_address(self._path, address)
        print(self._say("rescue.asking", address=address), flush=True)
        open_browser(address)
        try:
            loop.run(ask())
        finally:
            withdraw_address(self._path)
        return port
