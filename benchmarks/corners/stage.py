"""What the corners are measured with: battles of any size, and the command."""

from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout
from functools import cache
from io import StringIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from adjudge import Battle
from adjudge.cli.main import main
from adjudge.core.battle.setup.setup import find_scenario
from benchmarks.battles import endless_duel
from benchmarks.measuring import agree, timed

Data = dict[str, Any]
SIDES = ["Red", "Blue"]
FLAT, LINEAR = 2, 13  # targets for a job that does not grow with the size, and for one that grows in step


class Cost(NamedTuple):
    seconds: float
    size: int = 0
    """The bytes that were sent, where there is a server."""


class Corner(NamedTuple):
    """Some work at a size, and the most that ten times the size may multiply its cost by."""

    work: str
    things: str
    usual: int
    cost: Callable[[int], Cost]
    most: float = LINEAR


def armies(system: str, pieces: int, **more: object) -> Data:
    """Two sides in ranks of ten, near enough to shoot."""
    kind = {"calidar": "galleon", "eclipse": "longbowman", "intercept": "cutter"}[system]
    step = 10 if system == "eclipse" else 2

    def rank(front: int, back: int) -> list[Data]:
        places = ([front + back * (n // 10), 1 + n % 10] for n in range(pieces // 2))
        return [{"type": kind, "at": [step * x, step * y]} for x, y in places]

    sides = [{"name": "Red", "pieces": rank(11, -1)}, {"name": "Blue", "pieces": rank(14, 1)}]
    wind = {"wind": find_scenario("calidar/duel").data["wind"]} if system == "calidar" else {}
    return {"system": system, "size": [step * 26, step * 12], "sides": sides, **wind, **more}


@cache
def long_record(orders: int) -> str:
    """Captains fight a duel that cannot end."""
    lines: list[str] = []
    battle = Battle(endless_duel(), seed=1, record=lines.append)
    while battle.version < orders:
        battle.bot()
    return "\n".join([*lines, ""])


def command(words: str, text: str, name: str) -> Cost:
    """Run the command in this process, so without its start-up, on a file that holds this text."""
    with TemporaryDirectory() as folder, redirect_stdout(StringIO()), redirect_stderr(StringIO()):
        (file := Path(folder) / name).write_text(text, "utf-8")
        return Cost(timed(lambda: agree(words, main([*words.split(), str(file)]), 0)))
