import os

import pytest
from hypothesis import settings

from tools.drivers.patience import PATIENCE_S
from wishkey.link import link
from wishkey.sim.micropython_key import new_flash

settings.register_profile(
    "wishkey", derandomize=True, database=None, deadline=None, max_examples=40
)
settings.load_profile("wishkey")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test has its own data folder, speaks English, and keeps phones on loopback."""
    monkeypatch.setenv("WISHKEY_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("WISHKEY_LAN_ADDRESS", "127.0.0.1")
    monkeypatch.setenv("LANGUAGE", "en")
    return tmp_path / "home"


@pytest.fixture(scope="session")
def micropython():
    from tools.install_micropython import PROGRAM  # the portable tests do without its installer

    if not PROGRAM.exists():
        pytest.skip("MicroPython is not installed; `make test` installs it")
    return str(PROGRAM)


@pytest.fixture
def patient_laptop(monkeypatch):
    """A laptop in this process does not take a key that is starved of CPU time for absent."""
    monkeypatch.setattr(link, "QUIET_MS", 1000 * PATIENCE_S)


@pytest.fixture
def plug_in(micropython, tmp_path, patient_laptop):
    """Plug in the unmodified firmware under MicroPython, with some settings in its flash."""
    from tools.drivers.plugged_key import PluggedKey  # Windows has no pseudo-terminals

    keys = []

    def plug_in(**stored):
        flash = new_flash(tmp_path / f"flash-{len(keys)}", **stored)
        keys.append(PluggedKey(micropython, flash, tmp_path / f"port-{len(keys)}"))
        return keys[-1]

    yield plug_in
    for key in keys:
        key.unplug()


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers():
    return min(8, 2 * (os.cpu_count() or 1))  # half of the tests' time is spent waiting


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if "micropython" in item.fixturenames:
            item.add_marker("linux")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return _fail_if_skipped((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return _fail_if_skipped((yield))


def _fail_if_skipped(report):
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"skipped in CI: {report.longrepr}"
    return report
