"""How well the admiral plays, and how long it thinks."""

import gc
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from statistics import fmean, quantiles
from typing import NamedTuple

from adjudge import Battle
from adjudge.bots.playout import play_out
from adjudge.bots.registry import ADMIRAL, DEFAULT, styles_of
from adjudge.core.battle.setup.setup import Setup
from adjudge.core.rules.lines import percent
from adjudge.lab.simulation import interval
from benchmarks.measuring import Row, against, duration, scenarios, timed

BATTLES, STYLE_BATTLES = 6, 40  # on each side


class Played(NamedTuple):
    """One side's wins against the captain: the admiral's, and each style's share."""

    wins: int
    shares: dict[str, float]
    moves: list[float]


def _play(name: str, side: str, battles: int, style_battles: int) -> Played:
    gc.set_threshold(200_000)
    setup, wins, moves = Setup.read(name), 0, []
    shares = {
        style: fmean(
            play_out(setup, seed, {side: style}).outcome.winner == side for seed in range(style_battles)
        )
        for style in styles_of(setup.system)
    }
    for seed in range(battles):
        battle = Battle(setup, seed=seed, bots={side: ADMIRAL})
        while not battle.outcome:
            if battle.acting == side:
                moves.append(timed(battle.bot))
            else:
                battle.bot()
        wins += battle.outcome.winner == side
    return Played(wins, shares, moves)


def strength(quick: bool) -> Iterator[Row]:
    """The admiral.

    It plays each side of each fight 6 times against the captain, and a draw is no win. Each style plays each
    side 40 times, and the best style's share is the mean of the best on each side. The admiral is clearly
    worse if that lies above the 95% interval of its own share. A move is in CPU time, recording included.
    """
    battles, style_battles = (1, 2) if quick else (BATTLES, STYLE_BATTLES)
    fights = {name: sides for name in scenarios() if len(sides := Setup.read(name).sides) == 2}
    with ProcessPoolExecutor() as workers:
        jobs = {
            name: [workers.submit(_play, name, side, battles, style_battles) for side in sides]
            for name, sides in fights.items()
        }
    everything = []
    for name in fights:
        everything += (both := [job.result() for job in jobs[name]])
        best = fmean(max(each.shares.values()) for each in both)
        highest = interval(sum(each.wins for each in both), 2 * battles)[1]
        yield _row(f"`{name}`", both, battles) | against("not clearly worse", best <= highest)
    share = fmean(each.wins / battles for each in everything)
    yield _row("All", everything, battles) | against("60%", share >= 0.6)


def _row(title: str, played: list[Played], battles: int) -> Row:
    wins, total = sum(each.wins for each in played), battles * len(played)
    moves = [move for each in played for move in each.moves]
    low, high = interval(wins, total)
    return {
        "Scenario": title,
        "Admiral wins": f"{wins} of {total}",
        "95% interval": f"{low:.0%} to {high:.0%}",
        "Captain": percent(fmean(each.shares[DEFAULT] for each in played)),
        "Best style": percent(fmean(max(each.shares.values()) for each in played)),
        "Mean move": duration(fmean(moves)),
        "99th percentile": duration(quantiles(moves, n=100, method="inclusive")[-1]),
        "Slowest": duration(max(moves)),
    }
