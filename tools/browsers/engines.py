"""Starting WebKit and Firefox under Selenium, where they can reach nothing but loopback."""

import os
import shutil
import socket
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.remote.webdriver import WebDriver

from tools.conda import TOOLS

ROOT = Path(__file__).parent.parent.parent
GECKODRIVER = TOOLS / "geckodriver" / "bin" / "geckodriver"


def isolated(command: Sequence[str]) -> list[str]:
    """Return a command that runs this one with a screen, and a network of only loopback."""
    screen = ["xvfb-run", "--auto-servernum", "--server-args=-screen 0 1900x1000x24"]
    inside = ["sh", "-c", 'ip link set lo up && exec "$@"', "sh"]
    return ["unshare", "--map-root-user", "--net", *inside, *screen, *command]


def _webkit(width: int, height: int, left: int) -> WebDriver:
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser")))
    options.add_argument("--automation")
    options.page_load_strategy = "none"  # a Page waits for itself, and with a limit
    service = webdriver.WebKitGTKService(shutil.which("WebKitWebDriver") or "")
    driver = webdriver.WebKitGTK(options, service)
    bars = driver.execute_script("return outerHeight - innerHeight")
    driver.set_window_rect(left, 0, width, height + bars)
    return driver


def _firefox(width: int, height: int, left: int) -> WebDriver:
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr") or ""
    options.add_argument("-headless")
    options.set_preference("ui.prefersReducedMotion", 1)
    options.set_preference("dom.ipc.processPrelaunch.enabled", False)
    options.enable_bidi = True  # its window cannot be as narrow as a phone, but its viewport can
    driver = webdriver.Firefox(options, webdriver.FirefoxService(str(GECKODRIVER)))
    size = {"width": width, "height": height}
    driver.browsing_context.set_viewport(context=driver.current_window_handle, viewport=size)
    return driver


ENGINES = {"webkit": _webkit, "firefox": _firefox}


@contextmanager
def window(engine: str, width: int, height: int, left: int = 0) -> Iterator[WebDriver]:
    # Firefox contacts Mozilla whatever its settings say.
    if [name for _, name in socket.if_nameindex()] != ["lo"]:
        raise RuntimeError("start these browsers only in a command that is `isolated`")
    os.environ.update(SE_OFFLINE="true", SE_AVOID_STATS="true", no_proxy="*")
    driver = ENGINES[engine](width, height, left)
    try:
        yield driver
    finally:
        driver.quit()
