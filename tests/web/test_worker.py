import asyncio
import os
import subprocess
import time

import pytest
from starlette.exceptions import HTTPException
from starlette.requests import Request

from wishkey.decks.checking import check_not_empty
from wishkey.refusal import Refusal
from wishkey.web.framework import worker
from wishkey.web.framework.worker import Worker


def visit():
    """Return a request, and the queue on which its browser may leave."""
    messages = asyncio.Queue()
    return Request({"type": "http"}, messages.get), messages


def done(job, *args):
    async def do():
        return await Worker().do(visit()[0], job, *args)

    # The loop that wishkey runs on Windows, which cannot start processes there.
    with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
        return runner.run(do())


def test_a_job_is_done_in_another_process_and_imports_nothing_from_the_folder(
    tmp_path, monkeypatch
):
    (tmp_path / "pickle.py").write_text("raise SystemExit(1)")
    monkeypatch.chdir(tmp_path)
    assert done(os.getpid) != os.getpid()


def test_more_than_a_pipe_holds_goes_there_and_back():
    assert done(bytes.upper, b"a" * 5_000_000) == b"A" * 5_000_000


@pytest.mark.parametrize(
    ("job", "argument", "why"), [(check_not_empty, 0, "print_empty"), (os._exit, 1, "work_failed")]
)
def test_a_job_that_refuses_or_dies_gives_a_refusal(job, argument, why):
    with pytest.raises(Refusal, match=why):
        done(job, argument)


def test_when_browsers_leave_the_running_job_is_stopped_and_the_waiting_never_start(monkeypatch):
    started = []

    def start(*args, **options):
        started.append(subprocess.Popen(*args, **options))
        return started[-1]

    async def leave_and_return():
        one, visits = Worker(), [visit() for _ in range(6)]
        jobs = [asyncio.create_task(one.do(request, time.sleep, 60)) for request, _ in visits]
        while not started:
            await asyncio.sleep(0.01)
        for _, messages in visits:
            messages.put_nowait({"type": "http.disconnect"})
        ends = await asyncio.gather(*jobs, return_exceptions=True)
        assert [type(end) for end in ends] == [HTTPException] * 6
        assert await one.do(visit()[0], abs, -1) == 1

    monkeypatch.setattr(worker, "Popen", start)
    asyncio.run(leave_and_return())
    assert [bool(process.returncode) for process in started] == [True, False]
