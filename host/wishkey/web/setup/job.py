"""The `SetupUI` of the keys page. Flashing, checking and pairing block, so a job has a thread."""

import asyncio
import logging
import secrets
import threading
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from queue import Empty, SimpleQueue
from typing import Any

from wishkey.boards.bootsel import Drive
from wishkey.boards.check.pins import checked_pins
from wishkey.boards.flash.choose_model import LeftAlone
from wishkey.boards.models import PICO, Model
from wishkey.boards.pair.laptop_radio import LaptopRadio
from wishkey.boards.ui import Pins, Question
from wishkey.boards.wifi import Login, checked_login
from wishkey.refusal import Refusal
from wishkey.room import Room
from wishkey.usb.ports import SCAN_S
from wishkey.web.setup.tasks import Task, perform

log = logging.getLogger(__name__)

PINS_QUESTION = Question("pins", ())  # answered with the pins
_NETWORK = "network"  # the question that is answered with a login
_SHUTDOWN_S = 5


@dataclass(frozen=True)
class Line:
    """A message, translated when it is rendered, so that it follows a change of language."""

    kind: str  # step, success or problem
    message: str
    fields: Mapping[str, object]


class _Stopped(BaseException):
    """The user has cancelled the job."""


class Job:
    """One task on some boards. Only the event loop changes what the page draws from."""

    def __init__(self, room: Room, boards: Sequence[Drive | str], task: Task) -> None:
        self.task, self.has_one_board = task, len(boards) == 1
        self.place = place_of(boards[0])  # follows the current board, also as it restarts
        self.outcome = "setup.stopped"
        self.lines: list[Line] = []
        self.share: float | None = None  # how much of the latest step is done, if that is known
        self.question: Question | None = None
        self.ticket = ""  # an answer quotes it, so that a second click answers nothing else
        self.model: Model | None = None
        self.pins: Pins | None = None
        self.inputs: Mapping[str, object] | None = None
        self.is_over = self.is_stopping = False
        self._room, self._loop = room, asyncio.get_running_loop()
        self._answers: SimpleQueue[Any] = SimpleQueue()
        laptop = LaptopRadio(room.wireless, room.household.pairings)
        work = boards, laptop, room.table.say.language
        self._thread = threading.Thread(target=self._run, args=work, daemon=True)
        self._thread.start()

    @property
    def problems(self) -> list[Line]:
        return [line for line in self.lines if line.kind == "problem"]

    # For the page

    def answer(self, fields: Mapping[str, object]) -> None:
        question, answer = self.question, fields.get("answer")
        if question is None or fields.get("ticket") != self.ticket:
            raise Refusal("stale_turn")
        if question is PINS_QUESTION:
            answer = self.pins = checked_pins(fields, self.model or PICO)
        elif question.name == _NETWORK:
            answer = checked_login(fields.get("network"), fields.get("password"))
        elif answer not in question.answers:
            raise Refusal("bad_request")
        self.question = None
        self._answers.put(answer)

    def stop(self) -> None:
        """End the job where it next waits for the user. A copy is never cut short."""
        self.is_stopping, self.question = True, None
        self._answers.put(None)

    async def end(self) -> None:
        """Stop, and allow a moment for the key to be started again."""
        self.stop()
        await asyncio.to_thread(self._thread.join, _SHUTDOWN_S)

    # For the procedure, on its thread

    def step(self, message: str, **fields: object) -> None:
        self._add(Line("step", message, fields))

    def success(self, message: str, **fields: object) -> None:
        self._add(Line("success", message, fields))

    def problem(self, refusal: Refusal) -> None:
        log.warning("setting up a key: %s", refusal.name)
        self._add(Line("problem", f"refusal.{refusal.name}", refusal.details))

    def progress(self, done: int, total: int) -> None:
        self._show(share=done / total if done < total else None)

    def show_model(self, model: Model) -> None:
        self._show(model=model)

    def ask(self, question: Question) -> Any:
        self.raise_if_cancelled()
        self._show(question=question, ticket=secrets.token_hex(4))
        while True:
            with suppress(Empty):
                answer = self._answers.get(timeout=SCAN_S)
                self.raise_if_cancelled()
                return answer
            if self.place in self._room.ports.lent - self._room.ports.devices:
                raise Refusal("board_gone")

    def choose_pins(self, pins: Pins) -> Pins:
        self._show(pins=pins)
        return dict(self.ask(PINS_QUESTION))

    def choose_network(self, nearby: Sequence[str], suggested: str | None) -> Login:
        fields = {"nearby": nearby, "suggested": suggested}
        login: Login = self.ask(Question(_NETWORK, (), fields=fields))
        return login

    def raise_if_cancelled(self) -> None:
        if self.is_stopping:
            raise _Stopped

    def show_inputs(self, pins: Pins, seen: Mapping[str, object]) -> None:
        self.raise_if_cancelled()
        self._show(pins=pins, inputs=seen)

    def reserve_port(self, port: str) -> None:
        asyncio.run_coroutine_threadsafe(self._room.ports.lend(port), self._loop).result()
        self._show(place=port)

    def _run(self, boards: Sequence[Drive | str], laptop: LaptopRadio, language: str) -> None:
        try:
            self._show(outcome=perform(self.task, boards, self, laptop, language))
        except _Stopped:
            pass
        except LeftAlone:
            self._show(outcome="setup.unchanged")
        except Refusal as refusal:
            self.problem(refusal)
        except Exception:  # the table must get its ports back, and the user a message
            log.exception("setting up a key failed")
            self.problem(Refusal("setup_failed"))
        self._later(self._room.ports.reclaim)
        self._show(is_over=True, question=None, share=None, inputs=None)

    def _add(self, line: Line) -> None:
        self._later(lambda: self.lines.append(line))
        self._show(inputs=None, share=None)

    def _show(self, **changes: object) -> None:
        self._later(lambda: vars(self).update(changes))
        self._later(self._room.announce)

    def _later(self, change: Callable[[], None]) -> None:
        with suppress(RuntimeError):  # wishkey has quit
            self._loop.call_soon_threadsafe(change)


def place_of(board: Drive | str) -> str:
    return str(board.folder) if isinstance(board, Drive) else board
