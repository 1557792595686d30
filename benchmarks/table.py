"""How soon an order reaches every seat, with many battles under way on a real `adjudge serve`.

Each battle has four seats, each with its own stream of events. The seat that may act waits about
`--think` seconds and gives a random order or plan. The time runs from sending it until the last
seat has it. Then the same again while captains fight each scenario, half a second between orders.
"""

import argparse
import asyncio
import gc
import os
import random
import re
import ssl
import subprocess
import sys
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass, field
from itertools import cycle, islice
from statistics import quantiles
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import Any

import httpx
import psutil
from pydantic_core import from_json

SEATS, TARGET, BOT_PACE = 4, 0.1, 0.5
NO_TLS = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)  # or else each client would load the certificates


@dataclass
class Server:
    url: str
    token: str
    process: psutil.Process

    def client(self, token: str = "") -> httpx.AsyncClient:
        headers = {"Authorization": f"Bearer {token or self.token}"}
        return httpx.AsyncClient(
            base_url=f"{self.url}/api/v1", headers=headers, timeout=60, trust_env=False, verify=NO_TLS
        )

    async def ask(self, method: str, path: str, **body: Any) -> Any:
        async with self.client() as client:
            return (await client.request(method, path, json=body or None)).raise_for_status().json()


@contextmanager
def serving(folder: str) -> Iterator[Server]:
    """It is killed at the end, so that only what was stored survives."""
    command = [sys.executable, "-m", "adjudge", "serve", "--port", "0", "--data", folder, "--no-browser"]
    quiet = os.environ | {"PYTHONWARNINGS": "ignore:resource_tracker"}  # it would report the kill
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=quiet) as process:
        try:
            links = (re.search(r"(http\S+)/#/\?token=(\S+)", line) for line in process.stdout or ())
            url, token = next(filter(None, links)).groups()
            yield Server(url, token, psutil.Process(process.pid))
        finally:
            process.kill()


class Seat:
    def __init__(self, client: httpx.AsyncClient, lines: AsyncIterator[str]) -> None:
        self.client, self._lines = client, lines
        self.now: dict[str, Any] = {"version": -1}

    async def hear(self, version: int) -> float:
        """When this version arrived. A lost one ends the run with a timeout."""
        while True:
            line, heard = await anext(self._lines), perf_counter()
            if line.startswith('data: {"'):
                self.now = from_json(line.removeprefix("data: "))
                if self.now["version"] >= version:
                    return heard


@asynccontextmanager
async def seated(server: Server, battle: dict[str, Any], count: int = SEATS) -> AsyncIterator[list[Seat]]:
    path, seats, streams = f"/battles/{battle['id']}", [], []
    for side in islice(cycle([*battle["sides"], None]), count):
        client = server.client((await server.ask("POST", f"{path}/seats", side=side))["token"])
        streams.append(await client.send(client.build_request("GET", f"{path}/events"), stream=True))
        seats.append(Seat(client, streams[-1].raise_for_status().aiter_lines()))
        await seats[-1].hear(0)
    try:
        yield seats
    finally:
        for seat, stream in zip(seats, streams, strict=True):
            await stream.aclose()
            await seat.client.aclose()


