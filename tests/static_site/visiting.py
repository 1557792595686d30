"""A static host on loopback, and what a test does in a tab of the site."""

import json
import subprocess
import sys
from base64 import b64decode
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

from playwright.sync_api import expect

BUILD = [sys.executable, Path(__file__).parents[2] / "site" / "build.py"]
PATH = "some one/adjudge"
PATIENCE = 120_000


def build(folder):
    subprocess.run([*BUILD, "--out", folder / PATH], check=True, stdout=subprocess.DEVNULL)


class _Files(SimpleHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        if self.server.down:
            self.close_connection = True
        else:
            super().do_GET()

    def log_message(self, *args):
        pass


@contextmanager
def hosting(folder):
    """A host that knows nothing of the site. It has its `url`, the paths `asked`, and can be put `down`."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Files, directory=folder)) as host:
        host.url = f"http://127.0.0.1:{host.server_port}/{PATH.replace(' ', '%20')}/"
        host.asked, host.down = [], False
        Thread(target=host.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield host
        finally:
            host.shutdown()


def started(page):
    page.wait_for_selector("body[data-engine=ready], body[data-engine=failed]", state="attached")
    assert page.locator("body").get_attribute("data-engine") == "ready", page.locator("#engine").inner_text()
    return page


def saved_for_offline(page):
    expect(page.locator("footer")).to_contain_text("It works offline.", timeout=PATIENCE)


class Failed(Exception):
    pass


def ask(page, method, path, body=None):
    """A request as the page makes it. What is not JSON goes, and comes back, as bytes."""
    raw = isinstance(body, bytes)
    answer = page.evaluate(
        """async ([method, path, body, raw]) => {
            const { request } = await import("./api/client.js");
            const sent = raw ? new Blob([new Uint8Array(body)]) : (body ?? undefined);
            const response = await request(method, path, sent).catch((error) => error);
            if (response instanceof Error) return { failed: `${response.status} ${response.message}` };
            const isJson = response.headers.get("content-type") === "application/json";
            if (isJson) return { json: await response.text() };
            return { bytes: new Uint8Array(await response.arrayBuffer()).toBase64() };
        }""",
        [method, path, list(body) if raw else body, raw],
    )
    if "failed" in answer:
        raise Failed(answer["failed"])
    return json.loads(answer["json"]) if "json" in answer else b64decode(answer["bytes"])


def go(page, address):
    page.evaluate("address => { location.hash = address }", address)
