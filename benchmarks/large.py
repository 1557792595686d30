"""The largest battles: what an order and the page's view of it cost."""

from collections.abc import Callable, Iterator
from itertools import islice
from statistics import fmean
from time import process_time
from typing import Any

from pydantic_core import to_json

from adjudge import Battle
from adjudge.hosting.hosted import HostedBattle
from adjudge.hosting.players import Controls
from adjudge.hosting.seats import Master
from benchmarks.measuring import Row, duration

Data = dict[str, Any]


def _ranks(system: str, size: list[int], gap: int, piece: Callable[[int], Data], facings: str = "") -> Data:
    """Two sides of a hundred, each ten by ten, face to face."""

    def entrant(side: int, number: int) -> Data:
        at = [gap * (2 + 21 * side + number % 10 * 2), gap * (2 + number // 10 * 2)]
        facing = {"facing": facings.split()[side]} if facings else {}
        return {"name": f"{'RB'[side]} {number}", "at": at, **facing, **piece(100 * side + number)}

    sides = [
        {"name": name, "pieces": [entrant(side, number) for number in range(100)]}
        for side, name in enumerate(("Red", "Blue"))
    ]
    return {"system": system, "size": size, "sides": sides}


def _bristling(number: int) -> Data:
    arcs = ("bow", "stern", "port", "starboard", "front", "rear")
    weapons = [
        {
            "type": "ballista",
            "long": 40 + (number + each) % 21,
            "damage": f"{1 + each % 4}d6+{number}",
            "arc": arcs[each % len(arcs)],
        }
        for each in range(40)
    ]
    return {"type": "galleon", "sr": 10_000, "level": number % 13, "weapons": weapons}


def _archer(number: int) -> Data:
    return {"type": "longbowman", "weapon": {"increment": 60 + number}}


def _cutter(number: int) -> Data:
    return {"type": "cutter", "beam": {"pen": 20 + number % 7, "dam": 7, "range": 200 - number % 100}}


GALLEONS = _ranks("calidar", [46, 26], 1, lambda _: {"type": "galleon"}, "se nw")
BRISTLING = _ranks("calidar", [200, 200], 2, _bristling, "se nw")
ARCHERS = _ranks("eclipse", [600, 400], 10, _archer)
CUTTERS = _ranks("intercept", [100, 60], 2, _cutter, "e w")


def _orders(scenario: Data, phase: str) -> Iterator[tuple[float, int]]:
    """The CPU time and the bytes of each next order, with the snapshot that follows it."""
    battle = Battle(scenario, seed=1, record=len)
    host = HostedBattle(battle.recorded, Controls(pace=0), [], print)
    while battle.recorded.engine.state.phase != phase:
        battle.order("end")
    shown = host.snapshot(Master(), battle.version, lean=True)
    while True:
        legal = [each for each in shown["view"]["orders"] if not each["refusals"]]
        choices = [each for each in legal if each["target"]] or shown["view"]["plans"] or legal
        start = process_time()
        battle.order(choices[0]["command"])
        size = len(to_json(shown := host.snapshot(Master(), battle.version, lean=True)))
        yield process_time() - start, size


def at_the_limits(quick: bool) -> Iterator[Row]:
    """The largest battles.

    The CPU time and size of an order and what the page is then sent, over 20 orders of a phase. The battles
    after the galleons have 200 pieces whose weapons all differ. In Calidar each has 40, of ranges up to 60,
    on the largest map: eight times the galleons' weapons.
    """
    cases = [
        ("200 galleons", GALLEONS, ("shooting",)),
        ("Calidar", BRISTLING, ("shooting", "movement")),
        ("Eclipse", ARCHERS, ("actions",)),
        ("Intercept", CUTTERS, ("movement", "attacks")),
    ]
    usual = 0.0
    for name, scenario, phases in cases[:: 2 if quick else 1]:
        for phase in phases:
            times, sizes = zip(*islice(_orders(scenario, phase), 1, 2 if quick else 21), strict=True)
            usual = usual or fmean(times)
            row = {"Battle": name, "Phase": phase, "Mean": duration(fmean(times))}
            row |= {"Slowest": duration(max(times)), "Size": f"{fmean(sizes) / 1e3:,.0f} kB"}
            yield row | {"Over galleons": f"{fmean(times) / usual:.1f}"}
