"""The only test that broadcasts, between network namespaces of its own."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tools.drivers.patience import PATIENCE_S

APART = ["unshare", "--user", "--map-root-user", "--net"]


@pytest.mark.linux
def test_keys_are_found_on_the_laptops_networks_as_they_come_and_change():
    if not shutil.which("unshare") or subprocess.run([*APART, "true"]).returncode:
        pytest.skip("this user may not make network namespaces")
    done = subprocess.run(
        [*APART, sys.executable, "-m", "tests.wireless.three_hosts"],
        cwd=Path(__file__).parents[2],
        env=os.environ | {"WISHKEY_LAN_ADDRESS": ""},
        capture_output=True,
        text=True,
        timeout=4 * PATIENCE_S,
    )
    assert done.returncode == 0, done.stderr
    assert json.loads(done.stdout) == {
        "with no network": "wifi_offline",
        "confined": [["ka"], 0],  # and no datagram came to the other network
        "on every network": ["ka", "kb"],
        "at a new address": ["ka", "kb"],
        "seated": ["ka", "kb"],
    }
