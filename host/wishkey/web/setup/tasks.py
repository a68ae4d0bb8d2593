"""What the keys page can be asked to do, and the procedure that each task runs."""

from collections.abc import Sequence
from enum import StrEnum

from wishkey.boards.bootsel import Drive
from wishkey.boards.check.doctor import check_board
from wishkey.boards.flash.flashing import Options, flash
from wishkey.boards.pair import pairing, unpairing
from wishkey.boards.pair.laptop_radio import LaptopRadio
from wishkey.boards.ui import SetupUI


class Task(StrEnum):
    SET_UP = "set_up"  # `wishkey flash`, and then `wishkey doctor`
    UPDATE = "update"
    MICROPYTHON = "micropython"
    MODEL = "model"  # it is another model than it was set up as
    PAIR = "pair"
    UNPAIR = "unpair"
    FORGET = "forget"  # a key that is not plugged in, so its id stands for its port


def perform(
    task: Task, boards: Sequence[Drive | str], ui: SetupUI, laptop: LaptopRadio, language: str
) -> str:
    """Return the message that sums up how it went. Only pairing takes several boards."""
    names = [board for board in boards if isinstance(board, str)]
    if task is Task.PAIR:
        count = pairing.PairingRun(ui, laptop).pair(names, language)
        return "setup.paired" if count else "setup.unchanged"
    if task is Task.UNPAIR:
        unpairing.unpair(names[0], ui, laptop)
        return "setup.unpaired"
    if task is Task.FORGET:
        return "setup.unpaired" if unpairing.forget(names, ui, laptop) else "setup.unchanged"
    options = Options(
        language,
        offers_micropython=task is Task.MICROPYTHON,
        asks_model="always" if task is Task.MODEL else "new",
    )
    port = flash(boards[0], ui, options)
    if task in (Task.SET_UP, Task.MODEL):
        ui.raise_if_cancelled()
        check_board(port, ui)
    return "setup.done"
