"""The user interface that flashing, checking and pairing need: a terminal, or the keys page."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Protocol

from wishkey.boards.models import Model
from wishkey.boards.wifi import Login
from wishkey.refusal import Refusal

YES, NO = "yes", "no"

Pins = dict[str, int]  # GPIO numbers, named as in a model's `pins`


@dataclass(frozen=True)
class Question:
    """Its text is the catalogue's `question.<name>`, and an answer's `answer.<name>.<answer>`."""

    name: str
    answers: tuple[str, ...]
    default: str | None = None  # the harmless one, if there is one
    fields: Mapping[str, object] = field(default_factory=dict)
    reason: Refusal | None = None  # what went wrong, to be said first


class SetupUI(Protocol):
    """Each `message` is a name in the catalogue."""

    def step(self, message: str, **fields: object) -> None: ...

    def success(self, message: str, **fields: object) -> None: ...

    def problem(self, refusal: Refusal) -> None:
        """Report a problem that is not fatal."""

    def progress(self, done: int, total: int) -> None:
        """Follow the latest step, from 0."""

    def show_model(self, model: Model) -> None: ...

    def ask(self, question: Question) -> str | None:
        """Return None if nobody is there to answer."""

    def choose_pins(self, pins: Pins) -> Pins:
        """Return how the key is wired, given what it has stored."""

    def choose_network(self, nearby: Sequence[str], suggested: str | None) -> Login:
        """Ask for a Wi-Fi network and its password, which is never shown or kept."""

    def raise_if_cancelled(self) -> None:
        """Raise if the user has cancelled."""

    def show_inputs(self, pins: Pins, seen: Mapping[str, object]) -> None:
        """Follow the `levels` of the dial and switch, and how many `changes` each has made."""

    def reserve_port(self, port: str) -> None:
        """Return once nothing else in this program has the port open."""


def confirm(ui: SetupUI, name: str, default: str, /, **fields: object) -> bool:
    return ui.ask(Question(name, (YES, NO), default, fields)) == YES
