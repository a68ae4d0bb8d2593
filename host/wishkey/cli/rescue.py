"""What `wishkey play` does when the data does not open, whatever the reason."""

import sys
from contextlib import closing

from wishkey.catalogue import Catalogue, catalogue, languages
from wishkey.cli import loop
from wishkey.refusal import Refusal
from wishkey.startup import usable
from wishkey.store import backups, files
from wishkey.store.database import Database
from wishkey.store.home import games_file, noted_language, publish_address, withdraw_address


class Rescue:
    """Each recovery leaves a database that opens, or raises a Refusal and changes nothing."""

    def __init__(self, reason: Refusal, say: Catalogue, keeps_language: bool) -> None:
        self._path, self.reason = games_file(), reason
        candidates = files.backups_of(self._path)
        self.backup = next(usable(candidates), None)
        self.unreadable = candidates.index(self.backup.file) if self.backup else len(candidates)
        self.folder = files.aside_folder(self._path)
        chosen = noted_language() or (self.backup and self.backup.contents.language)
        self.say = catalogue(chosen) if chosen in languages() and not keeps_language else say

    @property
    def why(self) -> str:
        return self.say(f"rescue.{self.reason.name}", file=self._path)

    @property
    def offer(self) -> str:
        say = self.say
        passed = say("rescue.unreadable", count=self.unreadable) + " " if self.unreadable else ""
        if self.backup is None:
            return passed + say("rescue.no_offer")
        holds = say.join(self.backup.contents.lines(say))
        return passed + say("rescue.offer", when=self.backup.when(say), contents=holds)

    def in_terminal(self, restore: bool, afresh: bool) -> None:
        if not afresh and not (restore and self.backup):
            how = self.say("command.restore_or_afresh" if self.backup else "command.afresh")
            sys.exit(f"{self.why}\n{self.offer}\n{how}")
        print(self.why, *([] if afresh else [self.offer]), sep="\n", file=sys.stderr)
        self.take(afresh)
        print(self.say("rescue.kept", folder=self.folder), file=sys.stderr)

    def take(self, afresh: bool) -> None:
        file = None if afresh or self.backup is None else self.backup.file
        try:
            with closing(Database(None, copy_of=file)) as source:
                backups.restore(self._path, source)
        except Refusal as refusal:
            why = self.say(f"rescue.{refusal.name}", file=self._path)
            raise Refusal("not_restored", why=why) from refusal

    def in_browser(self, http_port: int | None, browse: bool) -> int:
        """Return the port on which the page now waits for the table."""
        from wishkey.web.framework.server import listen
        from wishkey.web.laptop import USUAL_PORTS, open_browser
        from wishkey.web.rescue.page import offer

        listener = listen("127.0.0.1", USUAL_PORTS if http_port is None else [http_port])
        port: int = listener.getsockname()[1]
        address = f"http://127.0.0.1:{port}/"
        publish_address(self._path, address)
        print(self.say("rescue.asking", address=address), flush=True)
        if browse:
            open_browser(address)
        words = {"why": self.why, "offer": self.offer, "folder": self.folder}
        try:
            if not loop.run(offer(listener, self.say, self.take, bool(self.backup), words)):
                sys.exit(self.why)
        finally:
            withdraw_address(self._path)
        return port
