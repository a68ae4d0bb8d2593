"""The entry point. Even Python 2.7 can parse this file, and so say that it is too old."""

import os
import sys

TOO_OLD = """wishkey needs Python 3.11 or newer, and this computer has VERSION.
Install the latest from https://www.python.org/downloads/ and start wishkey again.

wishkey trenger Python 3.11 eller nyere, og denne maskinen har VERSION.
Installer den nyeste fra https://www.python.org/downloads/ og start wishkey igjen."""

if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit(TOO_OLD.replace("VERSION", sys.version.split()[0]))

root = os.path.abspath(os.path.join(sys.path[0], "..", ".."))  # noqa: PTH100, PTH118
sys.path[:1] = [root, os.path.join(root, "host")]  # noqa: PTH118

from tools.launcher.starting import main  # noqa: E402

main(sys.argv[1:])
