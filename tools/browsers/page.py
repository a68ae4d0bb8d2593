"""A page under Selenium, operated as by a player. It waits for whatever it is asked about."""

import time
from pathlib import Path
from typing import Any

from selenium.common.exceptions import WebDriverException
from selenium.webdriver.common.by import By
from selenium.webdriver.remote.webdriver import WebDriver
from selenium.webdriver.support.wait import WebDriverWait

from tools.drivers.patience import PATIENCE_S

_WATCH = """
window.faults = [];
addEventListener("error", (event) => faults.push(event.message));
addEventListener("unhandledrejection", (event) => faults.push(String(event.reason)));
"""
_SHOWN = """
const shown = [...document.querySelectorAll(arguments[0])].filter((one) => one.offsetHeight);
return shown.map((one) => one.innerText).filter((text) => text.includes(arguments[1]));
"""
_PAINTED = "requestAnimationFrame(() => requestAnimationFrame(arguments[0]))"


class Page:
    def __init__(self, driver: WebDriver, pictures: Path) -> None:
        self.driver, self._pictures = driver, pictures
        self._wait = WebDriverWait(driver, PATIENCE_S, 0.1, [WebDriverException])
        self.faults: list[str] = []

    def run(self, script: str, *arguments: object) -> Any:
        return self.driver.execute_script(script, *arguments)

    def open(self, address: str) -> None:
        self.run("window.isOld = true; location.assign(arguments[0])", address)
        self.until("!window.isOld && document.readyState == 'complete'")

    def see(self, selector: str, text: str = "") -> str:
        """Wait until something is shown, with some text in it, and return all of its text."""
        message = f"{selector} never showed {text!r}"
        return str(self._wait.until(lambda _: self.run(_SHOWN, selector, text), message)[0])

    def until(self, condition: str) -> None:
        self._wait.until(lambda _: self.run(f"return {condition}"), f"never true: {condition}")

    def click(self, selector: str) -> None:
        def clicked(driver: WebDriver) -> bool:
            element = driver.find_element(By.CSS_SELECTOR, selector)
            self.run("window.settleMs = 0")  # a script does not slip
            self.run("arguments[0].scrollIntoView({ block: 'center', inline: 'center' })", element)
            element.click()
            return True

        self._wait.until(clicked, f"{selector} could not be clicked")

    def type(self, selector: str, text: str) -> None:
        self.driver.find_element(By.CSS_SELECTOR, selector).send_keys(text)

    def look(self, moment: str) -> None:
        """Save a picture, and note script errors since the last one and a page that is too wide."""
        faults = self.run("return window.faults?.splice(0)")
        if faults is None:
            self.run(_WATCH)
        self.run("document.getAnimations().forEach((one) => one.finish()); scrollTo(0, 0)")
        self.driver.execute_async_script(_PAINTED)
        time.sleep(0.3)  # WebKit's picture is of the window, which lags behind the page
        self.driver.save_screenshot(f"{self._pictures}-{moment}.png")
        root = "document.documentElement"
        if self.run(f"return {root}.scrollWidth > {root}.clientWidth"):
            faults = [*(faults or []), "scrolls sideways"]
        self.faults += [f"{self._pictures.name}, {moment}: {fault}" for fault in faults or []]
