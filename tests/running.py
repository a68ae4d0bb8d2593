"""The real `wishkey` command, as a process."""

import re
import subprocess
import sys
import time

from tools.drivers.patience import PATIENCE_S

WISHKEY = [sys.executable, "-m", "wishkey"]


def wishkey(*args, **options):
    """Run a command to its end."""
    command = [*WISHKEY, *map(str, args)]
    return subprocess.run(
        command, capture_output=True, encoding="utf-8", timeout=4 * PATIENCE_S, **options
    )


class Laptop:
    """`wishkey play` (or a demo) with its page at `address`. As a context, it ends killed."""

    def __init__(self, *args, command="play", http_port=0, program=WISHKEY, **options):
        flags = ["--no-browser", "--http-port", str(http_port), *map(str, args)]
        self.process = subprocess.Popen(
            [*program, command, *flags], stdout=subprocess.PIPE, encoding="utf-8", **options
        )
        found = re.search(r"http://[\d.]+:(\d+)/", self.process.stdout.readline())
        assert found, "the command did not print its address"
        self.address, self.http_port = found[0], int(found[1])

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()


def eventually(condition, seconds=PATIENCE_S):
    """Return what `condition` returns, once that is true."""
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return result
