"""Install packages from conda-forge into a folder, with no conda on the machine."""

import asyncio
from pathlib import Path

from rattler import Subdir, VirtualPackage, install, solve

TOOLS = Path(__file__).parent.parent / ".tools"


def install_package(spec: str, prefix: Path) -> None:
    asyncio.run(_install([spec], prefix, None))


def install_for_windows(specs: list[str], prefix: Path) -> None:
    asyncio.run(_install(specs, prefix, Subdir("win-64")))


async def _install(specs: list[str], prefix: Path, foreign: Subdir | None) -> None:
    records = await solve(
        ["conda-forge"],
        specs,
        platforms=[foreign, "noarch"] if foreign else None,
        virtual_packages=None if foreign else VirtualPackage.detect(),
    )
    await install(records, prefix, platform=foreign, show_progress=False)
