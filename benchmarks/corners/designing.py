"""Corners of rules and games of one's own: many steps, many rules and many units."""

from collections.abc import Callable
from functools import partial

from adjudge import Battle
from adjudge.core.battle.setup.setup import find_scenario
from adjudge.core.reading.documents import to_yaml
from benchmarks.corners.stage import FLAT, Corner, Cost, Data
from benchmarks.corners.tables import Table, TableCorner, beside
from benchmarks.measuring import timed


def _rule(steps: int) -> Data:
    chain = {f"step{n + 1}": f"max(step{n}, d6)" for n in range(steps - 1)}
    last = f"step{steps - 1} + bonus"
    return {
        "facts": {"bonus": 1},
        "steps": {"step0": "d6", **chain},
        "outcomes": {"hit": f"{last} > 5", "miss": True},
    }


def _long_rule(route: str, table: Table, steps: int) -> Cost:
    return table.cost(
        lambda: table.ask("POST", route, situation={"rule": "own.long", "define": _rule(steps)})
    )


def _rules(table: Table, rules: int) -> None:
    for number in range(rules):
        table.ask("PUT", f"/own/own.rule{number}", define=_rule(3))


def _game(units: int = 0, pieces: int = 8, name: str = "own.large") -> Data:
    """The barrow raid on wider ground, with more units and with other ranks."""
    game = dict(find_scenario("own/barrow-raid").data)
    kinds = {f"kind{n}": {"vigor": 4 + n, "might": 2 + n % 7, "reach": 30} for n in range(units)}
    define = game["define"] | {"units": game["define"]["units"] | kinds}

    def rank(front: int, back: int) -> list[Data]:
        places = ([front + back * (n // 10), 45 + 3 * (n % 10)] for n in range(pieces // 2))
        return [{"type": "archer", "at": at} for at in places]

    sides = [{"name": "Red", "pieces": rank(40, -3)}, {"name": "Blue", "pieces": rank(60, 3)}]
    return game | {"system": name, "define": define, "size": [100, 80], "sides": sides}


def _of_a_design(request: str, table: Table, units: int, **body: object) -> Cost:
    text = to_yaml(_game(units))
    return table.cost(lambda: table.ask(*request.split(), text=text, **body))


def _joining(table: Table, pieces: int) -> Cost:
    key = table.ask("POST", "/battles", data=_game(pieces=pieces), seed=1)["id"]
    return table.cost(lambda: table.ask("GET", f"/battles/{key}?lean=true"))


def _games(table: Table, games: int) -> None:
    for number in range(games):
        table.ask("PUT", f"/designs/own.game{number}", text=to_yaml(_game(name=f"own.game{number}")))


def _in_a_crowd(work: Callable[[Battle], object], pieces: int) -> Cost:
    return Cost(timed(partial(work, Battle(_game(pieces=pieces), seed=1))))


CORNERS = [
    Corner("A hint in a game of one's own", "pieces", 20, partial(_in_a_crowd, Battle.hint)),
    Corner("The captain's order in it", "pieces", 20, partial(_in_a_crowd, Battle.bot)),
]
TABLE_CORNERS = [
    TableCorner("Checking a rule of one's own", "steps", 5, partial(_long_rule, "/own/forms")),
    TableCorner("A ruling by it", "steps", 5, partial(_long_rule, "/rulings")),
    TableCorner("The list of the house's rules", "rules", 20, beside(_rules, "GET /own?lean=true")),
    TableCorner(
        "A ruling by one of them",
        "rules",
        20,
        beside(_rules, "POST /rulings", situation={"rule": "own.rule0"}),
        FLAT,
    ),
    TableCorner("Checking a game of one's own", "units", 4, partial(_of_a_design, "POST /designs/check")),
    TableCorner("Keeping it", "units", 4, partial(_of_a_design, "PUT /designs/own.large")),
    TableCorner("Downloading it", "units", 4, partial(_of_a_design, "POST /designs/yaml")),
    # Every unit meets every other.
    TableCorner("Its match-ups", "units", 3, partial(_of_a_design, "POST /designs/odds", only=""), 100),
    TableCorner("Joining its battle", "pieces", 20, _joining),
    TableCorner("The page's list of scenarios", "games", 5, beside(_games, "GET /scenarios?lean=true")),
    TableCorner(
        "Beginning a battle",
        "games",
        5,
        beside(_games, "POST /battles", scenario="calidar/duel"),
        FLAT,
    ),
]
