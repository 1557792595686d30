"""Corners of the workshop, and of all that a game master keeps: scenarios, battles and house tables."""

from functools import partial
from pathlib import Path

from adjudge.core.battle.setup.setup import Setup
from adjudge.core.reading.documents import to_yaml
from adjudge.lab.tunables import tunables
from benchmarks.corners.stage import FLAT, Corner, Cost, armies, command, long_record
from benchmarks.corners.tables import Table, TableCorner, beside
from benchmarks.measuring import timed

ROOT = Path(__file__).parents[2]


def _scenarios(table: Table, saved: int) -> None:
    for number in range(saved):
        table.ask("POST", "/scenarios", data=armies("calidar", 6, title=f"Fight {number}"))


def _battles(table: Table, stored: int) -> None:
    for seed in range(stored):
        table.ask("POST", "/battles", scenario="eclipse/hill", seed=seed)


def _stat_blocks(many: int) -> str:
    text = (ROOT / "tests/systems/calidar/stat_blocks/2014.txt").read_text("utf-8")
    first = text.split("\n\n")[0]
    return "\n\n".join(first.replace("Cinder Drake", f"Drake {number}") for number in range(many))


def _monsters(table: Table, rows: int) -> None:
    table.ask("POST", "/imports/calidar", text=_stat_blocks(rows), keep=True)


def _of_a_draft(route: str, table: Table, pieces: int) -> Cost:
    return table.cost(lambda: table.ask("POST", route, data=armies("calidar", pieces)))


def _talk_beside_a_record(table: Table, orders: int) -> Cost:
    """The upload is one large write, which leaves a large file behind."""
    table.ask("POST", "/records", text=long_record(orders))
    key = table.ask("POST", "/battles", scenario="calidar/duel", seed=1)["id"]
    return table.cost(lambda: table.ask("POST", f"/battles/{key}/talk?lean=true", text="Hello"), 9)


def _sweep(points: int) -> Cost:
    situation = (ROOT / "examples/calidar/different-bearings.yaml").read_text("utf-8")
    return command(
        f"sweep --vary target.ar=1..{points // 10} --vary distance=1..10 --json", situation, "a.yaml"
    )


def _simulation(pieces: int) -> Cost:
    return command("simulate -n 1 --seed 1 --jobs 1", to_yaml(armies("eclipse", pieces, rounds=5)), "a.yaml")


def _numbers_to_tune(pieces: int) -> Cost:
    return Cost(timed(partial(tunables, Setup.read(armies("eclipse", pieces)))))


_SHOT = {
    "rule": "calidar.attack",
    "weapon": "ballista",
    "target": {"kind": "monster", "class": "C", "ar": 15},
    "distance": 3,
}
_EDIT = [{"path": ["weapons", "ballista", "long"], "value": 11}]
CORNERS = [
    Corner(
        "`adjudge import`", "stat blocks", 30, lambda size: command("import", _stat_blocks(size), "a.txt")
    ),
    Corner("`adjudge sweep`", "points", 100, _sweep),
    Corner("`adjudge simulate`, five rounds", "pieces", 20, _simulation),
    Corner("The numbers that the tuner offers", "pieces", 10, _numbers_to_tune),
]
TABLE_CORNERS = [
    TableCorner("The page's list of scenarios", "saved", 20, beside(_scenarios, "GET /scenarios?lean=true")),
    TableCorner(
        "Saving one more",
        "saved",
        20,
        beside(_scenarios, "POST /scenarios", data=armies("calidar", 6)),
        FLAT,
    ),
    TableCorner(
        "Changing a house value",
        "saved scenarios",
        20,
        beside(_scenarios, "PATCH /house/calidar", edits=_EDIT),
    ),
    TableCorner("The list of battles", "battles", 10, beside(_battles, "GET /battles")),
    TableCorner("A backup", "battles", 10, beside(_battles, "GET /backup")),
    TableCorner("A line of talk", "orders in another battle", 800, _talk_beside_a_record, FLAT),
    TableCorner("The editor's preview", "pieces", 20, partial(_of_a_draft, "/previews")),
    TableCorner("Opening a draft in the editor", "pieces", 20, partial(_of_a_draft, "/tidied")),
    TableCorner("A ruling", "house monsters", 30, beside(_monsters, "POST /rulings", situation=_SHOT), FLAT),
    TableCorner(
        "Beginning a battle",
        "house monsters",
        30,
        beside(_monsters, "POST /battles", scenario="calidar/duel"),
    ),
    TableCorner(
        "The page's list of scenarios",
        "house monsters",
        30,
        beside(_monsters, "GET /scenarios?lean=true"),
        FLAT,
    ),
    TableCorner("The house tables", "house monsters", 30, beside(_monsters, "GET /house/calidar")),
]
