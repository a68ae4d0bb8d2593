"""Who has typed something that is not saved yet, so that nobody goes on without knowing."""

from collections.abc import Callable

from wishkey.refusal import Refusal
from wishkey.table.seating import Holder

ENDS_WRITING = ("start", "confirm")  # the moves that take everyone's boxes away


class Writing:
    """A writer, or whoever moves, is a holder, or None for the laptop's own page."""

    def __init__(self, announce: Callable[[], None]) -> None:
        self.keys_told: set[Holder] = set()
        self._writers: dict[object, Holder | None] = {}  # by open page
        self._announce = announce

    def note(self, page: object, writer: Holder | None, is_writing: bool) -> None:
        if is_writing:
            self._writers[page] = writer
        else:
            self._writers.pop(page, None)
        if self.keys_told and not self._writers:
            self.keys_told.clear()
            self._announce()

    def check(self, mover: Holder | None, anyway: object) -> None:
        """Refuse to go on while another is writing. A key says `anyway` by trying again."""
        if anyway is True or mover in self.keys_told or set(self._writers.values()) <= {mover}:
            return
        if mover and mover.has_dial:
            self.keys_told.add(mover)
            self._announce()  # an older key only says to look at the laptop
        raise Refusal("still_writing")
