"""A real process is killed at each step of a move, a checkpoint, a backup and a restore.

A step is a line of the store's code, or, inside SQLite, a write beyond a limit on the file's size.
"""

import itertools
import os
import shutil
import signal
import sys
from contextlib import closing
from pathlib import Path

import pytest

import wishkey.store
from tests.slow import slow_except
from tools.drivers.seeded_table import play_until, seat, seeded_table, step
from tools.release_fixture import contents
from wishkey.startup import check_backup, opened
from wishkey.store import backups, files
from wishkey.store.database import Database
from wishkey.table.seating import Kind

pytestmark = [pytest.mark.linux, pytest.mark.filterwarnings("ignore:.*fork")]

STORE = Path(wishkey.store.__file__).parent
WRITERS = {str(STORE / name) for name in ("database.py", "backups.py", "files.py")}


def at_a_line(number):
    seen = set()

    def trace(frame, event, _):
        if frame.f_code.co_filename not in WRITERS:
            return None
        seen.add((frame.f_code, frame.f_lineno))
        if len(seen) > number:
            os.kill(os.getpid(), signal.SIGKILL)
        return trace

    sys.settrace(trace)


def at_a_write(number):
    import resource

    signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    resource.setrlimit(resource.RLIMIT_FSIZE, (3000 * number,) * 2)


def restore(table):
    with closing(Database(None, copy_of=files.backups_of(table.household.db.path)[0])) as source:
        table.household.db.close()
        backups.restore(table.household.db.path, source)


WORK = {
    "move": step,
    "checkpoint": lambda table: table.household.db.checkpoint(),
    "backup": lambda table: backups.make(table.household.db.path),
    "restore": restore,
}


@pytest.fixture
def start(tmp_path):
    """A data folder with a backup, and later moves that are in the log alone."""
    (tmp_path / "live").mkdir()
    with closing(Database(tmp_path / "live" / "games.sqlite3")) as db:
        table = seeded_table(db=db)
        seat(table, [Kind.SCREEN] * 3)
        play_until(table, "give")
        backups.make(db.path)
        db.checkpoint()
        play_until(table, "rank")
        return shutil.copytree(db.path.parent, tmp_path / "start")


def state(path):
    with opened(path) as table:
        return contents(table), table.view


def is_killed(path, work, arm):
    if child := os.fork():
        status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        assert status in (0, -signal.SIGKILL, -signal.SIGXFSZ)
        return status != 0
    try:
        with opened(path) as table:
            arm()
            work(table)
            os._exit(0)
    finally:
        os._exit(1)


@pytest.mark.parametrize("kill", slow_except([at_a_line, at_a_write], at_a_write))
@pytest.mark.parametrize("work", WORK)
def test_a_kill_at_any_step_loses_no_acknowledged_move(start, tmp_path, work, kill):
    def copy(name):
        return shutil.copytree(start, tmp_path / name) / "games.sqlite3"

    before, whole = state(copy("before")), copy("after")
    assert not is_killed(whole, WORK[work], lambda: None)
    after = state(whole)
    assert (after != before) == (work in ("move", "restore"))
    for number in itertools.count():
        path = copy(str(number))
        if not is_killed(path, WORK[work], lambda number=number: kill(number)):
            break
        found = state(path)
        assert found in (before, after), number
        if work == "restore" and found == after:
            assert state(backups.set_aside(path)[0]) == before
        assert all(check_backup(file).contents.has_unfinished for file in files.backups_of(path))
    assert number > 5
