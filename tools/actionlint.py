"""Check the GitHub Actions workflows with actionlint, which is installed into .tools/."""

import subprocess
import sys

from tools.conda import TOOLS, install_package

PREFIX = TOOLS / "actionlint"
PROGRAM = PREFIX / "bin" / "actionlint"

if __name__ == "__main__":
    if not PROGRAM.exists():
        install_package("actionlint >=1.7,<2", PREFIX)
    sys.exit(subprocess.call([PROGRAM, *(TOOLS.parent / ".github/workflows").glob("*.yml")]))
