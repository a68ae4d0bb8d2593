"""The event loop on which the commands run."""

import asyncio
from collections.abc import Coroutine
from typing import Any, TypeVar

T = TypeVar("T")


def run(work: Coroutine[Any, Any, T]) -> T:
    """Run on the selector loop, on every system.

    Windows' default loop closes a listening port for good when one connection is aborted as it
    is accepted. There the selector loop has two limits: it takes 512 sockets, which the web
    server keeps to, and it cannot start a process, so that is done from a thread.
    """
    with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
        return runner.run(work)
