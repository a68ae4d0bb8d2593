"""The portable tests, on Windows' own Python."""

import pytest

from tools.windows import wine

pytestmark = pytest.mark.windows


@pytest.mark.parametrize(
    "args", [["@tests/portable.txt", "--collect-only"], ["tests/cli/test_serving.py"]], ids=" ".join
)
def test_all_are_collected_and_those_about_ports_pass(installed, args):
    pytest_ = ["wine", ".play/venv/Scripts/python.exe", "-m", "pytest", "-q"]
    libraries = wine.windows_path(wine.TEST_LIBRARIES)
    done = installed.run(*args, program=pytest_, PYTHONPATH=libraries, CI="true")
    assert done.returncode == 0, done.stdout
