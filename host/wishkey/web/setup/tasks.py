"""What the page of keys can be asked to do, and the procedure that each task runs."""

from collections.abc import Sequence
from enum import StrEnum

from wishkey.boards import pairing, unpairing
from wishkey.boards.bootsel import Drive
from wishkey.boards.examining import examine
from wishkey.boards.flashing import Options, flash
from wishkey.boards.front import Front
from wishkey.boards.laptop_radio import LaptopRadio


class Task(StrEnum):
    SET_UP = "set_up"  # `wishkey flash`, and then `wishkey doctor`
    UPDATE = "update"
    MICROPYTHON = "micropython"
    PAIR = "pair"
    UNPAIR = "unpair"
    FORGET = "forget"  # a key that is not plugged in, so its id stands for its port


def perform(
    task: Task, boards: Sequence[Drive | str], front: Front, laptop: LaptopRadio, language: str
) -> str:
    """Return the message that sums up how it went. Only pairing takes several boards."""
    names = [board for board in boards if isinstance(board, str)]
    if task is Task.PAIR:
        count = pairing.pair(names, front, laptop, language, None)
        return "setup.paired" if count else "setup.unchanged"
    if task is Task.UNPAIR:
        unpairing.unpair(names[0], front, laptop)
        return "setup.unpaired"
    if task is Task.FORGET:
        return "setup.unpaired" if unpairing.forget(names, front, laptop) else "setup.unchanged"
    port = flash(boards[0], front, Options(language, offers_micropython=task is Task.MICROPYTHON))
    if task is Task.SET_UP:
        front.check_wanted()
        examine(port, front)
    return "setup.done"
