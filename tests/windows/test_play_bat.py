"""play.bat, by Wine's cmd.exe."""

import json
import shutil
import socket

import pytest

from tools.windows import wine

pytestmark = pytest.mark.windows

STAYS_OPEN = "Press any key"


def test_the_first_run_shows_its_progress(installed):
    said = installed.first_run.stdout
    steps = ["Step 1 of 3", "Step 2 of 3", "Successfully installed", "Step 3 of 3", "300"]
    assert [step for step in steps if step not in said] == []
    assert STAYS_OPEN not in said
    assert (installed.folder / ".play/venv/Lib/site-packages/mpy_cross").is_dir()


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
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        index = f"http://127.0.0.1:{deaf.getsockname()[1]}/"
        done = fresh.run(LANGUAGE="nb", PIP_NO_INDEX="0", PIP_INDEX_URL=index)
    assert done.returncode == 1
    assert "Sjekk at PC-en er på internett" in done.stdout and STAYS_OPEN in done.stdout


@pytest.mark.parametrize("store_stub", [False, True])
def test_with_no_python_the_window_stays_open_and_says_where_to_get_it(fresh, tmp_path, store_stub):
    if store_stub:
        (tmp_path / "python.bat").write_text("@echo Python was not found\r\n@exit /b 9009\r\n")
    done = fresh.run(WINEPATH=wine.windows_path(tmp_path))
    assert done.returncode == 1
    assert "https://www.python.org/downloads/" in done.stdout and STAYS_OPEN in done.stdout


def test_an_old_python_is_called_old(fresh, tmp_path):
    pretend = "import sys; sys.version_info, sys.version = (3, 9, 6), '3.9.6 (tags/v3.9.6)'"
    (tmp_path / "sitecustomize.py").write_text(pretend)
    done = fresh.run(PYTHONPATH=wine.windows_path(tmp_path))
    assert "this computer has 3.9.6" in done.stdout and STAYS_OPEN in done.stdout


def batch(path, *lines):
    path.write_text("\n".join(["@echo off", *lines, ""]), newline="\r\n")


def python_called(path, prefix):
    """Write a command that runs the rig's Python as if it had been installed in `prefix`."""
    site = path.with_suffix(".site")
    site.mkdir()
    (site / "sitecustomize.py").write_text(f"import sys; sys.base_prefix = {prefix!r}")
    python = wine.windows_path(wine.PYTHON / "python.exe")
    batch(path, f"set PYTHONPATH={wine.windows_path(site)}", f"{python} %*", "exit /b %errorlevel%")


@pytest.fixture
def telling(fresh):
    """A download whose launcher only says which Python runs it."""
    (fresh.folder / "tools/launcher/__main__.py").write_text("import sys; print(sys.base_prefix)")
    return fresh


def test_the_stores_python_is_taken_only_if_there_is_no_other(telling, tmp_path):
    store = r"C:\Program Files\WindowsApps\PythonSoftwareFoundation.Python.3.12_x64__qbz5n2kfra8p0"
    python_called(tmp_path / "python.bat", store)
    assert telling.run(WINEPATH=wine.windows_path(tmp_path)).stdout.strip() == store
    python_called(tmp_path / "python3.bat", r"C:\Other")
    assert telling.run(WINEPATH=wine.windows_path(tmp_path)).stdout.strip() == r"C:\Other"


def test_the_install_manager_downloads_and_asks_only_in_plain_sight(telling, tmp_path):
    here = wine.windows_path(tmp_path)
    python_called(tmp_path / "runtime.bat", r"C:\Fetched")
    batch(
        tmp_path / "py.bat",
        f'if not "%PYTHON_MANAGER_AUTOMATIC_INSTALL%"=="false" echo yes>{here}\\unseen',
        "exit /b 1",
    )
    batch(
        tmp_path / "pymanager.bat",
        'if not "%1"=="install" exit /b 0',
        "set /p ANSWER=Go on?",
        f'if "%ANSWER%"=="y" copy {here}\\runtime.bat {here}\\python.bat',
    )
    done = telling.run(WINEPATH=here, typed="y\n")
    assert not (tmp_path / "unseen").exists()
    for words in ("Fetching Python", "Go on?", r"C:\Fetched"):
        assert words in done.stdout


def test_started_inside_a_zip_file_it_says_to_unpack_it(fresh):
    shutil.rmtree(fresh.folder / "tools")  # Explorer unpacks only the file that was clicked
    done = fresh.run()
    assert "Extract All" in done.stdout and STAYS_OPEN in done.stdout
