"""Corners of a battle in play: many walls, many pieces and many orders."""

from collections.abc import Callable
from functools import partial
from itertools import count
from random import Random
from statistics import median

from adjudge import Battle
from benchmarks.corners.stage import FLAT, SIDES, Corner, Cost, Data, armies, command, long_record
from benchmarks.corners.tables import Table, TableCorner
from benchmarks.measuring import timed

FIRE = {"label": "Fire", "at": [24, 10], "radius": 40, "damage": "2d6", "save": "d20 >= 11"}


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
    return Cost(timed(partial(_roll_all, Battle(armies("eclipse", pieces), seed=1, real_dice=SIDES))))


def real_saves(pieces: int) -> Cost:
    _roll_all(battle := Battle(armies("calidar", pieces), seed=1, real_dice=SIDES))
    battle.area(FIRE)
    return Cost(timed(partial(_roll_all, battle)))


def real_dice_at_a_table(is_area: bool, table: Table, pieces: int) -> Cost:
    scenario = armies("calidar" if is_area else "eclipse", pieces)
    root = "/battles/" + table.ask("POST", "/battles", data=scenario, seed=1, own_dice=SIDES)["id"]

    def roll_all() -> int:
        now = table.ask("GET", f"{root}?lean=true")
        while asked := now["view"]["pending"]:
            faces = [1] * asked["count"]
            now = table.ask("POST", f"{root}/roll?lean=true", version=now["version"], faces=faces)
        return now["version"]

    if is_area:
        table.ask("POST", f"{root}/area", version=roll_all(), area=FIRE)
    return table.cost(roll_all, 1)


def _in_a_crowd(system: str, work: Callable[[Battle], object], pieces: int) -> Cost:
    return Cost(timed(partial(work, Battle(armies(system, pieces), seed=1))))


def _among_pieces(work: str, system: str, do: Callable[[Battle], object], **target: float) -> Corner:
    return Corner(work, "pieces", 20, partial(_in_a_crowd, system, do), **target)


def _of_a_crowd(work: str, request: str, **body: object) -> TableCorner:
    method, route = request.split()

    def cost(table: Table, pieces: int) -> Cost:
        key = table.ask("POST", "/battles", data=armies("calidar", pieces), seed=1)["id"]
        return table.cost(lambda: table.ask(method, f"/battles/{key}{route}", **body))

    return TableCorner(work, "pieces", 20, cost)


def _after_orders(
    work: str, request: str, body: Callable[[int], Data] = lambda _: {}, **target: float
) -> TableCorner:
    """`body` is given the version, for a request that makes one new one."""
    method, route = request.split()

    def cost(table: Table, orders: int) -> Cost:
        key, versions = table.ask("POST", "/records", text=long_record(orders))["id"], count(orders)
        path = f"/battles/{key}{route.format(last=orders - 1)}"
        return table.cost(lambda: table.ask(method, path, **body(next(versions))), 5)

    return TableCorner(work, "orders", 100, cost, **target)


def _on_a_record(words: str) -> Corner:
    return Corner(
        f"`adjudge {words}`", "orders", 100, lambda size: command(words, long_record(size), "a.jsonl")
    )


CORNERS = [
    Corner("A bot's first move, among scattered walls", "walls", 10, first_move, 20),
    Corner("The same move after a note on the map", "walls", 10, move_after_a_note, FLAT),
    Corner("A bot's first move, in a maze", "walls", 10, first_move_in_a_maze, 20),
    Corner("Real dice for initiative", "pieces", 6, real_initiative, 25),
    Corner("Real dice for an area's saves", "pieces", 6, real_saves, 25),
    Corner(
        "Beginning a battle", "pieces", 20, lambda size: Cost(timed(partial(Battle, armies("calidar", size))))
    ),
    _among_pieces("A hint in Calidar", "calidar", Battle.hint),
    _among_pieces("A hint in Eclipse", "eclipse", Battle.hint),
    _among_pieces("A hint in Intercept", "intercept", Battle.hint),
    _among_pieces("A side's view", "eclipse", lambda battle: battle.view("Red")),
    _among_pieces("A side's guess", "eclipse", lambda battle: battle.fork("Red")),
    _among_pieces("An area's odds", "calidar", lambda battle: battle.area_odds(FIRE)),
    _among_pieces("An area", "calidar", lambda battle: battle.area(FIRE)),
    Corner(
        "Adding a piece",
        "pieces",
        18,
        partial(_in_a_crowd, "calidar", lambda battle: battle.add("Red", {"type": "cutter", "at": [0, 0]})),
    ),
    _among_pieces("Overruling a figure", "calidar", lambda battle: battle.overrule("galleon.sr", 50)),
    _among_pieces("The next battle", "calidar", lambda battle: Battle(battle.recorded.setup, after=battle)),
    _on_a_record("replay --verify"),
    _on_a_record("report"),
]
TABLE_CORNERS = [
    TableCorner("Real dice for initiative", "pieces", 6, partial(real_dice_at_a_table, False), 25),
    TableCorner("Real dice for an area's saves", "pieces", 6, partial(real_dice_at_a_table, True), 25),
    _of_a_crowd("The referee's values", "GET /values"),
    _of_a_crowd("The print kit", "GET /printout"),
    _of_a_crowd("What the next battle would carry", "POST /next?trial=true", seed=1),
    _after_orders("A line of talk", "POST /talk?lean=true", lambda _: {"text": "Hello"}, most=FLAT),
    _after_orders("An undo", "POST /undo?lean=true", lambda version: {"version": version}, most=FLAT),
    _after_orders(
        "The referee's damage",
        "POST /damage?lean=true",
        lambda version: {"version": version, "name": "ark", "amount": 1},
        most=FLAT,
    ),
    _after_orders("A step back in the replay", "GET /views/{last}?lean=true", most=FLAT),
    _after_orders("Joining a battle", "GET ?lean=true"),
    _after_orders("The story", "GET /story"),
    _after_orders("Downloading the record", "GET /record"),
]
