"""Clocks, cold caches, and the rows of figures that each benchmark gives."""

import gc
import sysconfig
from collections.abc import Callable, Sequence
from functools import _lru_cache_wrapper
from pathlib import Path
from statistics import median
from time import process_time

import icepool
from icepool.evaluator.multiset_evaluator_base import MultisetEvaluatorBase

from adjudge.core.battle.setup.setup import Setup, shipped_scenarios
from adjudge.core.rules.system import find_system

Row = dict[str, str]
GAMES = ("calidar", "eclipse", "intercept")
COMMAND = Path(sysconfig.get_path("scripts")) / "adjudge"

_ANSWER_KEEPERS = (
    "adjudge.core.dice",
    "dyce",
    "adjudge.geometry",
    "adjudge.systems",
    "icepool",
    "oracles",
)


def scenarios() -> list[str]:
    return [name for game in GAMES for name in find_system(game).scenarios]


def fights() -> dict[str, Setup]:
    """The shipped scenarios that are meant to be fair: those of two sides, but for a newcomer's first."""
    names = [name for name in shipped_scenarios() if name.partition("/")[0] in (*GAMES, "own")]
    setups = {name: Setup.read(name) for name in names if not name.endswith("/start-here")}
    return {name: setup for name, setup in setups.items() if len(setup.sides) == 2}


def cooler() -> Callable[[], None]:
    """A function that makes both libraries forget every answer. Compiled grammars and forms stay."""
    things = gc.get_objects()
    memos = [
        each
        for each in things
        if type(each) is _lru_cache_wrapper
        and each.__module__.startswith(_ANSWER_KEEPERS)
        and each.__qualname__ != "_parser"
    ]
    holders = [each for each in things if issubclass(type(each), icepool.Die | MultisetEvaluatorBase)]

    def cool() -> None:
        for memo in memos:
            memo.cache_clear()
        for holder in holders:
            for name in [name for name in vars(holder) if "cache" in name or name == "_popped_min"]:
                del vars(holder)[name]
        icepool.math.comb_row_cache.clear()

    return cool


def cold(works: Sequence[Callable[[], object]], repeats: int) -> list[float]:
    """The median CPU seconds of each work from cold caches. They take turns, so a busy moment hits all."""
    for work in works:
        work()
    cool = cooler()
    times: list[list[float]] = [[] for _ in works]
    for _ in range(repeats):
        for work, own in zip(works, times, strict=True):
            cool()
            own.append(timed(work))
    return [median(own) for own in times]


def timed(work: Callable[[], object]) -> float:
    start = process_time()
    work()
    return process_time() - start


def rate(work: Callable[[int], int], seconds: float) -> float:
    """What `work(seed)` counts, for each CPU second, over as many seeds as fit in about that long."""
    start, seed, count = process_time(), 0, 0
    while process_time() - start < seconds:
        count += work(seed)
        seed += 1
    return count / (process_time() - start)


def agree(what: str, ours: object, theirs: object) -> None:
    if ours != theirs:
        raise SystemExit(f"The answers differ for {what}:\n{ours}\n{theirs}")


def duration(seconds: float) -> str:
    unit, scale = ("µs", 1e6) if seconds < 0.9995e-3 else ("ms", 1e3) if seconds < 0.9995 else ("s", 1)
    return f"{seconds * scale:.3g} {unit}"


def against(target: str, met: bool) -> Row:
    return {"Target": target, "Met": "yes" if met else "**no**"}


def show(rows: Sequence[Row]) -> None:
    for cells in [list(rows[0]), ["---"] * len(rows[0]), *(row.values() for row in rows)] if rows else []:
        print("|", " | ".join(cells), "|")
