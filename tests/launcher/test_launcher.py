"""play.command with the real pip, in a folder whose wishkey is a stand-in. See also windows/."""

import ast
import os
import shlex
import shutil
import socket
import subprocess
import sys
import tomllib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from tests.launcher.stand_in_backend import write_wheel

ROOT = Path(__file__).parent.parent.parent
PROJECT = """
build-system = { requires = [], build-backend = "stand_in_backend", backend-path = ["."] }
project = { name = "wishkey", version = "1", optional-dependencies.mpy = ["mpy-cross"] }
"""


@pytest.fixture
def folder(tmp_path):
    folder = tmp_path / "Våre spill (1)"
    for name in ("tools/launcher", "host/wishkey/languages"):
        shutil.copytree(ROOT / name, folder / name)
    for name in ("play.command", "host/wishkey/__init__.py", "host/wishkey/locales.py"):
        shutil.copy(ROOT / name, folder / name)
    (folder / "tools/__init__.py").touch()
    shutil.copy(Path(__file__).with_name("stand_in_backend.py"), folder)
    (folder / "pyproject.toml").write_text(PROJECT)
    (folder / "constraints.txt").touch()
    (folder / "firmware").mkdir()
    (folder / "firmware/release").write_text("first")
    return folder


def python3(folder, *first):
    """Return a folder for the PATH, whose python3 is this one with some arguments put first."""
    folder.mkdir()
    (folder / "python3").write_text(f'#!/bin/sh\nexec {shlex.join([sys.executable, *first])} "$@"')
    (folder / "python3").chmod(0o755)
    return folder


def old_python3(folder):
    pretend = """
import runpy, sys
sys.version_info, sys.version, sys.argv = (3, 9, 6), "3.9.6 (default)", sys.argv[1:]
exec(sys.argv[1]) if sys.argv[0] == "-c" else runpy.run_path(sys.argv[0], run_name="__main__")
"""
    return python3(folder, "-c", pretend)


def start(folder, *args, **env):
    env = {
        **{name: value for name, value in os.environ.items() if not name.startswith("PIP_")},
        "PATH": str(Path(sys.executable).parent),
        "PIP_CONFIG_FILE": os.devnull,
        "PIP_NO_INDEX": "1",
        **env,
    }
    return subprocess.run(
        [folder / "play.command", *args],
        env=env,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
    )


@pytest.mark.slow
def test_two_first_starts_install_once_and_then_a_moved_folder_needs_no_network(folder, tmp_path):
    with ThreadPoolExecutor() as pool:
        both = list(pool.map(start, [folder, folder]))
    assert [done.stdout for done in both] == ["first play\n"] * 2
    said = both[0].stderr + both[1].stderr
    assert (said.count("Step 3 of 3"), said.count("in another window")) == (1, 1)

    moved = folder.rename(tmp_path / "somewhere else")
    (moved / "firmware/.DS_Store").touch()
    assert start(moved, "--lan", OFFLINE="1").stdout == "first play --lan\n"
    path = f"{old_python3(tmp_path / 'old')}:{python3(tmp_path / 'new bin')}"
    assert start(moved, "doctor", OFFLINE="1", PATH=path).stdout == "first doctor\n"

    (moved / "firmware/release").write_text("second")
    newer = start(moved)
    assert (newer.stdout, "Updating" in newer.stderr) == ("second play\n", True)


@pytest.mark.slow
def test_an_install_that_failed_or_has_lost_a_file_is_made_afresh(folder):
    offline = start(folder, OFFLINE="1", LANGUAGE="nn:en")
    assert (offline.returncode, offline.stdout) == (1, "")
    assert "Sjekk at PC-en er på internett" in offline.stderr
    assert start(folder).stdout == "first play\n"
    next(folder.glob(".play/**/wishkey/web/laptop.py")).unlink()
    again = start(folder)
    assert (again.stdout, "Step 1 of 3" in again.stderr) == ("first play\n", True)


