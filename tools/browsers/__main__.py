"""Install WebKit and Firefox from Debian's packages, and Firefox's driver from conda-forge."""

import os
import shutil
import subprocess
import sys

from tools.browsers.engines import GECKODRIVER
from tools.conda import install_package

_PROGRAMS = ("WebKitWebDriver", "firefox-esr", "xvfb-run", "xauth", "ip", "gst-inspect-1.0")
_PACKAGES = ["webkit2gtk-driver", "firefox-esr", "xvfb", "xauth", "iproute2", "fonts-dejavu-core"]
_PACKAGES += ["gstreamer1.0-tools", "gstreamer1.0-plugins-good"]  # for WebKit's sound


def _from_apt() -> None:
    if not shutil.which("apt-get"):
        sys.exit(f"These tests need what Debian calls {', '.join(_PACKAGES)}.")
    apt = ["apt-get", "-qq", "-o", "DPkg::Lock::Timeout=600"]
    sudo = [] if os.geteuid() == 0 else ["sudo"]
    for command in (["update"], ["install", "-y", "--no-install-recommends", *_PACKAGES]):
        subprocess.run([*sudo, *apt, *command], check=True, stdout=subprocess.DEVNULL)


if __name__ == "__main__":
    if not all(map(shutil.which, _PROGRAMS)):
        _from_apt()
    if not GECKODRIVER.exists():
        install_package("geckodriver >=0.36", GECKODRIVER.parent.parent)
