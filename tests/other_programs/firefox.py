"""A stock Firefox, driven by Mozilla's Marionette, since Playwright needs a build of its own."""

import time
from contextlib import contextmanager

import pytest

marionette = pytest.importorskip("marionette_driver.marionette", reason="run `make test-others`")
errors = pytest.importorskip("marionette_driver.errors")

PREFERENCES = {"network.dns.disabled": True, "ui.prefersReducedMotion": 1}  # it reaches only loopback
WATCH = """
    window.faults = [];
    addEventListener("error", ({ message }) => faults.push(message));
    addEventListener("unhandledrejection", ({ reason }) => faults.push(String(reason)));
"""
# Asking Firefox for every element's role and name would be slow, so this finds the likely ones.
MAY_BE_CALLED = """
    const words = (each) => [each.ariaLabel, each.textContent, each.labels?.[0]?.textContent].join();
    const named = document.querySelectorAll("a, button, input, select, textarea, summary, [aria-label]");
    return [...named].filter((each) => words(each).includes(arguments[0]));
"""


@contextmanager
def launched(program, folder):
    driver = marionette.Marionette(
        bin=program,
        port=0,
        headless=True,
        prefs=PREFERENCES,
        workspace=str(folder),
        gecko_log=str(folder / "log"),
    )
    try:
        driver.start_session({"strictFileInteractability": False})
        driver.set_window_rect(width=1440, height=1000)
        yield Firefox(driver)
    finally:
        driver.cleanup()


def eventually(look, what, seconds=60):
    """What `look` gives, once that is anything."""
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        try:
            if found := look():
                return found
        except (errors.StaleElementException, errors.NoSuchElementException):
            pass  # the page was being drawn again
        time.sleep(0.05)
    raise AssertionError(f"Firefox never showed {what}")


class Firefox:
    def __init__(self, driver):
        self.driver = driver

    def run(self, script, *arguments):
        return self.driver.execute_script(script, arguments, sandbox=None)

    def open(self, url):
        self.driver.navigate("about:blank")
        self.driver.navigate(url)
        self.run(WATCH)

    def go(self, address):
        self.run("location.hash = arguments[0]", address)

    @property
    def faults(self):
        return self.run("return window.faults")

    def _named(self, role, name):
        elements = self.run(MAY_BE_CALLED, name)
        found = (
            each for each in elements if each.computed_label == name and role in (None, each.computed_role)
        )
        return next(found, None)

    def find(self, role, name):
        return eventually(lambda: self._named(role, name), f"a {role} called {name!r}")

    def press(self, name, role="button"):
        eventually(lambda: (found := self._named(role, name)) and not found.click(), f"{name!r} to press")

    def type(self, name, text):
        box = self.find("textbox", name)
        self.run("arguments[0].focus(); arguments[0].select()", box)
        self.driver.actions.sequence("key", "keyboard").send_keys(text.replace("\n", "\ue006")).perform()

    def choose(self, name, value):
        self.find("combobox", name).find_element("css selector", f"option[value='{value}']").click()

    def tap(self, x, y):
        mouse = self.driver.actions.sequence("pointer", "mouse", {"pointerType": "mouse"})
        mouse.pointer_move(round(x), round(y)).click().perform()

    def shows(self, words, role=None, name=None):
        """Wait for some words in the screen, or in the part of it that has this role and name."""

        def look():
            part = self._named(role, name) if name else self.driver.find_element("tag name", "main")
            return part and words in self.run("return arguments[0].textContent", part)

        eventually(look, repr(words))
