"""The code that a phone or a TV must enter, and the rate limit on wrong guesses."""

import secrets
from collections import deque
from collections.abc import Callable

from starlette.requests import HTTPConnection

from wishkey.refusal import Refusal

LENGTH = 5
GUESSES_EACH, GUESSES_IN_ALL, GUESS_WINDOW_MS = 5, 30, 60_000

_LETTERS = "BCDFGHJKMNPQRSTVWXZ"  # no vowels, so no words; nothing that looks like a digit


class JoinCode:
    def __init__(self, now_ms: Callable[[], int]) -> None:
        self.text = "".join(secrets.choice(_LETTERS) for _ in range(LENGTH))
        self._now_ms = now_ms
        self._wrong_guesses: deque[tuple[int, str]] = deque(maxlen=GUESSES_IN_ALL)

    def check(self, guess: str, connection: HTTPConnection) -> None:
        now, client = self._now_ms(), connection.client.host if connection.client else ""
        recent = [who for at, who in self._wrong_guesses if now - at < GUESS_WINDOW_MS]
        if len(recent) >= GUESSES_IN_ALL or recent.count(client) >= GUESSES_EACH:
            raise Refusal("too_many_guesses")
        typed = guess.replace(" ", "").upper()
        if not secrets.compare_digest(typed.encode(), self.text.encode()):
            self._wrong_guesses.append((now, client))
            raise Refusal("wrong_code")
