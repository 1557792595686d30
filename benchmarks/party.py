"""What heroes cost a simulation."""

from collections.abc import Iterator
from functools import partial
from statistics import median

from adjudge.bots.playout import play_out
from adjudge.core.battle.setup.setup import Setup
from benchmarks.measuring import Row, against, timed


def _play(setup: Setup, seeds: range) -> None:
    for seed in seeds:
        play_out(setup, seed, {})


def party(quick: bool) -> Iterator[Row]:
    """A party of heroes against `calidar/dragon-hunt`.

    Battles between captains for each CPU second, in one process. `calidar/stingwing-pass` has four heroes on
    a galleon against three monsters. The scenarios take turns at five batches of 100 seeds, and each figure
    is the median.
    """
    size, batches = (3, 1) if quick else (100, 5)
    setups = {
        name: Setup.read(f"calidar/{name}") for name in ("dragon-hunt", "stingwing-pass", "reavers-toll")
    }
    times: dict[str, list[float]] = {name: [] for name in setups}
    for batch in range(batches):
        for name, setup in setups.items():
            times[name].append(timed(partial(_play, setup, range(batch * size, (batch + 1) * size))))
    plain = times.pop("dragon-hunt")
    for name, own in times.items():
        ratio = median(other / each for other, each in zip(plain, own, strict=True))
        yield {
            "Scenario": f"`calidar/{name}`",
            "Battles a second": f"{size / median(own):.0f}",
            "Of the dragon hunt's speed": f"{ratio:.2f}×",
        } | against("0.5×", ratio >= 0.5)
