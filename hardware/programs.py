"""`make hardware-tools`: installs OpenSCAD and Graphviz if they are missing, or says how to."""

import os
import shutil
import subprocess
import sys

from hardware import openscad

# For each package manager, the commands to run; the last is given the packages' names.
INSTALLERS = {
    "apt-get": [["update"], ["install", "-y", "--no-install-recommends"]],
    "dnf": [["install", "-y"]],
    "pacman": [["-S", "--needed", "--noconfirm"]],
}

BY_HAND = """\
Could not install {names}. Install by hand, then try again:
  Debian, Ubuntu   sudo apt-get install openscad graphviz
  macOS            brew install graphviz, and OpenSCAD from openscad.org
  Windows          the installers from openscad.org and graphviz.org (let it add dot to the PATH)
To print a case you need neither: the STL files are in hardware/stl."""


def missing() -> list[str]:
    found = {"openscad": openscad.find(), "graphviz": shutil.which("dot")}
    return [package for package, path in found.items() if path is None]


def install(packages: list[str]) -> None:
    installer = next((name for name in INSTALLERS if shutil.which(name)), None)
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    if installer is None or not (is_root or shutil.which("sudo")):
        return
    *first, last = INSTALLERS[installer]
    for arguments in [*first, [*last, *packages]]:
        command = [*([] if is_root else ["sudo"]), installer, *arguments]
        print(" ".join(command), flush=True)
        # One unreachable source fails an update, and the install may well work regardless.
        subprocess.run(
            command, check=False, env={**os.environ, "DEBIAN_FRONTEND": "noninteractive"}
        )


def main() -> None:
    if packages := missing():
        install(packages)
    if packages := missing():
        sys.exit(BY_HAND.format(names=" and ".join(packages)))


if __name__ == "__main__":
    main()
