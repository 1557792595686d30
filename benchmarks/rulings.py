"""How long a person waits: for a ruling, for the command, and at the shared table."""

import json
import subprocess
import sys
from collections.abc import Iterator, Mapping
from functools import partial
from statistics import median
from time import perf_counter, process_time
from timeit import timeit
from typing import Any

import adjudge
from benchmarks.measuring import COMMAND, Row, against, agree, cold, duration
from benchmarks.odds import models

ASKINGS = 2_000


def _in_full(situation: Mapping[str, Any]) -> Any:
    return adjudge.rule(situation).to_dict()


def _command(situation: Mapping[str, Any], *flags: str) -> tuple[float, bytes]:
    start, given = perf_counter(), json.dumps(situation).encode()
    printed = subprocess.run([COMMAND, "rule", "-", *flags], input=given, capture_output=True, check=True)
    return perf_counter() - start, printed.stdout


def rulings(quick: bool) -> Iterator[Row]:
    """Rulings.

    A ruling is read, judged and written out with its steps and odds, in CPU time from cold caches. Asking
    again is `ruling.chance()`, as bots do. The command is `adjudge rule` from start to exit, by the clock.
    """
    for name, (situation, _) in models().items():
        (first,) = cold([partial(_in_full, situation)], 3 if quick else 21)
        again = timeit(adjudge.rule(situation).chance, timer=process_time, number=ASKINGS) / ASKINGS
        if not quick:
            agree(name, _in_full(situation), json.loads(_command(situation, "--json")[1]))
        command = median(_command(situation)[0] for _ in range(1 if quick else 3))
        row = {"Rule": f"`{name}`", "Ruling": duration(first), "Again": duration(again)}
        met = first < 0.02 and again < 1e-5 and command < 0.5
        yield row | {"Command": duration(command)} | against("20 ms, 10 µs, 500 ms", met)


def table(quick: bool) -> Iterator[Row]:
    """The shared table.

    Against a real `adjudge serve` on loopback, each seat has its own stream of events, and the one that may
    act gives a random order after 2 s on average. The time runs from sending it until the last seat has it.
    Then captains fight more battles as well, at two orders a second each. One process plays all the seats.
    """
    print("```text", flush=True)
    subprocess.run([sys.executable, "-m", "benchmarks.table", *["--quick"] * quick], check=True)
    print("```")
    yield from ()
