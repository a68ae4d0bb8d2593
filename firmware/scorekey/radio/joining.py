"""When to reconnect to the network, and which failure to report meanwhile.

The chip's driver gives up after one failure, and may go on saying that a lost network is there.
So every attempt has a deadline, and only a line from the laptop proves that all is well.
"""

from scorekey.clock import elapsed

# What the chip says of its link
IDLE, BUSY, AWAITS_ADDRESS, UP, FAILED, NOT_FOUND, DENIED = 0, 1, 2, 3, -1, -2, -3

# What the status line says
JOINING, LINKED, BROKEN = "joining", "linked", "broken"
NO_NETWORK, REFUSED, NO_ADDRESS, NO_LAPTOP = "no_network", "refused", "no_address", "no_laptop"

# What to do with the chip. Starting resets it, and includes joining.
START, JOIN = "start", "join"

HEAL_MS = 2000  # a failure may pass by itself
ATTEMPT_MS = 15_000
BLAME_AFTER = 3  # failed attempts in a row, since a first one often fails with the right password
SILENCE_MS = 5000  # before the laptop counts as gone
STALE_MS = 20_000  # before the network is doubted too
BROKEN_MS = 30_000  # before starting again, and longer each time, since a start blocks
_RESET_AFTER = 3  # attempts after the laptop was lost, since sending can stall for good

_TROUBLES = {AWAITS_ADDRESS: NO_ADDRESS, NOT_FOUND: NO_NETWORK, DENIED: REFUSED}


class Joining:
    """A failure stays the `state` through the next attempts, so that it can be read."""

    def __init__(self, now_ms: int) -> None:
        self.state = JOINING
        self.is_started = self.is_up = False
        self._since = now_ms  # of the attempt, the joining, the laptop's last line or the breakdown
        self._sound_at = now_ms  # when the chip last said something other than a failure
        self._attempts = self._breakdowns = 0  # since the laptop's last line
        self._failures = 0  # since it was last on the network
        self._was_up = self._was_linked = False

    def due(self, link: int, now_ms: int) -> "str | None":
        """Take note of what the chip says, and return what is to be done, until it is `done`."""
        if not self.is_started:
            return START if elapsed(now_ms, self._since) >= self._breakdowns * BROKEN_MS else None
        if link > IDLE:
            self._sound_at = now_ms
        if self.is_up != (link == UP):
            self.is_up, self._was_up, self._since = link == UP, True, now_ms
            self._failures = 0
            if self.state != NO_LAPTOP:
                self.state = JOINING
        waited = elapsed(now_ms, self._since)
        if self.is_up:
            if waited >= SILENCE_MS:
                self.state = NO_LAPTOP
            if waited < STALE_MS:
                return None
        elif waited < ATTEMPT_MS and elapsed(now_ms, self._sound_at) < HEAL_MS:
            return None
        elif self._failures + 1 >= BLAME_AFTER:
            # The chip may give no reason, as for some wrong passwords.
            self.state = _TROUBLES.get(link, NO_NETWORK if self._was_up else REFUSED)
        return START if self._was_linked and self._attempts == _RESET_AFTER else JOIN

    def done(self, now_ms: int) -> None:
        self._failures += self.is_started and not self.is_up
        self.is_started, self.is_up = True, False
        self._since = self._sound_at = now_ms
        self._attempts += 1

    def hear_laptop(self, now_ms: int) -> None:
        self.state, self._since, self._was_linked = LINKED, now_ms, True
        self._attempts = self._breakdowns = 0

    def mark_broken(self, now_ms: int) -> None:
        self.state, self._since = BROKEN, now_ms
        self._breakdowns += 1
        self.is_started = self.is_up = False
