"""Battles whose odds a test chooses, so that the lab's answers can be held against the truth."""

from collections import Counter
from random import Random

from adjudge.lab.tally import Tally


def rig(monkeypatch, chances):
    """`chances(setup, bots)` gives each side's chance to win. What is left over is a draw."""

    def fight(setup, seed, numbers, bots):
        odds = chances(setup, bots)
        luck = Random(f"{seed} {numbers} {odds} {bots}")
        winners = luck.choices(
            [*odds, None], [*odds.values(), max(0, 1 - sum(odds.values()))], k=len(numbers)
        )
        return Tally(winners=Counter(winners), lengths=Counter({5: len(numbers)}))

    monkeypatch.setattr("adjudge.lab.workers.batches.fight", fight)
    monkeypatch.setattr("adjudge.lab.workers.batches.Workers.batch_size", lambda *_: 10_000)
