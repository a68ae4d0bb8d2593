"""The entry point. It is ASCII and even Python 2.7 can parse it, and so say that it is too old."""

import os
import sys

TOO_OLD = """wishkey needs Python 3.11 or newer, and this computer has VERSION. Install the latest.
wishkey trenger Python 3.11 eller nyere, og denne maskinen har VERSION. Installer den nyeste.
wishkey vill ha Python 3.11 eller nyare, och datorn har VERSION. Installera den senaste.
wishkey braucht Python 3.11 oder neuer, und hier ist VERSION. Installiere die neueste Version.
wishkey necesita Python 3.11 o posterior, y este equipo tiene VERSION. Instala uno nuevo.
wishkey a besoin de Python 3.11 ou plus, et cet ordinateur a VERSION. Installe le dernier.

    https://www.python.org/downloads/"""

if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit(TOO_OLD.replace("VERSION", sys.version.split()[0]))

root = os.path.abspath(os.path.join(sys.path[0], "..", ".."))  # noqa: PTH100, PTH118
sys.path[:1] = [root, os.path.join(root, "host")]  # noqa: PTH118

from tools.launcher.starting import main  # noqa: E402

main(sys.argv[1:])
