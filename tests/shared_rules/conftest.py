import subprocess
import sys
from pathlib import Path

import pytest

ROOT = str(Path(__file__).parents[2])


@pytest.fixture(params=["cpython", "micropython"])
def run_on_both(request, micropython):
    """Run a module as a script on each interpreter in turn, and return what it prints."""
    on_key = request.param == "micropython"
    program = [micropython, "-X", "heapsize=16M"] if on_key else [sys.executable]

    def run(script):
        paths = {"MICROPYPATH": ROOT, "PYTHONPATH": ROOT}
        done = subprocess.run(
            [*program, script.__file__], env=paths, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    return run
