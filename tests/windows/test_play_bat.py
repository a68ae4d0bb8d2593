"""play.bat, by Wine's cmd.exe."""

import json
import shutil

import pytest

from tools.windows import wine

pytestmark = pytest.mark.windows

STAYS_OPEN = "Press any key"


def test_the_first_run_shows_its_progress(installed):
    said = installed.first_run.stdout
    steps = ["Step 1 of 3", "Step 2 of 3", "Successfully installed", "Step 3 of 3", "300"]
    assert [step for step in steps if step not in said] == []
    assert STAYS_OPEN not in said


def test_a_later_run_needs_no_network_even_if_the_folder_has_moved(installed):
    before = installed.folder
    installed.folder = before.rename(before.with_name("flyttet på lørdag"))
    try:
        done = installed.run("demo", "--players", "3", "--headless", "--json")
    finally:
        installed.folder = installed.folder.rename(before)
    assert done.returncode == 0, done.stdout
    assert json.loads(done.stdout)["finished"]


def test_with_no_network_the_window_stays_open_and_says_so(fresh):
    done = fresh.run(LANGUAGE="nb")
    assert done.returncode == 1
    assert "Sjekk at maskinen er på internett" in done.stdout and STAYS_OPEN in done.stdout


@pytest.mark.parametrize("store_stub", [False, True])
def test_with_no_python_the_window_stays_open_and_says_where_to_get_it(fresh, tmp_path, store_stub):
    if store_stub:
        (tmp_path / "python.bat").write_text("@echo Python was not found\r\n@exit /b 9009\r\n")
    done = fresh.run(WINEPATH=wine.windows_path(tmp_path))
    assert done.returncode == 1
    assert "Install it from https://www.python.org" in done.stdout and STAYS_OPEN in done.stdout


def test_an_old_python_is_called_old(fresh, tmp_path):
    pretend = "import sys; sys.version_info, sys.version = (3, 9, 6), '3.9.6 (tags/v3.9.6)'"
    (tmp_path / "sitecustomize.py").write_text(pretend)
    done = fresh.run(PYTHONPATH=wine.windows_path(tmp_path))
    assert "this computer has 3.9.6" in done.stdout and STAYS_OPEN in done.stdout


def test_started_inside_a_zip_file_it_says_to_unpack_it(fresh):
    shutil.rmtree(fresh.folder / "tools")  # Explorer unpacks only the file that was clicked
    done = fresh.run()
    assert "Extract All" in done.stdout and STAYS_OPEN in done.stdout
