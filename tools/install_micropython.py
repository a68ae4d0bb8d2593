"""Install MicroPython's unix port from conda-forge into .tools/, for the tests."""

import asyncio
from pathlib import Path

from rattler import VirtualPackage, install, solve

VERSION = "1.29.0"
PREFIX = Path(__file__).parent.parent / ".tools" / "micropython"
PROGRAM = PREFIX / "bin" / "micropython"


async def main() -> None:
    records = await solve(
        ["conda-forge"], [f"micropython =={VERSION}"], virtual_packages=VirtualPackage.detect()
    )
    await install(records, PREFIX, show_progress=False)


if __name__ == "__main__":
    if not PROGRAM.exists():
        asyncio.run(main())
