import os
import shutil
import subprocess
from pathlib import Path

import pytest

from tools.windows import wine

ROOT = Path(__file__).parent.parent.parent


class Download:
    """The project's folder as a family has it, on the rig's drive C."""

    program = ("wine", "cmd", "/c", "play.bat")

    def __init__(self, folder):
        self.folder = folder
        made = shutil.ignore_patterns(".*", "__pycache__", "build", "dist")
        shutil.copytree(ROOT, folder, ignore=made)

    def options(self, **env):
        """Return how to start a program in the folder, with this test's data folder."""
        home = wine.windows_path(Path(os.environ.get("WISHKEY_HOME", self.folder / "home")))
        env = wine.environment(**{"WISHKEY_HOME": home, "LANGUAGE": "en", **env})
        return {"cwd": self.folder, "env": env}

    def run(self, *args, program=program, typed="\n", **env):
        return subprocess.run(
            [*program, *args],
            input=typed,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
            timeout=900,
            **self.options(**env),
        )


@pytest.fixture(scope="session")
def documents():
    """A folder on a Wine that stays on. Its services would hold open the first program's pipes."""
    if not (wine.PREFIX / "made").exists():
        pytest.skip("Wine is not set up; `make test-windows` does that")
    folder = wine.PREFIX / "drive_c" / "Pål Kjær"
    wine.switch_off()
    shutil.rmtree(folder, ignore_errors=True)
    quietly = {
        "env": wine.environment(),
        "stdout": subprocess.DEVNULL,
        "stderr": subprocess.DEVNULL,
    }
    subprocess.run(["wineserver", "--persistent"], check=True, **quietly)
    subprocess.run(["wine", "wineboot"], check=True, **quietly)
    yield folder
    wine.switch_off()


@pytest.fixture
def fresh(documents, tmp_path):
    return Download(documents / tmp_path.name)


@pytest.fixture(scope="session")
def installed(documents):
    """A download that has been started once with the network, which it never has again."""
    download = Download(documents / "kjære wishkey (1)")
    download.first_run = download.run(
        "deck",
        "check",
        "nb",
        PIP_FIND_LINKS="file:///" + wine.windows_path(wine.WHEELS).replace(" ", "%20"),
    )
    assert download.first_run.returncode == 0, download.first_run.stdout
    return download
