"""Install packages from conda-forge into a folder, with no conda on the machine."""

import asyncio
import multiprocessing
from pathlib import Path

from rattler import Subdir, VirtualPackage, install, solve

TOOLS = Path(__file__).parent.parent / ".tools"


def install_package(spec: str, prefix: Path) -> None:
    _in_subprocess([spec], prefix, for_windows=False)


def install_for_windows(specs: list[str], prefix: Path) -> None:
    _in_subprocess(specs, prefix, for_windows=True)


def _in_subprocess(specs: list[str], prefix: Path, for_windows: bool) -> None:
    """Install in a forked process, which skips Python's clean-up: rattler can crash in that."""

    def work() -> None:
        asyncio.run(_install(specs, prefix, Subdir("win-64") if for_windows else None))

    process = multiprocessing.get_context("fork").Process(target=work)
    process.start()
    process.join()
    if process.exitcode:
        raise SystemExit(f"{' '.join(specs)} could not be installed from conda-forge")


async def _install(specs: list[str], prefix: Path, foreign: Subdir | None) -> None:
    records = await solve(
        ["conda-forge"],
        specs,
        platforms=[foreign, "noarch"] if foreign else None,
        virtual_packages=None if foreign else VirtualPackage.detect(),
    )
    await install(records, prefix, platform=foreign, show_progress=False)
