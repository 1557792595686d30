"""Many battles: how fast they run, whether they are fair, and whether any breaks the rules of the core."""

import json
import os
import subprocess
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import islice, permutations
from statistics import median
from time import perf_counter
from typing import NamedTuple

import psutil

from adjudge import conformance
from adjudge.bots.registry import styles_of
from adjudge.core.battle.setup.setup import Setup
from adjudge.core.rules.lines import percent
from adjudge.lab.experiments import run_experiment
from adjudge.lab.intervals import interval
from adjudge.lab.simulation import Simulation, simulate
from adjudge.lab.tactics import Tactics
from adjudge.lab.verdicts import TOO_CLOSE, of_styles, whole_percent
from adjudge.lab.workers.batches import cores_here
from adjudge.lab.workers.processes import pool
from benchmarks.measuring import COMMAND, GAMES, Row, against, agree, duration, fights, timed


class Run(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: float


def _memory(command: psutil.Process) -> int:
    with suppress(psutil.NoSuchProcess):
        return sum(each.memory_info().rss for each in [command, *command.children(recursive=True)])
    return 0


def _children_cpu() -> float:
    times = os.times()
    return times.children_user + times.children_system


def _run(battles: int, jobs: int) -> Run:
    words = f"simulate calidar/duel -n {battles} --jobs {jobs} --seed 1 --json".split()
    start, cpu, peak = perf_counter(), _children_cpu(), 0
    with psutil.Popen([COMMAND, *words], stdout=subprocess.PIPE) as command:
        while True:
            with suppress(subprocess.TimeoutExpired):
                printed, _ = command.communicate(timeout=0.5)
                break
            peak = max(peak, _memory(command))
    agree("the number of battles", json.loads(printed)["battles"], battles)
    return Run(perf_counter() - start, _children_cpu() - cpu, peak / 1e6)


def duel(quick: bool) -> Iterator[Row]:
    """`calidar/duel` between captains.

    `adjudge simulate` from start to exit, by the clock. Memory is the peak resident size of all its processes
    together.
    """
    most = 40 if quick else 10_000
    few, many = _run(most // 10, 2), _run(most, 2)
    memory, steady = (
        f"{few.megabytes:.0f} MB and {many.megabytes:.0f} MB",
        many.megabytes < 1.1 * few.megabytes,
    )
    for what, figure, target, met in [
        (f"{most:,} battles, two workers", f"{many.seconds:.1f} s", "about 60 s", many.seconds < 70),
        (f"Memory at {most // 10:,} and {most:,}", memory, "within 10%", steady),
    ]:
        yield {"Measure": what, "Figure": figure} | against(target, met)


def two_workers(quick: bool) -> Iterator[Row]:
    """Two workers against one.

    `adjudge simulate calidar/duel -n 2000` from start to exit, by the clock, with each in turn three times;
    each figure is the median. Start-up is the same command with one battle, which no second worker can share.
    Two workers use more CPU time than one where each fills its own caches, and where busy cores slow each
    other.
    """
    battles, turns = (20, 1) if quick else (2000, 3)
    runs = [(_run(1, 1), _run(battles, 1), _run(battles, 2)) for _ in range(turns)]
    start_up, one, two = (median(run.seconds for run in same) for same in zip(*runs, strict=True))
    gain = median(alone.seconds / both.seconds for _, alone, both in runs)
    cost = median(both.cpu_seconds / alone.cpu_seconds for _, alone, both in runs)
    yield {
        "Start-up": f"{start_up:.2f} s",
        "One worker": f"{one:.1f} s",
        "Two workers": f"{two:.1f} s",
        "CPU time, two over one": f"{cost:.2f}",
        "Most that start-up allows": f"{2 * one / (one + start_up):.2f}×",
        "Gain": f"{gain:.2f}×",
    } | against("1.8×", gain >= 1.8)


def _simulated(setup: Setup, bots: dict[str, str], battles: int, seed: int) -> Simulation:
    simulation = simulate(setup, battles, seed, bots=bots)
    agree(f"the battles that raised with {bots}", simulation.tally.failures, [])
    if simulation.interrupted:
        raise KeyboardInterrupt
    return simulation


def _best_against_captain(
    setup: Setup, side: str, wins: list[list[float]], battles: int
) -> tuple[str, float]:
    shares = {style: row[0] for style, row in zip(styles_of(setup.system), wins, strict=True)}
    hopeful = sorted(shares, key=lambda style: -shares[style])[:3]
    again = {style: _simulated(setup, {side: style}, battles // 4, 2).share(side) for style in hopeful}
    best = max(hopeful, key=lambda style: shares[style] + 2 * again[style])
    return best, _simulated(setup, {side: best}, battles, 3).share(side)


def fairness(quick: bool) -> Iterator[Row]:
    """Fairness.

    `adjudge tactics SCENARIO -n 40 --seed 1` for each fight of two sides. Each side should be able to force
    35% to 65%, and half the battles between the best mixes should be over in 20 rounds. No style should beat
    the captain more than 75% of the time: a side's three likeliest play 25 more battles against it, and the
    share is the best one's in 100 fresh ones.
    """
    each_pairing, fresh = (1, 4) if quick else (40, 100)
    for name, setup in islice(fights().items(), 1 if quick else 0, None, 5 if quick else 1):
        tactics = Tactics(setup, each_pairing, 1)
        if not run_experiment(tactics, None, None):
            raise KeyboardInterrupt
        found = tactics.to_dict()
        agree(f"the battles that raised in {name}", found["failed"], 0)
        for side, value in found["value"].items():
            style, share = _best_against_captain(setup, side, found["tables"][side]["wins"], fresh)
            rounds = found["rounds"]["median"]
            met = 0.35 <= value <= 0.65 and share <= 0.75 and rounds <= 20
            yield {
                "Scenario": f"`{name}`",
                "Side": side,
                "Can force": whole_percent(value),
                "95% interval": " to ".join(map(whole_percent, found["intervals"][side])),
                "Best against the captain": f"{style}, {whole_percent(share)}",
                "Median rounds": str(rounds),
                "Met": against("", met)["Met"],
            }


def quick_look(quick: bool) -> Iterator[Row]:
    """The page's quick look.

    `adjudge tactics SCENARIO -n 10 --admirals 0 --seed 1`, which is what the page shows before its admirals
    have fought. The time is CPU time in one process; the page has two. A verdict is wanted in 10 seconds.
    """
    for name, setup in islice(fights().items(), 1 if quick else 0, None, 5 if quick else 1):
        tactics = Tactics(setup, 1 if quick else 10, 1)
        seconds = timed(partial(run_experiment, tactics, 1, None))
        heading = of_styles(tactics.tables()).heading
        row = {"Scenario": f"`{name}`", "Battles": f"{tactics.total:,}", "Time": duration(seconds)}
        yield (
            row
            | {"Styles say": heading}
            | against("a verdict in 20 s", heading != TOO_CLOSE and seconds <= 20)
        )


def carelessness(quick: bool) -> Iterator[Row]:
    """Captains against random play.

    Of 40 battles with seed 1, the captain has each side in 20. It is clearly better where the 95% intervals
    of the two shares do not meet. In the duel it should also win 90%.
    """
    battles = 1 if quick else 20
    for name, setup in fights().items():
        won = lost = 0
        for ours, theirs in permutations(setup.sides):
            winners = _simulated(setup, {theirs: "random"}, battles, 1).tally.winners
            won, lost = won + winners[ours], lost + winners[theirs]
        fought = 2 * battles
        met = interval(won, fought)[0] > interval(lost, fought)[1]
        met &= name != "calidar/duel" or won >= 0.9 * fought
        shares = {"Captain wins": percent(won / fought), "Random wins": percent(lost / fought)}
        yield {"Scenario": f"`{name}`", **shares, "Met": against("", met)["Met"]}


def soundness(quick: bool) -> Iterator[Row]:
    """Conformance.

    `adjudge.conformance.check`, strictly, over random battles of each game, shared between the cores.
    Any fault stops the run.
    """
    battles, batch = (2, 1) if quick else (48, 12)
    for game in GAMES:
        start, seeds = perf_counter(), range(0, battles, batch)
        with pool(cores_here()) as submit:
            check = partial(conformance.check, game, battles=batch, strict=True)
            for checked in [submit(partial(check, seed=seed)) for seed in seeds]:
                checked.result()
        yield {
            "Game": game.capitalize(),
            "Battles passed": f"{battles:,}",
            "Time": f"{perf_counter() - start:.0f} s",
        }
