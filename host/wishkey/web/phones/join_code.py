"""The code that a phone or a TV must enter, and the rate limit on wrong guesses."""

import re
import secrets
import unicodedata
from collections import deque

from starlette.requests import HTTPConnection

from wishkey.refusal import Refusal
from wishkey.room import Room

LENGTH = 5
GUESSES_EACH, GUESSES_IN_ALL, GUESS_WINDOW_MS = 5, 30, 60_000
# A class may be behind one address, so with several tables each of its phones gets two wrong tries.
GUESSES_OF_A_CLASS = 128

_LETTERS = "BCDFGHJKMNPQRSTVWXZ"  # no vowels, so no words; nothing that looks like a digit
_POSSIBLE = re.compile(f"[{_LETTERS}]{{{LENGTH}}}")


class JoinCode:
    """The code, and the token that a TV gets for it. Both are new unless they are given."""

    def __init__(self, room: Room, text: str | None, watch_token: str | None) -> None:
        self._room = room
        # When, from which address, and what.
        self._wrong_guesses: deque[tuple[int, str, str]] = deque(
            maxlen=GUESSES_IN_ALL + GUESSES_OF_A_CLASS
        )
        if text and watch_token:
            self.text, self.watch_token = text, watch_token
        else:
            self.change()

    def change(self) -> None:
        self.text = "".join(secrets.choice(_LETTERS) for _ in range(LENGTH))
        self.watch_token = secrets.token_urlsafe(16)
        self._wrong_guesses.clear()

    def check(self, guess: str, connection: HTTPConnection) -> None:
        """Only a try that could have been right counts. The others tell a guesser nothing."""
        now, client = self._room.now_ms(), connection.client.host if connection.client else ""
        typed = "".join(filter(str.isalnum, unicodedata.normalize("NFKC", guess).upper()))
        if not _POSSIBLE.fullmatch(typed) or any(typed == old for *_, old in self._wrong_guesses):
            raise Refusal("wrong_code")
        recent = [who for at, who, _ in self._wrong_guesses if now - at < GUESS_WINDOW_MS]
        more = GUESSES_OF_A_CLASS * self._room.tables.are_several
        if len(recent) >= GUESSES_IN_ALL + more or recent.count(client) >= GUESSES_EACH + more:
            raise Refusal("too_many_guesses")  # the right code too, or guessing could go on
        if not secrets.compare_digest(typed.encode(), self.text.encode()):
            self._wrong_guesses.append((now, client, typed))
            raise Refusal("wrong_code")
