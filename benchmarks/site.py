"""The static site in Chromium: how long a visitor waits, beside the same page on a server."""

import json
from collections.abc import Iterator
from statistics import median
from typing import Any

from playwright.sync_api import Page

from adjudge import Battle
from adjudge.web.server import running
from benchmarks.browsing import ask, hosted_site, visiting
from benchmarks.measuring import Row, agree, duration

SCENARIOS = ("calidar/duel", "eclipse/ambush", "intercept/ramming-chase")

# Notes the moment at which the ruling screen first shows odds, and the first screen its cards.
WATCH = """new MutationObserver((_, watch) => {
    if (document.querySelector(".scenario svg")) window.carded ??= performance.now();
    if (!document.querySelector(".answer .odds")) return;
    window.ruled = performance.now();
    watch.disconnect();
}).observe(document, { childList: true, subtree: true })"""
MOMENTS = """[
    performance.getEntriesByName("first-contentful-paint")[0].startTime, window.ruled, performance.now()
]"""
# The engine answers in order, so once this is answered the cards have been, and are remembered.
AFTER_THE_CARDS = 'import("./api/client.js").then(({ api }) => api("GET", "/scenarios")).then(() => null)'


def site(quick: bool) -> Iterator[Row]:
    """The static site.

    In Chromium on loopback, by the clock, so a real first visit adds the time of its download. A first visit
    is a new profile; a second is that profile in a new browser, with the host down. Each opens the ruling
    screen, whose first ruling a second visit remembers, and at once asks for a new one, which needs the
    engine. An order runs from the page's request until its answer, which comes once it is on disk. The site
    and the server take turns with the same orders, those of the captains. All figures are medians.
    """
    with hosted_site() as built:
        host = built.host

        def browser(profile: str) -> Any:
            context = built.browser(profile)
            context.add_init_script(WATCH)
            return context

        with running(built.folder / "data") as server:
            moments: dict[tuple[str, str], list[list[float]]] = {}
            for number in range(1 if quick else 3):
                for visit in ("First", "Second"):
                    host.down = visit == "Second"
                    for place, url in (("site", host.url), ("server", f"{server.url}/")):
                        with browser(f"{place} {number}") as context:
                            moments.setdefault((visit, place), []).append(_visit(context.pages[0], url))
                            if (visit, place) == ("First", "site"):
                                visiting.saved_for_offline(context.pages[0])
            for visit in ("First", "Second"):
                for at, what in enumerate(("the page shows", "a ruling shows", "a new ruling shows")):
                    times = [[each[at] for each in moments[visit, place]] for place in ("site", "server")]
                    yield _row(f"{visit} visit: {what}", *times)

            host.down = False
            cards: dict[str, list[float]] = {"site": [], "server": []}
            for _ in range(2 if quick else 4):
                for place, url in (("site", host.url), ("server", f"{server.url}/#/?token={server.token}")):
                    with browser(f"{place} 0") as context:
                        cards[place].append(_cards(context.pages[0], url))
                        if place == "site":
                            visiting.saved_for_offline(visiting.started(context.pages[0]))
                            context.pages[0].evaluate(AFTER_THE_CARDS)
            yield _row("Later visit: the cards show", cards["site"][1:], cards["server"][1:])

            with browser("orders") as context:
                here, there = context.pages[0], context.new_page()
                here.goto(host.url)
                there.goto(f"{server.url}/#/?token={server.token}")
                there.get_by_role("heading", name="Choose a battle").wait_for()
                visiting.saved_for_offline(here)
                for scenario in SCENARIOS:
                    yield _row(f"An order in `{scenario}`", *_orders([here, there], scenario))


def _visit(page: Page, url: str) -> list[float]:
    page.goto(f"{url}#/rule")
    page.wait_for_selector(".answer .odds", state="attached")
    page.get_by_role("textbox", name="Distance").fill("2")
    page.wait_for_function("() => !document.querySelector('.answer').ariaBusy")
    return [each / 1000 for each in page.evaluate(MOMENTS)]


def _cards(page: Page, url: str) -> float:
    page.goto(url)
    page.wait_for_selector(".scenario svg", state="attached")
    return page.evaluate("window.carded / 1000")


def _orders(pages: list[Page], scenario: str) -> list[list[float]]:
    battle, fight = Battle(scenario, seed=1), {"scenario": scenario, "seed": 1}
    keys = [json.loads(ask(page, "POST", "/battles", fight).json)["id"] for page in pages]
    times: list[list[float]] = [[] for _ in pages]
    while not battle.outcome:
        version = battle.version
        battle.bot()
        order = {"version": version, "command": "; ".join(battle.recorded.last.orders)}
        views = []
        for page, key, own in zip(pages, keys, times, strict=True):
            answer = ask(page, "POST", f"/battles/{key}/orders", order)
            own.append(answer.seconds)
            views.append(json.loads(answer.json)["view"])
        agree(f"{scenario} at version {version}", *views)
    return times


def _row(what: str, on_site: list[float], on_server: list[float]) -> Row:
    ours, theirs = median(on_site), median(on_server)
    return {"What": what, "Site": duration(ours), "Server": duration(theirs), "Ratio": f"{ours / theirs:.1f}"}
