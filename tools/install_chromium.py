"""Find the browser tests a Chromium: from PATH, the system's packages or Playwright."""

import os
import shutil
import subprocess
import sys

_SHELL = "chromium-headless-shell"  # with no window of its own to draw, it does half the work
_NAMES = (_SHELL, "chromium", "chromium-browser", "google-chrome")


def on_path() -> str | None:
    """Return the Chromium to run, or None for Playwright's own."""
    return next(filter(None, map(shutil.which, _NAMES)), None)


def _from_apt(package: str) -> bool:
    if not shutil.which("apt-get"):
        return False
    apt = ["apt-get", "-qq"] if os.geteuid() == 0 else ["sudo", "apt-get", "-qq"]
    install = ["install", "-y", "--no-install-recommends", package, "fonts-dejavu-core"]
    try:
        for command in (["update"], install):
            subprocess.run([*apt, *command], check=True, stdout=subprocess.DEVNULL)
    except (OSError, subprocess.CalledProcessError):
        return False
    return on_path() is not None


if __name__ == "__main__" and not (on_path() or _from_apt(_SHELL) or _from_apt("chromium")):
    sys.exit(subprocess.call([sys.executable, "-m", "playwright", "install", "chromium"]))
