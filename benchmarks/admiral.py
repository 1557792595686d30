"""How well the admiral plays, how long it thinks, and whether the fights are fair between admirals."""

import gc
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from statistics import fmean, quantiles
from typing import NamedTuple

from adjudge import Battle
from adjudge.bots.registry import ADMIRAL
from adjudge.core.battle.setup.setup import Setup
from adjudge.lab.intervals import interval
from adjudge.lab.simulation import simulate
from benchmarks.measuring import Row, against, agree, duration, fights, timed

BATTLES = 40  # of each fight


class Played(NamedTuple):
    """The admiral's wins on one side against the captain, and the time of each of its moves."""

    side: str
    wins: int
    moves: list[float]


def _play(name: str, side: str, battles: int) -> Played:
    gc.set_threshold(200_000)
    setup, wins, moves = Setup.read(name), 0, []
    for seed in range(battles):
        battle = Battle(setup, seed=seed, bots={side: ADMIRAL})
        while not battle.outcome:
            if battle.acting == side:
                moves.append(timed(battle.bot))
            else:
                battle.bot()
        wins += battle.outcome.winner == side
    return Played(side, wins, moves)


def strength(quick: bool) -> Iterator[Row]:
    """The admiral.

    It plays each side of each fight 20 times against the captain, and a draw is no win. A move is in CPU
    time, recording included.
    """
    battles = 1 if quick else BATTLES // 2
    with ProcessPoolExecutor() as workers:
        jobs = {
            name: [workers.submit(_play, name, side, battles) for side in setup.sides]
            for name, setup in fights().items()
        }
    played = {name: [job.result() for job in both] for name, both in jobs.items()}
    for name, both in played.items():
        yield _row(f"`{name}`", ", ".join(f"{each.side} {each.wins}" for each in both), both, battles, 0.6)
    yield _row("All", "", [each for both in played.values() for each in both], battles, 0.8)


def _row(title: str, by_side: str, played: list[Played], battles: int, least: float) -> Row:
    wins, total = sum(each.wins for each in played), battles * len(played)
    moves = [move for each in played for move in each.moves]
    return {
        "Scenario": title,
        "Admiral wins": f"{wins} of {total}",
        "95% interval": _bounds(wins, total),
        "By side": by_side,
        "Mean move": duration(fmean(moves)),
        "99th percentile": duration(quantiles(moves, n=100, method="inclusive")[-1]),
        "Slowest": duration(max(moves)),
    } | against(f"{least:.0%}", wins >= least * total)


def _bounds(wins: int, battles: int) -> str:
    return " to ".join(f"{end:.0%}" for end in interval(wins, battles))


def balance(quick: bool) -> Iterator[Row]:
    """Fairness between admirals.

    Two admirals fight each fight 40 times with seed 1, so tune a fight on other seeds. Each side should win
    30% to 70%. The interval is for the first side.
    """
    battles = 1 if quick else BATTLES
    for name, setup in fights().items():
        tally = simulate(setup, battles, 1, bots=dict.fromkeys(setup.sides, ADMIRAL)).tally
        agree(f"the battles that raised in {name}", tally.failures, [])
        wins = {side: tally.winners[side] for side in setup.sides}
        yield {
            "Scenario": f"`{name}`",
            "Wins": ", ".join(f"{side} {count}" for side, count in wins.items()),
            "Draws": str(tally.winners[None]),
            "95% interval": _bounds(wins[setup.sides[0]], battles),
        } | against("30% to 70%", all(0.3 <= count / battles <= 0.7 for count in wins.values()))
