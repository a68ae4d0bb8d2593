"""Builds a tiny stand-in for wishkey with no network. It says which release it is, and its args."""

import os
import zipfile
from pathlib import Path

WHEEL, ABOUT = "wishkey-1-py3-none-any.whl", "wishkey-1.dist-info"


def build_wheel(wheel_directory, config_settings=None, metadata_directory=None):
    if "OFFLINE" in os.environ:
        raise ConnectionError("no network")
    release = Path("firmware/release").read_text()
    files = {
        "wishkey/__init__.py": "",
        "wishkey/__main__.py": f"import sys; print({release!r}, *sys.argv[1:])",
        "wishkey/cli/play.py": "",
        "wishkey/web/laptop.py": "",
        f"{ABOUT}/METADATA": "Metadata-Version: 2.1\nName: wishkey\nVersion: 1\n",
        f"{ABOUT}/WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
        f"{ABOUT}/RECORD": "",
    }
    with zipfile.ZipFile(Path(wheel_directory, WHEEL), "w") as wheel:
        for name, text in files.items():
            wheel.writestr(name, text)
    return WHEEL
