"""Builds a tiny stand-in for wishkey with no network. It says which release it is, and its args."""

import os
import zipfile
from pathlib import Path


def build_wheel(wheel_directory, config_settings=None, metadata_directory=None):
    if "OFFLINE" in os.environ:
        raise ConnectionError("no network")
    release = Path("firmware/release").read_text()
    if release == "unbuildable":
        raise ValueError("a fault in the source")
    files = {
        "wishkey/__init__.py": "",
        "wishkey/__main__.py": f"import sys; print({release!r}, *sys.argv[1:])",
        "wishkey/cli/play.py": "",
        "wishkey/web/laptop.py": "raise ImportError" if release == "broken" else "",
    }
    return write_wheel(wheel_directory, "wishkey", files)


def write_wheel(folder, project, files):
    name, about = f"{project}-1-py3-none-any.whl", f"{project}-1.dist-info"
    files = files | {
        f"{about}/METADATA": f"Metadata-Version: 2.1\nName: {project}\nVersion: 1\n",
        f"{about}/WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
        f"{about}/RECORD": "",
    }
    with zipfile.ZipFile(Path(folder, name), "w") as wheel:
        for path, text in files.items():
            wheel.writestr(path, text)
    return name
