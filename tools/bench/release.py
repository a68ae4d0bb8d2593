"""Running a measurement on the last release's code, as a baseline."""

import os
import subprocess
import sys
from pathlib import Path
from shutil import unpack_archive
from tempfile import TemporaryDirectory

RELEASE = "92865d0"
_ROOT = Path(__file__).parents[2]


def run_in_release(*arguments: str) -> None:
    """Run Python with the release's `wishkey` and `tools`, which come from git's history."""
    print(f"\nBaseline: release {RELEASE}\n", flush=True)
    with TemporaryDirectory() as folder:
        archive = Path(folder) / "release.zip"
        if subprocess.run(["git", "archive", "-o", archive, RELEASE], cwd=_ROOT).returncode:
            print("Left out, as this copy lacks that commit.")
            return
        unpack_archive(archive, folder)
        path = os.pathsep.join(str(Path(folder) / one) for one in ("host", "firmware", ""))
        environment = os.environ | {"PYTHONPATH": path}
        subprocess.run([sys.executable, "-P", *arguments], cwd=folder, env=environment, check=True)
