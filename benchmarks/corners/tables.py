"""The two places that answer the page's requests: a server, and the static site."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from math import inf
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import process_time
from typing import Any, NamedTuple
from uuid import uuid4

import httpx

from adjudge.web.server import running
from benchmarks.browsing import Answer, Site, ask, visiting
from benchmarks.corners.stage import LINEAR, Cost, Data


class Table:
    """Makes requests, and adds up what they cost."""

    def __init__(self, send: Callable[[str, str, Data | None], Answer]) -> None:
        self._send, self._spent = send, Cost(0)

    def ask(self, method: str, path: str, /, **body: object) -> Any:
        answer = self._send(method, path, body or None)
        self._spent = Cost(self._spent.seconds + answer.seconds, self._spent.size + answer.size)
        return json.loads(answer.json)

    def cost(self, work: Callable[[], object], times: int = 3) -> Cost:
        """The median of what the work's requests cost."""
        costs = []
        for _ in range(times):
            self._spent = Cost(0)
            work()
            costs.append(self._spent)
        return Cost(*map(median, zip(*costs, strict=True)))


class TableCorner(NamedTuple):
    """Like a `Corner`, for work that is asked of an empty table."""

    work: str
    things: str
    usual: int
    cost: Callable[[Table, int], Cost]
    most: float = LINEAR


def beside(keep: Callable[[Table, int], None], request: str, **body: object) -> Callable[[Table, int], Cost]:
    """The cost of a request, once the table keeps so many things."""

    def cost(table: Table, size: int) -> Cost:
        keep(table, size)
        return table.cost(lambda: table.ask(*request.split(), **body))

    return cost


@contextmanager
def on_a_server() -> Iterator[Table]:
    """It runs in this process, so that its CPU time is counted with the client's."""
    with TemporaryDirectory() as folder, running(Path(folder), rate=inf) as server:
        url, headers = f"{server.url}/api/v1", {"Authorization": f"Bearer {server.token}"}
        with httpx.Client(base_url=url, headers=headers, trust_env=False, timeout=120) as client:
            yield Table(partial(_by_http, client))


def _by_http(client: httpx.Client, method: str, path: str, body: Data | None) -> Answer:
    start = process_time()
    answer = client.request(method, path, json=body)
    seconds = process_time() - start
    if answer.is_error:
        raise SystemExit(f"{method} {path} failed: {answer.text[:300]}")
    is_json = answer.headers.get("content-type") == "application/json"
    return Answer(seconds, len(answer.content), answer.text if is_json else "null")


@contextmanager
def on_the_site(site: Site) -> Iterator[Table]:
    with site.browser(uuid4().hex) as browser:
        page = browser.pages[0]
        page.goto(site.host.url)
        visiting.saved_for_offline(page)
        ask(page, "GET", "/scenarios?lean=true")  # answered after the first screen's own requests
        yield Table(partial(ask, page))
