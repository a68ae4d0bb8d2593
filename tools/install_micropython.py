"""Install MicroPython's unix port from conda-forge into .tools/, for the tests."""

from tools.conda import TOOLS, install_package

VERSION = "1.29.0"
PREFIX = TOOLS / "micropython"
PROGRAM = PREFIX / "bin" / "micropython"

if __name__ == "__main__" and not PROGRAM.exists():
    install_package(f"micropython =={VERSION}", PREFIX)
