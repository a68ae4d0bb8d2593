"""wishkey as users get it: from a wheel, from a git URL, and with no POSIX terminals."""

import json
import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest

from tests import patient_http
from tests.running import Laptop, eventually, wishkey

ROOT = Path(__file__).parent.parent
DEMO = ["demo", "--players", "3", "--seed", "2", "--headless", "--json"]


def run(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def from_wheel(source):
    run(sys.executable, "-m", "build", "--no-isolation", source)  # by way of the sdist
    return next((source / "dist").glob("*.whl"))


def from_git(source):
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    for command in (["init"], ["add", "."], [*identity, "commit", "--no-gpg-sign", "-m", "test"]):
        run("git", *command, cwd=source)
    return f"git+{source.as_uri()}"


@pytest.fixture(params=[from_wheel, from_git])
def installed(request, tmp_path):
    """Return the `wishkey` of a new environment, which borrows only this one's libraries."""
    source, environment = tmp_path / "source", tmp_path / "environment"
    made = shutil.ignore_patterns(".*", "__pycache__", "build", "dist", "hardware", "tests")
    shutil.copytree(ROOT, source, ignore=made)
    venv.create(environment)
    python = environment / "bin" / "python"
    # A folder named in a .pth file is searched, but its own .pth files, which lead here, are not.
    packages = next(environment.glob("lib/*/site-packages"))
    (packages / "libraries.pth").write_text(sysconfig.get_path("purelib"))
    offline = ["--no-deps", "--no-index", "--no-build-isolation", "--ignore-installed"]
    run(python, "-m", "pip", "install", *offline, request.param(source))
    shutil.rmtree(source)
    where = "import wishkey, scorekey, shared_rules as r; print(wishkey, scorekey, r)"
    assert run(python, "-c", where, cwd=tmp_path).count(str(packages)) == 3
    return environment / "bin" / "wishkey"


@pytest.mark.slow
def test_an_installed_copy_runs_outside_the_checkout(installed, micropython, tmp_path):
    record = json.loads(run(installed, *DEMO, "--micropython", micropython, cwd=tmp_path))
    assert record["rounds"] == json.loads(wishkey(*DEMO).stdout)["rounds"]
    with (
        Laptop("--pace", 0, command="demo", program=[installed], cwd=tmp_path) as demo,
        patient_http.client(demo.address) as client,
    ):
        eventually(lambda: 'data-phase="end"' in client.get("/").text)
        for path in ("/static/table/page.js", "/fonts/SourceSansPro-Bold.otf"):
            client.get(path).raise_for_status()
    run(installed, "flash", "--to", "board", cwd=tmp_path)
    assert (tmp_path / "board/main.py").read_text() == (ROOT / "firmware/main.py").read_text()
    assert (tmp_path / "board/scorekey/key.mpy").exists()


WITHOUT_POSIX = """
import sys
sys.modules.update(termios=None, fcntl=None, pty=None, tty=None)
from wishkey.cli import main
main()
"""


@pytest.mark.slow
def test_the_host_runs_without_termios_fcntl_and_pty(micropython):
    program = [sys.executable, "-c", WITHOUT_POSIX]
    assert json.loads(run(*program, *DEMO))["finished"]
    with Laptop(program=program) as laptop, patient_http.client() as client:
        client.post(laptop.address + "do/play_now", json={"kind": "simulated"}).raise_for_status()
        assert "Turn your key clockwise" in client.get(laptop.address).text
    done = subprocess.run([*program, *DEMO, "--micropython", micropython], capture_output=True)
    assert b"--micropython needs pseudo-terminals" in done.stderr
