"""Which model of key a board is to be, and leaving alone a board that nobody has chosen."""

from wishkey.boards.board_info import BoardInfo
from wishkey.boards.images import ESP32_S3, RP2040, RP2350
from wishkey.boards.models import MODELS, PICO
from wishkey.boards.ui import NO, Question, SetupUI, confirm
from wishkey.refusal import Refusal

_FAMILIES = {RP2040: "rp2", RP2350: "rp2", ESP32_S3: "esp32"}  # as a model's `chip` names them


class LeftAlone(Refusal):
    """Nothing is wrong: nobody said that this board should change."""


def check_chip(chip: str | None, named: str | None) -> None:
    """Refuse a chip that no key has, or that the `named` model has not."""
    if chip and chip not in _FAMILIES:
        raise Refusal("esp32_unsupported", chip=chip)
    if chip and named and MODELS[named]["chip"] != _FAMILIES[chip]:
        raise Refusal("board_other_model", board=named)


def model_of(info: BoardInfo) -> str | None:
    """Return the model that a board has been set up as, if it has."""
    if info.model in _models_with(info.chip):
        return info.model
    return PICO["name"] if info.has_begun_as_key and info.chip != ESP32_S3 else None


def ask_model(port: str, chip: str, ui: SetupUI) -> str:
    """Ask, since neither USB nor the chip can tell what is wired to it."""
    answer = ui.ask(Question("model", (*_models_with(chip), NO), NO, {"port": port}))
    if answer is None:
        raise LeftAlone("esp32_unnamed", port=port)
    if answer == NO:
        raise LeftAlone("board_left_alone", port=port)
    return answer


def confirm_model(port: str, named: str, ui: SetupUI) -> None:
    if not confirm(ui, "this_board", NO, port=port, board=named):
        raise LeftAlone("board_left_alone", port=port)


def _models_with(chip: str | None) -> list[str]:
    return [name for name, one in MODELS.items() if not chip or one["chip"] == _FAMILIES[chip]]
