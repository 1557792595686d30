"""The corners: what each feature costs at a usual size, and at ten times that."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache, partial
from itertools import count
from math import inf
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import httpx

from adjudge import Battle
from adjudge.core.battle.setup.setup import find_scenario
from adjudge.web.server import running
from benchmarks.measuring import Row, against, duration, timed

Data = dict[str, Any]
SIDES = ["Red", "Blue"]


class Cost(NamedTuple):
    seconds: float
    size: int = 0
    """The bytes that were sent, where there is a server."""


class Corner(NamedTuple):
    """Some work at a size, and the most that ten times the size may multiply its cost by."""

    work: str
    usual: int
    cost: Callable[[int], Cost]
    most: float


def _armies(system: str, pieces: int, **more: object) -> Data:
    kind = {"calidar": "galleon", "eclipse": "longbowman", "intercept": "cutter"}[system]
    step = 10 if system == "eclipse" else 2

    def rank(x: int) -> list[Data]:
        return [{"type": kind, "at": [step * (x + n // 10), step * (1 + n % 10)]} for n in range(pieces // 2)]

    sides = [{"name": "Red", "pieces": rank(1)}, {"name": "Blue", "pieces": rank(14)}]
    wind = {"wind": find_scenario("calidar/duel").data["wind"]} if system == "calidar" else {}
    return {"system": system, "size": [step * 26, step * 12], "sides": sides, **wind, **more}


def _among(walls: list[Data]) -> Battle:
    """Two swordsmen, who must find their way to each other."""
    sides = [
        {"name": name, "pieces": [{"type": "swordsman", "at": [x, 300]}]}
        for name, x in (("Red", 5), ("Blue", 995))
    ]
    return Battle({"system": "eclipse", "size": [1000, 600], "walls": walls, "sides": sides}, seed=1)


def _scattered(walls: int, seed: int) -> list[Data]:
    """The first stands between the two, so that there is always a way to find."""
    luck, found = Random(seed), [{"at": [500, 260], "to": [500, 340]}]
    while len(found) < walls:
        x, y = luck.randint(60, 940), luck.randint(40, 560)
        found.append({"at": [x, y], "to": [x + luck.randint(-40, 40), y + luck.randint(-39, 39)]})
    return found


def first_move(walls: int) -> Cost:
    return Cost(median(timed(_among(_scattered(walls, seed)).bot) for seed in range(9)))


def first_move_in_a_maze(walls: int) -> Cost:
    """The way leads round the end of every wall."""
    places = [20 + 960 * n // walls for n in range(walls)]
    maze = [
        {"at": [x, 60 * (n % 2)], "to": [x, 539 + 60 * (n % 2)], "thickness": 1} for n, x in enumerate(places)
    ]
    return Cost(timed(_among(maze).bot))


def move_after_a_note(walls: int) -> Cost:
    def again(seed: int) -> float:
        battle = _among(_scattered(walls, seed))
        battle.bot()
        battle.undo()
        battle.overrule("ground.map_notes.new", {"at": [1, 1], "text": "Here"})
        return timed(battle.bot)

    return Cost(median(map(again, range(9))))


def _roll_all(battle: Battle) -> None:
    while asked := battle.pending:
        battle.roll([1] * asked["count"])


def real_initiative(pieces: int) -> Cost:
    return Cost(timed(partial(_roll_all, Battle(_armies("eclipse", pieces), seed=1, real_dice=SIDES))))


def real_saves(pieces: int) -> Cost:
    _roll_all(battle := Battle(_armies("calidar", pieces), seed=1, real_dice=SIDES))
    battle.area({"label": "Fire", "at": [20, 10], "radius": 40, "damage": "2d6", "save": "d20 >= 11"})
    return Cost(timed(partial(_roll_all, battle)))


class Table:
    """A server in this process, so that its work is timed with the client's."""

    def __init__(self, client: httpx.Client) -> None:
        self._client, self.sent = client, 0

    def ask(self, method: str, path: str, **body: object) -> Any:
        answer = self._client.request(method, path, json=body or None).raise_for_status()
        self.sent += len(answer.content)
        return answer.json()

    def cost(self, work: Callable[[], object], times: int = 1) -> Cost:
        self.sent = 0
        return Cost(median(timed(work) for _ in range(times)), self.sent // times)


@contextmanager
def _table() -> Iterator[Table]:
    with TemporaryDirectory() as folder, running(Path(folder), rate=inf) as server:
        headers = {"Authorization": f"Bearer {server.token}"}
        with httpx.Client(
            base_url=f"{server.url}/api/v1", headers=headers, trust_env=False, timeout=60
        ) as client:
            yield Table(client)


def real_initiative_by_http(pieces: int) -> Cost:
    with _table() as table:
        shown = table.ask("POST", "/battles", data=_armies("eclipse", pieces), seed=1, own_dice=SIDES)
        path = f"/battles/{shown['id']}/roll?lean=true"

        def roll_all() -> None:
            now = table.ask("GET", f"/battles/{shown['id']}?lean=true")
            while now["view"]["pending"]:
                now = table.ask("POST", path, version=now["version"], faces=[1])

        return table.cost(roll_all)


@cache
def _long_record(orders: int) -> str:
    """Captains fight a duel that cannot end."""
    endless = find_scenario("calidar/duel").set("rounds", 1000)
    for side in "01":
        endless = endless.set(f"sides.{side}.pieces.0.sr", 100_000)
    lines: list[str] = []
    battle = Battle(endless, seed=1, record=lines.append)
    while battle.version < orders:
        battle.bot()
    return "\n".join(lines)


def _late_in_a_battle(route: str, orders: int) -> Cost:
    with _table() as table:
        shown = table.ask("POST", "/records", text=_long_record(orders))
        path, versions = f"/battles/{shown['id']}/{route}?lean=true", count(orders)
        if route == "talk":
            return table.cost(lambda: table.ask("POST", path, text="Hello"), 5)
        return table.cost(lambda: table.ask("POST", path, version=next(versions)), 5)


def list_of_scenarios(saved: int) -> Cost:
    with _table() as table:
        for number in range(saved):
            table.ask("POST", "/scenarios", data=_armies("calidar", 6, title=f"Fight {number}"))
        return table.cost(lambda: table.ask("GET", "/scenarios?lean=true"), 3)


CORNERS = [
    Corner("A bot's first move, by scattered walls", 10, first_move, 20),
    Corner("A bot's first move, by the walls of a maze", 10, first_move_in_a_maze, 20),
    Corner("The same move after a note on the map, by scattered walls", 10, move_after_a_note, 2),
    Corner("Real dice for initiative, by pieces", 6, real_initiative, 25),
    Corner("The same through HTTP", 6, real_initiative_by_http, 25),
    Corner("Real dice for an area's saves, by pieces", 6, real_saves, 25),
    Corner(
        "A line of talk through HTTP, by the orders before it", 100, partial(_late_in_a_battle, "talk"), 1.5
    ),
    Corner("An undo through HTTP, by the orders before it", 100, partial(_late_in_a_battle, "undo"), 1.5),
    Corner("The page's list of scenarios, by those saved", 20, list_of_scenarios, 10),
]


def corners(quick: bool) -> Iterator[Row]:
    """The corners.

    Each piece of work is done at a usual size and at ten times that, in turns, three times over. The figures
    are the least CPU time, with the client's where there is a server, and the bytes of the answers.
    """
    for work, usual, cost, most in CORNERS:
        sizes = usual, usual * (2 if quick else 10)
        turns = [[cost(size) for size in sizes] for _ in range(1 if quick else 3)]
        small, large = (min(each) for each in zip(*turns, strict=True))
        ratio = large.seconds / small.seconds
        yield {
            "Work": work,
            "Sizes": f"{sizes[0]:,} and {sizes[1]:,}",
            "Time": f"{duration(small.seconds)} and {duration(large.seconds)}",
            "Sent": f"{small.size / 1e3:,.0f} and {large.size / 1e3:,.0f} kB" if large.size else "",
            "Ratio": f"{ratio:.1f}",
        } | against(f"{most:g}", ratio <= most)
