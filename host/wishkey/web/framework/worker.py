"""Slow jobs, run in a subprocess that is killed if the browser disconnects.

A thread would share the interpreter's lock with the table, and could not be stopped. Windows'
event loop cannot start a process, so a thread starts it and waits.
"""

import asyncio
import logging
import pickle
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from subprocess import PIPE, Popen, TimeoutExpired
from typing import TypeVar, TypeVarTuple

from starlette.exceptions import HTTPException
from starlette.requests import Request

from wishkey.refusal import Refusal

log = logging.getLogger(__name__)

Args = TypeVarTuple("Args")
T = TypeVar("T")

_LOOK_UP_S = 0.1
# Not `multiprocessing`, which would run the caller's main script again. -P keeps the files of the
# folder in which wishkey was started from being imported.
_COMMAND = (sys.executable, "-P", "-m", "wishkey.web.framework.worker_process")


class Worker:
    """Does one job at a time, in the order asked."""

    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(max_workers=1)

    async def do(self, request: Request, job: Callable[[*Args], T], *args: *Args) -> T:
        """Return what a module's function returns, or raise its Refusal.

        The request's body must have been read. Arguments and result are pickled, which is quick
        only for built-in types.
        """
        unwanted = threading.Event()
        order = partial(job, *args)
        result = asyncio.wrap_future(self._thread.submit(_in_a_process, order, unwanted))
        left = asyncio.create_task(_until_disconnected(request))
        try:
            await asyncio.wait((result, left), return_when=asyncio.FIRST_COMPLETED)
            if left.done():
                raise HTTPException(408)  # which nobody is there to read
            return result.result()
        finally:
            result.cancel()
            left.cancel()
            unwanted.set()


async def _until_disconnected(request: Request) -> None:
    while (await request.receive())["type"] != "http.disconnect":
        pass


def _in_a_process(job: Callable[[], T], unwanted: threading.Event) -> T:
    try:
        answer = _exchange(pickle.dumps(job), unwanted)
    except OSError as error:
        log.error("worker: %s", error)
        raise Refusal("work_failed") from error
    outcome: T | Refusal = pickle.loads(answer)
    if isinstance(outcome, Refusal):
        raise outcome
    return outcome


def _exchange(order: bytes, unwanted: threading.Event) -> bytes:
    with Popen(_COMMAND, stdin=PIPE, stdout=PIPE, stderr=PIPE) as process:
        assert process.stdin
        process.stdin.write(order)  # `communicate` sends no more once it has timed out
        while not unwanted.is_set():
            with suppress(TimeoutExpired):
                answer, complaint = process.communicate(timeout=_LOOK_UP_S)
                if process.returncode:
                    raise ChildProcessError(process.returncode, complaint.decode(errors="replace"))
                return answer
        process.kill()
    raise Refusal("work_failed")
