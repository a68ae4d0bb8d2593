"""Install Wine from the system's packages, and Windows' Python and wheels into .tools/windows/."""

import os
import shutil
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

from tools.conda import install_for_windows
from tools.windows.wine import PREFIX, PYTHON, RIG, TEST_LIBRARIES, WHEELS, environment

ROOT = Path(__file__).parent.parent.parent
VERSION = "3.11"  # from 3.12, `platform` calls into a part that Wine 8 lacks
MINGW = "x86_64-w64-mingw32-"
# Without the preloader, about one process in 900 fails to start: Linux has put its heap at an
# address that Windows reserves. Flashing starts mpy-cross once for each file.
PRELOADER = "wine64-preloader"
DEBIANS_WINE = Path("/usr/lib/wine/wine64")
PACKAGES = ["wine", "wine64", PRELOADER, "binutils-mingw-w64-x86-64"]
# pip judges markers by the system that it runs on, so what only Windows needs is named.
WINDOWS_ONLY = ["colorama", "tzdata"]


def install_wine() -> None:
    lacks_preloader = DEBIANS_WINE.exists() and not DEBIANS_WINE.with_name(PRELOADER).exists()
    if shutil.which("wine") and shutil.which(f"{MINGW}ld") and not lacks_preloader:
        return
    if not shutil.which("apt-get"):
        sys.exit(f"Install your system's counterparts of Debian's {', '.join(PACKAGES)}.")
    apt = [*(["sudo"] if os.geteuid() else []), "apt-get", "-qq", "-o", "DPkg::Lock::Timeout=600"]
    subprocess.run([*apt, "update"], check=False)  # one dead source need not stop the install
    install = [*apt, "install", "-y", "--no-install-recommends", *PACKAGES]
    subprocess.run(install, check=True, stdout=subprocess.DEVNULL)


def install_python() -> None:
    library = PYTHON / "bcryptprimitives.dll"
    if not library.exists():
        install_for_windows([f"python {VERSION}.*", "pip"], PYTHON)
        build_random_library(library)
    shutil.copy(Path(__file__).with_name("sitecustomize.py"), PYTHON / "Lib")


def build_random_library(library: Path) -> None:
    """Extensions written in Rust import ProcessPrng, which Wine 8 has only by an older name."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "old.def").write_text("LIBRARY advapi32.dll\nEXPORTS\nSystemFunction036\n")
        Path(folder, "new.s").write_text(
            ".globl ProcessPrng\nProcessPrng: jmp *__imp_SystemFunction036(%rip)\n"
        )
        for step in (
            "dlltool -d old.def -l old.a",
            "as new.s -o new.o",
            f"ld --shared -e 0 --export-all-symbols -o {library.name} new.o old.a",
        ):
            subprocess.run((MINGW + step).split(), cwd=folder, check=True)
        shutil.copy(Path(folder, library.name), library)


def fetch_libraries() -> None:
    settings, pins = ((ROOT / name).read_text() for name in ("pyproject.toml", "constraints.txt"))
    fetched = RIG / "fetched-for"
    if fetched.exists() and fetched.read_text() == settings + pins:
        return
    for folder in (WHEELS, TEST_LIBRARIES):
        shutil.rmtree(folder, ignore_errors=True)
    project = tomllib.loads(settings)
    needed = [*project["build-system"]["requires"], *project["project"]["dependencies"]]
    extras = project["project"]["optional-dependencies"]
    pip_for_windows("download", "--dest", str(WHEELS), *needed, *extras["mpy"])
    pip_for_windows("install", "--target", str(TEST_LIBRARIES), "--no-compile", *extras["portable"])
    fetched.write_text(settings + pins)


def pip_for_windows(*arguments: str) -> None:
    options = f"--platform win_amd64 --python-version {VERSION} --only-binary :all: --quiet"
    pins = ["--constraint", "constraints.txt"]
    command = [sys.executable, "-m", "pip", *arguments, *WINDOWS_ONLY, *options.split(), *pins]
    subprocess.run(command, cwd=ROOT, check=True)


def make_prefix() -> None:
    made = PREFIX / "made"
    if not made.exists():
        subprocess.run(["wine", "winecfg", "-v", "win10"], env=environment(), check=True)
        made.touch()


if __name__ == "__main__":
    install_wine()
    install_python()
    fetch_libraries()
    make_prefix()