@pytest.mark.slow
def test_a_failed_update_leaves_the_game_playable_and_says_so(folder):
    first = start(folder)
    assert (first.stdout, "can do without" in first.stderr) == ("first play\n", True)
    marker = folder / ".play/installed"
    marker.write_text(marker.read_text().split()[0])  # as older launchers wrote it
    for release, env, why in [
        ("second", {"OFFLINE": "1"}, "is on the internet"),
        ("unbuildable", {}, "say what went wrong"),
        ("broken", {}, "does not start"),
    ]:
        (folder / "firmware/release").write_text(release)
        done = start(folder, **env)
        assert (done.returncode, done.stdout) == (0, "first play\n")
        assert why in done.stderr and "you can still play" in done.stderr
        assert ("is on the internet" in done.stderr) == bool(env)
    (folder / "firmware/release").write_text("second")
    assert start(folder).stdout == "second play\n"
    (folder / "firmware/release").write_text("third")
    assert start(folder, OFFLINE="1").stdout == "second play\n"


@pytest.mark.slow
def test_pip_keeps_only_its_settings_for_fetching_and_gets_mpy_cross(folder, tmp_path):
    write_wheel(tmp_path, "mpy_cross", {"mpy_cross.py": ""})
    elsewhere = tmp_path / "elsewhere"
    (tmp_path / "pip.conf").write_text(
        f"[global]\nuser = yes\nquiet = 1\nrequire-hashes = yes\ntarget = {elsewhere}\n"
        f"[install]\nfind-links = {tmp_path.as_uri()}\n"
    )
    done = start(
        folder,
        PIP_CONFIG_FILE=str(tmp_path / "pip.conf"),
        PIP_USER="1",
        PIP_PREFIX=str(elsewhere),
        PIP_ROOT=str(elsewhere),
        PIP_DRY_RUN="1",
        PYTHONPATH=str(tmp_path / "mpy_cross-1-py3-none-any.whl"),
    )
    assert done.stdout == "first play\n", done.stderr
    assert list(folder.glob(".play/**/mpy_cross.py")) and not elsewhere.exists()


@pytest.mark.slow
def test_the_internet_is_blamed_only_if_pip_cannot_connect(folder):
    (folder / "pyproject.toml").write_text(PROJECT.replace("[]", '["hatchling"]'))
    missing = start(folder)
    assert missing.returncode == 1 and "is on the internet" not in missing.stderr
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        index = f"http://127.0.0.1:{deaf.getsockname()[1]}/"
        offline = start(folder, PIP_NO_INDEX="0", PIP_INDEX_URL=index, no_proxy="*")
    assert offline.returncode == 1 and "is on the internet" in offline.stderr


def test_wishkey_does_not_require_mpy_cross():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    assert not any("mpy" in name for name in project["dependencies"])
    assert project["optional-dependencies"]["mpy"][0].startswith("mpy-cross")


def test_a_folder_that_cannot_be_written_to_is_named(folder):
    (folder / ".play").touch()  # root may write anywhere, but not in a file
    done = start(folder)
    assert done.returncode == 1 and f"cannot set itself up in {folder}" in done.stderr


@pytest.mark.linux  # on a Mac it would find python.org's
def test_with_no_python_or_an_old_one_it_says_where_to_get_one(folder, tmp_path):
    none, old = start(folder, PATH="/nowhere"), start(folder, PATH=old_python3(tmp_path / "old"))
    assert (none.returncode, old.returncode) == (1, 1)
    assert "https://www.python.org/downloads/" in none.stdout
    assert "3.11 or newer, and this computer has 3.9.6" in old.stderr


def test_the_way_in_parses_on_an_old_python():
    source = (ROOT / "tools/launcher/__main__.py").read_text(encoding="ascii")
    tree = ast.parse(source, feature_version=(3, 4))
    assert not any(isinstance(node, ast.JoinedStr) for node in ast.walk(tree))


def test_taken_out_of_its_folder_it_says_so(tmp_path):
    shutil.copy(ROOT / "play.command", tmp_path)
    done = start(tmp_path)
    assert done.returncode == 1 and "The rest of wishkey is missing" in done.stdout


def test_each_script_has_the_line_ends_that_its_system_needs():
    batch = (ROOT / "play.bat").read_bytes()
    assert batch.isascii() and batch.count(b"\r\n") == batch.count(b"\n")
    assert b"\r" not in (ROOT / "play.command").read_bytes()