@dataclass
class Run:
    server: Server
    think: float
    waits: list[float] = field(default_factory=list)
    acknowledged: dict[str, int] = field(default_factory=dict)
    ready: asyncio.Queue[None] = field(default_factory=asyncio.Queue)

    async def people(self, scenario: str, seed: int) -> None:
        """Play one battle after another."""
        luck = random.Random(seed)
        while True:
            battle = await self.server.ask("POST", "/battles", scenario=scenario, seed=luck.getrandbits(32))
            async with seated(self.server, battle) as seats:
                self.ready.put_nowait(None)
                while not seats[0].now["view"]["outcome"]:
                    await asyncio.sleep(luck.uniform(0, 2 * self.think))
                    await self._order(battle["id"], seats, luck)

    async def _order(self, battle: str, seats: list[Seat], luck: random.Random) -> None:
        seat = next(each for each in seats if each.now["you"]["may_act"])
        view, version = seat.now["view"], seat.now["version"]
        offer = luck.choice(view["plans"] or [each for each in view["orders"] if not each["refusals"]])
        order, sent = {"version": version, "command": offer["command"]}, perf_counter()
        answer, heard = await asyncio.gather(
            seat.client.post(f"/battles/{battle}/orders", json=order),
            asyncio.gather(*(each.hear(version + 1) for each in seats)),
        )
        self.acknowledged[battle] = answer.raise_for_status().json()["version"]
        self.waits.append(max(heard) - sent)

    async def bots(self, card: dict[str, Any]) -> None:
        bots = dict.fromkeys(card["sides"], "captain")
        while True:
            battle = await self.server.ask(
                "POST", "/battles", scenario=card["name"], bots=bots, pace=BOT_PACE
            )
            async with seated(self.server, battle, 1) as (watcher,):
                while not watcher.now["view"]["outcome"]:
                    await watcher.hear(watcher.now["version"] + 1)

    async def measure(self, label: str, seconds: float) -> float:
        self.waits, busy = [], sum(self.server.process.cpu_times()[:2])
        await asyncio.sleep(seconds)
        busy = sum(self.server.process.cpu_times()[:2]) - busy
        cuts, within = quantiles(self.waits, n=100), sum(wait <= TARGET for wait in self.waits)
        helpers = sum(each.memory_info().rss for each in self.server.process.children())
        print(
            f"{label}: {len(self.waits):,} orders, "
            f"{within / len(self.waits):.1%} within {TARGET * 1000:.0f} ms; "
            f"median {cuts[49] * 1000:.0f} ms, 95th percentile {cuts[94] * 1000:.0f} ms, "
            f"slowest {max(self.waits) * 1000:.0f} ms; server at {busy / seconds:.0%} of a core, "
            f"{self.server.process.memory_info().rss / 1e6:.0f} MB, "
            f"and {helpers / 1e6:.0f} MB for bots"
        )
        return cuts[94]


async def load(server: Server, args: argparse.Namespace) -> dict[str, int]:
    run, cards = Run(server, args.think), await server.ask("GET", "/scenarios")
    print(f"{args.battles} battles of {SEATS} seats, over {len(cards)} scenarios")
    async with asyncio.TaskGroup() as group:
        tasks = []
        for seed, card in zip(range(args.battles), cycle(cards)):
            tasks.append(group.create_task(run.people(card["name"], seed)))
            await run.ready.get()
        alone = await run.measure("People alone", args.seconds)
        tasks += [group.create_task(run.bots(card)) for card in cards]
        beside = await run.measure(f"Beside {len(cards)} battles of bots", args.seconds)
        for task in tasks:
            task.cancel()
    print(f"With bots, the 95th percentile is {beside / alone:.1f} times as long")
    return run.acknowledged


async def count_lost(server: Server, acknowledged: dict[str, int]) -> int:
    kept = {key: (await server.ask("GET", f"/battles/{key}/values"))["version"] for key in acknowledged}
    return sum(max(version - kept[key], 0) for key, version in acknowledged.items())


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--battles", type=int, default=50)
    parser.add_argument("--seconds", type=float, default=20, help="of each half")
    parser.add_argument("--think", type=float, default=2, help="a player's mean seconds over an order")
    parser.add_argument("--quick", action="store_const", dest="seconds", const=3, help="3 seconds a half")
    args = parser.parse_args()
    gc.disable()  # one process stands in for 200 browsers, and its own pauses are not the server's
    with TemporaryDirectory() as folder:
        with serving(folder) as server:
            acknowledged = asyncio.run(load(server, args))
        with serving(folder) as server:
            lost = asyncio.run(count_lost(server, acknowledged))
    print(
        f"After a kill and a restart, {lost} of {sum(acknowledged.values()):,} acknowledged orders are lost"
    )
    return 1 if lost else 0


if __name__ == "__main__":
    sys.exit(main())
