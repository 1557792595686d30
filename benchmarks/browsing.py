"""The static site, built and hosted on loopback, and Chromium to visit it."""

import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from playwright.sync_api import BrowserContext, Page, Playwright, sync_playwright

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))
visiting = import_module("static_site.visiting")

_ASK = """async ([method, path, body]) => {
    const [{ request }, start] = [await import("./api/client.js"), performance.now()];
    const answer = await (await request(method, path, body ?? undefined)).blob();
    const seconds = (performance.now() - start) / 1000;
    return [seconds, answer.size, answer.type === "application/json" ? await answer.text() : "null"];
}"""


class Answer(NamedTuple):
    seconds: float
    size: int
    json: str
    """It is `null` for an answer of any other type."""


class Site(NamedTuple):
    host: Any
    folder: Path
    playwright: Playwright

    def browser(self, profile: str) -> BrowserContext:
        """A profile keeps what was stored when it was last used."""
        context = self.playwright.chromium.launch_persistent_context(
            self.folder / profile,
            executable_path=shutil.which("chromium"),
            args=import_module("browser.conftest").LEAN,
        )
        context.set_default_timeout(visiting.PATIENCE)
        return context


@contextmanager
def hosted_site() -> Iterator[Site]:
    with TemporaryDirectory() as scratch, sync_playwright() as playwright:
        visiting.build(Path(scratch) / "host")
        with visiting.hosting(Path(scratch) / "host") as host:
            yield Site(host, Path(scratch), playwright)


def ask(page: Page, method: str, path: str, body: object = None) -> Answer:
    """A request as the page makes it, timed by the clock."""
    return Answer(*page.evaluate(_ASK, [method, path, body]))
